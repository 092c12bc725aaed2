import type { CodeScore, TestFailure } from '../../scores/code-score.js';
import { plural } from '../../support/text.js';
import { formatValue } from '../numbers.js';
import { excerpt, type Line, SEVERAL_ANSWERS, said } from './part.js';

const FLAGS = {
  'several-answers': SEVERAL_ANSWERS,
  'mixed-case': 'The tests spell yes and no in several ways, and case counts, so a right program may fail.',
  'script-tests': 'The tests are scripts that ran beside the program, within its reach.',
  'incomplete-tests': 'The dataset lacks some of the tests, so a wrong program may pass.',
};

function testsPassed({ testsPassed, testsTotal, groups }: CodeScore): string | undefined {
  if (testsTotal === undefined) return undefined;
  const byGroup = Object.entries(groups ?? {})
    .filter(([, { total }]) => total > 0)
    .map(([group, { passed, total }]) => `${group} ${passed}/${total}`);
  return `${testsPassed} of ${testsTotal} passed (${byGroup.join(', ')})`;
}

function failureLine({ test, group, input, expected, actual, stderr, message }: TestFailure): Line {
  return {
    label: 'First failure',
    text: `tests[${test}], ${group}${message && `: ${message}`}`,
    details: [
      ...excerpt('Input', input),
      ...excerpt('Expected', expected),
      ...excerpt('Actual', actual),
      ...excerpt('Stderr', stderr || null),
    ],
  };
}

export function codeLines(score: CodeScore): Line[] {
  const { verdict, testsNotRun, failure, compileOutput, flags = [], program } = score;
  const chosen: Line[] = program
    ? [
        {
          label: 'Chosen block',
          text: `${program.language}, confidence ${formatValue(program.confidence, 'decimal')}. ${program.reason}`,
          verbatim: program.source,
        },
      ]
    : [];
  return [
    ...said('Verdict', verdict),
    ...said('Tests', testsPassed(score)),
    ...said('Not run', !!testsNotRun && `${plural(testsNotRun, 'test')}, counted as failed`),
    ...flags.flatMap((flag) => said('Caution', FLAGS[flag])),
    ...(failure ? [failureLine(failure)] : []),
    ...excerpt('Compiler', compileOutput || null),
    ...chosen,
  ];
}
