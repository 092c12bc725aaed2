import { canMutate } from '../mutants/mutants.js';
import type { ChosenProgram, Prepared, Program } from '../problems/schema.js';
import type { HumanProgram } from '../scores/result.js';
import { groupBy } from '../support/collections.js';
import { type CasesScoring, DEFAULT_POOL_SIZE, DEFAULT_REFERENCES, type PoolSize } from './options.js';
import type { JudgeContext } from './probing.js';
import { datasetSolutions, type Found, joinLanguages, seededOrder } from './programs/candidates.js';
import { findIllegalTests, isUnusableValidator } from './programs/illegal-tests.js';
import { MUTATED_SOLUTIONS, mutantCandidates } from './programs/mutant-candidates.js';
import { findPool, isRejected, type Pool } from './programs/pool.js';
import { requireRunningHere, trustedPreparation } from './programs/prepared.js';
import { findReferences } from './programs/references.js';
import { Screener } from './programs/screener.js';

export interface WrongPrograms {
  pool: ChosenProgram[];
  /** Wrong solutions that pass every official test, of those met while the pool was filled. */
  missed: ChosenProgram[];
  skippedLanguages: string[];
}

type Sizes = Pick<CasesScoring, 'references' | 'poolSize'>;

/** A dataset may hold thousands of solutions, none of them of use. This many are tried for each that is wanted. */
const TRIES_A_PLACE = 10;

/**
 * The right and the wrong programs that a problem's cases are scored with. A prepared problem holds them. For any
 * other they are searched for, once, and `prepare` stores what this search finds.
 */
export class Solutions {
  readonly #context: JudgeContext;
  readonly #sizes: Sizes;
  readonly #seed: number;
  readonly #responses: ChosenProgram[];
  readonly #searches = new Map<string, Promise<unknown>>();

  /** `responses` are models' programs, which serve where the dataset has too few of its own. */
  constructor(context: JudgeContext, sizes: Sizes, seed: number, responses: readonly ChosenProgram[] = []) {
    this.#context = context;
    this.#sizes = sizes;
    this.#seed = seed;
    this.#responses = seededOrder(responses, seed);
  }

  async references(): Promise<Found> {
    const prepared = this.#prepared();
    if (prepared) return { programs: await this.#runningHere('references', prepared.references), skippedLanguages: [] };
    const wanted = this.#sizes.references;
    return this.#once('references', () => this.#findRight({ wanted, spare: wanted }));
  }

  /** One right solution that passes every official test. No timing decides which. */
  async firstReference(): Promise<Program | null> {
    const search = (): Promise<Found> => this.#findRight({ wanted: 1, spare: 0 });
    const [first] = this.#prepared()?.references ?? (await this.#once('first reference', search)).programs;
    return first ? { language: first.language, source: first.source } : null;
  }

  /** A smaller `size` is a cheap way to learn whether there is a pool at all. */
  async wrong(size = this.#sizes.poolSize): Promise<WrongPrograms> {
    const prepared = this.#prepared();
    if (prepared)
      return { pool: await this.#runningHere('pool', prepared.pool), missed: prepared.missed, skippedLanguages: [] };
    return this.#once(`pool ${size}`, async () => {
      const human = await this.#humanPool(size);
      const filled = await findPool(this.#responses, { screener: human.screener, size, members: human.members });
      return {
        pool: filled.programs,
        missed: human.screenings.filter(({ result }) => result === 'passes').map(({ program }) => program),
        skippedLanguages: joinLanguages(human, filled),
      };
    });
  }

  /** Mutants of right solutions that pass the public tests and fail another, twice alike. */
  async mutants(): Promise<Found> {
    const prepared = this.#prepared();
    if (prepared) return { programs: await this.#runningHere('mutants', prepared.mutants ?? []), skippedLanguages: [] };
    return this.#once('mutants', async () => {
      const screener = await this.#newScreener({ exhaustive: false });
      if (!screener.hasLegalHiddenTests) return { programs: [], skippedLanguages: [] };
      const right = await this.#findRight({ wanted: MUTATED_SOLUTIONS, spare: 0 }, canMutate);
      const size = this.#sampleSize();
      const { programs } = await findPool(mutantCandidates(right.programs, size), { screener, size, twice: true });
      return { programs, skippedLanguages: right.skippedLanguages };
    });
  }

