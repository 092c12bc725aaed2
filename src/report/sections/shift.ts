import type { Analysis, ConditionAnalysis, DistributionShift, Shift } from '../../analysis/types.js';
import type { Estimate, Paired } from '../../statistics/types.js';
import { drawBlockMatrices } from '../figures/block-matrices.js';
import { COLOURS } from '../figures/colours.js';
import { type Drawing, type Figure, stacked } from '../figures/figure.js';
import { drawIntervals } from '../figures/intervals.js';
import { formatValue, type Unit } from '../numbers.js';
import { countColumn, estimateColumn, pColumn, shownIf, textColumn, valueColumn } from '../tables/columns.js';
import { type Table, table } from '../tables/table.js';
import { differenceInWords, intervalNote, methodsNote, modelName, sentences } from '../wording.js';
import { authorName, PASS_VECTORS } from './errors.js';
import { acrossConditions, keyColumns, type Section } from './section.js';

type Row = Shift & { detection?: Paired };

interface Measure {
  title: string;
  /** Of the model's less the other side's. */
  gapTitle: string;
  unit: Unit;
  of: (row: Row) => Paired | undefined;
}

const SIMILARITY: Measure = {
  title: 'Mean similarity',
  gapTitle: 'Δ similarity',
  unit: 'decimal',
  of: (row) => row.similarity,
};
const DISTINCT: Measure = {
  title: 'Distinct vectors',
  gapTitle: 'Δ distinct (points)',
  unit: 'percent',
  of: (row) => row.distinctShare,
};
const DETECTION: Measure = {
  title: 'Pool rejected',
  gapTitle: 'Δ rejected (points)',
  unit: 'percent',
  of: (row) => row.detection,
};

const KINDS = {
  programs: {
    title: 'Failing programs: model against human',
    other: 'Humans',
    method: `${PASS_VECTORS} On a prepared problem, both sides keep to the sample of tests that its human programs were run on. On each problem they are cut to the same number of programs, and two are needed.`,
    measures: [SIMILARITY, DISTINCT],
  },
  tests: {
    title: 'Tests: model against official',
    other: 'Official tests',
    method:
      'A test is a vector of which wrong programs in the pool it rejects, and similarity is the cosine of two vectors. On each problem both sides are cut to the same number of tests. The official tests chose the pool, which favours them.',
    measures: [SIMILARITY, DISTINCT, DETECTION],
  },
};
type Kind = keyof typeof KINDS;

const measured = (shift: DistributionShift, kind: Kind): Row[] =>
  shift[kind].byModel.filter(({ sampleSize }) => sampleSize !== null);

const poolNote = (analysis: Analysis, kind: Kind): string | false =>
  kind === 'tests' && methodsNote(analysis, ['cases']);

function findings({ shift }: ConditionAnalysis, { methods }: Analysis): (string | undefined)[] {
  const [programs] = measured(shift, 'programs');
  const detection = measured(shift, 'tests')[0]?.detection;
  const sides = ({ a, b }: Paired, unit: Unit): string[] => [a, b].map((value) => formatValue(value, unit));
  const said: string[] = [];
  if (programs && programs.similarity.difference.value !== null) {
    const [model, human] = sides(programs.similarity, 'decimal');
    said.push(
      `Failing programs of one problem have a mean similarity of ${model} where models wrote them and ${human} where humans did ${differenceInWords(programs.similarity.difference, 'change')}.`,
    );
  }
  if (detection && detection.difference.value !== null) {
    const [model, human] = sides(detection, 'percent');
    said.push(
      `At equal counts, models’ tests reject ${model} of the pool of ${methods.cases === 'mutation' ? 'mutants' : 'wrong programs'}, and the official tests, which chose that pool, ${human} ${differenceInWords(detection.difference, 'points')}.`,
    );
  }
  return said;
}

function shiftFigure(shift: DistributionShift, kind: Kind, analysis: Analysis): Figure | undefined {
  const rows = measured(shift, kind).filter((row) => KINDS[kind].measures.some(({ of }) => of(row)?.a !== null));
  if (rows.length === 0) return undefined;
  const { title, other, method, measures } = KINDS[kind];
  const differences = (row: Row, { of }: Measure): Estimate[] => [of(row)?.difference ?? []].flat();
  const name = (row: Row): string[] => [modelName(row.model)];
  const sides = (room: number): Drawing =>
    drawIntervals(room, rows, {
      name,
      series: [
        { name: 'Model', colour: COLOURS.blue, shape: 'circle' },
        { name: other, colour: COLOURS.orange, shape: 'square' },
      ],
      panels: measures.map(({ title, unit, of }) => ({
        title,
        unit,
        estimates: (row) => [of(row)?.a, of(row)?.b].map((value) => ({ value: value ?? null, low: null, high: null })),
      })),
    });
  const gaps = (room: number): Drawing =>
    drawIntervals(room, rows, {
      name,
      panels: measures.map((measure) => ({
        title: measure.gapTitle,
        unit: measure.unit === 'percent' ? 'points' : 'change',
        colour: COLOURS.ink,
        estimates: (row) => differences(row, measure),
      })),
    });
  const estimates = rows.flatMap((row) => measures.flatMap((measure) => differences(row, measure)));
  return {
    name: `shift-${kind}`,
    title,
    note: sentences(method, poolNote(analysis, kind), intervalNote(estimates)),
    draw: (room) => stacked([sides(room), gaps(room)]),
  };
}

function examplesFigure(examples: DistributionShift['examples']): Figure | undefined {
  if (examples.length === 0) return undefined;
  return {
    name: 'similarity-examples',
    title: 'Program against program, on the problems with the most to compare',
    note: `${PASS_VECTORS} A row is one program, and the columns are in the same order. Half are drawn from models, half from humans.`,
    draw: (room) =>
      drawBlockMatrices(
        room,
        examples.map(({ problemId, labels, cells }) => ({ title: problemId, authors: labels.map(authorName), cells })),
      ),
  };
}

function shiftTable(analysis: Analysis, kind: Kind): Table | undefined {
  const { title, method, measures } = KINDS[kind];
  const rows = acrossConditions(analysis, ({ shift }) => measured(shift, kind)).flatMap((row) =>
    measures.flatMap((measure) => {
      const paired = measure.of(row);
      return paired ? [{ ...row, ...paired, measure: measure.title }] : [];
    }),
  );
  const note = sentences(method, poolNote(analysis, kind), intervalNote(rows.map(({ difference }) => difference)));
  return table({ name: `shift-${kind}`, title, note }, rows, [
    ...keyColumns(analysis),
    shownIf(
      false,
      countColumn('Sample size', (row) => row.sampleSize),
    ),
    textColumn('Measure', (row) => row.measure),
    countColumn('Problems', (row) => row.difference.problems),
    valueColumn('Of model', 'decimal', (row) => row.a),
    valueColumn('Of humans', 'decimal', (row) => row.b),
    estimateColumn('Difference', 'change', (row) => row.difference),
    pColumn('p', (row) => row.difference),
  ]);
}

export const shift: Section = {
  id: 'shift',
  title: 'Models and humans',
  introduction:
    'Whether models go wrong as people do, and whether their tests tell wrong programs apart as the official ones do.',
  findings,
  absences: (own) => [own.shift.programs.reason?.message, own.shift.tests.reason?.message],
  figures: (own, analysis) => [
    shiftFigure(own.shift, 'programs', analysis),
    examplesFigure(own.shift.examples),
    shiftFigure(own.shift, 'tests', analysis),
  ],
  tables: (analysis) => [shiftTable(analysis, 'programs'), shiftTable(analysis, 'tests')],
};
