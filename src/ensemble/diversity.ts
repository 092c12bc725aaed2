import { groupBy } from '../support/collections.js';
import { type Entry, hasProgram, programKey } from './entry.js';
import { outputsSigner } from './merits.js';

/**
 * Distinct programs, and distinct behaviours, over all programs; `null` with fewer than two. A behaviour is the
 * outcomes on the official tests together with the outputs on the inputs that `entries` proposed.
 */
export function solutionDiversity(entries: readonly Entry[]): { programs: number; behaviours: number } | null {
  const programs = entries.filter(hasProgram);
  if (programs.length < 2) return null;
  const distinct = [...new Map(programs.map((entry) => [programKey(entry), entry])).values()];
  const sign = outputsSigner(entries);
  const outcomesBySignature = new Map<string | null, Set<Entry['outcomes']>>();
  for (const [behaviour, alike] of groupBy(distinct, (entry) => entry.behaviour)) {
    const signature = behaviour && sign(behaviour);
    const outcomes = outcomesBySignature.get(signature) ?? new Set();
    for (const entry of alike) outcomes.add(entry.outcomes);
    outcomesBySignature.set(signature, outcomes);
  }
  const behaviours = [...outcomesBySignature.values()].reduce((count, { size }) => count + size, 0);
  return { programs: distinct.length / programs.length, behaviours: behaviours / programs.length };
}
