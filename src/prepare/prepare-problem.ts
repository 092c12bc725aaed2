import type { JudgeContext } from '../cases/probing.js';
import { findIllegalTests } from '../cases/programs/illegal-tests.js';
import { isFunctionProblem } from '../cases/proposal.js';
import { describeInput } from '../cases/validity/describe.js';
import { requireUsableSource, validitySourceOf } from '../cases/validity/validity.js';
import { Judge } from '../judge/judge.js';
import { executionOptionsSchema } from '../judge/options.js';
import type { Problem } from '../problems/schema.js';
import type { ModelResponse } from '../responses/schema.js';
import { reasonFrom, type ScoreReason } from '../scores/reasons.js';
import { isInteractive } from '../statement/interactive.js';
import { hashOf } from '../support/hash.js';
import { choicesFor, keptResponses, type PrepareSettings, type ValidatorWriter } from './options.js';
import { asWritten } from './problem-line.js';
import { failedSearch, findPrograms, programsIn, stillHolds } from './programs.js';
import { type Findings, type Readiness, readinessOf } from './readiness.js';
import { proveOrWrite } from './validator.js';

export interface PrepareJob {
  problem: Problem;
  /** Absent where none were given for any problem. */
  responses: readonly ModelResponse[] | undefined;
  /** The problem as an earlier call left it. What still holds of it is used again. */
  earlier: Problem | undefined;
}

/** The description of the input, if it is a user's work and not what `prepare` wrote. */
function usersDescription({ inputDescription, prepared }: Problem): Problem['inputDescription'] {
  return inputDescription && hashOf(inputDescription) !== prepared?.descriptionHash ? inputDescription : undefined;
}

/** The problem with the model's validator that is kept, if any, and what went wrong with one. */
async function withModelValidator(
  context: JudgeContext,
  writer: ValidatorWriter | undefined,
): Promise<{ problem: Problem; failure?: ScoreReason }> {
  const { problem } = context;
  const takesOne = validitySourceOf(problem) !== 'dataset' && !isFunctionProblem(problem);
  if (!takesOne || !problem.tests.length || isInteractive(problem)) return { problem };
  const { validator, failure } = await proveOrWrite(context, writer);
  return { problem: { ...problem, modelValidator: validator }, failure };
}

/** Tries what will validate cases on the official tests. */
async function tryValidity(context: JudgeContext): Promise<Pick<Findings, 'illegalTests' | 'validityFailure'>> {
  try {
    await requireUsableSource(context);
    return { illegalTests: await findIllegalTests(context) };
  } catch (error) {
    return { illegalTests: [], validityFailure: reasonFrom(error) };
  }
}

/** Does for one problem all that no response changes. */
export async function prepareProblem(
  { earlier, responses, ...job }: PrepareJob,
  settings: PrepareSettings,
  signal: AbortSignal,
): Promise<{ problem: Problem; readiness: Readiness }> {
  const given = asWritten(job.problem);
  // What was written from a statement is not carried over to another.
  const sameStatement = earlier?.statement === given.statement ? earlier : undefined;
  const edited = usersDescription(given) ?? (sameStatement && usersDescription(sameStatement));
  const described = {
    ...given,
    inputDescription: edited ?? describeInput({ ...given, inputDescription: undefined }),
    modelValidator: sameStatement?.modelValidator ?? given.modelValidator,
  };

  const programs = responses ? programsIn(responses, given) : keptResponses(given);
  const asked = choicesFor(given, { ...settings, responses: responses && hashOf(programs) });
  const judge = new Judge(executionOptionsSchema.strip().parse({ ...settings, ...asked }));
  const { problem, failure } = await withModelValidator(
    { judge, problem: described, signal },
    settings.validatorWriter,
  );
  const context = { judge, problem, signal };
  const findings: Findings = { ...(await tryValidity(context)), writerFailure: failure };

  const choices = { ...asked, illegalTests: findings.illegalTests.map(({ test }) => test) };
  const found =
    [problem.prepared, earlier?.prepared].find((known) => known && stillHolds(known, problem, choices)) ??
    (await findPrograms(context, choices, programs).catch((error: unknown) => {
      findings.searchFailure = reasonFrom(error);
      return failedSearch(problem, choices, findings.searchFailure);
    }));

  const descriptionHash = edited ? undefined : hashOf(problem.inputDescription);
  const result = { ...problem, prepared: { ...found, descriptionHash } };
  return { problem: result, readiness: readinessOf(result, findings) };
}
