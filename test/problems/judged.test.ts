import { describe, expect, test } from 'vitest';
import { CasesEvaluator } from '../../src/cases/evaluator.js';
import { CodeEvaluator } from '../../src/code/evaluator.js';
import { loadProblems } from '../../src/problems/load.js';
import { cli } from '../helpers/environment.js';
import { fileOf } from '../helpers/files.js';

async function judged(row, source) {
  const [problem] = await loadProblems([row]);
  return new CodeEvaluator({ cache: false }).judge({ language: 'python', source }, problem);
}
const passes = async (row, source) => (await judged(row, source)).passed;

const LAYOUTS = {
  CodeContests: (description, output) => ({ name: 'a', description, public_tests: [{ input: '', output }] }),
  APPS: (question, output) => ({ question, input_output: { inputs: [''], outputs: [output] } }),
  LiveCodeBench: (question_content, output) => ({
    question_id: 'a',
    question_content,
    public_test_cases: [{ input: '', output, testtype: 'stdin' }],
  }),
};

test.each(Object.entries(LAYOUTS))('%s: a stated tolerance holds for a whole answer', async (_, rowOf) => {
  const row = rowOf('Print a count and a mean, with an absolute or relative error of at most 10^{-4}.', '500000 80\n');
  expect(await passes(row, 'print(500000, 80.001)')).toBe(true);
  expect(await passes(row, 'print(500000, 80.1)')).toBe(false);
  expect(await passes(row, 'print(500001, 80)')).toBe(false);
  expect(await passes(rowOf('Print a count.', '80\n'), 'print(80.0)')).toBe(false);
});

test.each(['APPS', 'LiveCodeBench'])("%s: a program that reads input has the harness's imports", async (name) => {
  expect(await passes(LAYOUTS[name]('', '2 8\n'), 'print(len(Counter("aab")), pow(2, 3, 9) * math.floor(1.5))')).toBe(
    true,
  );
});

test("APPS's solutions may rely on being the body of a function", async () => {
  const plain = 'def seven(\n):\n    # so: return it\n    return 7\nprint(seven())';
  const solutions = [
    'from math import *\nif tau > 6: print(7); return\nprint(8)',
    'n = 6\ndef bump():\n  nonlocal n\n  n += 1\nbump()\nprint(n)',
    plain,
  ];
  const row = { ...LAYOUTS.APPS('', '7\n'), solutions };
  const [problem] = await loadProblems([row]);
  for (const { source } of problem.solutions) expect(await passes(row, source), source).toBe(true);
  expect(problem.solutions[2].source).toBe(plain);
});

test("LiveCodeBench's recursion limit holds for programs and functions", async () => {
  const depth = 'def depth(n):\n    return n and 1 + depth(n - 1)\n';
  expect(await passes(LAYOUTS.LiveCodeBench('', '20000\n'), `${depth}print(depth(20000))`)).toBe(true);
  const call = { input: '20000', output: '20000', testtype: 'functional' };
  const row = { ...LAYOUTS.LiveCodeBench(''), public_test_cases: [call], metadata: { func_name: 'depth' } };
  expect(await passes(row, depth)).toBe(true);
});

