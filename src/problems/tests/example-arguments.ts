// Scanned and not parsed: a dataset holds megabytes of these, and the parser would add seconds to every load.
import { QUOTED } from '../../syntax/strings.js';

const TOKEN = new RegExp(String.raw`${QUOTED.source}|[\w.+-]+|\S`, 'g');
/** Calls are kept whatever they show until they are this long in all, and none is kept that is longer than `most`. */
const LENGTH = { first: 1000, most: 4000 };

interface Call {
  text: string;
  /** Each sort of token, with the argument and the depth that it stands at. */
  kinds: Set<string>;
}

function* callsIn(list: string): Generator<Call> {
  let [depth, position, from] = [0, 0, 0];
  let kinds = new Set<string>();
  for (const { 0: token, index } of list.matchAll(TOKEN)) {
    if (')]}'.includes(token) && --depth === 1) {
      yield { text: list.slice(from, index).replace(/\s*\n\s*/g, ' '), kinds };
    } else if (depth === 2 && token === ',') position++;
    else if (depth >= 2) kinds.add(`${position} ${depth} ${/^["']/.test(token) ? '"' : token.replace(/[\d+-]/g, '')}`);
    if ('([{'.includes(token) && ++depth === 2) [position, from, kinds] = [0, index + 1, new Set()];
  }
}

/** From lists of argument lists, in Python or JSON: the first few, and each later one that passes a new kind of value. */
export function exampleArguments(lists: readonly string[]): string[] {
  const examples: string[] = [];
  const seen = new Set<string>();
  let length = 0;
  for (const { text, kinds } of lists.flatMap((list) => [...callsIn(list)])) {
    const isNew = [...kinds].some((kind) => !seen.has(kind));
    if (text.length > LENGTH.most || (!isNew && length >= LENGTH.first)) continue;
    examples.push(text);
    length += text.length + 1;
    for (const kind of kinds) seen.add(kind);
  }
  return examples;
}
