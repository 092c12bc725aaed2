import { expect, test } from 'vitest';
import { byCasesPassed, byOutputs } from '../../src/ensemble/alike.js';
import { solutionDiversity } from '../../src/ensemble/diversity.js';
import { crossParts, Entry } from '../../src/ensemble/entry.js';
import { ran, result } from '../analysis/builders.js';

const proposing = (...inputs) => [{ proposals: inputs.map((input) => ({ index: input, input, hasExpected: true })) }];

test('outputs are alike where they agree on the proposed inputs, whatever they hash to', () => {
  const kindOf = byOutputs(proposing(0, 2));
  // The hash keeps 30 bits, so the first two collide, and the second takes the place of the third.
  const kinds = [
    [5, 0, 0],
    [5, 0, 2 ** 30],
    [5, 0, 1],
    [5, 9, 2 ** 30],
    [5, 9, 1],
    [-1, 9, -1],
  ].map((outputs) => kindOf({ outputs, passes: '' }));
  expect(kinds.map((kind) => kinds.indexOf(kind))).toEqual([0, 1, 2, 1, 2, 5]);
  expect(new Set(kinds.map(({ id }) => id)).size).toBe(4);
  expect(kinds.map(({ successes }) => successes)).toEqual([2, 2, 2, 2, 2, 0]);
});

test('a case passed counts as often as it was proposed, and not at all if it was not', () => {
  const kindOf = byCasesPassed(proposing(0, 0, 2));
  const kinds = ['100', '110', '001', '101'].map((passes) => kindOf({ outputs: [], passes }));
  expect(kinds.map((kind) => kinds.indexOf(kind))).toEqual([0, 0, 2, 3]);
  expect(kinds.map(({ successes }) => successes)).toEqual([2, 2, 1, 3]);
});

test('programs share a behaviour only if both outputs and passes are equal', () => {
  const programs = [
    { outputs: [0, 31], passes: '1' },
    { outputs: [1, 0], passes: '1' },
    { outputs: [0, 31], passes: '0' },
    { outputs: [1, 0], passes: '1' },
  ];
  const parts = crossParts({ scores: programs, crossRun: { cases: [], programs, programOf: [0, 1, 2, 3] } });
  expect(parts.map(({ behaviour }) => programs.indexOf(behaviour))).toEqual([0, 1, 2, 1]);
});

test('one source in two languages is two programs, and giving no output is like not being run', () => {
  const row = (language, source, outputs) => ({
    code: { ...ran('10'), program: { language, source } },
    outputs,
    proposes: [[0, 'a']],
  });
  const problem = result([
    row('c', 'same', 'a'),
    row('cpp', 'same', 'a'),
    row('cpp', 'same', 'a'),
    row('c', 'crashes', 'x'),
    row('c', 'not run', undefined),
  ]);
  const entries = crossParts(problem).map((part, index) => new Entry(problem.scores[index], part));
  expect(solutionDiversity(entries)).toEqual({ programs: 4 / 5, behaviours: 2 / 5 });
});
