import type { JudgeContext } from '../cases/probing.js';
import { findIllegalTests, officialInputs } from '../cases/programs/illegal-tests.js';
import { InputInspector } from '../cases/validity/inspector.js';
import type { Problem, Tool } from '../problems/schema.js';
import { reasonFrom, type ScoreReason, Unscorable } from '../scores/reasons.js';
import { clip } from '../support/text.js';
import { brokenInputs } from './broken-inputs.js';
import type { ValidatorWriter } from './options.js';

type ModelValidator = NonNullable<Problem['modelValidator']>;

/** A validator that is kept, or why it is not. */
type Proof = { validator: ModelValidator } | { complaint: string };

const INPUT_QUOTED = 600;

const writerName = (writer: ValidatorWriter): string => writer.id ?? 'custom';

/**
 * A validator must accept the official tests, but datasets hold illegal ones. So it may refuse a generated test, which
 * was made by blind mutation, and a private one in which our own reading of the statement finds a fault too.
 */
async function complaintAbout(validator: ModelValidator, context: JudgeContext): Promise<string | null> {
  const { judge, problem, signal } = context;
  const illegal = await findIllegalTests({ ...context, problem: { ...problem, modelValidator: validator } });
  const refusals = new Map(illegal.map(({ test, message }) => [test, message]));
  const official = officialInputs(problem).sort(
    (a, b) => Number(a.group !== 'public') - Number(b.group !== 'public') || a.input.length - b.input.length,
  );

  // Read with the public tests alone, since the inspector doubts a rule that a private test breaks.
  const tests = problem.tests.filter(({ group }) => group === 'public');
  const statement = new InputInspector({ ...problem, tests, inputDescription: undefined });
  const wronglyRefused = official
    .filter(({ test, group }) => refusals.has(test) && group !== 'generated')
    .find(({ group, input }) => group === 'public' || statement.inspect(input).fault === null);
  if (wronglyRefused) {
    const { test, group, input } = wronglyRefused;
    return `It refuses the ${group} test ${test}, saying: ${refusals.get(test)}\n${clip(input, INPUT_QUOTED)}`;
  }

  const legal = official.find(({ test }) => !refusals.has(test));
  if (!legal) return 'It refuses every official test.';
  const broken = brokenInputs(problem, legal.input);
  const inputs = broken.map(({ input }) => input);
  const accepted = broken[(await judge.validate({ ...problem, validator }, inputs, { signal })).indexOf(null)];
  return accepted
    ? `It accepts an official input after ${accepted.edit}:\n${clip(accepted.input, INPUT_QUOTED)}`
    : null;
}

async function prove(validator: ModelValidator, context: JudgeContext): Promise<Proof> {
  const complaint = await complaintAbout(validator, context).catch((error: unknown) => {
    if (error instanceof Unscorable && error.code === 'broken-validator') return error.message;
    throw error;
  });
  return complaint === null ? { validator } : { complaint };
}

/** Has a validator written, and repaired once if it fails its proof. */
async function writeAndProve(writer: ValidatorWriter, context: JudgeContext): Promise<Proof> {
  const { problem, signal } = context;
  const attempt = async (repair?: { validator: Tool; complaint: string }): Promise<Proof & { tool?: Tool }> => {
    const program = await writer({ problem, repair }, { signal });
    if (!program) return { complaint: repair?.complaint ?? 'The reply held no program.' };
    const tool = { language: program.language, source: program.source, protocol: 'testlib' as const };
    return { ...(await prove({ ...tool, model: writerName(writer) }, context)), tool };
  };
  const first = await attempt();
  return 'complaint' in first && first.tool ? attempt({ validator: first.tool, complaint: first.complaint }) : first;
}

/** The validator that is kept, and why a better one is not. */
export interface Outcome {
  validator?: ModelValidator;
  failure?: ScoreReason;
}

function outcomeOf(proof: Proof): Outcome {
  if ('validator' in proof) return { validator: proof.validator };
  return { failure: { code: 'validator-not-kept', message: `The model's validator was not kept. ${proof.complaint}` } };
}

/** The problem's `modelValidator` is proven again. The writer is asked where that fails, or another model wrote it. */
export async function proveOrWrite(context: JudgeContext, writer?: ValidatorWriter): Promise<Outcome> {
  // One that this machine can't try stays in the file.
  let validator = context.problem.modelValidator;
  try {
    const known = validator ? outcomeOf(await prove(validator, context)) : {};
    validator = known.validator;
    if (!writer || validator?.model === writerName(writer)) return known;
    const written = outcomeOf(await writeAndProve(writer, context));
    return validator && written.failure ? known : written;
  } catch (error) {
    return { validator, failure: reasonFrom(error) };
  }
}
