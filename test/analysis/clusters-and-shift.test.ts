import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.js';
import { clusterVectors } from '../../src/analysis/data/linkage.js';
import { average, expected, ran, result, runOf, subsets, times } from './builders.js';

const analysed = (rows, facts) => analyze(runOf([result(rows, facts)])).conditions[0];
const programs = (vectors, model = 'm') => vectors.map((outcomes) => ({ model, code: ran(outcomes) }));
const humansOf = (vectors, sampled = true) =>
  vectors.map((outcomes, index) => ({ name: `solution ${index}`, outcomes, sampled }));

const cosine = (a, b) => average([...a].map((outcome, index) => (outcome === b[index] ? 1 : -1)));
const meanCosine = (vectors) => average(subsets(vectors, 2).map(([a, b]) => cosine(a, b)));
const overSubsets = (vectors, size, measure) => average(subsets(vectors, size).map(measure));
const distinct = (vectors) => new Set(vectors).size / vectors.length;

describe('error clusters', () => {
  test('match scipy, with duplicates and tests that were not run', () => {
    for (const { outcomes, clusters, similarity, distinct: distinctVectors } of expected.failing) {
      expect(clusterVectors(outcomes).sort((a, b) => a[0] - b[0])).toEqual(clusters);
      const [found] = analysed(programs(outcomes)).errorClusters.problems;
      expect(found).toMatchObject({ programs: 14, distinctVectors, similarity: expect.closeTo(similarity, 12) });
      expect(found.clusters.map(({ size }) => size)).toEqual(
        clusters.map(({ length }) => length).sort((a, b) => b - a),
      );
    }
  });

  test('leave out programs that passed or never ran', () => {
    const broken = { code: { ...ran('0000'), verdict: 'compile-error' } };
    const rows = [...programs(['1111', '1100']), broken, { code: 'missing' }, ...programs(['1100', '1010'], 'n')];
    expect(analysed(rows).errorClusters.problems[0].clusters).toEqual([
      { size: 2, models: ['m', 'n'], testsFailed: 2, example: { model: 'm', sample: 1 } },
      { size: 1, models: ['n'], testsFailed: 2, example: { model: 'n', sample: 5 } },
    ]);
  });

  test('account for every program where there are hundreds', () => {
    const vectors = times(500, (index) => index.toString(2).padStart(10, '0'));
    const [found] = analysed(programs([...vectors, ...times(5, () => vectors[499])])).errorClusters.problems;
    expect(found).toMatchObject({ programs: 505, distinctVectors: 500, unclustered: 436 });
    expect(found.clusters[0].size).toBeGreaterThanOrEqual(6);
  });
});