  /** How a seeded sample of the rejected human solutions, and those of the pool, fare on the official tests. */
  async humans(hiddenTests = Number.POSITIVE_INFINITY): Promise<HumanProgram[]> {
    const prepared = this.#prepared();
    if (prepared) return prepared.humans;
    const { poolSize } = this.#sizes;
    const { screener, screenings, members } = await this.#humanPool(poolSize);
    const rejected = screenings.filter(isRejected);
    const sample = new Set(rejected.slice(0, this.#sampleSize()));
    // Hundreds of wrong solutions on every test would cost far more than all the rest.
    const wanted = new Set([...sample, ...(poolSize === 'all' ? [] : members)]);
    return Promise.all(
      rejected
        .filter((screening) => wanted.has(screening))
        .map(async (screening) => {
          const { name, language } = screening.program;
          const outcomes = await screener.sampleOutcomes(screening, hiddenTests);
          return { name, language, outcomes, sampled: sample.has(screening) };
        }),
    );
  }

  #prepared(): Prepared | undefined {
    return trustedPreparation(this.#context.problem);
  }

  async #runningHere(role: string, programs: ChosenProgram[]): Promise<ChosenProgram[]> {
    await this.#once(`stored ${role}`, () => requireRunningHere(this.#context, programs));
    return programs;
  }

  #sampleSize(): number {
    return this.#sizes.poolSize === 'all' ? DEFAULT_POOL_SIZE : this.#sizes.poolSize;
  }

  /** Among the dataset's right solutions or, if none of them passes, among the responses. */
  async #findRight(
    counts: { wanted: number; spare: number },
    isUsable: (program: Program) => boolean = () => true,
  ): Promise<Found> {
    const dataset = datasetSolutions(this.#context.problem, true, this.#seed);
    const byLanguage = groupBy(dataset.programs.filter(isUsable), ({ language }) => language);
    const most = TRIES_A_PLACE * Math.max(this.#sizes.references, DEFAULT_REFERENCES);
    const tried = new Set([...byLanguage.values()].flatMap((programs) => programs.slice(0, most)));
    const candidates = dataset.programs.filter((program) => tried.has(program));
    const own = await findReferences(this.#context, candidates, counts);
    const found = own.programs.length
      ? own
      : await findReferences(this.#context, this.#responses.filter(isUsable), counts);
    return { programs: found.programs, skippedLanguages: joinLanguages(dataset, own, found) };
  }

  #humanPool(size: PoolSize): Promise<Pool & { screener: Screener }> {
    return this.#once(`human pool ${size}`, async () => {
      const dataset = datasetSolutions(this.#context.problem, false, this.#seed);
      const { poolSize } = this.#sizes;
      const most = poolSize === 'all' ? undefined : TRIES_A_PLACE * Math.max(poolSize, DEFAULT_POOL_SIZE);
      const screener = await this.#newScreener({ exhaustive: size === 'all' });
      const pool = await findPool(dataset.programs.slice(0, most), { screener, size });
      return { ...pool, screener, skippedLanguages: joinLanguages(dataset, pool) };
    });
  }

  async #newScreener({ exhaustive }: { exhaustive: boolean }): Promise<Screener> {
    const illegal = await this.#once('illegal tests', () =>
      findIllegalTests(this.#context).catch((error: unknown) =>
        isUnusableValidator(error) ? [] : Promise.reject(error),
      ),
    );
    return new Screener(this.#context, { seed: this.#seed, illegal: illegal.map(({ test }) => test), exhaustive });
  }

  /** A search that fails is forgotten, since a fault of the machine may pass. */
  #once<Result>(name: string, search: () => Promise<Result>): Promise<Result> {
    const running =
      this.#searches.get(name) ??
      search().catch((error: unknown) => {
        this.#searches.delete(name);
        throw error;
      });
    this.#searches.set(name, running);
    return running as Promise<Result>;
  }
}
