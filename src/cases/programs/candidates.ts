import type { TestCall } from '../../judge/judge.js';
import { lackOf } from '../../judge/run/packages.js';
import type { TestReport } from '../../judge/run/tally.js';
import { type ChosenProgram, isRunnable, LANGUAGES, type Problem, type Program } from '../../problems/schema.js';
import { compareText, hashOf } from '../../support/hash.js';
import { type JudgeContext, lacksToolchain } from '../probing.js';

/** What a search chose, and the languages whose programs it had to pass over: `java`, or `python with numpy`. */
export interface Found {
  programs: ChosenProgram[];
  skippedLanguages: string[];
}

/** The most candidates judged at once. It is fixed, so that the number of workers never changes a choice. */
const ROUND_SIZE = 8;
const WITH = ' with ';

export function programKey({ language, source }: Program): string {
  return hashOf([language, source]);
}

/** The distinct programs, in an order that depends on the seed and on their text alone. */
export function seededOrder<Item extends Program>(programs: readonly Item[], seed: number): Item[] {
  const byRank = new Map<string, Item>();
  for (const program of programs) {
    const rank = hashOf([seed, programKey(program)]);
    if (!byRank.has(rank)) byRank.set(rank, program);
  }
  return [...byRank].sort(([a], [b]) => compareText(a, b)).map(([, program]) => program);
}

/** The problem's right or wrong solutions in seeded order, less those in a language that we never run. */
export function datasetSolutions({ solutions }: Problem, correct: boolean, seed: number): Found {
  const programs: ChosenProgram[] = [];
  const skipped = new Set<string>();
  for (const [index, solution] of solutions.entries()) {
    if (solution.correct !== correct) continue;
    if (isRunnable(solution)) {
      const { language, source } = solution;
      programs.push({ name: `solution ${index}`, origin: 'dataset', language, source });
    } else skipped.add(solution.language);
  }
  return { programs: seededOrder(programs, seed), skippedLanguages: [...skipped] };
}

/** Its message is the package's name. */
class LackedPackage extends Error {
  /** Whether a right program may need it. A wrong one may import a package that exists nowhere. */
  isOwed = false;
}

/** Tests a candidate of `searchInRounds`, which passes it over if it fails for want of a package. */
export async function testCandidate(
  { judge, problem, signal }: JudgeContext,
  program: Program,
  call: TestCall,
): Promise<TestReport> {
  const report = await judge.test(program, problem, { ...call, signal });
  const lacked = lackOf(program.language, report);
  if (lacked === undefined) return report;
  const isOwed = await judge.owesPackage(program.language, problem, report, { signal });
  throw Object.assign(new LackedPackage(lacked), { isOwed });
}

export interface Search<Result> {
  judge(candidate: ChosenProgram): Promise<Result>;
  /** How many more candidates could be of use, given the results so far. It is asked between rounds. */
  lacking(results: readonly Result[]): number;
}

/** Judges candidates in order, and stops where a search of one at a time would. */
export async function searchInRounds<Result>(
  candidates: readonly ChosenProgram[],
  { judge, lacking }: Search<Result>,
): Promise<{ results: Result[]; skippedLanguages: string[] }> {
  const skipped = new Set<string>();
  const judgeOrSkip = async (candidate: ChosenProgram): Promise<Result[]> => {
    try {
      return [await judge(candidate)];
    } catch (error) {
      if (lacksToolchain(error)) skipped.add(candidate.language);
      else if (!(error instanceof LackedPackage)) throw error;
      else if (error.isOwed) skipped.add(`${candidate.language}${WITH}${error.message}`);
      return [];
    }
  };
  const waiting = [...candidates];
  const results: Result[] = [];
  for (let count = lacking(results); count > 0 && waiting.length; count = lacking(results)) {
    const round = waiting.splice(0, Math.min(count, ROUND_SIZE));
    results.push(...(await Promise.all(round.map(judgeOrSkip))).flat());
  }
  return { results, skippedLanguages: [...skipped] };
}

/** Those that a toolchain or a package would let us run, so that a search may then find more. */
export function installable(skippedLanguages: readonly string[]): string[] {
  return skippedLanguages.filter((skipped) => LANGUAGES.some((language) => language === skipped.split(WITH)[0]));
}

export function joinLanguages(...searches: readonly { skippedLanguages: readonly string[] }[]): string[] {
  return [...new Set(searches.flatMap(({ skippedLanguages }) => skippedLanguages))].sort();
}
