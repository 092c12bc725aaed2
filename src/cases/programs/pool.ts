import type { ChosenProgram } from '../../problems/schema.js';
import { at, groupBy } from '../../support/collections.js';
import type { PoolSize } from '../options.js';
import { type Found, searchInRounds } from './candidates.js';
import type { Screener, Screening } from './screener.js';

type HiddenFailure = Extract<Screening, { result: 'fails-hidden' }>;

/**
 * The search ends after this many programs that could join a pool of `size`, or this many in a row that pass the public
 * tests and show no new bug. Those that fail sooner cost little, and don't show that the bugs have run out.
 */
const patienceFor = (size: number): number => Math.max(2 * size, 40);

const hiddenFailures = (screenings: readonly Screening[]): HiddenFailure[] =>
  screenings.filter((screening) => screening.result === 'fails-hidden');

const firstOfEach = (failures: readonly HiddenFailure[], key: 'pattern' | 'bug'): HiddenFailure[] =>
  [...groupBy(failures, (failure) => failure[key]).values()].map((group) => at(group, 0));

const passesPublic = ({ result }: Screening): boolean => result !== 'fails-public' && result !== 'does-not-compile';

export const isRejected = ({ result }: Screening): boolean => result === 'fails-public' || result === 'fails-hidden';

export interface PoolSearch {
  screener: Screener;
  size: PoolSize;
  /** Programs that have their place already. Copies of their bugs are left out. */
  members?: readonly Screening[];
  /** Whether a program must fail in the same way a second time. */
  twice?: boolean;
}

export interface Pool extends Found {
  members: Screening[];
  /** All that were judged, in order. */
  screenings: Screening[];
}

/** One program for each pattern of failed tests. Places that are left go to other bugs with the same patterns. */
function choose(members: readonly Screening[], screenings: readonly Screening[], size: PoolSize): Screening[] {
  if (size === 'all') return [...members, ...screenings.filter(isRejected)];
  const failures = hiddenFailures([...members, ...screenings]);
  return [...new Set([...members, ...firstOfEach(failures, 'pattern'), ...firstOfEach(failures, 'bug')])].slice(
    0,
    size,
  );
}

/** Chooses up to `size` candidates that pass the public tests and fail another, or under `all` every rejected one. */
export async function findPool(
  candidates: readonly ChosenProgram[],
  { screener, size, members = [], twice = false }: PoolSearch,
): Promise<Pool> {
  const { results, skippedLanguages } = await searchInRounds<Screening | null>(candidates, {
    async judge(program) {
      const first = await screener.screen(program);
      if (!twice || first.result !== 'fails-hidden') return first;
      const second = await screener.screen(program, 2);
      return second.result === 'fails-hidden' && second.bug === first.bug ? first : null;
    },
    lacking(judged) {
      const screenings = judged.filter((screening) => screening !== null);
      screener.learnFrom(screenings);
      if (size === 'all') return Number.POSITIVE_INFINITY;
      const failures = hiddenFailures(screenings);
      const added = firstOfEach([...hiddenFailures(members), ...failures], 'pattern').filter(
        (failure) => !members.includes(failure),
      );
      const lastNew = firstOfEach(failures, 'bug').at(-1);
      const sinceLastNew = lastNew ? screenings.slice(screenings.indexOf(lastNew) + 1) : [];
      const spent = Math.max(failures.length, sinceLastNew.filter(passesPublic).length);
      return Math.min(size - members.length - added.length, patienceFor(size) - spent);
    },
  });
  const screenings = results.filter((screening) => screening !== null);
  const chosen = choose(members, screenings, size);
  return { programs: chosen.map(({ program }) => program), members: chosen, screenings, skippedLanguages };
}
