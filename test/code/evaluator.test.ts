import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CodeEvaluator } from '../../src/code/evaluator.js';
import { limitsFor } from '../../src/judge/run/limits.js';
import { builtUrl } from '../helpers/environment.js';
import { judged, python, SUM, sumProblem } from '../judge/fixtures.js';

const fenced = ({ source }) => `Here it is.\n\n\`\`\`python\n${source}\n\`\`\`\n`;

test('a response is scored against a problem that nobody has defined', async () => {
  const problem = {
    id: 'p',
    statement: '',
    tests: [
      { input: '1 2\r\n', output: '3' },
      { input: '2 2', output: '5', group: 'generated' },
    ],
  };
  expect(await new CodeEvaluator().evaluate(fenced(SUM), problem)).toMatchObject({
    status: 'scored',
    score: 0.5,
    passed: false,
    verdict: 'wrong-answer',
    program: { language: 'python' },
    groups: { public: { passed: 0, total: 0 }, private: { passed: 1, total: 1 }, generated: { passed: 0, total: 1 } },
    failure: { test: 1, input: '2 2', expected: '5', actual: '4\n' },
  });
});

test.each([
  ['I cannot help with that.', 'no-code'],
  [`<think>Perhaps\n${fenced(SUM)}\nbut wait`, 'cut-off-in-reasoning'],
])('%j is missing: %s', async (text, code) => {
  expect(await new CodeEvaluator().evaluate(text, sumProblem())).toMatchObject({
    status: 'missing',
    score: 0,
    reason: { code },
  });
});

test('a doubtful extraction is missing, and says so', async () => {
  const score = await new CodeEvaluator({ minConfidence: 1 }).evaluate(`import sys\n${SUM.source}`, sumProblem());
  expect(score).toMatchObject({ status: 'missing', reason: { code: 'low-confidence' } });
});

test('a bad call is an exception', async () => {
  expect(() => new CodeEvaluator({ worker: 2 })).toThrow(/worker/);
  await expect(new CodeEvaluator().evaluate(undefined, sumProblem())).rejects.toMatchObject({ code: 'invalid-input' });
  await expect(judged({ language: 'cobol', source: '' })).rejects.toThrow(/language/);
});

test.each([
  ['print(3); exit(1)', 'runtime-error'],
  ['eval("1 +")', 'runtime-error'],
  ['print(3', 'compile-error'],
  ['if 1:\nprint(3)', 'compile-error'],
  ['return 3', 'compile-error'],
  ['while True: print("x" * 9999)', 'output-limit'],
  ['x = [0] * 10**12', 'memory-limit'],
])('%j is a %s', async (source, verdict) => {
  expect(await judged(python(source))).toMatchObject({ verdict, score: 0 });
});

test.each([
  [{ tests: [] }, 'no-tests'],
  [{ statement: 'This is an interactive problem.' }, 'interactive'],
])('%j is unscorable', async (fields, code) => {
  expect(await judged(SUM, fields)).toMatchObject({ status: 'unscorable', passed: null, reason: { code } });
  const blank = await new CodeEvaluator().evaluate('', sumProblem(fields));
  expect(blank).toMatchObject({ status: 'unscorable', score: null, reason: { code } });
});

test('several answers are flagged', async () => {
  expect((await judged(SUM, { statement: 'If there are several, print any.' })).flags).toEqual(['several-answers']);
});

test.each([
  [['YES', 'NO\n', 'YES\n1 2'], {}, []],
  [['YES', 'No'], {}, ['mixed-case']],
  [['yes', 'NO'], { caseSensitive: false }, []],
  [['YES', 'no', 'Other words'], {}, []],
])('tests that expect %j under %j are flagged as %j', async (outputs, compare, flags) => {
  const tests = outputs.map((output) => ({ input: '1 2', output }));
  expect((await judged(SUM, { tests, compare })).flags).toEqual(flags);
});

