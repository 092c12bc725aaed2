import type { Analysis, ConditionAnalysis, Diagnosis, FailureCause } from '../../analysis/types.js';
import { plural } from '../../support/text.js';
import { COLOURS } from '../figures/colours.js';
import type { Figure } from '../figures/figure.js';
import { drawStackedBars } from '../figures/stacked-bars.js';
import { formatCount } from '../numbers.js';
import { countColumn, estimateColumn, shownIf, textColumn } from '../tables/columns.js';
import { type Table, table } from '../tables/table.js';
import { intervalNote, listed, methodsNote, modelName, sentences, sizeNote } from '../wording.js';
import { acrossConditions, keyColumns, type Section } from './section.js';

const CAUSES: Record<FailureCause, { name: string; colour: string }> = {
  'no-program': { name: 'No program', colour: COLOURS.grey },
  'wrong-analysis': { name: 'Wrong analysis', colour: COLOURS.vermilion },
  'incomplete-analysis': { name: 'Incomplete or no analysis', colour: COLOURS.orange },
  'bug-caught': { name: 'Bug that its cases catch', colour: COLOURS.sky },
  'bug-missed': { name: 'Bug that its cases miss', colour: COLOURS.blue },
  implementation: { name: 'Implementation', colour: COLOURS.purple },
  unexplained: { name: 'No cause measured', colour: COLOURS.grid },
};

const RULE =
  'A failure is a response that does not pass Code, and has the first kind that applies. Only a judge can blame or clear an analysis.';

const isMeasured = ({ cause, count }: Diagnosis['causes'][number]): boolean =>
  count > 0 && cause !== 'no-program' && cause !== 'unexplained';

const failing = ({ diagnosis }: ConditionAnalysis): Diagnosis[] => diagnosis.filter(({ failures }) => failures > 0);

/** Without a judge or cases it can only repeat the verdicts. */
const repeatsVerdicts = (rows: readonly Diagnosis[]): boolean => !rows.some(({ causes }) => causes.some(isMeasured));

/** A kind that never occurs may be one that the run could not see, such as a wrong analysis without a judge. */
function kindsIn(rows: readonly Diagnosis[]): FailureCause[] {
  const occurs = (kind: FailureCause): boolean =>
    rows.some(({ causes }) => causes.some(({ cause, count }) => cause === kind && count > 0));
  return (Object.keys(CAUSES) as FailureCause[]).filter(occurs);
}

function findings(own: ConditionAnalysis): (string | undefined)[] {
  const [all] = failing(own);
  if (!all || repeatsVerdicts(own.diagnosis)) return [];
  const counts = all.causes
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ cause, count }) => `${CAUSES[cause].name.toLowerCase()} (${formatCount(count)})`);
  const { caught, missed } = all.ownCases;
  return [
    `Code is not passed by ${formatCount(all.failures)} of ${plural(all.responses, 'response')}. By the first kind of failure that applies, which need not be its cause: ${listed(counts)}.`,
    caught + missed > 0
      ? `A response’s own cases reject ${formatCount(caught)} of the ${plural(caught + missed, 'failing program')} that they can test.`
      : undefined,
  ];
}

function figures(own: ConditionAnalysis, analysis: Analysis): Figure[] {
  const rows = failing(own);
  if (rows.length === 0) return [];
  const kinds = kindsIn(rows);
  const figure: Figure = {
    name: 'diagnosis',
    title: 'Where the failures lie',
    isRedundant: repeatsVerdicts(rows),
    note: sentences(
      'Counts of failures.',
      RULE,
      methodsNote(analysis),
      `${sizeNote(rows.flatMap((row) => row.causes.map(({ share }) => share)))} with a failure.`,
    ),
    draw: (room) =>
      drawStackedBars(
        room,
        rows.map((row) => ({
          name: modelName(row.model),
          counts: kinds.map((kind) => row.causes.find(({ cause }) => cause === kind)?.count ?? 0),
        })),
        kinds.map((kind) => ({ ...CAUSES[kind], shape: 'swatch' })),
      ),
  };
  return [figure];
}

function tables(analysis: Analysis): (Table | undefined)[] {
  const byModel = acrossConditions(analysis, failing);
  const kinds = kindsIn(byModel);
  const rows = byModel.flatMap(({ causes, ...row }) =>
    causes.filter(({ cause }) => kinds.includes(cause)).map((cause) => ({ ...row, ...cause })),
  );
  const note = sentences(RULE, methodsNote(analysis), intervalNote(rows.map(({ pooledShare }) => pooledShare)));
  const isRedundant = repeatsVerdicts(byModel);
  return [
    table({ name: 'diagnosis', title: 'Failures by kind', note, isRedundant }, rows, [
      ...keyColumns(analysis),
      textColumn('Kind', (row) => CAUSES[row.cause].name),
      countColumn('Count', (row) => row.count),
      countColumn(['Of failures', 'failures'], (row) => row.failures),
      shownIf(
        false,
        estimateColumn('Share', 'percent', (row) => row.share),
      ),
      estimateColumn(['Share', 'pooled_share'], 'percent', (row) => row.pooledShare),
    ]),
    table(
      {
        name: 'own-cases',
        title: 'Failing programs against their own cases',
        note: 'Every failing program, whatever its analysis. One is untested if its response has no case with an expected output.',
        isRedundant,
      },
      analysis.methods.cases === null ? [] : byModel,
      [
        ...keyColumns(analysis),
        countColumn('Caught', (row) => row.ownCases.caught),
        countColumn('Missed', (row) => row.ownCases.missed),
        countColumn('Untested', (row) => row.ownCases.untested),
      ],
    ),
  ];
}

export const diagnosis: Section = {
  id: 'diagnosis',
  title: 'Diagnosis',
  introduction:
    'What else is amiss in the responses that fail Code. A kind says what came with a failure, which need not be its cause.',
  findings,
  figures,
  tables,
};
