import { expect, test } from 'vitest';
import { isInteractive } from '../../src/statement/interactive.js';
import { seemsToAllowSeveralAnswers } from '../../src/statement/several-answers.js';
import { SUM, sumProblem } from '../judge/fixtures.js';

test.each([
  ['If there are multiple answers, print any.', true],
  ['If there are several shortest paths,\nyou may choose an arbitrary one.', true],
  ['Any valid colouring will be accepted.', true],
  ['You may return the pairs in any order.', true],
  ['Print on the second line one of the possible strings.', true],
  ['Print one of the words "left" and "right".', false],
  ['You may print each letter in any case.', false],
  ['Do not print any spaces.', false],
  ['In one move you can choose any of the piles.', false],
  ['If there are several answers, print the smallest.', false],
])('several answers in %j: %s', (statement, expected) => {
  expect(seemsToAllowSeveralAnswers(sumProblem({ statement }))).toBe(expected);
  expect(seemsToAllowSeveralAnswers(sumProblem({ statement, checker: SUM }))).toBe(false);
});

test.each([
  [{ statement: 'This is an interactive problem.' }, true],
  [{ statement: 'Guess it.\n\nInteraction\n\nAsk away.' }, true],
  [{ tags: ['interactive'] }, true],
  [{ interactive: true }, true],
  [{ statement: 'This is an interactive problem.', interactive: false }, false],
  [{ statement: 'Anna builds an interactive whiteboard.' }, false],
  [{ statement: 'Note that this problem is not interactive.' }, false],
])('interactive in %j: %s', (fields, expected) => {
  expect(isInteractive(sumProblem(fields))).toBe(expected);
});
