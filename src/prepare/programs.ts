import type { JudgeContext } from '../cases/probing.js';
import { installable, joinLanguages, programKey } from '../cases/programs/candidates.js';
import { preparedHash } from '../cases/programs/prepared.js';
import { Solutions } from '../cases/solutions.js';
import { extractProgram } from '../code/extract/extract-program.js';
import { requireJudgeable } from '../judge/judge.js';
import { codeScoringSchema } from '../judge/options.js';
import type { ChosenProgram, Prepared, Problem } from '../problems/schema.js';
import { type ModelResponse, textFor } from '../responses/schema.js';
import type { ScoreReason } from '../scores/reasons.js';
import { compareText, hashOf } from '../support/hash.js';
import type { Choices } from './options.js';

const { minConfidence } = codeScoringSchema.parse({});

/** The programs that the responses hold, in an order that doesn't depend on theirs. */
export function programsIn(responses: readonly ModelResponse[], problem: Problem): ChosenProgram[] {
  return responses
    .flatMap((response): ChosenProgram[] => {
      const program = extractProgram(textFor(response, 'code') ?? '', problem);
      if (!program || program.confidence < minConfidence) return [];
      const { language, source } = program;
      const name = `response ${programKey(program).slice(0, 12)}`;
      return [{ name, origin: 'response', note: response.model, language, source }];
    })
    .sort((a, b) => compareText(`${a.name} ${a.note}`, `${b.name} ${b.note}`));
}

/** Whether `found` was made for this very problem under these choices, and nothing was missing that may be here now. */
export function stillHolds(found: Prepared, problem: Problem, choices: Choices): boolean {
  return (
    !found.failure &&
    hashOf(found.options) === hashOf(choices) &&
    found.hash === preparedHash(problem, found) &&
    !installable(found.skippedLanguages).length
  );
}

/** Records why the search failed. Programs that the problem held are kept, since models' can't be found again. */
export function failedSearch(problem: Problem, choices: Choices, failure: ScoreReason): Prepared {
  const { references = [], pool = [] } = problem.prepared ?? {};
  const found = { options: choices, references, pool, missed: [], humans: [], skippedLanguages: [], failure };
  return { hash: preparedHash(problem, found), ...found };
}

/** Runs the search that an unprepared `evaluate` runs, and gives all that it finds. */
export async function findPrograms(
  context: JudgeContext,
  choices: Choices,
  responses: readonly ChosenProgram[],
): Promise<Prepared> {
  const problem = { ...context.problem, prepared: undefined };
  requireJudgeable(problem);
  const solutions = new Solutions({ ...context, problem }, choices, choices.seed, responses);
  const references = await solutions.references();
  const hasReference = references.programs.length > 0;
  const wrong = hasReference ? await solutions.wrong() : { pool: [], missed: [], skippedLanguages: [] };
  const wantsMutants = choices.mutants === 'always' || (choices.mutants === 'auto' && !wrong.pool.length);
  const mutants = hasReference && wantsMutants ? await solutions.mutants() : undefined;
  const found = {
    options: choices,
    references: references.programs,
    pool: wrong.pool,
    missed: wrong.missed,
    ...(mutants && { mutants: mutants.programs }),
    humans: await solutions.humans(choices.humanTests === 'all' ? undefined : choices.humanTests),
    skippedLanguages: joinLanguages(references, wrong, mutants ?? wrong),
  };
  return { hash: preparedHash(problem, found), ...found };
}