test('a program may use the named files, or the standard streams', async () => {
  const files = { inputFile: 'in.txt', outputFile: 'out.txt' };
  const program = python(
    'print("noise")\nprint(sum(map(int, open("in.txt").read().split())), file=open("out.txt", "w"))',
  );
  expect((await judged(program, files)).passed).toBe(true);
  expect((await judged(SUM, files)).passed).toBe(true);
  expect((await judged(program)).verdict).toBe('runtime-error');
});

test('tests run public first, then smallest first', async () => {
  const tests = ['333', '22', '4444', '1'].map((input) => ({
    input,
    output: input,
    group: input === '4444' ? 'public' : 'private',
  }));
  const score = await judged(
    python('x = input()\nprint(x if len(x) in (1, 4) else 0)'),
    { tests },
    { stopAtFirstFailure: true },
  );
  expect(score).toMatchObject({ outcomes: '-011', testsNotRun: 1, score: 0.5, failure: { test: 1 } });
});

test.each([1, 8])('timeouts end a run at the same test with %i workers', async (workers) => {
  const tests = [...'ababaaaaaaaa'].map((input) => ({ input, output: 'a' }));
  const program = python('x = input()\nwhile x == "b": pass\nprint(x)');
  expect(await judged(program, { tests }, { workers, timeLimitMs: 200, maxTimeouts: 2 })).toMatchObject({
    verdict: 'time-limit',
    outcomes: '1010--------',
    testsNotRun: 8,
  });
});

test("the language's factor multiplies the problem's own limit, and no other", () => {
  const cpuMs = (fields, language, options = {}) => limitsFor(sumProblem(fields), language, options).cpuMs;
  expect(['cpp', 'java', 'python'].map((language) => cpuMs({ timeLimitMs: 1000 }, language))).toEqual([
    1000, 2000, 3000,
  ]);
  expect(cpuMs({}, 'python')).toBe(5000);
  expect(cpuMs({ timeLimitMs: 1000 }, 'python', { timeLimitMs: 70 })).toBe(70);
});

test("one caller's cancellation is not another's, for the same program", async () => {
  const evaluator = new CodeEvaluator({ cache: false });
  const program = python(`import time\ntime.sleep(0.3)\n${SUM.source}`);
  const signal = AbortSignal.timeout(100);
  const calls = [evaluator.judge(program, sumProblem(), { signal }), evaluator.judge(program, sumProblem())];
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: { name: 'TimeoutError' } },
    { value: { passed: true } },
  ]);
});

test.skipIf(process.platform !== 'linux')(
  'thousands of calls leave memory, descriptors and children flat',
  async () => {
    const calls = Number(process.env.TRIANGLE_CALLS ?? 2000);
    const script = `
    import { readdirSync, readFileSync } from 'node:fs';
    import { CodeEvaluator } from '${builtUrl('code/evaluator.js')}';
    const evaluator = new CodeEvaluator({ cache: false, workers: 2 });
    const problem = { id: 'p', statement: '', tests: [{ input: '', output: '1' }] };
    let passed = 0, made = 0;
    async function measureAfter(count) {
      for (; made < count; made += 50) {
        const sources = Array.from({ length: 50 }, (_, n) => 'print(1) # ' + (made + n) + ' '.repeat(2000));
        const scores = await Promise.all(sources.map((source) => evaluator.judge({ language: 'python', source }, problem)));
        passed += scores.filter((score) => score.passed).length;
      }
      gc(); await new Promise((resolve) => setTimeout(resolve, 50)); gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      const children = readFileSync('/proc/self/task/' + process.pid + '/children', 'utf8').split(' ').length - 1;
      return { passed, bytes: heapUsed + arrayBuffers, descriptors: readdirSync('/proc/self/fd').length, children };
    }
    console.log(JSON.stringify([await measureAfter(1200), await measureAfter(${calls})]));`;
    const { stdout } = await execa(process.execPath, ['--expose-gc', '--input-type=module', '-e', script]);
    const [before, after] = JSON.parse(stdout);
    expect(after.passed).toBe(calls);
    expect(after.bytes - before.bytes, stdout).toBeLessThan(2 ** 20);
    expect(after.descriptors, stdout).toBeLessThanOrEqual(before.descriptors);
    expect(after.children, stdout).toBeLessThanOrEqual(before.children);
  },
);
