import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { fitted, textWidth } from '../../src/report/figures/text.js';
import { reportFigures, reportHtml, reportTables } from '../../src/report/index.js';
import { formatEstimate, formatP, formatValue } from '../../src/report/numbers.js';
import { madeUpRun } from './made-up-run.js';

const records = (csv) => parse(csv, { columns: true });
const problemNumber = ({ problemId }) => Number(problemId.slice(1));

test('the page opens on the models’ standings, and names a leader only where chance is ruled out', () => {
  const run = madeUpRun({ problems: 20, samples: 1 });
  for (const score of run.scores) {
    const isLarge = score.model === 'large';
    score.code.passed = isLarge;
    score.editorial.passed = problemNumber(score) < (isLarge ? 11 : 10);
    score.cases.passed = problemNumber(score) < 5;
  }
  const html = reportHtml(run);
  const [first] = /<table[\s\S]*?<\/table>/.exec(html);
  const marks = Array.from(first.matchAll(/<em>(.*?)<\/em>/g), ([, mark]) => mark);
  expect(marks).toEqual(['no clear lead', 'leads', 'tied', 'within chance', 'behind', 'tied']);
  expect(html).toContain('Completeness: no clear leader among large and small.');
  expect(html).toContain('Code: large leads, with 100.0%');
  expect(html).toContain('Cases: large and small are tied, at 25.0%.');
  const { csv, latex } = reportTables(run).summary;
  expect(records(csv)[0]).toMatchObject({ editorial_standing: 'highest', code_standing: 'leads' });
  expect(latex).toMatch(/\\underline\{55\.0\\%\}.*\\textbf\{100\.0\\%\}/);
});

test('a run of Code alone gets its verdicts, and nothing that was not measured', () => {
  const run = madeUpRun({ dimensions: ['code'] });
  const [figures, tables] = [Object.keys(reportFigures(run)), reportTables(run)];
  expect(figures).toContain('verdicts');
  expect(figures).not.toContain('correlation');
  const html = reportHtml(run);
  expect(html).toContain('figures/verdicts');
  for (const name of ['triangle', 'diagnosis', 'ensemble-curve']) {
    expect(figures).toContain(name);
    expect(html).not.toMatch(new RegExp(`<button[^>]*(figures|tables)/${name}`));
  }
  const accepted = run.scores.filter(({ model, code }) => model === 'large' && code.passed).length;
  expect(records(tables.verdicts.csv)[0]).toMatchObject({ accepted: `${accepted}`, wrong_answer: `${24 - accepted}` });
  const strategies = new Set(records(tables.strategies.csv).map(({ strategy }) => strategy));
  expect([...strategies]).toEqual(['random', 'public-tests', 'oracle (upper bound)']);
  expect(html).toMatch(/Left out, with nothing to go on in any problem: vote, agreement/);
});

test('it says what each score rests on, and never calls mutation plain Cases', () => {
  const run = madeUpRun({ problems: 4 });
  for (const score of run.scores) {
    const isEarly = problemNumber(score) < 3;
    const judge = { id: 'the-judge', reason: '', reference: isEarly ? 'solution' : 'editorial' };
    Object.assign(score.editorial, { method: 'judge', judge });
    const validitySource = isEarly ? 'model' : 'description';
    Object.assign(score.cases, { method: 'mutation', validitySource, pool: ['mutant 1 of solution 0'] });
  }
  const { grounds, summary } = reportTables(run);
  expect(Object.fromEntries(records(grounds.csv).map((row) => [row.ground, Number(row.problems)]))).toEqual({
    'judge-editorial': 1,
    'judge-solution': 3,
    'official-tests': 4,
    'validator-model': 3,
    'validator-description': 1,
    'references-dataset': 4,
    'pool-mutants': 4,
  });
  expect(grounds.latex).toContain('Judged by the-judge');
  expect(summary.latex).toContain('(mutation)');
  expect(reportFigures(run).triangle).toContain('>Cases (mutation)<');
});

test('a correlation from few responses has no colour, however large it is', () => {
  const figureOf = (problems) => {
    const run = madeUpRun({ problems, dimensions: ['editorial', 'code'] });
    for (const { editorial, code } of run.scores) editorial.score = code.score / 2 + editorial.score / 10;
    return reportFigures(run).correlation;
  };
  expect(figureOf(3).match(/fill="#ffffff" [^>]*stroke-dasharray/g)).toHaveLength(2);
  expect(figureOf(30)).not.toContain('stroke-dasharray');
});

test('a share stands beside the counts that make it', () => {
  const run = madeUpRun({ problems: 2, models: ['m'], samples: 3 });
  // The failures: two that their cases catch on one problem, and three that theirs miss on the other.
  for (const [index, { code, cases }] of run.scores.entries()) {
    code.passed = index === 0;
    cases.ownProgramPasses = index > 2;
  }
  expect(reportTables(run).diagnosis.latex).toMatch(/& 2 & 5 & 40\.0\\%[\s\S]*& 3 & 5 & 60\.0\\%/);
});

test('rounding never makes a number look like 0, all, or the level of significance', () => {
  expect(formatEstimate({ value: 0.27, low: 0.0012, high: 0.54 }, 'decimal').interval).toBe('[0.001, 0.54]');
  expect([0.9996, 0.0004, 1, 0].map((share) => formatValue(share, 'percent'))).toEqual([
    '99.96%',
    '0.04%',
    '100.0%',
    '0.0%',
  ]);
  expect(formatValue(0.3 - 0.1 - 0.2, 'change')).toBe('0.00');
  expect([0.0496, 0.05, 0.00001].map(formatP)).toEqual(['0.0496', '0.050', '<0.001']);
});

test.each([92, 140, 190])('in %i px, long names keep the part that differs', (width) => {
  const parts = ['3.1-8B', '3.1-70B', '3.1-405B', '3.3-70B'];
  const names = parts.map(
    (part) => `together/meta-llama/Meta-Llama-${part}-Instruct-Turbo-FP8-2024-07-23-temperature-0.2`,
  );
  const all = [...names, 'Qwen/Qwen2.5-Coder-32B-Instruct', 'Qwen/Qwen2.5-Coder-7B-Instruct'];
  const shown = all.map((name) => fitted(name, width, 12, all));
  expect(shown.filter((name) => textWidth(name) > width)).toEqual([]);
  for (const [index, part] of ['8B', '70B', '405B', '3.3', '32B', '7B'].entries()) expect(shown[index]).toContain(part);
  expect(new Set(shown).size).toBe(all.length);
});
