import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { preparedHash } from '../../src/cases/programs/prepared.js';
import { CasesEvaluator, prepareProblems, TriangleEvaluator } from '../../src/index.js';
import { Judge } from '../../src/judge/judge.js';
import {
  clamp,
  json,
  maximum,
  program,
  python,
  RIGHT,
  solutions,
  WRONG_BEYOND_TESTS,
  WRONG_ON_NEGATIVES,
  WRONG_ON_ONE,
  WRONG_ON_SAMPLE,
} from '../cases/problems.js';

async function prepareOne(problem, options) {
  const { problems, readiness, complete } = await prepareProblems([problem], options);
  return { problem: problems[0], ...problems[0].prepared, readiness: readiness[0], complete };
}

const sourcesOf = (programs) => programs.map(({ source }) => source).sort();
const answers = (...sources) => sources.map((source) => ({ problemId: 'maximum', model: 'm', text: python(source) }));

/** The programs that are run on official tests from here on, but for the check that a stored one runs at all. */
function watchOfficialRuns() {
  const spy = vi.spyOn(Judge.prototype, 'test');
  onTestFinished(() => vi.restoreAllMocks());
  return () => [
    ...new Set(spy.mock.calls.filter(([, , { only }]) => only?.join() !== '0').map(([{ source }]) => source.trim())),
  ];
}

test('a run on a prepared problem gives what an unprepared one does, and judges no human solution', async () => {
  const { problem, readiness } = await prepareOne(maximum());
  expect(readiness).toMatchObject({ casesMethods: ['detection', 'coverage'], references: 2, mutants: null });
  const own = program('print(a[0])');
  const text = `${python(own)}\nTests:\n\n${json('1\n4')}`;
  const unprepared = await new TriangleEvaluator().evaluateProblem([text], maximum());
  const judged = watchOfficialRuns();
  const prepared = await new TriangleEvaluator().evaluateProblem([text], problem);
  expect(judged()).toEqual([own.trim()]);
  expect(prepared.scores[0].cases).toEqual({ ...unprepared.scores[0].cases, score: 0.5, prepared: true });
  expect(prepared.humans).toEqual(unprepared.humans);
  const outcomes = Object.fromEntries(prepared.humans.map(({ name, outcomes }) => [name, outcomes]));
  expect(outcomes).toEqual({ 'solution 2': '101', 'solution 3': '110', 'solution 4': '001' });
});

test.each(['references', 'pool'])('%s that lack a package on this machine give no score', async (role) => {
  const { problem } = await prepareOne(maximum());
  const lacking = problem.prepared[role].map((one) => ({ ...one, source: `import absent_package\n${one.source}` }));
  const stored = { ...problem.prepared, [role]: lacking };
  const elsewhere = { ...problem, prepared: { ...stored, hash: preparedHash(problem, stored) } };
  expect(await new CasesEvaluator().evaluate(json('1\n4'), elsewhere)).toMatchObject({
    status: 'unscorable',
    reason: { code: 'toolchain-lacks-module', message: expect.stringContaining('needs absent_package') },
  });
});

test.each([20, 'all'])(
  'with a pool of %s, a solution that lacks a package is named and tried again',
  async (poolSize) => {
    const lacking = (source) => `import absent_package\n${source}`;
    const given = maximum({
      solutions: solutions([RIGHT, lacking(RIGHT)], [WRONG_ON_ONE, lacking(WRONG_ON_NEGATIVES), 'import colections']),
    });
    const responses = answers(`import invented_package\n${RIGHT}`);
    const { problem, pool, readiness } = await prepareOne(given, { poolSize, responses });
    expect(sourcesOf(pool)).toEqual([WRONG_ON_ONE]);
    expect(readiness.reasons).toEqual([
      { code: 'skipped-languages', message: expect.stringContaining("in python with absent_package can't be run") },
    ]);
    const judged = watchOfficialRuns();
    await prepareOne(problem);
    expect(judged()).toContain(lacking(RIGHT).trim());
  },
);

test("a package that the only right solution needs is this machine's lack, and not the problem's", async () => {
  const problem = maximum({ solutions: solutions([`import absent_package\n${RIGHT}`], [WRONG_ON_ONE]) });
  expect((await prepareOne(problem)).complete).toBe(false);
  expect((await new CasesEvaluator().evaluate(json('1\n4'), problem)).reason).toEqual({
    code: 'toolchain-unavailable',
    message: expect.stringContaining('install python with absent_package'),
  });
});

test('a package is not owed because a right solution happens to hold its name', async () => {
  const problem = maximum({ solutions: solutions([`# solve\n${RIGHT}`], [WRONG_ON_ONE]) });
  const { readiness } = await prepareOne(problem, { responses: answers(`from solve import f\n${RIGHT}`) });
  expect(readiness.reasons).toEqual([]);
});

