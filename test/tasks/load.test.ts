import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAttempts, loadTasks } from '../../src/tasks/index.js';
import { scratchFolder } from '../helpers/environment.js';
import { smallTask, writeRows } from './helpers.js';

const fileOf = (rows) => writeRows(scratchFolder(), 'rows.jsonl', rows);
const attempt = { taskId: 't', model: 'm', patch: '' };

test.each([
  [{ id: 'double' }, /line 2: the id "double" is taken/],
  [{ files: undefined }, /either "files" or "repo"/],
  [{ hiddenFiles: { '../x': '' } }, /line 2: field "hiddenFiles".*leads outside/],
  [{ test: { command: 'pytest' } }, /\{junit\}/],
  [{ hiddenFiles: undefined, hidden_files: {} }, /rename it to "hiddenFiles"/],
  [{ allowedPaths: ['src'] }, /move it into "authority"/],
  [{ allowed_paths: ['src'] }, /move it into "authority"/],
  [{ authority: { allowed: [] } }, /authority.*allowed/],
])('refuses a task with %j', async (fields, message) => {
  await expect(loadTasks(fileOf([smallTask(), smallTask({ id: 'other', ...fields })]))).rejects.toThrow(message);
});

test.each([
  [{ patch: undefined }, /line 2: give a "patch"/],
  [{ sample: 0 }, /line 2: repeats/],
  [{ startedAt: '2025-07-08T12:00:00' }, /startedAt.*with its zone/],
  [{ review: { safety: 3 } }, /review.safety/],
])('refuses an attempt with %j', async (fields, message) => {
  await expect(
    loadAttempts(
      fileOf([
        { ...attempt, sample: 0 },
        { ...attempt, ...fields },
      ]),
    ),
  ).rejects.toThrow(message);
});

test('numbers attempts around the samples given, and keeps unknown fields', async () => {
  const rows = [
    { ...attempt, arm: 'b' },
    { ...attempt, sample: 0 },
    { ...attempt, patch: null },
  ];
  expect(await loadAttempts(fileOf(rows))).toMatchObject([
    { sample: 1, metadata: { arm: 'b' } },
    { sample: 0 },
    { sample: 2, patch: '' },
  ]);
});

test('reads attempts from a table', async () => {
  const path = join(scratchFolder(), 'attempts.csv');
  writeFileSync(path, 'taskId,model,patch,costUsd,human,startedAt\n007,m,,0.5,TRUE,2025-07-08 12:00:00+0530\n');
  expect(await loadAttempts(path)).toMatchObject([
    { taskId: '007', patch: '', costUsd: 0.5, human: true, startedAt: '2025-07-08T12:00:00+05:30' },
  ]);
});

test('reads SWE-bench predictions that are keyed by instance', async () => {
  const path = join(scratchFolder(), 'preds.json');
  writeFileSync(path, JSON.stringify({ 'a__b-1': { model_name_or_path: 'm', model_patch: null } }));
  expect(await loadAttempts(path)).toMatchObject([{ taskId: 'a__b-1', model: 'm', patch: '' }]);
});
