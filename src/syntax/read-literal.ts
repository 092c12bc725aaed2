import { bracketsOf, type Call, callOf, pairOf } from './expressions.js';
import type { Literal } from './literal.js';
import { parseTree } from './recovery.js';
import { stringValue } from './strings.js';
import { groupOf, type Node } from './tree.js';

/** The variables whose values are known. */
export type Variables = ReadonlyMap<string, Literal>;
type Read = (node: Node) => Literal;

const MAX_DEPTH = 40;
const CONSTANTS = new Map(
  Object.entries({ True: true, true: true, False: false, false: false, None: null, null: null }),
);
const ROW_MAKERS = ['dict', 'param', 'pytest.param', 'Test', 'TestCase', 'Case'];

const computed = ({ text }: Node): Literal => ({ type: 'computed', source: text });

function numberLiteral(written: string, sign: string): Literal | null {
  const digits = written.replaceAll('_', '');
  if (/^(0|[1-9]\d*)$/.test(digits)) return { type: 'number', text: digits === '0' ? digits : sign + digits };
  if (/^(0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64})$/i.test(digits)) {
    return { type: 'number', text: sign + BigInt(digits) };
  }
  const value = Number(sign + digits);
  if (!/[.e]/i.test(digits) || !Number.isFinite(value)) return null;
  return { type: 'number', text: /[.e]/.test(String(value)) ? String(value) : `${value}.0` };
}

function scalar(node: Node, variables: Variables | undefined): Literal | null {
  const { type, text, children, source } = node;
  if (type === 'Number') return numberLiteral(text, '');
  if (type === 'String' || type === 'ContinuedString') {
    const parts = (type === 'String' ? [node] : children).map((part) =>
      part.type === 'String' ? stringValue(part.text, source.dialect === 'python') : undefined,
    );
    return parts.includes(undefined) ? null : { type: 'string', value: parts.join('') };
  }
  const [sign, operand] = children;
  if (type === 'UnaryExpression' && operand?.type === 'Number' && (sign?.text === '-' || sign?.text === '+')) {
    return numberLiteral(operand.text, sign.text.replace('+', ''));
  }
  if (children.length) return null;
  const value = CONSTANTS.get(text);
  return value === undefined ? (variables?.get(text) ?? null) : { type: 'constant', value };
}

function container(node: Node, read: Read): Literal | null {
  const brackets = bracketsOf(node);
  if (!brackets || node.child('for')) return null;
  const { opener, items, isClosed } = brackets;
  const cut = !isClosed;
  // Where the parser gave up on a container, its last value may go on: `{"input": "1" repeated 9 times}`.
  const doubtful = cut && node.source.text.slice(node.to, node.to + 100).trim() ? node.children.at(-1) : undefined;
  const value: Read = (item) => (item === doubtful && !bracketsOf(item) ? computed(item) : read(item));
  const [first] = items;
  if (opener === '(' && first && isClosed && !node.child(',')) return read(first);
  if (opener !== '{') return { type: opener === '[' ? 'list' : 'tuple', items: items.map(value), cut };
  const pairs = items.map((item) => pairOf(item, ':'));
  if (first && !pairs.some(Boolean)) return { type: 'set', items: items.map(value), cut };
  const entries = items.map((item, at): [Literal, Literal] => {
    const pair = pairs[at];
    return pair ? [read(pair[0]), value(pair[1])] : [computed(item), computed(item)];
  });
  return { type: 'dict', entries, cut };
}

/** `"...".strip()`, `set()`, or a row of a list of cases: `dict(input="1")`, `TestCase("1", "2")`. */
function called({ name, callee, receiver, args }: Call, read: Read): Literal | null {
  if (receiver && !args.length && (name === 'strip' || name === 'trim')) {
    const text = read(receiver);
    return text.type === 'string' ? { type: 'string', value: text.value.trim() } : null;
  }
  if (callee.text === 'set' && !args.length) return { type: 'set', items: [] };
  if (!ROW_MAKERS.includes(callee.text)) return null;
  const positional = args.filter((arg) => !pairOf(arg, '='));
  if (positional.length) return name === 'dict' ? null : { type: 'tuple', items: positional.map(read) };
  const keywords = args.map((arg) => pairOf(arg, '=')).filter((pair) => pair !== undefined);
  return { type: 'dict', entries: keywords.map(([key, value]) => [{ type: 'string', value: key.text }, read(value)]) };
}

/** The value of an expression, as far as it is written out. Nothing is evaluated. */
export function readLiteral(node: Node, variables?: Variables, depth = 0): Literal {
  if (depth > MAX_DEPTH) return computed(node);
  const read: Read = (inner) => readLiteral(inner, variables, depth + 1);
  const call = callOf(node);
  return (call ? called(call, read) : (scalar(node, variables) ?? container(node, read))) ?? computed(node);
}

/** The value of a text that is one expression, such as Python's `repr` gives. */
export function parseLiteral(text: string, dialect: 'python' | 'data'): Literal {
  const [statement, more] = parseTree(text, dialect).children;
  const expression = statement && !more ? groupOf(statement.children) : undefined;
  return expression ? readLiteral(expression) : { type: 'computed', source: text.trim() };
}
