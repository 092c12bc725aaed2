import { type Command, InvalidArgumentError, Option } from 'commander';
import type { PoolSize } from '../../cases/options.js';
import { DIMENSIONS, type Dimension, dimensionSchema } from '../../responses/schema.js';
import type { CasesMethod } from '../../scores/cases-score.js';
import { parseOptions } from '../../support/validate.js';
import { type Settings, triangleOptionsSchema } from '../../triangle/options.js';
import type { Shard } from '../../triangle/plan.js';
import {
  addExecutionFlags,
  type ExecutionFlags,
  executionOptionsFrom,
  positiveInteger,
  wholeNumber,
} from './common.js';
import { addJudgeFlags, type JudgeFlags, judgeFrom } from './judge.js';

export interface ScoringFlags extends ExecutionFlags, JudgeFlags {
  dimensions?: Dimension[];
  casesMethod?: CasesMethod;
  languages?: string[];
  stopAtFirstFailure?: boolean;
  failureBudgetMs?: number;
  editorialThreshold?: number;
  casesThreshold?: number;
  minConfidence?: number;
  poolSize?: PoolSize;
  seed?: number;
  crossRun?: boolean;
  humanPrograms?: boolean;
}

export function dimensionList(text: string): Dimension[] {
  const parsed = dimensionSchema.array().safeParse(text.split(',').map((name) => name.trim().toLowerCase()));
  if (!parsed.success) throw new InvalidArgumentError(`Give any of ${DIMENSIONS.join(', ')}, with commas between.`);
  return parsed.data;
}

function share(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) > 1)
    throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.7.');
  return Number(text);
}

export function shardOf(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count)
    throw new InvalidArgumentError('Write it as 1/4, 2/4, 3/4 or 4/4: shards count from 1.');
  return { index, count };
}

export const positiveOrAll = (text: string): number | 'all' => (text === 'all' ? text : positiveInteger(text));

export function poolSizeOption(): Option {
  return new Option('--pool-size <n|all>', 'the wrong programs that cases must catch (default: 20)').argParser(
    positiveOrAll,
  );
}

/** The flags of every command that scores responses. */
export function addScoringFlags(command: Command, casesMethods: readonly CasesMethod[]): Command {
  command
    .option('--dimensions <list>', `what to score (default: ${DIMENSIONS.join(',')})`, dimensionList)
    .addOption(
      new Option(
        '--cases-method <method>',
        'how to score Cases (default: detection if any problem supports it, else mutation if prepared, else coverage)',
      ).choices(casesMethods),
    )
    .addOption(poolSizeOption())
    .option('--languages <list>', 'a program in any other language scores 0 (default: all)', (text) =>
      text.split(/ *, */),
    )
    .option('--stop-at-first-failure', "stop a program at its first failing test; Code's score is then a lower bound")
    .option(
      '--failure-budget-ms <n>',
      "CPU time for a program's tests after its first failure; the score is then a lower bound",
      wholeNumber,
    )
    .option('--editorial-threshold <share>', 'the completeness at which an analysis passes (default: 0.7)', share)
    .option('--cases-threshold <share>', 'the coverage at which cases pass (default: 0.7)', share)
    .option('--min-confidence <share>', 'how sure extraction must be that a text is a program (default: 0.8)', share)
    .option('--seed <n>', 'seeds the samples of human solutions (default: 0)', wholeNumber);
  return addJudgeFlags(addExecutionFlags(command));
}

/** The scoring flags, and those for what a run folder keeps besides scores. */
export function addRunFlags(command: Command, casesMethods: readonly CasesMethod[]): Command {
  return addScoringFlags(command, casesMethods)
    .option('--no-cross-run', "don't run every program on every proposed case, which only selection needs")
    .option('--human-programs', 'run wrong human solutions, for the distribution shift (default: with Code and Cases)')
    .option('--no-human-programs', "don't run them for that");
}

export async function settingsFrom(flags: ScoringFlags): Promise<Settings> {
  const { dimensions, seed, crossRun, humanPrograms, stopAtFirstFailure, failureBudgetMs, minConfidence } = flags;
  const editorial = {
    judge: await judgeFrom(flags),
    acceptSlower: flags.acceptSlower,
    threshold: flags.editorialThreshold,
  };
  const cases = { method: flags.casesMethod, threshold: flags.casesThreshold, poolSize: flags.poolSize };
  const scoring = {
    editorial,
    code: { stopAtFirstFailure, failureBudgetMs, minConfidence, languages: flags.languages },
    cases,
  };
  const options = { ...executionOptionsFrom(flags), dimensions, seed, crossRun, humanPrograms, ...scoring };
  return parseOptions(triangleOptionsSchema, options, 'the command');
}
