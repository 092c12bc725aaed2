import { entryPointOf } from '../../judge/run/python/function-probes.js';
import type { Problem } from '../../problems/schema.js';
import { definitionOf, isTopLevel, parseScript } from '../../syntax/statements.js';
import { isFunctionProblem } from '../proposal.js';

/** The function that a problem asks for. */
export interface Signature {
  name: string;
  /** Empty where the problem has no Python starter code. */
  parameters: string[];
  arity: number | undefined;
  /** Whether the judge can call it by itself, with arguments in JSON. */
  isEntryPoint: boolean;
  /** Whether it is a method of the class `Solution`. */
  isMethod: boolean;
  /** Whether its first argument, and its value, are strings in the official tests; absent where they don't show. */
  takesText?: boolean;
  returnsText?: boolean;
  /** The most brackets that its first argument opens with in the official tests: 0 for a number, 2 for a matrix. */
  nesting?: number;
}

/** Built-ins that tests wrap around the call that matters. */
export const WRAPPERS = new Set(
  `abs all any bool dict float frozenset int isinstance len list map max min not print range repr reversed round set
  sorted str sum tuple type zip in is and or if assert expect`.split(/\s+/),
);

/** `undefined` for a problem that reads standard input. */
export function signatureOf(problem: Problem): Signature | undefined {
  if (!isFunctionProblem(problem)) return undefined;
  const { starterCode = '', tests } = problem;
  const judged = entryPointOf(problem);
  const name = judged.split('.').at(-1) || (calledByTests(problem) ?? 'candidate');
  const start = parseScript(starterCode).statements.find((statement) => definitionOf(statement)?.name === name);
  const parameters = start && definitionOf(start)?.parameters;
  return {
    name,
    parameters: parameters ?? [],
    arity: parameters?.length ?? tests.find((test) => test.kind === 'call')?.args.length,
    isEntryPoint: judged !== '',
    isMethod: (start !== undefined && !isTopLevel(start)) || judged.startsWith('Solution'),
    ...shownByTests(tests, name),
  };
}

const nestingOfJson = (value: unknown): number => (Array.isArray(value) ? 1 + nestingOfJson(value[0]) : 0);
const nestingOfSource = (text: string): number => (/^[\s[(]*/.exec(text)?.[0] ?? '').replace(/\s/g, '').length;
const largest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b));

/** Escapes go first: one pattern for both would overflow its stack on a string of packed inputs. */
const withStringsEmptied = (source: string): string => source.replace(/\\./g, '').replace(/"[^"\n]*"|'[^'\n]*'/g, '""');

function shownByTests(tests: Problem['tests'], name: string): Pick<Signature, 'takesText' | 'returnsText' | 'nesting'> {
  const calls = tests.filter((test) => test.kind === 'call');
  if (calls.length) {
    const takesText = calls.some(({ args }) => typeof args[0] === 'string');
    return {
      takesText,
      returnsText: calls.some(({ expected }) => typeof expected === 'string'),
      nesting: largest(calls.map(({ args }) => nestingOfJson(args[0]))),
    };
  }
  const scripts = tests.flatMap((test) => (test.kind === 'script' ? withStringsEmptied(test.source) : [])).join('\n');
  const openings = ['candidate', name].flatMap((callee) => scripts.split(`${callee}(`).slice(1));
  const literals = openings.filter((text) => /^\s*[-\d[({"']/.test(text));
  if (!literals.length) return {};
  const expectsNothing = scripts.match(/^ *assert\b.*/gm)?.every((line) => line.endsWith('== ...'));
  return {
    takesText: literals.some((text) => /^\s*["']/.test(text)),
    returnsText: expectsNothing ? undefined : /==\s*["']/.test(scripts),
    nesting: largest(literals.map(nestingOfSource)),
  };
}

function calledByTests({ tests }: Problem): string | undefined {
  const sources = tests.flatMap((test) => (test.kind === 'script' ? (test.source.match(/^\s*assert\b.*/m) ?? []) : []));
  const called = [...sources.join('\n').matchAll(/(?<![\w.])(\w+)\s*\(/g)].map(([, name = '']) => name);
  return called.find((name) => !WRAPPERS.has(name));
}

/** Without a problem, the function is the first that a text asserts something of, given a literal. */
export function assertedFunction(text: string): Signature | undefined {
  const calls = text.matchAll(/^ {0,12}assert (?:not )?(?:\w{1,20}\()??(\w{1,80})\([-\d[({]/gm);
  const name = Array.from(calls, ([, called = '']) => called).find((called) => !WRAPPERS.has(called));
  return name ? { name, parameters: [], arity: undefined, isEntryPoint: true, isMethod: false } : undefined;
}
