import type { Problem } from '../problems/schema.js';
import type { CasesMethod } from '../scores/cases-score.js';
import type { ScoreReason } from '../scores/reasons.js';
import { installable } from './programs/candidates.js';

export const NO_SOLUTIONS: ScoreReason = {
  code: 'no-solutions',
  message:
    'Detection needs both right and wrong solutions. Run prepare with --responses, or use another --cases-method',
};
export const NO_PEERS: ScoreReason = {
  code: 'empty-pool',
  message: "No other response's program passes the public tests and fails another",
};
const NO_RIGHT_SOLUTION: ScoreReason = {
  code: 'no-references',
  message: "The problem has no right solution, and no model's accepted program to stand in for one",
};
const NONE_PASSES: ScoreReason = {
  code: 'no-references',
  message:
    'No right solution that was tried passes every official test, so Code scores are in doubt too. coding-triangle audit shows where they fail',
};
const EMPTY_POOL: ScoreReason = {
  code: 'empty-pool',
  message: 'No wrong solution passes the public tests and fails another',
};
const NO_MUTANTS: ScoreReason = {
  code: 'no-mutants',
  message: 'No mutant of a right solution in Python, C, C++ or Java passes the public tests and fails another',
};
const MUTANTS_NOT_PREPARED: ScoreReason = {
  code: 'no-mutants',
  message: 'The problem was prepared without mutants. Run prepare again with --mutants always',
};

interface Programs {
  references: readonly unknown[];
  pool: readonly unknown[];
  skippedLanguages: readonly string[];
}

/** Why a method that needs right and wrong programs can't score the problem with these, or `null` if it can. */
export function lackOfPrograms(
  method: CasesMethod,
  { prepared, solutions }: Pick<Problem, 'prepared' | 'solutions'>,
  { references, pool, skippedLanguages }: Programs,
): ScoreReason | null {
  if (references.length && pool.length) return null;
  if (references.length && method === 'mutation' && prepared && !prepared.mutants) return MUTANTS_NOT_PREPARED;
  const noPool = method === 'mutation' ? NO_MUTANTS : EMPTY_POOL;
  const noReference = solutions.some(({ correct }) => correct) ? NONE_PASSES : NO_RIGHT_SOLUTION;
  const reason = references.length ? noPool : noReference;
  const lacking = installable(skippedLanguages);
  if (!lacking.length) return reason;
  return {
    code: 'toolchain-unavailable',
    message: `${reason.message}, of those that run here: install ${lacking.join(', ')}`,
  };
}
