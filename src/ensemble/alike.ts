import type { Entry } from './entry.js';

type Behaviour = NonNullable<Entry['behaviour']>;

/** The same object for all the behaviours that are alike in some way. */
export interface Kind {
  /** Differs from kind to kind. */
  id: number;
  /** What they achieved: the outputs given, or the cases passed. */
  successes: number;
  first: Behaviour;
}

type KindOf = (behaviour: Behaviour) => Kind;

const mixed = (hash: number, value: number): number =>
  (Math.imul(hash, 0x9e3779b1) + value + (hash >>> 15)) & 0x3fffffff;

/** The id of `sought` starts as a hash, which only says where to look: `same` decides. */
function kindAmong(kinds: Map<number, Kind>, sought: Kind, same: (other: Behaviour) => boolean): Kind {
  for (let known = kinds.get(sought.id); known; known = kinds.get(++sought.id)) if (same(known.first)) return known;
  kinds.set(sought.id, sought);
  return sought;
}

/** Alike in their outputs on the inputs that `entries` proposed. */
export function byOutputs(entries: readonly Entry[]): KindOf {
  const inputs: number[] = [];
  for (const { proposals } of entries) for (const { input } of proposals) inputs.push(input);
  const kinds = new Map<number, Kind>();
  return (first) => {
    const { outputs } = first;
    let id = 1;
    let successes = 0;
    for (let place = 0; place < inputs.length; place++) {
      const output = outputs[inputs[place] as number] as number;
      id = mixed(id, output);
      if (output !== -1) successes++;
    }
    const same = (other: Behaviour): boolean => inputs.every((input) => other.outputs[input] === outputs[input]);
    return kindAmong(kinds, { id, successes, first }, same);
  };
}

/** Alike in which they pass of the cases that `entries` proposed. A case counts as often as it was proposed. */
export function byCasesPassed(entries: readonly Entry[]): KindOf {
  const cases: number[] = [];
  for (const { proposals } of entries) {
    for (const { index, hasExpected } of proposals) if (hasExpected) cases.push(index);
  }
  const kinds = new Map<number, Kind>();
  return (first) => {
    const { passes } = first;
    let id = 1;
    let successes = 0;
    for (let place = 0; place < cases.length; place++) {
      // The codes of `0` and `1` end in that bit.
      const passed = passes.charCodeAt(cases[place] as number) & 1;
      id = mixed(id, passed);
      successes += passed;
    }
    const same = (other: Behaviour): boolean => cases.every((index) => other.passes[index] === passes[index]);
    return kindAmong(kinds, { id, successes, first }, same);
  };
}
