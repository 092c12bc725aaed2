import type { Ensemble, Mixture } from '../../analysis/ensemble-types.js';
import type { ConditionAnalysis } from '../../analysis/types.js';
import type { Strategy } from '../../ensemble/strategy.js';
import { plural } from '../../support/text.js';
import { COLOURS } from '../figures/colours.js';
import type { Figure } from '../figures/figure.js';
import { drawIntervals } from '../figures/intervals.js';
import { drawLineCharts } from '../figures/line-charts.js';
import { formatValue, inWords } from '../numbers.js';
import { differenceInWords, intervalNote, listed, modelName, sentences, strategyName } from '../wording.js';
import {
  ACCURACY,
  ensembleTables,
  FALLBACK,
  fallbacksOf,
  hasAgreement,
  idleStrategies,
  ORACLE,
  strategyLabel,
  tried,
  withChoice,
} from './ensemble-tables.js';
import type { Section } from './section.js';

/** The strategy that a finding is about: the first of these that ever had something to go on. */
const HEADLINE: readonly Strategy[] = ['agreement', 'consensus', 'public-tests'];

function headline<Row extends { strategy: Strategy; fallbacks: number }>(
  rows: readonly Row[],
  problems: number,
): Row | undefined {
  const inOrder = HEADLINE.flatMap((wanted) => rows.filter(({ strategy }) => strategy === wanted));
  return inOrder.find(({ fallbacks }) => fallbacks < problems);
}

function selectionFinding({ model, strategies, problems }: Ensemble): string {
  const accuracyOf = (wanted: Strategy): string =>
    formatValue(strategies.find(({ strategy }) => strategy === wanted)?.accuracy.value ?? null, 'percent');
  const idle = strategies.filter(({ fallbacks }) => fallbacks === problems).map(({ strategy }) => strategy);
  const own = headline(strategies, problems);
  return sentences(
    own &&
      `Choosing among the responses of ${model ?? 'all models'} by ${strategyName(own.strategy)} solves ${inWords(own.accuracy, 'percent')} of the problems, against ${accuracyOf('random')} for a random choice ${differenceInWords(own.gain, 'points')}.`,
    own && own.fallbacks > 0 && `It had nothing to go on in ${own.fallbacks} of ${plural(problems, 'problem')}.`,
    !own && 'No strategy had anything to choose by.',
    !idle.includes('public-tests') &&
      own?.strategy !== 'public-tests' &&
      `The public tests alone give ${accuracyOf('public-tests')}.`,
    `The upper bound, which needs the hidden tests, is ${accuracyOf('oracle')}.`,
  );
}

function mixtureFinding({ models, budget, strategies }: Mixture): string | undefined {
  const own = headline(strategies, strategies[0]?.difference.problems ?? 0);
  if (!own) return undefined;
  return `On a budget of ${plural(budget, 'response')} a problem, a mixture of ${plural(models.length, 'model')} solves ${formatValue(own.a, 'percent')} by ${strategyName(own.strategy)}, and its best member, ${own.bestMember}, ${formatValue(own.b, 'percent')} ${differenceInWords(own.difference, 'points')}.`;
}

function strategiesFigure(own: ConditionAnalysis): Figure | undefined {
  const [all] = withChoice(own);
  if (!all) return undefined;
  return {
    name: 'strategies',
    title: `Choosing one response a problem, among those of ${all.model ?? 'all models'}`,
    note: sentences(
      ACCURACY,
      ...tried(own, all.strategies).map(({ strategy }) => MEANINGS[strategy]),
      ORACLE,
      FALLBACK,
      intervalNote(all.strategies.map(({ accuracy }) => accuracy)),
    ),
    draw: (room) =>
      drawIntervals(room, tried(own, all.strategies), {
        name: (row) => [
          // Its caveat takes a line of its own, so that it is never cut.
          ...strategyLabel({ ...row, problems: all.problems }).split(/ (?=\()/),
          ...(row.fallbacks ? [plural(row.fallbacks, 'fallback')] : []),
        ],
        panels: [
          { title: 'Accuracy', unit: 'percent', estimates: (row) => [row.accuracy] },
          {
            title: 'Gain over random (points)',
            unit: 'points',
            estimates: (row) => (row.strategy === 'random' ? [] : [row.gain]),
          },
        ],
      }),
  };
}

function curveFigure(condition: ConditionAnalysis): Figure | undefined {
  const drawn = withChoice(condition).filter(({ curve }) => curve.length > 1);
  if (drawn.length === 0) return undefined;
  const isIdle = (own: Ensemble): boolean => fallbacksOf(own, 'agreement') === own.problems;
  const sizes = [...new Set(drawn.flatMap(({ curve }) => curve.map(({ size }) => size)))].sort((a, b) => a - b);
  return {
    name: 'ensemble-curve',
    isRedundant: !hasAgreement(condition),
    title: 'Accuracy by the number of responses to choose from',
    note: sentences(
      'Agreement uses only the cases of the responses drawn, and the public tests alone where they have none. Sizes are evenly spaced, not to scale.',
      ORACLE,
      intervalNote(drawn.flatMap(({ curve }) => curve.map(({ agreement }) => agreement))),
    ),
    draw: (room) =>
      drawLineCharts(room, {
        panels: drawn.map((own) => modelName(own.model) + (isIdle(own) ? ' (no cases)' : '')),
        levels: sizes.map(String),
        series: [
          { name: 'Agreement', colour: COLOURS.blue, shape: 'circle' },
          { name: 'Oracle (upper bound)', colour: COLOURS.grey, shape: 'diamond' },
        ],
        points: drawn.flatMap(({ curve }, panel) =>
          curve.flatMap(({ size, agreement, oracle }) =>
            [agreement, oracle].map((estimate, series) => ({ ...estimate, panel, series, level: sizes.indexOf(size) })),
          ),
        ),
        xTitle: 'Responses drawn',
        yTitle: 'Accuracy',
      }),
  };
}

const MEANINGS: Partial<Record<Strategy, string>> = {
  vote: 'Vote takes the largest group of programs with the same outputs on the proposed cases.',
  agreement: 'Agreement weighs a group by the proposed cases that it passes.',
  bayes: 'Bayes takes the group that is most probably right, given the proposed cases.',
  consensus:
    'Consensus votes by the outputs on the official inputs, hidden ones included, and sees no expected output.',
};

function absences(own: ConditionAnalysis): (string | undefined)[] {
  const { mixture, combinations } = own;
  const idle = idleStrategies(own);
  const ofSeveral = [
    combinations.reason?.message,
    mixture.reason && `There is no mixture of models. ${mixture.reason.message}`,
  ];
  return [
    idle.length > 0 ? `Left out, with nothing to go on in any problem: ${listed(idle)}.` : undefined,
    ...(mixture.models.length > 1 ? ofSeveral : []),
  ];
}

export const ensemble: Section = {
  id: 'ensemble',
  title: 'Ensembles',
  introduction: 'What is gained by drawing several responses and choosing one.',
  findings: (own) => [...withChoice(own).slice(0, 1).map(selectionFinding), mixtureFinding(own.mixture)],
  absences,
  figures: (own) => [strategiesFigure(own), curveFigure(own)],
  tables: ensembleTables,
};