describe('the pool', () => {
  const copies = Array.from({ length: 8 }, (_, index) => `${WRONG_ON_NEGATIVES}# ${index}\n`);
  const repetitive = maximum({ solutions: solutions([RIGHT], [...copies, WRONG_ON_ONE, WRONG_ON_SAMPLE]) });

  test('holds one copy of a bug', async () => {
    const { pool } = await prepareOne(repetitive);
    expect(pool).toHaveLength(2);
    expect(sourcesOf(pool)).toContain(WRONG_ON_ONE);
  });

  test('takes a new pattern of failures before another wrong answer to the same tests', async () => {
    const alike = [0, 1, 2, 3, 4].map((floor) => program(`print(max(a + [${floor}]))`));
    const problem = maximum({ solutions: solutions([RIGHT], [...alike, WRONG_ON_ONE]) });
    for (const seed of [0, 1, 2]) {
      const { pool } = await prepareOne(problem, { poolSize: 2, seed });
      expect(sourcesOf(pool)).toContain(WRONG_ON_ONE);
    }
  });

  test('under "all" holds every solution that the official tests reject', async () => {
    const { pool } = await prepareOne(repetitive, { poolSize: 'all' });
    expect(sourcesOf(pool)).toEqual([...copies, WRONG_ON_ONE, WRONG_ON_SAMPLE].sort());
  });

  test('finds a bug that only one of many tests shows', async () => {
    const tests = Array.from({ length: 40 }, (_, value) => ({ input: `1\n${value}\n`, output: `${value}\n` }));
    const rare = [0, 1, 2, 3, 4, 5].map((value) => program(`print(max(a) + (a == [${value}]))`));
    const problem = maximum({ tests, solutions: solutions([RIGHT], rare) });
    expect(sourcesOf((await prepareOne(problem)).pool)).toEqual(rare);
  });

  test('after ten wrong solutions that no test rejects, tries only the tests that have rejected others', async () => {
    const tests = Array.from({ length: 30 }, (_, value) => ({ input: `1\n${value}\n`, output: `${value}\n` }));
    const unseen = Array.from({ length: 30 }, (_, index) => `${WRONG_BEYOND_TESTS}# ${index}\n`);
    const wrong = Array.from({ length: 14 }, (_, index) => program(`print(max(a) + ${index + 1})`));
    const { pool, missed } = await prepareOne(maximum({ tests, solutions: solutions([RIGHT], [...unseen, ...wrong]) }));
    expect(sourcesOf(pool)).toEqual(wrong.sort());
    expect(missed.length).toBeGreaterThanOrEqual(10);
    expect(missed.length).toBeLessThan(unseen.length);
  });

  test('is sought no further after 40 programs in a row with no new bug, but only once it has one', async () => {
    const others = Array.from({ length: 60 }, (_, index) => `${WRONG_BEYOND_TESTS}# ${index}\n`);
    const problem = maximum({ solutions: solutions([RIGHT], [...others, WRONG_ON_ONE]) });
    const tried = [];
    for (const seed of [0, 1, 2, 3]) {
      const spy = vi.spyOn(Judge.prototype, 'test');
      expect(sourcesOf((await prepareOne(problem, { seed })).pool)).toEqual([WRONG_ON_ONE]);
      const order = [...new Set(spy.mock.calls.map(([{ source }]) => source))].filter((source) => source !== RIGHT);
      tried.push([order.indexOf(WRONG_ON_ONE), order.length]);
      spy.mockRestore();
    }
    for (const [place, count] of tried) expect(count).toBe(Math.min(61, place + 41));
    expect(tried.some(([, count]) => count < 61)).toBe(true);
  });

  test('is sought past any number of programs that fail a public test', async () => {
    const others = Array.from({ length: 150 }, (_, index) => `${WRONG_ON_SAMPLE}# ${index}\n`);
    const problem = maximum({ solutions: solutions([RIGHT], [...others, WRONG_ON_ONE, WRONG_ON_NEGATIVES]) });
    for (const seed of [0, 1, 2]) {
      expect(sourcesOf((await prepareOne(problem, { seed })).pool)).toEqual([WRONG_ON_ONE, WRONG_ON_NEGATIVES].sort());
    }
  });

  test("leaves out a model's program or a mutant that fails only an illegal test, and reports the test", async () => {
    const illegal = { input: '1\n2000000000\n', output: '2000000000\n', group: 'generated' };
    const capped = program('print(min(max(a), 10 ** 9))');
    const right = program('print(min(max(a), 3000000000))');
    const tests = [...maximum().tests, illegal];
    const options = { responses: answers(capped, WRONG_ON_ONE), mutants: 'always' };
    const { problem, pool, mutants, readiness } = await prepareOne(
      maximum({ tests, solutions: solutions([right], []) }),
      options,
    );
    expect(sourcesOf(pool)).toEqual([expect.stringContaining('a[1:]')]);
    expect(sourcesOf(mutants).join()).not.toContain('300000000)');
    expect(readiness.illegalTests).toMatchObject([{ test: 3, message: expect.stringContaining('2000000000') }]);
    expect((await new CasesEvaluator().evaluate(json(illegal.input), problem)).score).toBe(0);

    const lenient = await prepareOne({ ...problem, validator: { language: 'python', source: 'pass' } }, options);
    expect(lenient.pool).toHaveLength(2);
    expect(sourcesOf(lenient.mutants).join()).toContain('300000000)');
    const labelled = await prepareOne(maximum({ tests, solutions: solutions([right], [capped]) }));
    expect(sourcesOf(labelled.pool)).toEqual([capped]);
  });

  test("takes models' programs after the dataset's, and only for new bugs", async () => {
    const problem = maximum({ solutions: solutions([RIGHT], [WRONG_ON_ONE]) });
    const responses = answers(program('print(max(a[1:n]))'), WRONG_ON_NEGATIVES, WRONG_ON_SAMPLE, RIGHT);
    const { pool, readiness } = await prepareOne(problem, { responses });
    expect(pool).toMatchObject([
      { origin: 'dataset', name: 'solution 1' },
      { origin: 'response', note: 'm', source: expect.stringContaining('a + [0]') },
    ]);
    expect(readiness).toMatchObject({ pool: { dataset: 1, response: 1 }, referencesFromResponses: false });
  });
});

