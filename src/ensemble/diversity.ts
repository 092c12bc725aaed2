import { groupBy } from '../support/collections.js';
import { byOutputs, type Kind } from './alike.js';
import { type Entry, hasProgram, programKey } from './entry.js';

/** By source, without joining it to the language: that would copy every program. */
function distinctPrograms(entries: readonly Entry[]): Entry[] {
  const bySource = new Map<string | undefined, Entry>();
  const inOtherLanguages = new Map<string, Entry>();
  for (const entry of entries) {
    const known = bySource.get(entry.program?.source);
    if (known && known.program?.language !== entry.program?.language) inOtherLanguages.set(programKey(entry), entry);
    else bySource.set(entry.program?.source, entry);
  }
  return [...bySource.values(), ...inOtherLanguages.values()];
}

/**
 * Distinct programs, and distinct behaviours, over all programs; `null` with fewer than two. A behaviour is the
 * outcomes on the official tests together with the outputs on the inputs that `entries` proposed.
 */
export function solutionDiversity(entries: readonly Entry[]): { programs: number; behaviours: number } | null {
  const programs = entries.filter(hasProgram);
  if (programs.length < 2) return null;
  const distinct = distinctPrograms(programs);
  const kindOf = byOutputs(entries);
  const outcomesByKind = new Map<Kind | null, Set<Entry['outcomes']>>();
  for (const [behaviour, alike] of groupBy(distinct, (entry) => entry.behaviour)) {
    const kind = behaviour && kindOf(behaviour);
    // Giving no output at all is the same as not being run.
    const key = kind?.successes ? kind : null;
    const outcomes = outcomesByKind.get(key) ?? new Set();
    for (const entry of alike) outcomes.add(entry.outcomes);
    outcomesByKind.set(key, outcomes);
  }
  let behaviours = 0;
  for (const { size } of outcomesByKind.values()) behaviours += size;
  return { programs: distinct.length / programs.length, behaviours: behaviours / programs.length };
}
