import { z } from 'zod';
import { parseOptions } from '../support/validate.js';

const count = z.int().nonnegative();
const size = z.int().positive();

const passAtKSchema = z
  .strictObject({ samples: count, correct: count, k: size })
  .refine(({ samples, correct }) => correct <= samples, { path: ['correct'], message: 'it must be at most "samples"' });

const nAtKSchema = z
  .strictObject({ samples: count, filtered: count, correct: count, n: size, k: size })
  .refine(({ samples, filtered }) => filtered <= samples, {
    path: ['filtered'],
    message: 'it must be at most "samples"',
  })
  .refine(({ filtered, correct }) => correct <= filtered, {
    path: ['correct'],
    message: 'it must be at most "filtered": a correct sample passes the public tests',
  });

/** The chance that `drawn` of `total`, without replacement, include one of `marked`: 1 - C(t-m,d)/C(t,d). */
export function chanceOfAny(total: number, marked: number, drawn: number): number {
  if (marked === 0 || drawn === 0) return 0;
  if (total - marked < drawn) return 1;
  // The ratio is symmetric in the two counts, so the shorter product serves.
  const fewer = Math.min(marked, drawn);
  const more = Math.max(marked, drawn);
  // Summing the chance of each first success subtracts no near-equal numbers, so a tiny result keeps its digits.
  let chance = 0;
  for (let taken = 0; taken < fewer; taken++) chance += ((1 - chance) * more) / (total - taken);
  return chance;
}

/** The chance that one of `k` samples is correct, estimated without bias; `null` when `k` exceeds `samples`. */
export function passAtK(options: z.input<typeof passAtKSchema>): number | null {
  const { samples, correct, k } = parseOptions(passAtKSchema, options, 'passAtK');
  return k > samples ? null : chanceOfAny(samples, correct, k);
}

/**
 * The chance of success when `k` samples are drawn and at most `n` of those that pass the public tests are submitted;
 * `null` when `k` exceeds `samples`. `filtered` of the samples pass the public tests.
 */
export function nAtK(options: z.input<typeof nAtKSchema>): number | null {
  const { samples, filtered, correct, n, k } = parseOptions(nAtKSchema, options, 'nAtK');
  if (k > samples) return null;
  // Hypergeometric weights by the ratio of neighbours, in logarithms: the binomials themselves overflow.
  const fewest = Math.max(0, k - (samples - filtered));
  const logWeights = [0];
  let [logWeight, peak] = [0, 0];
  for (let j = fewest; j < Math.min(filtered, k); j++) {
    logWeight += Math.log(((filtered - j) * (k - j)) / ((j + 1) * (samples - filtered - k + j + 1)));
    logWeights.push(logWeight);
    peak = Math.max(peak, logWeight);
  }
  let [weighted, total] = [0, 0];
  for (const [offset, logarithm] of logWeights.entries()) {
    const weight = Math.exp(logarithm - peak);
    if (weight > 0) weighted += weight * chanceOfAny(filtered, correct, Math.min(fewest + offset, n));
    total += weight;
  }
  return weighted / total;
}
