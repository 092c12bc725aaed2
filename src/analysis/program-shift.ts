import type { Outcomes } from '../scores/code-score.js';
import { meanOfProblems, SIGNED } from '../statistics/estimates.js';
import { at } from '../support/collections.js';
import { compareText } from '../support/hash.js';
import { seededRandom, shuffled } from '../support/random.js';
import { acrossScopes, type Scope, type Slice } from './data/slices.js';
import { cosineMatrix, similarityBetween, similarityWithin, type VectorSet, vectorSet } from './data/vectors.js';
import { ShiftTally } from './shift.js';
import type { DistributionShift } from './types.js';

/** The matrix of authors keeps the models with the most failing programs. */
const MAX_MODELS = 16;
const EXAMPLES = 3;
const EXAMPLE_PROGRAMS = 15;

const NO_PROGRAMS = {
  code: 'no-human-programs',
  message:
    "No problem has failing programs from both a model and a human: it needs wrong solutions in the problems' file.",
};

const wasRun = (outcomes: Outcomes): boolean => /[01]/.test(outcomes);

/** The pool is left out: it was chosen for passing the public tests, as the models' programs were not. */
const humanVectors = ({ humans }: Slice): Outcomes[] =>
  humans.flatMap(({ sampled, outcomes }) => (sampled && wasRun(outcomes) && /[^1]/.test(outcomes) ? [outcomes] : []));

/** The models' failing programs, on the tests that humans' were run on: a prepared problem may hold only a sample. */
function modelVectors(slice: Slice): { label: string; vector: Outcomes }[] {
  const humans = humanVectors(slice);
  const isShared = Array.from(humans[0] ?? '', (_, test) => humans.some((outcomes) => outcomes[test] !== '-'));
  const cut = (outcomes: Outcomes): Outcomes =>
    isShared.includes(false) ? Array.from(outcomes, (own, test) => (isShared[test] ? own : '-')).join('') : outcomes;
  return slice.rows
    .map(({ model, failing }) => ({ label: model, vector: cut(failing ?? '') }))
    .filter(({ vector }) => wasRun(vector));
}

const hasFailing = ({ rows }: Slice): boolean => rows.some(({ failing }) => failing !== null);

/** The places in `scopes` of the models that the matrix of authors shows. */
function shownModels(scopes: readonly Scope[]): number[] {
  return scopes
    .map(({ model, slices }, place) => ({ place, problems: model === null ? 0 : slices.filter(hasFailing).length }))
    .filter(({ problems }) => problems > 0)
    .sort((a, b) => b.problems - a.problems)
    .slice(0, MAX_MODELS)
    .map(({ place }) => place)
    .sort((a, b) => a - b);
}

/** How alike the failing programs of each two authors are, problem by problem. */
class AuthorMatrix {
  readonly #labels: (string | null)[];
  readonly #lower: number[][][];

  constructor(labels: (string | null)[]) {
    this.#labels = labels;
    this.#lower = labels.map((_, row) => Array.from({ length: row + 1 }, (): number[] => []));
  }

  add(sets: readonly (VectorSet | null | undefined)[]): void {
    this.#lower.forEach((cells, row) => {
      const own = sets[row];
      if (!own) return;
      cells.forEach((values, column) => {
        const other = sets[column];
        if (column < row && other) values.push(similarityBetween(own, other));
        else if (column === row && own.count >= 2) values.push(similarityWithin(own));
      });
    });
  }

  result(seed: number): DistributionShift['similarity'] {
    const labels = this.#labels;
    const lower = this.#lower.map((cells) => cells.map((values) => meanOfProblems(values, seed, SIGNED)));
    return { labels, cells: labels.map((_, a) => labels.map((_, b) => at(at(lower, Math.max(a, b)), Math.min(a, b)))) };
  }
}

function example(slice: Slice, count: number, seed: number): DistributionShift['examples'][number] {
  const random = seededRandom(seed, 'example', slice.problemId);
  const draw = (programs: { label: string | null; vector: Outcomes }[]): typeof programs =>
    shuffled(programs, random)
      .slice(0, Math.min(count, EXAMPLE_PROGRAMS))
      .sort((a, b) => compareText(a.label ?? '', b.label ?? '') || compareText(a.vector, b.vector));
  const programs = [
    ...draw(modelVectors(slice)),
    ...draw(humanVectors(slice).map((vector) => ({ label: null, vector }))),
  ];
  return {
    problemId: slice.problemId,
    labels: programs.map(({ label }) => label),
    cells: cosineMatrix(programs.map(({ vector }) => vector)),
  };
}

/** The first of `scopes` holds every response. */
export function programShift(scopes: readonly Scope[], seed: number): Omit<DistributionShift, 'tests'> {
  const shown = shownModels(scopes);
  const hasHumans = at(scopes, 0).slices.some((slice) => humanVectors(slice).length > 0);
  const matrix = new AuthorMatrix([...shown.map((place) => at(scopes, place).model), ...(hasHumans ? [null] : [])]);
  const tallies = scopes.map(({ model }) => ({ model, shift: new ShiftTally() }));
  const shared: { slice: Slice; count: number }[] = [];
  for (const slices of acrossScopes(scopes)) {
    const human = vectorSet(humanVectors(slices[0]));
    const sets = slices.map((slice) => slice && vectorSet(modelVectors(slice).map(({ vector }) => vector)));
    matrix.add([...shown.map((place) => sets[place]), human]);
    if (!human || !sets[0]) continue;
    shared.push({ slice: slices[0], count: Math.min(sets[0].count, human.count) });
    sets.forEach((set, scope) => {
      if (set) at(tallies, scope).shift.add(set, human);
    });
  }
  return {
    programs: shared.length
      ? { byModel: tallies.map(({ model, shift }) => shift.result(model, seed)) }
      : { byModel: [], reason: NO_PROGRAMS },
    similarity: matrix.result(seed),
    examples: shared
      .sort((a, b) => b.count - a.count)
      .slice(0, EXAMPLES)
      .map(({ slice, count }) => example(slice, count, seed)),
  };
}
