import { expect, test } from 'vitest';
import { CasesEvaluator } from '../../../src/cases/evaluator.js';
import { python, solutions } from '../problems.js';

const largest = (...more) => ({
  id: 'largest',
  statement: 'Return the largest.',
  entryPoint: 'largest',
  starterCode: 'def largest(nums):\n',
  tests: [
    { kind: 'call', args: [[1, 2]], expected: 2, group: 'public' },
    { kind: 'call', args: [[-1]], expected: -1 },
    ...more,
  ],
  solutions: solutions(['def largest(nums): return max(nums)'], ['def largest(nums): return max([*nums, 0])']),
});
const scoreOf = (argument, problem = largest()) =>
  new CasesEvaluator().evaluate(python(`assert largest(${argument}) == 0`), problem);

test.each([
  ['"ab"', 'nums is text, and should be a list'],
  ['{-1: 2}', 'nums is a dictionary, and should be a list'],
  ['["a"]', 'nums[i] is text, and should be a number'],
  ['[[1]]', 'nums[i] is a list, and should be a number'],
  ['[float("-inf")]', expect.stringContaining('not all plain values')],
  ['range(-3, 0)', expect.stringContaining('not all plain values')],
])('%s in place of a list of numbers earns nothing', async (argument, invalidReason) => {
  expect(await scoreOf(argument)).toMatchObject({ score: 0, cases: [{ valid: false, invalidReason }] });
});

test.each(['[-3]', '(-3, -2.5)', '[-1] * 3', 'list(range(-3, 0))'])('%s is a list of numbers', async (argument) => {
  expect((await scoreOf(argument)).score).toBe(1);
});

test('an argument whose kinds vary in the official tests may be anything', async () => {
  const problem = largest({ kind: 'call', args: [['a', 'b']], expected: 'b' });
  expect((await scoreOf('["c"]', problem)).score).toBe(1);
});

test.each([
  ['assert largest([1, float("inf")]) > 9', true],
  ['assert largest([2j]) == 2j', true],
  ['assert largest([3 * 19, 2.5]) == 57', false],
  ['assert largest([1e3 * 2, True + 1]) == 2000', false],
  ['assert (lambda *args: largest(*args))([1]) == 1', false],
])('beside the official test %s, an infinity is valid: %s', async (source, valid) => {
  expect((await scoreOf('[float("-inf")]', largest({ kind: 'script', source }))).cases).toMatchObject([{ valid }]);
});

test('an argument may be anything where no official call can be read', async () => {
  const tests = [{ kind: 'script', source: 'for n in (1, 2):\n    assert largest([-n]) == -n' }];
  expect((await scoreOf('range(-3, 0)', { ...largest(), tests })).cases).toMatchObject([{ valid: true }]);
});

test('an empty set is a plain value', async () => {
  const problem = { ...largest(), solutions: solutions(['def largest(nums): return max(nums, default=0)'], []) };
  expect((await scoreOf('set()', problem)).cases).toMatchObject([{ input: 'largest(set())', valid: true }]);
});
