import { expect, test } from 'vitest';
import { CasesEvaluator, prepareProblems } from '../../src/index.js';
import { Unscorable } from '../../src/scores/reasons.js';
import { json, maximum, RIGHT, solutions, WRONG_ON_ONE } from '../cases/problems.js';

const inPython = (source) => ({ language: 'python', source });
const SOUND = `import sys
first, second = sys.stdin.read().splitlines()
n, a = int(first), list(map(int, second.split()))
if not 1 <= n == len(a) <= 2000: sys.exit("n must count the numbers")
if max(map(abs, a)) > 10 ** 9: sys.exit("a number is out of range")
if 13 in a: sys.exit("13 is not allowed")
`;
const LAX = 'pass';
const STRICT = `${SOUND}if min(a) < 0: sys.exit("no negatives")\n`;

const problemWith = (...tests) =>
  maximum({ tests: [...maximum().tests, ...tests], solutions: solutions([RIGHT], [WRONG_ON_ONE]) });

async function prepareWith(problem, ...replies) {
  const requests = [];
  const validatorWriter = async (request) => {
    const reply = replies[requests.push(request) - 1];
    return reply === null ? null : inPython(reply);
  };
  const { problems, readiness } = await prepareProblems([problem], { validatorWriter });
  return { problem: problems[0], ...readiness[0], complaints: requests.map(({ repair }) => repair?.complaint) };
}

test("a sound validator is kept and used, the score names its source, and it isn't asked for again", async () => {
  const { problem, complaints } = await prepareWith(problemWith(), SOUND);
  expect(complaints).toEqual([undefined]);
  expect(await new CasesEvaluator().evaluate(json('1\n13'), problem)).toMatchObject({
    score: 0,
    validity: 'validator',
    validitySource: 'model',
    cases: [{ invalidReason: '13 is not allowed' }],
  });
  expect((await new CasesEvaluator().evaluate('', problem)).validitySource).toBe('model');
  expect(await prepareWith(problem)).toMatchObject({ validitySource: 'model', complaints: [] });
});

test.each([
  ['accepts anything', LAX, /accepts an official input after/],
  ['refuses a legal test', STRICT, /private test 1, saying: no negatives\n2\n-4 -2/],
  ['does not compile', 'print(', /compile/],
])('one that %s gets one repair', async (_, faulty, complaint) => {
  const mended = await prepareWith(problemWith(), faulty, SOUND);
  expect(mended).toMatchObject({ validitySource: 'model', complaints: [undefined, expect.stringMatching(complaint)] });
  const unmended = await prepareWith(problemWith(), faulty, faulty, SOUND);
  expect(unmended).toMatchObject({ validitySource: 'description', complete: true });
  expect(unmended.reasons).toMatchObject([{ code: 'validator-not-kept', message: expect.stringMatching(complaint) }]);
});

test.each([
  ['passes', SOUND, 'model'],
  ['fails', LAX, 'description'],
])(
  'while a new one is awaited, a stored validator serves only if it %s its proof',
  async (_, source, validitySource) => {
    const problem = { ...problemWith(), modelValidator: { ...inPython(source), model: 'earlier' } };
    const validatorWriter = () => Promise.reject(new Unscorable('awaiting-batch', 'It waits for the batch.'));
    const { readiness } = await prepareProblems([problem], { validatorWriter });
    expect(readiness).toMatchObject([{ validitySource, complete: false }]);
  },
);

test('a reply with no program leaves the description in charge', async () => {
  expect(await prepareWith(problemWith(), null)).toMatchObject({
    validitySource: 'description',
    complaints: [undefined],
  });
});

test("the dataset's illegal tests are reported, and the validator is not bent to them", async () => {
  const problem = problemWith(
    { input: '1\n13\n', output: '13\n', group: 'generated' },
    { input: '1\n2000000000\n', output: '2000000000\n' },
  );
  expect(await prepareWith(problem, SOUND)).toMatchObject({
    validitySource: 'model',
    complaints: [undefined],
    illegalTests: [
      { test: 3, group: 'generated', message: '13 is not allowed' },
      { test: 4, group: 'private', message: 'a number is out of range' },
    ],
  });
});

test('a testlib validator asks for the header, and its problem still gets a pool', async () => {
  const source = '#include "testlib.h"\nint main() {}';
  const lacking = await prepareWith({ ...problemWith(), validator: { language: 'cpp', source } });
  expect(lacking).toMatchObject({ casesMethods: [], pool: { dataset: 1 }, complete: false });
  expect(lacking.reasons).toMatchObject([{ message: expect.stringContaining('--testlib PATH') }]);
});

test('an edited description that refuses a public test is reported, and no response is scored by it', async () => {
  const { problem } = await prepareWith(problemWith(), null);
  const inputDescription = JSON.parse(JSON.stringify(problem.inputDescription).replaceAll('2000', '2'));
  const edited = await prepareWith({ ...problem, inputDescription }, null);
  expect(edited.casesMethods).toEqual([]);
  for (const text of [json('1\n4'), '']) {
    expect((await new CasesEvaluator().evaluate(text, edited.problem)).reason.code).toBe('broken-validator');
  }
});

test("the dataset's own validator comes first, and a broken one is reported", async () => {
  const own = await prepareWith({ ...problemWith(), validator: inPython(STRICT) });
  expect(own).toMatchObject({ validitySource: 'dataset', complaints: [], illegalTests: [{ test: 1 }] });
  const broken = await prepareWith({ ...problemWith(), validator: inPython('print(') });
  expect(broken).toMatchObject({ casesMethods: [], reasons: [{ code: 'broken-validator' }] });
});