describe('EvalPlus', () => {
  const task = (id, name, body, base, plus = [], atol = 0) => ({
    task_id: id,
    prompt: '"""Write it."""\n',
    entry_point: name,
    canonical_solution: `def ${name}(a, b=0):\n    return ${body}\n`,
    base_input: base,
    plus_input: plus,
    atol,
  });
  const answer = (name, body) => `import re\ndef ${name}(a, b=0):\n    return ${body}\n`;

  test('the plus inputs are a test of their own', async () => {
    const row = task('HumanEval/700', 'size', 'abs(a)', [[3]], [[0], [-2]]);
    expect(await judged(row, answer('size', 'a'))).toMatchObject({
      outcomes: '10',
      verdict: 'wrong-answer',
      failure: { message: expect.stringContaining('for [-2] it returned -2, not 2') },
    });
  });

  test.each([
    ['floats are close', ['HumanEval/700', 'f', '[a / 3]', [[1]]], '[0.3333335]', '[0.33334]'],
    ['but only in the same type', ['HumanEval/700', 'f', '[a / 3]', [[1]]], '[a / 3]', '(a / 3,)'],
    ["the row's tolerance", ['HumanEval/700', 'f', 'a / 3', [[1]], {}, 0.01], '0.34', '0.35'],
    ['any zero will do', ['HumanEval/32', 'find_zero', '2.0', [[[-4, 0, 1]]], [], 1e-4], '-2.0', '0.0'],
    ['order is free', ['Mbpp/769', 'Diff', 'sorted(a)', [[[2, 1]]]], 'a', 'a[:1]'],
    ['a match is true', ['Mbpp/737', 'check_str', '__import__("re").match("a", a)', [['a'], ['b']]], 'a == "a"', 'a'],
    ['a second answer', ['Mbpp/558', 'digit_distance_nums', '0', [[5, 12]]], '4', '3'],
    ['tuples', ['Mbpp/106', 'f', 'repr([a, b])', [[[1], [2]]]], '"[[1], (2,)]"', '"[[1], [2]]"'],
    ['complex numbers', ['Mbpp/124', 'f', 'a + b', [['1', '2j']]], '1 + 2j', '"12j"'],
    ['arguments are copied', ['Mbpp/1', 'f', 'a.pop()', [[[1, 2]]]], 'a[-1]', 'a[0]'],
    ['built-ins may be shadowed', ['Mbpp/1', 'type', 'a / 3', [[1]]], '0.3333335', '1.0'],
    ['no value equals everything', ['Mbpp/1', 'f', 'a', [[1]]], 'a', '__import__("unittest.mock").mock.ANY'],
  ])('%s', async (_, fields, right, wrong) => {
    expect(await passes(task(...fields), answer(fields[1], right))).toBe(true);
    expect(await passes(task(...fields), answer(fields[1], wrong))).toBe(false);
  });

  const hub =
    'def assertion(out, exp, atol): pass\ninputs = [[[1, 2]], [[None]]]\nfor i, inp in enumerate(inputs):\n    assertion(size(*inp), 0, 0)';
  const { base_input, plus_input, ...onHub } = task('HumanEval/700', 'size', 'len(a)');
  test.each([
    ['as released', task('HumanEval/700', 'size', 'len(a)', [[[1, 2]], [[null]]])],
    [
      'of MBPP',
      { ...task('Mbpp/2', 'size', 'len(a)', [[[1, 2]]]), assertion: 'assert size((1, 2)) == 2\nassert size(' },
    ],
    ['on the Hub', { ...onHub, test: hub }],
  ])('a task %s shows Cases the kinds of its arguments', async (_, row) => {
    const [problem] = await loadProblems([row]);
    const { cases } = await new CasesEvaluator().evaluate(
      '```python\nassert size([7]) == 1\nassert size("ab") == 2\n```',
      problem,
    );
    expect(cases).toMatchObject([
      { valid: true },
      { valid: false, invalidReason: expect.stringContaining('should be a list') },
    ]);
  });

  const many = Array.from({ length: 400 }, (_, value) => [[value]]);
  test.each([
    ['as released', { ...task('HumanEval/700', 'size', 'len(a)', many), plus_input: [[['x']], [[Infinity]]] }],
    [
      'on the Hub',
      {
        ...onHub,
        test: hub.replace('[[None]]', `${many.map((args) => JSON.stringify(args))}, [['x]']], [(-inf,)]`),
      },
    ],
  ])('a kind of argument that only a late input has is valid, %s', async (_, row) => {
    const [problem] = await loadProblems([row]);
    const { cases } = await new CasesEvaluator().evaluate(
      '```python\nassert size(["a", "b"]) == 2\nassert size([float("inf"), 1]) == 2\n```',
      problem,
    );
    expect(cases).toMatchObject([{ valid: true }, { valid: true }]);
  });

  test.each([
    ['text', task('HumanEval/700', 'f', 'bin(a)[2:]', [[2]]), '110'],
    ['a number', { ...task('Mbpp/1', 'f', 'a + (a == "")', [[2]]), assertion: 'assert f(2) == 2' }, '6'],
  ])('an output in quotes is right where the task returns %s', async (_, row, output) => {
    const [problem] = await loadProblems([row]);
    const score = await new CasesEvaluator().evaluate(JSON.stringify([{ input: 6, output }]), problem);
    expect(score.outputAccuracy).toBe(1);
  });

  test('one endless call ends the test', async () => {
    const score = await judged(task('Mbpp/1', 'f', 'a', [[1]]), 'def f(a):\n    while True: pass');
    expect(score).toMatchObject({ verdict: 'time-limit', failure: { message: expect.stringContaining('one call') } });
  });

  test('a task with no reference is unscorable', async () => {
    const row = { ...task('Mbpp/1', 'f', 'a', [[1]]), canonical_solution: null };
    expect(await judged(row, answer('f', 'a'))).toMatchObject({ status: 'unscorable' });
  });

  test("the Hub's script for a polynomial's zero is replaced too", async () => {
    const script = `def _poly(xs, x): pass
def check(candidate):
    inputs = [[[-9, 0, 1]]]
    for i, inp in enumerate(inputs):
        assert _poly(*candidate(*inp), inp) <= 0.001`;
    const { base_input, plus_input, atol, ...row } = { ...task('HumanEval/32', 'find_zero', '3.0'), test: script };
    expect(await passes(row, answer('find_zero', '-3.0001'))).toBe(true);
    expect(await passes(row, answer('find_zero', '0.0'))).toBe(false);
  });

  test("the Hub's script gives its inputs and its tolerance, even if it asserts nothing", async () => {
    const script = `def assertion(out, exp, atol): pass
inputs = [[(1,)], [(-3, inf)]]
for i, inp in enumerate(inputs):
    assertion(f(*inp), None, 0.5)`;
    const row = {
      task_id: 9,
      prompt: 'F.',
      code: answer('f', 'abs(a[0]) / 1'),
      test_list: ['assert f([1])'],
      test: script,
    };
    expect(await passes(row, answer('f', 'abs(a[0]) + 0.4'))).toBe(true);
    expect(await passes(row, answer('f', 'a[0] / 1'))).toBe(false);
  });
});

test('a command takes a map and an encoding, and warns once without one', async () => {
  const table = Buffer.from('key,q,i,o,code\n\xca\xc7,Echo.,1,1,print(input())\n', 'latin1');
  const map = ['id=key', 'statement=q', 'inputs=i', 'outputs=o', 'solutions=code'];
  const audit = ['audit', '--problems', fileOf('p.csv', table), ...map.flatMap((entry) => ['--problem-map', entry])];
  const named = await cli([...audit, '--encoding', 'gbk']);
  expect(named.stdout).toMatch(/是 +1 of 1/);
  expect(named.stderr).not.toContain('Warning');
  expect((await cli(audit)).stderr.match(/is not Unicode, and was read as Windows-1252/g)).toHaveLength(1);
});
