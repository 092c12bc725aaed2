const OPENING = /^(?<prefix>[a-z]{0,2})(?<quote>"""|'''|["'`])/i;
const CPP_RAW = /^R"(\w*)\((.*)\)\1"$/s;
const ESCAPE = /\\(?:(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|([0-7]{1,3})|(.))/gsu;
const ESCAPED: Record<string, string> = {
  ...{ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' },
  ...{ '\\': '\\', '"': '"', "'": "'", '\n': '' },
};

/** The parts of a string as written, or `undefined` if it never ends. */
export function stringParts(text: string): { prefix: string; quote: string; body: string } | undefined {
  const { prefix = '', quote = '"' } = OPENING.exec(text)?.groups ?? {};
  const [from, to] = [prefix.length + quote.length, text.length - quote.length];
  let backslashes = 0;
  while (text[to - 1 - backslashes] === '\\') backslashes++;
  const isClosed = to >= from && text.endsWith(quote) && backslashes % 2 === 0;
  return isClosed ? { prefix, quote, body: text.slice(from, to) } : undefined;
}

/** The value of a string as written, or `undefined` if it never ends or has to be evaluated. */
export function stringValue(text: string, isPython: boolean): string | undefined {
  const parts = stringParts(text);
  if (!parts) return undefined;
  const { prefix, quote, body } = parts;
  if (/f/i.test(prefix) ? /[{}]/.test(body) : quote === '`' && body.includes('${')) return undefined;
  if (/r/i.test(prefix)) return (isPython ? undefined : CPP_RAW.exec(text)?.[2]) ?? body;
  // Only Python knows the names in `\N{BULLET}`.
  if (isPython && /(?<!\\)\\N\{/.test(body)) return undefined;
  return body.replace(ESCAPE, (whole, hex?: string, octal?: string, other: string = '') => {
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    return ESCAPED[other] ?? (other === '/' && !isPython ? other : whole);
  });
}
