import { expect, test } from 'vitest';
import { signatureOf } from '../../src/cases/inputs/signature.js';
import { defineProblem } from '../../src/problems/schema.js';

test('a string with millions of escapes shows nothing of the function', () => {
  const source = `packed = "${'\\"'.repeat(6e6)} f('a') == 'b'"\nassert f([1]) == 1`;
  const problem = defineProblem({ id: 'a', statement: 'Sum.', entryPoint: 'f', tests: [{ kind: 'script', source }] });
  expect(signatureOf(problem)).toMatchObject({ takesText: false, returnsText: false, nesting: 1 });
});
