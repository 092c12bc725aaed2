import type { Analysis, ConditionAnalysis, DimensionSummary, Summary } from '../../analysis/types.js';
import { DIMENSIONS } from '../../responses/schema.js';
import type { Verdict } from '../../scores/code-score.js';
import type { Status } from '../../scores/status.js';
import { COLOURS, DIMENSION_COLOURS } from '../figures/colours.js';
import type { Figure } from '../figures/figure.js';
import { drawIntervals } from '../figures/intervals.js';
import { drawStackedBars } from '../figures/stacked-bars.js';
import { drawTriangles } from '../figures/triangle.js';
import { countColumn, estimateColumn, shownIf, textColumn } from '../tables/columns.js';
import { type Column, type Table, table } from '../tables/table.js';
import { DIMENSION_NAMES, dimensionLabels, listed, scoredDimensions } from '../wording.js';
import { summaryNote } from './results.js';
import { acrossConditions, keyColumns, type Section } from './section.js';

type Outcome = Verdict | 'missing' | 'unscorable';

const OUTCOME_COLOURS: Record<Outcome, string> = {
  accepted: COLOURS.blue,
  'wrong-answer': COLOURS.vermilion,
  'time-limit': COLOURS.orange,
  'memory-limit': COLOURS.sky,
  'output-limit': COLOURS.green,
  'runtime-error': COLOURS.purple,
  'compile-error': COLOURS.ink,
  missing: COLOURS.grey,
  unscorable: COLOURS.grid,
};
const OUTCOMES = Object.keys(OUTCOME_COLOURS) as Outcome[];

const VERDICTS = {
  name: 'verdicts',
  title: 'Verdicts by model',
  note: 'Counts of responses. The share passed weights problems equally instead, so it can differ from the share accepted here.',
};

const countOf = ({ verdicts, code }: Summary, outcome: Outcome): number =>
  outcome === 'missing' || outcome === 'unscorable' ? code.statuses[outcome] : (verdicts[outcome] ?? 0);

const withVerdicts = ({ summary }: ConditionAnalysis): Summary[] =>
  summary.byModel.filter((row) => OUTCOMES.some((outcome) => countOf(row, outcome) > 0));

const outcomesIn = (rows: readonly Summary[]): Outcome[] =>
  OUTCOMES.filter((outcome) => rows.some((row) => countOf(row, outcome) > 0));

const withScores = (rows: readonly Summary[]): Summary[] =>
  rows.filter((row) => DIMENSIONS.some((dimension) => row[dimension].passed.value !== null));

function triangleFigure({ summary }: ConditionAnalysis, analysis: Analysis): Figure | undefined {
  const whole = summary.byModel.filter((row) => DIMENSIONS.every((dimension) => row[dimension].passed.value !== null));
  const rows = whole.length ? whole : withScores(summary.byModel);
  if (rows.length === 0) return undefined;
  const labels = dimensionLabels(analysis);
  return {
    name: 'triangle',
    isRedundant: whole.length === 0,
    title: `${listed(Object.values(labels))} by model`,
    note: `Each axis runs from 0 at the centre to 100% at its corner. One dimension may be harder to pass than another by its design. ${summaryNote(analysis, rows)}`,
    draw: (room) => drawTriangles(room, rows, labels),
  };
}

function passRatesFigure({ summary }: ConditionAnalysis, analysis: Analysis): Figure | undefined {
  const rows = withScores(summary.byModel);
  if (rows.length === 0) return undefined;
  return {
    name: 'pass-rates',
    title: 'Share of responses that pass',
    note: summaryNote(analysis, rows),
    draw: (room) =>
      drawIntervals(room, rows, {
        name: (row) => [row.model],
        panels: scoredDimensions(analysis).map((dimension) => ({
          title: dimensionLabels(analysis)[dimension],
          unit: 'percent',
          colour: DIMENSION_COLOURS[dimension],
          estimates: (row) => [row[dimension].passed],
        })),
      }),
  };
}

function verdictsFigure(own: ConditionAnalysis): Figure | undefined {
  const rows = withVerdicts(own);
  if (rows.length === 0) return undefined;
  const outcomes = outcomesIn(rows);
  return {
    ...VERDICTS,
    draw: (room) =>
      drawStackedBars(
        room,
        rows.map((row) => ({ name: row.model, counts: outcomes.map((outcome) => countOf(row, outcome)) })),
        outcomes.map((name) => ({ name, colour: OUTCOME_COLOURS[name], shape: 'swatch' })),
      ),
  };
}

function verdictsTable(analysis: Analysis): Table | undefined {
  const rows = acrossConditions(analysis, withVerdicts);
  const shown = outcomesIn(rows);
  const outcomeColumn = (outcome: Outcome): Column<Summary> => countColumn(outcome, (row) => countOf(row, outcome));
  return table(VERDICTS, rows, [
    ...keyColumns(analysis),
    ...OUTCOMES.map((outcome) => shownIf(shown.includes(outcome), outcomeColumn(outcome))),
  ]);
}

function dimensionsTable(analysis: Analysis): Table | undefined {
  const summaries = acrossConditions(analysis, (own) => own.summary.byModel);
  const rows = summaries.flatMap(({ condition, model, responses, ...row }) =>
    DIMENSIONS.filter((dimension) => row[dimension].statuses.skipped < responses).map((dimension) => ({
      condition,
      model,
      dimension,
      ...row[dimension],
    })),
  );
  const statusColumn = (title: string, status: Status): Column<DimensionSummary> =>
    shownIf(
      rows.some(({ statuses }) => statuses[status] > 0),
      countColumn(title, (row) => row.statuses[status]),
    );
  const note = `${summaryNote(analysis, summaries)} Skipped and unscorable responses are left out.`;
  return table({ name: 'dimensions', title: 'Mean scores, and the responses of each status', note }, rows, [
    ...keyColumns(analysis),
    textColumn('Dimension', (row) => DIMENSION_NAMES[row.dimension]),
    textColumn('Method', (row) => analysis.methods[row.dimension]),
    estimateColumn('Passed', 'percent', (row) => row.passed),
    estimateColumn(['Mean score', 'score'], 'decimal', (row) => row.score),
    countColumn('Scored', (row) => row.statuses.scored),
    statusColumn('Missing', 'missing'),
    statusColumn('Skipped', 'skipped'),
    statusColumn('Unscorable', 'unscorable'),
  ]);
}

export const scores: Section = {
  id: 'scores',
  title: 'Scores',
  figures: (own, analysis) => [triangleFigure(own, analysis), passRatesFigure(own, analysis), verdictsFigure(own)],
  tables: (analysis) => [verdictsTable(analysis), dimensionsTable(analysis)],
};
