import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { columnOf, itemsOf } from '../../files/json-node.js';
import { decimalSchema } from '../../files/numbers.js';
import type { Row } from '../../files/values.js';
import { parseInput } from '../../support/validate.js';
import { hasError } from '../../syntax/nodes.js';
import { parse } from '../../syntax/parse.js';
import type { ProblemInput, Test, TestGroup } from '../schema.js';
import { exampleArguments } from './example-arguments.js';
import { unpacked } from './stored.js';

/** EvalPlus allows a minute for a set of inputs. Python gets three times a problem's limit. */
export const EVAL_PLUS_LIMITS = { timeLimitMs: 20_000, memoryLimitBytes: 4 * 2 ** 30 } satisfies Partial<ProblemInput>;

const RULES = readFileSync(new URL('./eval_plus.py', import.meta.url), 'utf8');
/** Every script on the Hub has these. HumanEval/32 checks by `_poly`, and the rest by `assertion`. */
const HUB_MARKS = [/def (?:assertion\(out, exp, atol\):|_poly\()/, /inputs = \[/, /in enumerate\(/];

export interface EvalPlusTask {
  entryPoint: string;
  reference: string;
  /** `null` for HumanEval. */
  mbppNumber: string | null;
}

const callsFrom = (inputs: readonly string[], { entryPoint }: EvalPlusTask): string[] =>
  exampleArguments(inputs).map((args) => `assert ${entryPoint}(${args}) == ...`);

function assertionsIn(script: unknown): string[] {
  return (
    String(script)
      .match(/^assert .*/gm)
      ?.filter((line) => !hasError(parse(line, 'python'))) ?? []
  );
}

/** `examples` never run. Cases learns the kinds of arguments from a script's calls, and the inputs are packed out of its sight. */
function scriptFor(task: EvalPlusTask, title: string, inputs: object, group: TestGroup, examples: string[]): Test {
  const source = [
    `# EvalPlus's ${title}, judged against its reference.`,
    ...(examples.length ? ['def _examples():', ...examples.map((line) => `    ${line}`)] : []),
    `_task = ${JSON.stringify(JSON.stringify({ ...inputs, ...task }))}`,
    '_rules = {}',
    `exec(${JSON.stringify(RULES)}, _rules)`,
    `_rules["check"](lambda *_args: ${task.entryPoint}(*_args), _task)\n`,
  ].join('\n');
  return { kind: 'script', source, group };
}

export function isHubScript(script: string): boolean {
  return HUB_MARKS.every((mark) => mark.test(script));
}

/** Takes only the inputs from the Hub's script, whose own checks need NumPy and are faulty for some tasks. */
export function hubTest(task: EvalPlusTask, script: string): Test {
  const examples = callsFrom([/inputs = (\[.*)/.exec(script)?.[1] ?? ''], task);
  return scriptFor(task, 'base and plus inputs', { script }, 'private', examples);
}

// An empty list is `{}` in one released task.
const inputsSchema = z.union([z.array(z.custom(Array.isArray)), z.strictObject({})], 'expected lists of arguments');

/** The two tests of a row as EvalPlus releases it. */
export function releaseTests(task: EvalPlusTask, row: Row): Test[] {
  const tolerance = parseInput(decimalSchema, row.record.atol ?? 0, `${row.place}, field "atol"`);
  const [base, plus] = ['base_input', 'plus_input'].map((field) => {
    const place = `${row.place}, field "${field}"`;
    const inputs = unpacked(columnOf(row, field), place);
    parseInput(inputsSchema, inputs.value, place);
    return itemsOf(inputs).length ? inputs.text() : undefined;
  });
  // MBPP's complex numbers are text in JSON, and only its assertions show what it returns.
  const examples = [...assertionsIn(row.record.assertion), ...callsFrom([base ?? '', plus ?? ''], task)];
  return [
    ...(base ? [scriptFor(task, 'base inputs', { inputs: base, tolerance }, 'private', examples)] : []),
    ...(plus ? [scriptFor(task, 'plus inputs', { inputs: plus, tolerance }, 'generated', [])] : []),
  ];
}
