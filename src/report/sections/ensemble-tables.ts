import type { Ensemble } from '../../analysis/ensemble-types.js';
import type { Analysis, ConditionAnalysis } from '../../analysis/types.js';
import { STRATEGIES, type Strategy } from '../../ensemble/strategy.js';
import type { Difference } from '../../statistics/types.js';
import { countColumn, estimateColumn, pColumn, shownAs, shownIf, textColumn, valueColumn } from '../tables/columns.js';
import { type Column, type Table, table } from '../tables/table.js';
import { intervalNote, sentences, strategyName } from '../wording.js';
import { acrossConditions, conditionColumn, keyColumns } from './section.js';

export const ORACLE = 'The oracle reads the hidden tests: it is an upper bound, and no way to select.';
export const ACCURACY =
  'Accuracy is the share of problems whose chosen program passes every test, with ties drawn at random.';
export const FALLBACK =
  'A fallback is a problem where the strategy has nothing to go on: the public tests decide or, without them, chance.';

/** The baseline has no gain over itself. */
const NO_GAIN: Difference = { value: null, low: null, high: null, p: null, problems: 0 };

/** With one response a problem there is nothing to choose from. */
export const withChoice = ({ ensemble }: ConditionAnalysis): Ensemble[] =>
  ensemble.filter(({ responses, problems }) => responses > problems);

export const fallbacksOf = ({ strategies }: Ensemble, wanted: Strategy): number =>
  strategies.find(({ strategy }) => strategy === wanted)?.fallbacks ?? 0;

/** Those that had nothing to go on anywhere. Their figures would be another strategy's, so they are left out. */
export function idleStrategies(own: ConditionAnalysis): Strategy[] {
  const ensembles = withChoice(own);
  const isIdle = (strategy: Strategy): boolean => ensembles.every((one) => fallbacksOf(one, strategy) === one.problems);
  return ensembles.length > 0 ? STRATEGIES.filter(isIdle) : [];
}

export function tried<Row extends { strategy: Strategy }>(own: ConditionAnalysis, rows: readonly Row[]): Row[] {
  const idle = idleStrategies(own);
  return rows
    .filter(({ strategy }) => !idle.includes(strategy))
    .sort((a, b) => Number(a.strategy === 'oracle') - Number(b.strategy === 'oracle'));
}

export const hasAgreement = (own: ConditionAnalysis): boolean => !idleStrategies(own).includes('agreement');

interface Tried {
  strategy: Strategy;
  fallbacks: number;
  problems: number;
}

export const strategyLabel = ({ strategy, fallbacks, problems }: Tried): string =>
  strategyName(strategy, fallbacks === problems);

const STRATEGY: Column<Tried> = shownAs<Tried>(
  textColumn('Strategy', (row) => strategyName(row.strategy)),
  strategyLabel,
);
const FALLBACKS = countColumn<{ fallbacks: number }>('Fallbacks', (row) => row.fallbacks);

/** A row for each part of each model's ensemble. */
function rowsOf<Part>(
  analysis: Analysis,
  partsOf: (ensemble: Ensemble, own: ConditionAnalysis) => Part[],
): (Ensemble & Part & { condition: string })[] {
  return acrossConditions(analysis, (own) =>
    withChoice(own).flatMap((row) => partsOf(row, own).map((part) => ({ ...row, ...part }))),
  );
}

function strategiesTable(analysis: Analysis): Table | undefined {
  const rows = rowsOf(analysis, ({ strategies }, own) => tried(own, strategies));
  const gainOf = (row: (typeof rows)[number]): Difference => (row.strategy === 'random' ? NO_GAIN : row.gain);
  const note = sentences(ACCURACY, ORACLE, FALLBACK, intervalNote(rows.map((row) => row.accuracy)));
  return table({ name: 'strategies', title: 'Accuracy of each strategy', note }, rows, [
    ...keyColumns(analysis),
    STRATEGY,
    estimateColumn('Accuracy', 'percent', (row) => row.accuracy),
    estimateColumn(['Gain over random (points)', 'gain'], 'points', gainOf),
    pColumn('p', gainOf),
    FALLBACKS,
  ]);
}

