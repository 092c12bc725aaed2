import { planTests } from '../../judge/run/test-plan.js';
import type { ChosenProgram } from '../../problems/schema.js';
import type { CodeEvidence, Outcomes } from '../../scores/code-score.js';
import { countsOf } from '../../support/collections.js';
import { hashOf } from '../../support/hash.js';
import { seededRandom, shuffled } from '../../support/random.js';
import type { JudgeContext } from '../probing.js';
import { programKey, testCandidate } from './candidates.js';

/** How many hidden tests a wrong program is run on whatever happens, to learn its pattern of failures. */
export const PATTERN_TESTS = 24;

/**
 * A program that passes every test costs the most. Once this many have, and some wrong ones are in hand, the others run
 * only on the pattern's tests and on those that have rejected a program.
 */
const ENOUGH = { passes: 10, failures: 5 };

/** How a program fares on the official tests. `outcomes` has those that were run. */
export type Screening = { program: ChosenProgram; outcomes: Outcomes } & (
  | { result: 'does-not-compile' | 'fails-public' | 'passes' | 'undecided' }
  | {
      result: 'fails-hidden';
      /** Equal for programs that fail the same tests. */
      pattern: string;
      /** Equal for programs that also fail the first of those in the same way: copies of one bug. */
      bug: string;
      /** The test that it failed, where it passed all the pattern's tests. */
      rareTest?: number;
    }
);

type Report = Pick<CodeEvidence, 'verdict' | 'outcomes' | 'failure'>;

const NOT_RUN = '-';

const joined = (known: Outcomes, added: Outcomes): Outcomes =>
  Array.from(added, (outcome, index) => (outcome === NOT_RUN ? (known[index] ?? NOT_RUN) : outcome)).join('');

export interface ScreeningPlan {
  seed: number;
  /** The indexes of the tests that no valid case could stand for. */
  illegal: readonly number[];
  /** Whether every wrong program is wanted. None is then left undecided, and no pattern is needed. */
  exhaustive: boolean;
}

/** Finds out whether and how programs are wrong, on as few of one problem's tests as it can. */
export class Screener {
  readonly #context: JudgeContext;
  readonly #illegal: ReadonlySet<number>;
  readonly #publicTests: number[];
  /** The hidden tests in seeded order, legal ones first. */
  readonly #drawnTests: number[];
  readonly #patternTests: number[];
  readonly #otherTests: number[];
  /** Those of the other tests that have rejected a program. They are tried first. */
  readonly #rareTests = new Set<number>();
  readonly #exhaustive: boolean;
  #hasSeenEnough = false;

  constructor(context: JudgeContext, { seed, illegal, exhaustive }: ScreeningPlan) {
    this.#context = context;
    this.#exhaustive = exhaustive;
    this.#illegal = new Set(illegal);
    const { tests } = planTests(context.problem);
    const hidden = tests.filter(({ test }) => test.group !== 'public').map(({ index }) => index);
    const draw = (isIllegal: boolean): number[] =>
      shuffled(
        hidden.filter((index) => this.#illegal.has(index) === isIllegal),
        seededRandom(seed, 'pattern'),
      );
    const legal = draw(false);
    const sample = new Set(legal.slice(0, exhaustive ? 0 : PATTERN_TESTS));
    this.#drawnTests = [...legal, ...draw(true)];
    this.#publicTests = tests.filter(({ test }) => test.group === 'public').map(({ index }) => index);
    this.#patternTests = hidden.filter((index) => sample.has(index));
    this.#otherTests = hidden.filter((index) => !sample.has(index));
  }

  get hasLegalHiddenTests(): boolean {
    return this.#drawnTests.some((index) => !this.#illegal.has(index));
  }

  /** Call it between rounds only: the order of tests must not depend on which program ends first. */
  learnFrom(screenings: readonly Screening[]): void {
    const found = new Set(screenings.map((screening) => ('rareTest' in screening ? screening.rareTest : undefined)));
    for (const index of this.#otherTests) if (found.has(index)) this.#rareTests.add(index);
    const counts = countsOf(screenings.map(({ result }) => result));
    const isEnough =
      (counts.get('passes') ?? 0) >= ENOUGH.passes && (counts.get('fails-hidden') ?? 0) >= ENOUGH.failures;
    this.#hasSeenEnough = isEnough && !this.#exhaustive;
  }

  /** Another `attempt` runs the program again, where the same one would be read from the cache. */
  async screen(program: ChosenProgram, attempt?: number): Promise<Screening> {
    // The dataset says that its solution is wrong. Any other program that fails only illegal tests may well be right.
    const counts = (index: number): boolean => program.origin === 'dataset' || !this.#illegal.has(index);
    const rest = [...new Set([...this.#rareTests, ...this.#otherTests])].filter(counts);
    const tried = this.#hasSeenEnough ? rest.filter((index) => this.#rareTests.has(index)) : rest;
    const stages = [
      { only: this.#publicTests, stopAtFirstFailure: true },
      { only: this.#patternTests, stopAtFirstFailure: false },
      { only: tried, stopAtFirstFailure: true },
    ];
    let outcomes = '';
    for (const stage of stages.filter(({ only }) => only.length)) {
      const report = await testCandidate(this.#context, program, { ...stage, attempt });
      outcomes = joined(outcomes, report.outcomes);
      if (report.verdict === 'accepted') continue;
      if (report.verdict === 'compile-error') return { program, outcomes, result: 'does-not-compile' };
      if (stage.only === this.#publicTests) return { program, outcomes, result: 'fails-public' };
      const rareTest = stage.stopAtFirstFailure ? report.failure?.test : undefined;
      return { program, outcomes, result: 'fails-hidden', ...this.#describeFailure(program, report), rareTest };
    }
    return { program, outcomes, result: tried.length < rest.length ? 'undecided' : 'passes' };
  }

  /** A screened program's outcomes on the public tests and `hiddenCount` others, the same for all. None is run again. */
  async sampleOutcomes({ program, outcomes, result }: Screening, hiddenCount: number): Promise<Outcomes> {
    const { judge, problem, signal } = this.#context;
    const wanted = new Set([...this.#publicTests, ...this.#drawnTests.slice(0, hiddenCount)]);
    const known = Array.from(outcomes, (outcome, index) => (wanted.has(index) ? outcome : NOT_RUN)).join('');
    // If one of these was not run, the program had used up its timeouts.
    const tried = result === 'fails-hidden' ? this.#patternTests : [];
    const only = planTests(problem)
      .tests.map(({ index }) => index)
      .filter((index) => wanted.has(index) && known[index] === NOT_RUN && !tried.includes(index));
    return only.length ? joined(known, (await judge.test(program, problem, { only, signal })).outcomes) : known;
  }

  #describeFailure(program: ChosenProgram, { verdict, outcomes, failure }: Report): { pattern: string; bug: string } {
    // A script holds many checks and gives no output, so it can't show that two programs share a bug.
    if (failure && this.#context.problem.tests[failure.test]?.kind === 'script') {
      return { pattern: programKey(program), bug: programKey(program) };
    }
    const pattern = [...outcomes].flatMap((outcome, index) => (outcome === '0' ? [index] : [])).join();
    const answer = verdict === 'wrong-answer' ? failure?.actual.trim() : undefined;
    return { pattern, bug: hashOf([pattern, verdict, answer]) };
  }
}
