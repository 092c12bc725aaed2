import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { XMLValidator } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { reportFigures, reportHtml, reportTables, scoresCsv, writeReport } from '../../src/report/index.js';
import { responsesHtml } from '../../src/report/page/responses.js';
import { lacks, scratchFolder } from '../helpers/environment.js';
import { fileOf } from '../helpers/files.js';
import { AWKWARD, madeUpRun, notScored } from './made-up-run.js';

const records = (csv) => parse(csv, { columns: true });
const withoutScripts = (html) => html.replace(/<script[\s\S]*?<\/script>/g, '');

function withEveryScore(run, change) {
  for (const score of run.scores) Object.assign(score, change);
  return run;
}

const allOf = (status) => ({
  overall: null,
  ...Object.fromEntries(['editorial', 'code', 'cases'].map((name) => [name, notScored(name, status)])),
});

test.each([
  ['no responses', madeUpRun({ problems: 0 })],
  ['one response', madeUpRun({ problems: 1, models: ['m'], samples: 1 })],
  ['Code alone', madeUpRun({ dimensions: ['code'] })],
  ['Editorial alone', madeUpRun({ dimensions: ['editorial'] })],
  ['no Code', madeUpRun({ dimensions: ['editorial', 'cases'] })],
  ['no difficulties', madeUpRun({ difficulties: [] })],
  ['everything missing', withEveryScore(madeUpRun(), allOf('missing'))],
  ['everything unscorable', withEveryScore(madeUpRun(), allOf('unscorable'))],
  ['20 models', madeUpRun({ problems: 3, models: [...'abcdefghijklmnopqrst'] })],
  ['awkward conditions', madeUpRun({ problems: 3, conditions: AWKWARD, dimensions: ['code'] })],
])('a run with %s gives a whole report with no stray value', (_, run) => {
  const options = { analysis: analyze(run, run.scores.length ? { by: 'sample' } : {}) };
  const figures = Object.values(reportFigures(run, options));
  const tables = Object.values(reportTables(run, options));
  const html = withoutScripts(reportHtml(run, options));
  expect(html).toContain('<h2>Methods</h2>');
  for (const text of [html, scoresCsv(run), ...tables.flatMap(({ csv, latex }) => [csv, latex])])
    expect(text).not.toMatch(/NaN|undefined|Infinity|\bnull\b|\[object/);
  for (const svg of figures) expect(XMLValidator.validate(svg)).toBe(true);
  for (const { csv } of tables) {
    const [fields] = parse(csv);
    expect(new Set(fields).size).toBe(fields.length);
  }
});

describe('a table', () => {
  const run = madeUpRun({ models: ['m'], samples: 1, problems: 10, dimensions: ['code'] });
  for (const [index, { code }] of run.scores.entries()) code.passed = index < 3;
  const { csv, latex } = reportTables(run).summary;
  const [row] = records(csv);

  test('has exact values and interval ends as CSV, and nothing for what was not scored', () => {
    expect(row).toMatchObject({ model: 'm', code_passed: '0.3', code_passed_problems: '10', editorial_passed: '' });
    const { low, high } = analyze(run).conditions[0].summary.byModel[0].code.passed;
    expect([row.code_passed_low, row.code_passed_high]).toEqual([String(low), String(high)]);
  });

  test('says its method and size as LaTeX', () => {
    const ends = [row.code_passed_low, row.code_passed_high].map((end) => (100 * end).toFixed(1)).join(', ');
    expect(latex).toContain(`m & 10 & 10 & 30.0\\% {\\scriptsize [${ends}]} \\\\`);
    expect(latex).toMatch(/\\caption\{.*Code by tests.*n = 10 problems/);
  });
});

test('a name stays text in LaTeX', () => {
  const models = ['\\textbf{x} 50% a_b & $y$ #1 ~^', '[1]*--\n<|>'];
  const { latex } = reportTables(madeUpRun({ problems: 1, models })).summary;
  expect(latex).toContain(
    '\n\\textbackslash{}textbf\\{x\\} 50\\% a\\_b \\& \\$y\\$ \\#1 \\textasciitilde{}\\textasciicircum{} & 1 & ',
  );
  expect(latex).toContain('\n{[}1{]}{*}-{}- \\textless{}\\textbar{}\\textgreater{} & 1 & ');
});

test('no cell of any CSV file is a formula, and a negative number stays a number', () => {
  const formulas = ['=1+2', '+A1', '-A1', '@SUM(1)', '\t=1', ' =1'];
  const run = madeUpRun({ problems: 2, models: formulas, problemId: (index) => `=${index}`, text: '=A1' });
  withEveryScore(run, { metadata: { '=key': '=1', bias: -1.5 } });
  const cells = [scoresCsv(run), ...Object.values(reportTables(run)).map(({ csv }) => csv)].flatMap((csv) =>
    parse(csv).flat(),
  );
  expect(cells.filter((cell) => /^\s*[-=+@]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
  expect(cells).toEqual(expect.arrayContaining([...formulas.map((formula) => `'${formula}`), '-1.5']));
});

test.skipIf(lacks('python3', '-c', 'import pandas'))('pandas reads scores.csv, and finds our own figures', async () => {
  const models = ['a,"b"\nc', '模型'];
  const run = madeUpRun({ models });
  withEveryScore(run, { metadata: { decoding: { temperature: 0.2 }, stops: ['x'] } });
  run.scores[0].cases = notScored('cases', 'unscorable');
  const script = `
import json, sys, pandas
frame = pandas.read_csv(sys.argv[1])
passed = frame.groupby(["model", "problemId"]).code_passed.mean().groupby("model").mean()
print(json.dumps({
    "rows": len(frame), "passed": passed.to_dict(), "r": frame.code_score.corr(frame.cases_score),
    "kinds": [frame[name].dtype.kind for name in ["sample", "rating", "code_passed", "cases_score"]],
    "first": json.loads(frame.iloc[0].to_json()),
}))`;
  const seen = JSON.parse((await execa('python3', ['-c', script, fileOf('scores.csv', scoresCsv(run))])).stdout);
  const [{ summary, correlation }] = analyze(run).conditions;
  expect(seen).toMatchObject({ rows: 48, kinds: ['i', 'i', 'b', 'f'] });
  expect(seen.first).toMatchObject({
    problemId: 'p0',
    difficulty: 'easy',
    code_method: 'tests',
    cases_status: 'unscorable',
    cases_score: null,
    'metadata.decoding.temperature': 0.2,
    'metadata.stops': '["x"]',
  });
  for (const { model, code } of summary.byModel) expect(seen.passed[model]).toBeCloseTo(code.passed.value, 12);
  expect(seen.r).toBeCloseTo(correlation.cells.code.cases.r, 12);
});

test('a finding claims a difference only where chance is ruled out', () => {
  const findingWhere = (problems, passes) => {
    const run = madeUpRun({ problems, samples: 1, dimensions: ['code'] });
    for (const { code, model, problemId } of run.scores) code.passed = passes(model, Number(problemId.slice(1)));
    return /Comparison<\/a><\/dt><dd><p>(.*?)<\/p>/.exec(reportHtml(run))[1];
  };
  expect(findingWhere(12, (model) => model === 'small')).toContain('large is behind small');
  expect(findingWhere(12, (model, index) => model === 'small' && index < 3)).toContain('no difference');
  expect(findingWhere(9, (model) => model === 'small')).toContain('too few problems');
});

test('a page that cannot hold all evidence keeps every row, and the evidence of the first samples', () => {
  const run = madeUpRun({ problems: 2, samples: 10 });
  const { source } = responsesHtml(run, { dimensions: {} }, 20_000);
  const { columns, packOf } = JSON.parse(gunzipSync(Buffer.from(/id="rows">(.*?)</.exec(source)[1], 'base64')));
  const samples = columns.sample.codes.map((code) => Number(columns.sample.names[code]));
  const [kept, left] = [true, false].map((has) => samples.filter((_, row) => packOf[row] >= 0 === has));
  expect([samples.length, kept.length >= 4, left.length > 0]).toEqual([40, true, true]);
  expect(Math.max(...kept)).toBeLessThanOrEqual(Math.min(...left));
  expect(source).toContain(`the evidence of ${kept.length} of the 40 responses`);
});

test("writeReport stays in its folder, and clears its own old files but not the user's", async () => {
  const folder = join(scratchFolder(), 'out');
  const paths = await writeReport(
    madeUpRun({ problems: 3, conditions: ['../../up', 'A', 'a'], dimensions: ['code'] }),
    folder,
  );
  const names = paths.map((path) => relative(folder, path));
  expect(names.filter((name) => !/^(figures|tables)\/[\w-]+\.\w+$/.test(name))).toEqual(['report.html', 'scores.csv']);
  expect(names.filter((name) => name.startsWith('figures/verdicts'))).toHaveLength(6);
  expect(paths.every(existsSync)).toBe(true);

  writeFileSync(join(folder, 'figures/mine.svg'), 'mine');
  const run = madeUpRun({ problems: 1, models: ['m'], samples: 1, dimensions: ['editorial'] });
  await writeReport(run, folder);
  expect(readdirSync(join(folder, 'figures')).sort()).toEqual([
    'mine.svg',
    'pass-rates.pdf',
    'pass-rates.svg',
    'triangle.pdf',
    'triangle.svg',
  ]);
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toBe(reportHtml(run));
});

test('says what it needs, given something else', () => {
  expect(() => reportHtml(Promise.resolve())).toThrow(/await loadRun/);
  expect(() => reportTables(madeUpRun(), { analysis: {} })).toThrow(/analyze\(run\)/);
  expect(() => reportFigures(madeUpRun(), { by: 'tags' })).toThrow(/"by"/);
});

test('a finding says how many responses lack the part that it is about', () => {
  const run = madeUpRun();
  for (const score of run.scores.slice(0, 5)) score.cases = notScored('cases', 'missing');
  expect(reportHtml(run)).toMatch(/<p>Cases: [^<]*It is missing from 5 of 48 responses\.<\/p>/);
});