function combinationsTable(analysis: Analysis): Table | undefined {
  const rows = acrossConditions(analysis, ({ combinations: { strategy, search, sizes } }) =>
    strategy ? sizes.map((row) => ({ ...row, strategy, search, problems: row.accuracy.problems })) : [],
  );
  const gainOf = (row: (typeof rows)[number]): Difference => (row.models.length === 1 ? NO_GAIN : row.gain);
  const note = sentences(
    'The best subset of each size is chosen on a random half of the problems, and measured on the other half. More models also means more responses.',
    rows.some(({ search }) => search === 'greedy') && 'Not every subset was tried: each adds one model to the last.',
    FALLBACK,
    intervalNote(rows.map((row) => row.accuracy)),
  );
  return table({ name: 'combinations', title: 'Which models to combine, measured on held-out problems', note }, rows, [
    conditionColumn(analysis),
    STRATEGY,
    countColumn('Size', (row) => row.models.length),
    textColumn('Models', (row) => row.models.join(', ')),
    estimateColumn('Accuracy', 'percent', (row) => row.accuracy),
    estimateColumn(['Gain over one (points)', 'gain'], 'points', gainOf),
    pColumn('p', gainOf),
    FALLBACKS,
  ]);
}

function mixtureTable(analysis: Analysis): Table | undefined {
  const rows = acrossConditions(analysis, (own) =>
    tried(own, own.mixture.strategies).map((row) => ({
      ...row,
      budget: own.mixture.budget,
      problems: row.difference.problems,
    })),
  );
  const note = sentences(
    'Both have the same number of responses a problem. The best member is chosen on these same problems, which favours it.',
    ORACLE,
    FALLBACK,
    intervalNote(rows.map((row) => row.difference)),
  );
  return table({ name: 'mixture', title: 'A mixture of the models against its best member', note }, rows, [
    conditionColumn(analysis),
    STRATEGY,
    countColumn('Budget', (row) => row.budget),
    valueColumn('Mixture', 'percent', (row) => row.a),
    textColumn('Best member', (row) => row.bestMember),
    valueColumn('Alone', 'percent', (row) => row.b),
    estimateColumn(['Difference (points)', 'difference'], 'points', (row) => row.difference),
    pColumn('p', (row) => row.difference),
    FALLBACKS,
  ]);
}

function passAtKTable(analysis: Analysis): Table | undefined {
  const rows = rowsOf(analysis, ({ passAtK }) => passAtK);
  const note = sentences(
    'The chance that one of k responses passes every test, over the problems with at least k.',
    intervalNote(rows.map((row) => row.estimate)),
  );
  return table({ name: 'pass-at-k', title: 'pass@k', note }, rows, [
    ...keyColumns(analysis),
    countColumn('k', (row) => row.k),
    countColumn('Problems', (row) => row.estimate.problems),
    estimateColumn(['pass@k', 'pass_at_k'], 'percent', (row) => row.estimate),
  ]);
}

function curveTable(analysis: Analysis): Table | undefined {
  const rows = rowsOf(analysis, ({ curve }) => curve);
  const isRedundant = !analysis.conditions.some(hasAgreement);
  const note = sentences(ACCURACY, ORACLE, FALLBACK, intervalNote(rows.map((row) => row.agreement)));
  return table({ name: 'ensemble-curve', title: 'Accuracy by ensemble size', note, isRedundant }, rows, [
    ...keyColumns(analysis),
    countColumn('Size', (row) => row.size),
    estimateColumn('Agreement', 'percent', (row) => row.agreement),
    estimateColumn(['Oracle (upper bound)', 'oracle'], 'percent', (row) => row.oracle),
    countColumn(['Fallbacks with all responses', 'fallbacks'], (row) => fallbacksOf(row, 'agreement')),
  ]);
}

function diversityTable(analysis: Analysis): Table | undefined {
  const rows = acrossConditions(analysis, withChoice);
  const hasCurve = analysis.conditions.some(hasAgreement);
  const note = sentences(
    'Each is a share of a problem’s programs.',
    hasCurve && 'The curve flattens at the first size that no larger one beats by over a point.',
    intervalNote(rows.map((row) => row.diversity.programs)),
  );
  return table({ name: 'diversity', title: 'Diversity of the programs', note }, rows, [
    ...keyColumns(analysis),
    estimateColumn('Distinct programs', 'percent', (row) => row.diversity.programs),
    estimateColumn('Distinct behaviours', 'percent', (row) => row.diversity.behaviours),
    shownIf(
      hasCurve,
      countColumn('Flattens at', (row) => row.flattensAt),
    ),
  ]);
}

export const ensembleTables = (analysis: Analysis): (Table | undefined)[] =>
  [strategiesTable, combinationsTable, mixtureTable, passAtKTable, curveTable, diversityTable].map((make) =>
    make(analysis),
  );