test.each([
  [undefined, 25],
  [3, 4],
  ['all', 41],
])('with humanTests %s, wrong solutions have outcomes on the same %i tests', async (humanTests, count) => {
  const hidden = Array.from({ length: 40 }, (_, value) => ({ input: `1\n${value}\n`, output: `${value}\n` }));
  const tests = [{ input: '1\n99\n', output: '99\n', group: 'public' }, ...hidden];
  const wrong = [program('print(max(a) | 1)'), program('print(max(a) & ~1)'), program('print(max(a) + (a == [7]))')];
  const { humans } = await prepareOne(maximum({ tests, solutions: solutions([RIGHT], wrong) }), { humanTests });
  const run = [...humans[0].outcomes].map((outcome) => outcome !== '-');
  expect(run.filter(Boolean)).toHaveLength(count);
  const passes = [(value) => value % 2 === 1, (value) => value % 2 === 0, (value) => value !== 7];
  const expected = passes.map((pass) => tests.map(({ output }, at) => (run[at] ? +pass(+output) : '-')).join(''));
  expect(humans.map(({ outcomes }) => outcomes).sort()).toEqual(expected.sort());
});

describe('references', () => {
  test("are models' accepted programs where the dataset has none, and the score says so", async () => {
    const { problem } = await prepareOne(maximum({ solutions: [] }), { responses: answers(RIGHT, WRONG_ON_ONE) });
    const score = await new CasesEvaluator().evaluate(json('1\n4'), problem);
    expect(score).toMatchObject({ method: 'detection', score: 1, referencesFromResponses: true });
  });

  test('are sought among a bounded number of solutions', async () => {
    const mislabelled = Array.from({ length: 40 }, (_, index) => `print(${index + 100})`);
    const judged = watchOfficialRuns();
    const { readiness } = await prepareOne(maximum({ solutions: solutions(mislabelled, []) }));
    expect(readiness.reasons).toMatchObject([{ code: 'no-references', message: expect.stringContaining('audit') }]);
    expect(judged()).toHaveLength(30);
  });

  test('are quick ones where there is a choice', async () => {
    const slow = `import time\nwhile time.process_time() < 0.15: pass\n${RIGHT}`;
    const problem = maximum({ timeLimitMs: 200, solutions: solutions([slow, RIGHT], []) });
    for (const seed of [0, 1, 2, 3]) {
      const { references } = await prepareOne(problem, { references: 1, mutants: 'never', seed });
      expect(sourcesOf(references)).toEqual([RIGHT]);
    }
  });
});

