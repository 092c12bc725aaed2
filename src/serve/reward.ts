import { z } from 'zod';
import { validitySourceOf } from '../cases/validity/validity.js';
import { languageSchema } from '../problems/schema.js';
import { REASONS } from '../scores/reasons.js';
import type { TriangleScore } from '../scores/result.js';
import type { ServedProblem } from './problems.js';
import { Refusal } from './refusal.js';

export const rewardRuleSchema = z.strictObject({
  /** Editorial is not offered: a fluent wrong analysis scores as well as a right one. */
  dimension: z.enum(['code', 'cases']).default('code'),
  /** The share of tests passed, or of wrong programs caught, in place of 1 or 0. */
  share: z.boolean().default(false),
  /** A program in another language earns 0, whether or not this machine can run it. */
  languages: z.array(languageSchema).min(1).optional(),
  allowScriptTests: z.boolean().default(false),
});
export type RewardRule = z.output<typeof rewardRuleSchema>;

function loopholeIn({ problem, casesMethod }: ServedProblem, rule: RewardRule): string | undefined {
  if (rule.dimension === 'code') {
    if (rule.allowScriptTests || problem.tests.every(({ kind }) => kind !== 'script')) return undefined;
    return "has tests that run in the program's own process, where it could fake a pass. To accept that, set allowScriptTests (in Python, allow_script_tests=True)";
  }
  if (validitySourceOf(problem) === 'description') {
    return 'has no validator, so an illegal input could earn a Cases reward. Give it one, or have prepare write one';
  }
  if (casesMethod !== 'coverage') return undefined;
  return 'has no wrong programs for cases to catch, and coverage is no reward. Run prepare on it';
}

/** Refuses a problem on which a response could earn the reward without deserving it. */
export function requireSoundReward(served: ServedProblem, rule: RewardRule): void {
  const loophole = loopholeIn(served, rule);
  if (loophole) throw new Refusal('no-reward', `Problem "${served.problem.id}" ${loophole}.`);
}

/** Only a fault of the response is a 0. Any other is thrown. */
export function rewardOf(scores: TriangleScore, { dimension, share }: RewardRule): number {
  const score = scores[dimension];
  if (score.status === 'scored') return share ? score.score : Number(score.passed);
  const { code, message } = score.reason;
  const { fault } = REASONS[code];
  if (fault === 'response') return 0;
  const refusal = fault === 'problem' ? 'unscorable' : fault === 'options' ? 'no-reward' : 'machine-fault';
  throw new Refusal(refusal, `Problem "${scores.problemId}" gives no reward (${code}): ${message}`);
}