describe('shift', () => {
  test('of programs is the mean over all subsamples of the larger side', () => {
    const model = ['1100', '1100', '1000'];
    const human = ['0111', '0111', '1010', '1100', '0001', '0111'];
    const { shift } = analysed(programs(model), { humans: [...humansOf(human), ...humansOf(['1110'], false)] });
    const across = expect.closeTo(average(model.flatMap((a) => human.map((b) => cosine(a, b)))), 12);
    expect(shift.programs.byModel).toMatchObject([
      {
        sampleSize: 3,
        similarity: {
          a: expect.closeTo(meanCosine(model), 12),
          b: expect.closeTo(overSubsets(human, 3, meanCosine), 12),
        },
        distinctShare: { a: 2 / 3, b: expect.closeTo(overSubsets(human, 3, distinct), 12) },
        crossSimilarity: { value: across },
      },
    ]);
    expect(shift.similarity).toMatchObject({
      labels: ['m', null],
      cells: [
        [{}, { value: across }],
        [{ value: across }, {}],
      ],
    });
    expect(shift.examples[0].labels).toEqual(['m', 'm', 'm', null, null, null]);
    expect(shift.examples[0].cells[0].slice(0, 3)).toEqual([1, 0.5, 0.5]);
  });

  test("of programs compares both sides on the tests that the humans' were run on", () => {
    const shiftOf = (models, humans) => analysed(programs(models), { humans: humansOf(humans) }).shift.programs.byModel;
    expect(shiftOf(['10110', '01011', '11101'], ['1-0-1', '0-0-1', '1-1-1'])).toMatchObject([
      {
        sampleSize: 3,
        similarity: {
          a: expect.closeTo(meanCosine(['110', '001', '111']), 12),
          b: expect.closeTo(meanCosine(['101', '001', '111']), 12),
        },
      },
    ]);
  });

  test('of tests sets valid cases against the hidden official tests, on the same pool', () => {
    const humans = humansOf(['10011', '11001', '11101', '00000']);
    const official = ['011', '001', '100', '111'];
    const proposed = (input, catches, valid = true) => ({ input, catches, valid });
    const cases = (list) => ({ cases: { pool: ['solution 0', 'solution 1', 'solution 2'], cases: list } });
    const rows = [
      cases([proposed('a', [0]), proposed('b', [0, 1, 2], false)]),
      cases([proposed('a', [0]), proposed('c', [0, 1])]),
    ];
    const detection = (tests) =>
      average([0, 1, 2].map((program) => tests.some((outcomes) => outcomes[program] === '0')));
    expect(analysed(rows, { humans, publicTests: 1 }).shift.tests.byModel).toMatchObject([
      {
        sampleSize: 2,
        similarity: { a: expect.closeTo(1 / 3, 12), b: expect.closeTo(meanCosine(official), 12) },
        detection: { a: expect.closeTo(2 / 3, 12), b: expect.closeTo(overSubsets(official, 2, detection), 12) },
      },
    ]);
  });

  test.each([3, 30, 31, 33, 34, 60])('of tests tells apart those that differ on one program of %i', (size) => {
    const last = size - 1;
    const failedBy = (...failing) => times(size, (program) => Number(!failing.includes(program))).join('');
    const official = [failedBy(), failedBy(last), failedBy(last), `${failedBy().slice(1)}-`];
    const humans = humansOf(times(size, (program) => official.map((outcomes) => outcomes[program]).join('')));
    // Programs 32 apart would share a bit. The second case repeats the first.
    const cases = [[0, last], [last, 0], [last], [last % 32], []].map((catches, index) => ({
      input: `${Math.max(1, index)}`,
      catches,
      valid: true,
    }));
    const proposed = cases.slice(1).map(({ catches }) => failedBy(...catches));
    const { shift } = analysed([{ cases: { pool: humans.map(({ name }) => name), cases } }], { humans });
    expect(shift.tests.byModel).toMatchObject([
      {
        sampleSize: 4,
        similarity: { a: expect.closeTo(meanCosine(proposed), 12) },
        distinctShare: { a: distinct(proposed), b: 3 / 4 },
        detection: { b: expect.closeTo(1 / size, 12) },
      },
    ]);
  });

  test('shows the 16 models that fail on the most problems, each on its own problems', () => {
    const models = times(18, (index) => `m${index + 10}`);
    const failing = (names, outcomes) => names.flatMap((model) => programs([outcomes], model));
    const { shift } = analyze(
      runOf([
        result(failing(models.slice(2), '1000'), { problemId: 'a', humans: humansOf(['1100']) }),
        result(failing(models, '1100'), { problemId: 'b', humans: humansOf(['1100']) }),
      ]),
    ).conditions[0];
    expect(shift.similarity.labels).toEqual([...models.slice(2), null]);
    expect(shift.programs.byModel.slice(1).map(({ crossSimilarity }) => crossSimilarity.value)).toEqual(
      models.map((_, index) => (index < 2 ? 1 : 0.75)),
    );
  });

  test('says why there is none', () => {
    expect(analysed(programs(['10', '01'])).shift).toMatchObject({
      programs: { byModel: [], reason: { code: 'no-human-programs' } },
      tests: { byModel: [], reason: { code: 'no-detection' } },
      examples: [],
    });
  });
});
