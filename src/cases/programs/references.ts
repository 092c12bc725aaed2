import { DEFINITIONS } from '../../languages/all.js';
import type { ChosenProgram } from '../../problems/schema.js';
import type { JudgeContext } from '../probing.js';
import { type Found, searchInRounds, testCandidate } from './candidates.js';

/** A solution is slow if some official test takes it more than this share of the problem's time limit. */
const SLOW_SHARE = 0.5;

/**
 * Up to `wanted` candidates that pass every official test. Every proposed case is run on them, so quick languages are
 * tried first, and up to `spare` more are verified to take the place of slow ones.
 */
export async function findReferences(
  context: JudgeContext,
  candidates: readonly ChosenProgram[],
  { wanted, spare }: { wanted: number; spare: number },
): Promise<Found> {
  const slowMs = (context.problem.timeLimitMs ?? Number.POSITIVE_INFINITY) * SLOW_SHARE;
  const timeFactor = ({ language }: ChosenProgram): number => DEFINITIONS[language].timeFactor;
  const { results, skippedLanguages } = await searchInRounds(
    candidates.toSorted((a, b) => timeFactor(a) - timeFactor(b)),
    {
      async judge(program) {
        const { verdict, usage } = await testCandidate(context, program, { stopAtFirstFailure: true });
        return { program, isRight: verdict === 'accepted', isSlow: (usage?.slowestTestMs ?? 0) > slowMs };
      },
      lacking(judged) {
        const right = judged.filter(({ isRight }) => isRight);
        return Math.min(wanted - right.filter(({ isSlow }) => !isSlow).length, wanted + spare - right.length);
      },
    },
  );
  const quickFirst = results.filter(({ isRight }) => isRight).sort((a, b) => Number(a.isSlow) - Number(b.isSlow));
  return { programs: quickFirst.slice(0, wanted).map(({ program }) => program), skippedLanguages };
}
