import type { Judge } from '../judge/judge.js';
import type { CodeScoring } from '../judge/options.js';
import type { Problem } from '../problems/schema.js';
import { parseResponse } from '../responses/markdown/parse.js';
import type { Call } from '../scores/call.js';
import type { CodeScore, ExtractedProgram } from '../scores/code-score.js';
import { reasonFrom, type ScoreReason } from '../scores/reasons.js';
import { missing, unscorable, unscorableFrom } from '../scores/status.js';
import { extractProgram } from './extract/extract-program.js';
import { isForeignLabel } from './extract/language.js';

/** A call, and how the model's reply ended, as its API put it. */
export interface CodeCall extends Call {
  finishReason?: string;
}

const UNASKED_LANGUAGE = ' To give 0 to a language that you did not ask for, set `languages` (--languages).';

function whyNoProgram(text: string): ScoreReason {
  const { cutOffInReasoning, blocks } = parseResponse(text);
  if (cutOffInReasoning) {
    return { code: 'cut-off-in-reasoning', message: 'The response was cut off while reasoning, before any answer.' };
  }
  const foreign = blocks.filter((block) => block.kind === 'code').find(({ label }) => isForeignLabel(label));
  if (foreign)
    return { code: 'unsupported-language', message: `The program is in ${foreign.label}, which we don't run.` };
  return { code: 'no-code', message: text.trim() ? 'The response holds no program.' : 'The response is empty.' };
}

export async function scoreProgram(
  judge: Judge,
  program: ExtractedProgram,
  problem: Problem,
  { stopAtFirstFailure, failureBudgetMs, languages }: CodeScoring,
  { signal }: Call = {},
): Promise<CodeScore> {
  const needsFunction = problem.tests.some(({ kind }) => kind !== 'stdio');
  const wanted = needsFunction ? ['python'] : languages;
  if (wanted && !wanted.includes(program.language)) {
    const asked = needsFunction ? 'The problem asks for a Python 3 function' : `Only ${wanted.join(', ')} may be used`;
    const message = `${asked}, and the program is in ${program.language}.`;
    return { ...missing('tests', { code: 'unsupported-language', message }), program };
  }
  try {
    const evidence = await judge.score(program, problem, { stopAtFirstFailure, failureBudgetMs, signal });
    const score = evidence.testsPassed / evidence.testsTotal;
    return { status: 'scored', score, passed: evidence.verdict === 'accepted', method: 'tests', ...evidence, program };
  } catch (error) {
    const reason = reasonFrom(error);
    if (reason.code === 'toolchain-unavailable' && !wanted) reason.message += UNASKED_LANGUAGE;
    return { ...unscorable('tests', reason), program };
  }
}

/** The Code dimension of one response. */
export async function scoreCode(
  judge: Judge,
  text: string,
  problem: Problem,
  scoring: CodeScoring,
  call: CodeCall = {},
): Promise<CodeScore> {
  call.signal?.throwIfAborted();
  const program = extractProgram(text, problem, call.finishReason);
  try {
    // The problem's lack comes first: otherwise its blank responses would count as zeros, and its others not at all.
    await judge.requireSound(problem, call);
  } catch (error) {
    return { ...unscorableFrom('tests', error), ...(program && { program }) };
  }
  if (!program) return missing('tests', whyNoProgram(text));
  if (program.confidence < scoring.minConfidence) {
    const doubt = `confidence ${program.confidence} is under minConfidence (${scoring.minConfidence})`;
    const message = `What may be a program was not run: its ${doubt}. ${program.reason}`;
    return { ...missing('tests', { code: 'low-confidence', message }), program };
  }
  return scoreProgram(judge, program, problem, scoring, call);
}
