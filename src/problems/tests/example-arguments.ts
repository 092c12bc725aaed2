// Scanned and not parsed: a dataset holds megabytes of these, and the parser would add seconds to every load.

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|[\w.+-]+|\S/g;
const FIRST_CALLS = 20;
/** Python refuses to compile an integer much longer than this. */
const MAX_CALL_LENGTH = 4000;

interface Call {
  text: string;
  /** Each sort of token, with the argument and the depth that it stands at. */
  kinds: Set<string>;
}

const sortOf = (token: string): string => (/^["']/.test(token) ? 'text' : token.replace(/[\d+-]/g, ''));

function* callsIn(list: string): Generator<Call> {
  let [depth, position] = [0, 0];
  let call: Call = { text: '', kinds: new Set() };
  for (const [token] of list.matchAll(TOKEN)) {
    if (')]}'.includes(token) && --depth === 1) {
      yield call;
      [position, call] = [0, { text: '', kinds: new Set() }];
    }
    if (depth >= 2) {
      call.text += token;
      if (depth === 2 && token === ',') position++;
      else call.kinds.add(`${position} ${depth} ${sortOf(token)}`);
    }
    if ('([{'.includes(token)) depth++;
  }
}

/** From lists of argument lists, in Python or JSON: the first few, and each later one that passes a new kind of value. */
export function exampleArguments(lists: readonly string[]): string[] {
  const examples: string[] = [];
  const seen = new Set<string>();
  for (const { text, kinds } of lists.flatMap((list) => [...callsIn(list)])) {
    const isWanted = examples.length < FIRST_CALLS || [...kinds].some((kind) => !seen.has(kind));
    if (!isWanted || text.length > MAX_CALL_LENGTH) continue;
    examples.push(text);
    for (const kind of kinds) seen.add(kind);
  }
  return examples;
}
