import { type Command, Option } from 'commander';
import { executePreparation } from '../../prepare/execute.js';
import { type Choices, MUTANT_CHOICES, prepareSettingsSchema } from '../../prepare/options.js';
import { wholeResponse } from '../../run/indexed-response.js';
import { Subset, type SubsetOptions } from '../../subset/subset.js';
import { plural } from '../../support/text.js';
import { parseOptions } from '../../support/validate.js';
import { surveyFile } from '../../triangle/inputs.js';
import type { Shard } from '../../triangle/plan.js';
import { addBatchFlags } from '../flags/batch.js';
import {
  addExecutionFlags,
  type ExecutionFlags,
  executionOptionsFrom,
  positiveInteger,
  wholeNumber,
} from '../flags/common.js';
import { addProblemFlags, type ProblemFlags, problemOptionsFrom } from '../flags/files.js';
import { addResponseFlags, type ResponseFlags, responsesFrom } from '../flags/responses.js';
import { poolSizeOption, positiveOrAll, shardOf } from '../flags/scoring.js';
import { addSubsetFlags } from '../flags/subset.js';
import { addValidatorFlags, type ValidatorFlags, validatorWriterFrom } from '../flags/validator.js';
import { note, print, printJson, withProgress } from '../output/output.js';
import { readinessText } from '../output/readiness.js';

type PrepareFlags = ProblemFlags &
  ResponseFlags &
  ExecutionFlags &
  ValidatorFlags &
  SubsetOptions &
  Partial<Pick<Choices, 'seed' | 'references' | 'poolSize' | 'mutants' | 'humanTests'>> & {
    responses?: string[];
    out: string;
    shard?: Shard;
    json?: boolean;
  };

async function prepare(flags: PrepareFlags): Promise<void> {
  const { out, shard, seed, references, poolSize, mutants, humanTests, skipUnknown = false } = flags;
  const choices = { seed, references, poolSize, mutants, humanTests };
  const options = { ...executionOptionsFrom(flags), ...choices, validatorWriter: await validatorWriterFrom(flags) };
  const settings = parseOptions(prepareSettingsSchema, options, 'the command');
  const subset = new Subset(flags);
  const { problems, survey } = await surveyFile(flags.problems, problemOptionsFrom(flags));
  const responses =
    flags.responses && (await responsesFrom(flags.responses, flags, survey)).responses.map(wholeResponse);

  let ids: string[] | undefined;
  if (!subset.isWhole) {
    ids = [];
    for await (const problem of problems) if (subset.takesProblem(problem)) ids.push(problem.id);
    subset.finish();
  }
  const preparation = { problems, survey, ids, responses, settings, skipUnknown, shard, out };
  const readiness = await withProgress('problems', out, (call) => executePreparation({ ...preparation, ...call }));

  const waiting = readiness.filter(({ complete }) => !complete).length;
  if (flags.json) printJson({ complete: waiting === 0, readiness });
  else if (readiness.length) print(readinessText(readiness));
  if (!readiness.length) note(`No problem falls to this shard, so ${out} was not written.`);
  else note(`Wrote ${plural(readiness.length, 'problem')} to ${out}.`);
  if (waiting) {
    note(`Unfinished: ${plural(waiting, 'problem')}. Once the cause is mended, the same command goes on.`);
    process.exitCode = 1;
  }
}

const EXAMPLES = `
The same command resumes an interrupted run. Give the file that it writes to evaluate, as --problems.

Examples:
  coding-triangle prepare --problems test.parquet --out prepared.jsonl.gz
  coding-triangle prepare --problems apps.jsonl --responses samples/ --out prepared.jsonl
  coding-triangle prepare --problems test.parquet --out prepared.jsonl --validator-model MODEL`;

export function definePrepare(command: Command): void {
  addProblemFlags(command)
    .description('Make a dataset ready for Cases once: verify references, and freeze the pool and the validators')
    .requiredOption('--out <file>', 'the prepared problems, as .jsonl or .jsonl.gz')
    .option('--responses <paths...>', 'responses whose programs serve where the dataset has too few of its own');
  addResponseFlags(command)
    .option('--references <n>', 'right solutions that give the expected outputs (default: 3)', positiveInteger)
    .addOption(poolSizeOption())
    .addOption(
      new Option('--mutants <when>', 'when to make mutants (default: auto, for a problem with no pool)').choices(
        MUTANT_CHOICES,
      ),
    )
    .option(
      '--human-tests <n|all>',
      'hidden tests that the distribution shift compares on (default: 24)',
      positiveOrAll,
    )
    .option('--seed <n>', 'seeds the samples of solutions (default: 0)', wholeNumber)
    .option('--shard <i/n>', 'prepare the i-th of n parts of the problems', shardOf)
    .option('--json', 'print what each problem is ready for as JSON');
  addBatchFlags(addValidatorFlags(addExecutionFlags(addSubsetFlags(command))))
    .addHelpText('after', EXAMPLES)
    .action(prepare);
}
