/** A value as written. `cut` marks a container whose end is missing. */
export type Literal =
  | { type: 'string'; value: string }
  /** `text` is valid JSON, and keeps `2.0` apart from `2`. */
  | { type: 'number'; text: string }
  | { type: 'constant'; value: boolean | null }
  | { type: 'list' | 'tuple' | 'set'; items: Literal[]; cut?: boolean }
  | { type: 'dict'; entries: [Literal, Literal][]; cut?: boolean }
  /** Anything that would have to be evaluated. */
  | { type: 'computed'; source: string };

export function itemsOf(literal: Literal | undefined): Literal[] | undefined {
  return literal?.type === 'list' || literal?.type === 'tuple' ? literal.items : undefined;
}

/** Whether all of a value is written out. */
export function isKnown(literal: Literal): boolean {
  if (literal.type === 'dict') return !literal.cut && literal.entries.every((entry) => entry.every(isKnown));
  if ('items' in literal) return !literal.cut && literal.items.every(isKnown);
  return literal.type !== 'computed';
}

/** The source of each part that would have to be evaluated. */
export function computedParts(literal: Literal): string[] {
  if (literal.type === 'dict') return literal.entries.flat().flatMap(computedParts);
  if ('items' in literal) return literal.items.flatMap(computedParts);
  return literal.type === 'computed' ? [literal.source] : [];
}

/** Python for a value, the same however it was spaced or quoted. */
export function toPython(literal: Literal): string {
  switch (literal.type) {
    case 'string':
      return JSON.stringify(literal.value);
    case 'number':
      return literal.text;
    case 'constant':
      return literal.value === null ? 'None' : literal.value ? 'True' : 'False';
    case 'computed':
      return literal.source;
    case 'dict':
      return `{${literal.entries.map((entry) => entry.map(toPython).join(': ')).join(', ')}}`;
    default: {
      const items = literal.items.map(toPython).join(', ');
      if (literal.type === 'tuple') return `(${items}${literal.items.length === 1 ? ',' : ''})`;
      if (literal.type === 'list') return `[${items}]`;
      return items ? `{${items}}` : 'set()';
    }
  }
}

/** JSON for a value, or `undefined` if JSON would change it: a tuple, a set, a key that is no string. */
export function toJson(literal: Literal): string | undefined {
  const joined = (parts: (string | undefined)[], open: string, close: string): string | undefined =>
    parts.includes(undefined) ? undefined : open + parts.join(',') + close;
  switch (literal.type) {
    case 'string':
    case 'constant':
      return JSON.stringify(literal.value);
    case 'number':
      return literal.text;
    case 'list':
      return joined(literal.items.map(toJson), '[', ']');
    case 'dict':
      return joined(
        literal.entries.map(([key, value]) => {
          const json = toJson(value);
          return key.type === 'string' && json !== undefined ? `${JSON.stringify(key.value)}:${json}` : undefined;
        }),
        '{',
        '}',
      );
    default:
      return undefined;
  }
}
