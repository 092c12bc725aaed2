import { byCasesPassed, byOutputs } from './alike.js';
import { type Entry, hasProgram, isCandidate, isCorrect } from './entry.js';
import type { Strategy } from './strategy.js';

/** Whether `strategy` needs cases and `entries` proposed none that it can use. */
export function fallsBack(strategy: Strategy, entries: readonly Entry[]): boolean {
  if (strategy === 'vote') return entries.every(({ proposals }) => proposals.length === 0);
  return strategy === 'agreement' && !entries.some(({ proposals }) => proposals.some((one) => one.hasExpected));
}

/** How programs are grouped, and the weight that a group's size is multiplied by. */
const CONSENSUS = {
  // Programs that crash on everything agree on nothing.
  vote: { grouping: byOutputs, weightOf: (outputs: number) => Math.min(1, outputs) },
  // Cases passed x sqrt(size) orders groups as its square does, and the square is an integer, so ties are exact.
  agreement: { grouping: byCasesPassed, weightOf: (passed: number) => passed * passed },
};

function consensus(entries: readonly Entry[], strategy: keyof typeof CONSENSUS): (entry: Entry) => number {
  const { grouping, weightOf } = CONSENSUS[strategy];
  const kindOf = grouping(entries);
  const somePass = entries.some((entry) => entry.hasProgram && entry.publicFailed === 0);
  const isFilteredOut = (entry: Entry): boolean => somePass && entry.publicFailed > 0;
  const groups = new Map<Entry['behaviour'], { weight: number; size: number }>();
  for (const entry of entries) {
    const { behaviour } = entry;
    if (!behaviour || !entry.hasProgram || isFilteredOut(entry)) continue;
    let group = groups.get(behaviour);
    if (!group) {
      const { first, successes } = kindOf(behaviour);
      group = groups.get(first) ?? { weight: weightOf(successes), size: 0 };
      groups.set(behaviour, group);
    }
    group.size++;
  }
  return (entry) => {
    // What the filter removed comes after all that it kept.
    if (isFilteredOut(entry)) return -entry.publicFailed;
    const group = groups.get(entry.behaviour);
    return group ? group.weight * group.size : 0;
  };
}

const NO_PROGRAM = -Number.MAX_SAFE_INTEGER;

/**
 * A number for each of `entries`, of which `strategy` takes the highest; equal numbers are a tie. Only their own cases
 * are used, and only `oracle` reads anything of the hidden tests.
 */
export function meritsOf(strategy: Strategy, entries: readonly Entry[]): number[] {
  let merit = (entry: Entry): number => entry.publicPassed;
  if (strategy === 'oracle') merit = (entry) => Number(isCorrect(entry)) + (entry.score.code.score ?? 0);
  else if ((strategy === 'vote' || strategy === 'agreement') && !fallsBack(strategy, entries)) {
    merit = consensus(entries, strategy);
  }
  return entries.map((entry) => {
    if (!isCandidate(entry)) return NO_PROGRAM - 1;
    if (strategy === 'random') return 0;
    return hasProgram(entry) ? merit(entry) : NO_PROGRAM;
  });
}

/** The chance that `strategy` picks a correct program: the share of correct ones among those tied at the top. */
export function expectedAccuracy(strategy: Strategy, entries: readonly Entry[]): number {
  if (!entries.some(isCorrect)) return 0;
  if (strategy === 'oracle' || entries.every(isCorrect)) return 1;
  const merits = meritsOf(strategy, entries);
  let best = Number.NEGATIVE_INFINITY;
  let tied = 0;
  let correct = 0;
  for (let index = 0; index < merits.length; index++) {
    const merit = merits[index] as number;
    if (merit < best) continue;
    if (merit > best) {
      best = merit;
      tied = 0;
      correct = 0;
    }
    tied++;
    if (entries[index]?.isCorrect) correct++;
  }
  return correct / tied;
}