describe('mutation', () => {
  const right = program('best = a[0]\nfor x in a:\n    if x > best:\n        best = x\nprint(best)');
  const problem = maximum({ solutions: solutions([right], []) });

  test('is the method of a prepared problem with no pool, and scores as it does unprepared', async () => {
    const { problem: prepared, mutants, readiness } = await prepareOne(problem);
    expect(readiness).toMatchObject({ casesMethods: ['mutation', 'coverage'], reasons: [{ code: 'empty-pool' }] });
    expect(mutants[0]).toMatchObject({ origin: 'mutant', note: expect.stringMatching(/^line \d/) });
    const hidden = json('2\n-4 -2', '1\n7');
    const score = await new CasesEvaluator().evaluate(hidden, prepared);
    expect(score).toMatchObject({ method: 'mutation', score: 1, poolSize: mutants.length });
    expect((await new CasesEvaluator().evaluate(json('3\n2 6 3'), prepared)).score).toBe(0);
    expect((await new CasesEvaluator({ method: 'mutation' }).evaluate(hidden, problem)).poolHash).toBe(score.poolHash);
    const detection = await new CasesEvaluator({ method: 'detection' }).evaluate(hidden, prepared);
    expect(detection).toMatchObject({ score: null, reason: { code: 'empty-pool' } });
  });

  test('is kept apart from a real pool, and says when it was not prepared', async () => {
    const both = maximum({ solutions: solutions([right], [WRONG_ON_ONE]) });
    const byMutation = new CasesEvaluator({ method: 'mutation' });
    const without = await byMutation.evaluate(json('1\n4'), (await prepareOne(both)).problem);
    expect(without.reason).toMatchObject({ code: 'no-mutants', message: expect.stringContaining('--mutants always') });
    const { problem: prepared } = await prepareOne(both, { mutants: 'always' });
    expect((await new CasesEvaluator().evaluate(json('1\n4'), prepared)).pool).toEqual(['solution 1']);
    expect((await byMutation.evaluate(json('1\n4'), prepared)).pool).not.toContain('solution 1');
  });

  test('leaves out a mutant that fails differently each time', async () => {
    const source = `import os\n${program('print(os.urandom(9).hex() if n < 1 else max(a))')}`;
    const { mutants } = await prepareOne(maximum({ solutions: solutions([source], []) }));
    expect(mutants.filter(({ source }) => /n <= 1|n < 2/.test(source))).toEqual([]);
    const steady = source.replace('os.urandom(9).hex()', '"x"');
    const kept = (await prepareOne(maximum({ solutions: solutions([steady], []) }))).mutants;
    expect(kept.filter(({ source }) => /n <= 1|n < 2/.test(source))).toHaveLength(1);
  });
});

describe('after prepare', () => {
  test.each([
    ['a test', (problem) => (problem.tests[1].expected = [0])],
    ['the statement', (problem) => (problem.statement += '.')],
    ['a solution', (problem) => problem.solutions.pop()],
    ['the rule of comparison', (problem) => (problem.compare.mode = 'exact')],
    ['the pool', (problem) => problem.prepared.pool.pop()],
  ])('an edit of %s makes Cases unscorable, for a blank response too', async (_, edit) => {
    const problem = structuredClone((await prepareOne(clamp())).problem);
    edit(problem);
    for (const text of ['assert clamp([-1], 0) == [-1]', '']) {
      const score = await new CasesEvaluator().evaluate(text, problem);
      expect(score).toMatchObject({ score: null, reason: { code: 'edited-after-prepare' } });
    }
  });

  test('other edits keep the programs, and preparing again keeps the choices', async () => {
    const first = await prepareOne(maximum({ solutions: [] }), { responses: answers(RIGHT, WRONG_ON_ONE), seed: 5 });
    const judged = watchOfficialRuns();
    const again = await prepareOne({ ...first.problem, tags: ['new'], metadata: { note: 1 } });
    expect([again.hash, judged()]).toEqual([first.hash, []]);
    const tests = [...first.problem.tests, { input: '1\n0\n', output: '0\n' }];
    const renewed = await prepareOne({ ...first.problem, tests });
    expect(renewed).toMatchObject({ pool: first.pool, options: { seed: 5 } });
    expect((await new CasesEvaluator().evaluate(json('1\n4'), renewed.problem)).score).toBe(1);
  });
});

test('a problem that cannot be judged is kept, with the reason', async () => {
  const { problem, readiness, complete } = await prepareOne(maximum({ interactive: true }));
  expect(readiness).toMatchObject({ code: false, casesMethods: [], reasons: [{ code: 'interactive' }] });
  expect(complete).toBe(true);
  expect((await new CasesEvaluator().evaluate(json('1\n4'), problem)).reason.code).toBe('interactive');
});

test('a missing toolchain leaves the work incomplete, and the next call finishes it', async () => {
  const lacking = await prepareOne(maximum(), { toolchains: { python: '/no/such/python' } });
  expect(lacking).toMatchObject({ complete: false, references: [] });
  expect(await prepareOne(lacking.problem)).toMatchObject({ complete: true, readiness: { references: 2 } });
});
