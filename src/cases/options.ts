import { z } from 'zod';
import type { Problem } from '../problems/schema.js';
import type { CasesMethod } from '../scores/cases-score.js';

export const CASES_METHODS = ['detection', 'mutation', 'peer-detection', 'coverage'] as const;

export const DEFAULT_REFERENCES = 3;
export const DEFAULT_POOL_SIZE = 20;

export const countOrAll = z.union([z.int().positive(), z.literal('all')]);

/** What the Cases dimension adds. */
export const casesScoringSchema = z.strictObject({
  /** By default the best that some problem supports: `detection`, then `mutation` once prepared, then `coverage`. */
  method: z.enum(CASES_METHODS).optional(),
  /** How many distinct inputs of a response are scored. */
  maxCases: z.int().positive().default(50),
  /** The coverage that passes, under the `coverage` method. */
  threshold: z.number().min(0).max(1).default(0.7),
  /** How many right solutions give the expected outputs. A prepared problem keeps its own. */
  references: z.int().positive().default(DEFAULT_REFERENCES),
  /** How many wrong programs the cases are run against, or `all` that are rejected. A prepared problem keeps its own. */
  poolSize: countOrAll.default(DEFAULT_POOL_SIZE),
});
export type CasesScoring = z.output<typeof casesScoringSchema>;
export type PoolSize = CasesScoring['poolSize'];

export function hasRightAndWrong({ solutions }: Pick<Problem, 'solutions'>): boolean {
  return solutions.some(({ correct }) => correct) && solutions.some(({ correct }) => !correct);
}

/** The best method that a problem supports, as far as can be told without running anything. */
export function bestMethodOf({ solutions, prepared }: Pick<Problem, 'solutions' | 'prepared'>): CasesMethod {
  if (!prepared) return hasRightAndWrong({ solutions }) ? 'detection' : 'coverage';
  if (prepared.references.length && prepared.pool.length) return 'detection';
  return prepared.mutants?.length ? 'mutation' : 'coverage';
}

/** A run has one method: the best of its problems'. */
export function bestMethodAmong(methods: readonly CasesMethod[]): CasesMethod {
  return CASES_METHODS.find((method) => methods.includes(method)) ?? 'coverage';
}
