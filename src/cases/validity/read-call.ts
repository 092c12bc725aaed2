import { computedParts, isKnown, type Literal } from '../../syntax/literal.js';
import { allArguments, argumentsOfCall } from '../extract/to-proposal.js';
import { type Level, type Table, WHOLE_INPUT } from '../inputs/check/table.js';
import { numberFrom, type Value } from '../inputs/check/values.js';
import type { Signature } from '../inputs/signature.js';

/** What names an argument, its items, their items, and theirs. */
const DEPTHS = ['', '[i]', '[i][j]', '[i][j][k]'];

/** A call, an attribute, or a number that no literal holds: `Node(1)`, `math.pi`, `2j`, `inf`. `"a" * 3` is plain. */
const MAY_BE_OBJECT = /\b[a-z_]\w*[(.]|\dj\b|\b(?:inf|infinity|nan)\b/i;

function valueOfLiteral(literal: Literal): Value {
  if (literal.type === 'number') return numberFrom(literal.text);
  if (literal.type === 'string') return literal.value;
  if (literal.type === 'dict') return { type: 'dictionary', length: literal.entries.length };
  return 'items' in literal ? { type: 'list', length: literal.items.length } : undefined;
}

/** The values in a call, as `nums`, `nums[i]` and so on; `undefined` unless all its arguments are literals. */
export function readCall(source: string, signature: Signature): Table | undefined {
  const args = allArguments(argumentsOfCall(source));
  if (!args.every(isKnown)) return undefined;
  const table: Table = new Map();
  for (const [position, argument] of args.entries()) {
    const name = signature.parameters[position] ?? `argument${position + 1}`;
    let level: Level = WHOLE_INPUT;
    let literals = [argument];
    for (const depth of DEPTHS) {
      table.set(name + depth, { level, values: literals.map(valueOfLiteral) });
      const items = literals.map((literal) => ('items' in literal ? literal.items : []));
      level = { parent: level, owners: items.flatMap((own, row) => own.map(() => row)) };
      literals = items.flat();
    }
  }
  return table;
}

/** Whether these calls show that the function takes plain values alone. */
export function takePlainValues(calls: readonly string[]): boolean {
  const args = calls.flatMap((source) => allArguments(argumentsOfCall(source)));
  return args.some(isKnown) && !args.flatMap(computedParts).some((source) => MAY_BE_OBJECT.test(source));
}
