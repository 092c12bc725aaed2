import type { Analysis, Ground } from '../../analysis/types.js';
import type { Dimension } from '../../responses/schema.js';
import { countColumn, shownIf, textColumn } from '../tables/columns.js';
import { type Table, table } from '../tables/table.js';
import { dimensionLabels, listed, scoredDimensions, sentences } from '../wording.js';
import type { Section } from './section.js';

const GROUNDS: Record<Dimension, Partial<Record<Ground, string>>> = {
  editorial: {
    completeness: 'What the analysis mentions. No judge checked that it is right',
    'judge-editorial': 'A model’s verdict, against the human editorial',
    'judge-solution': 'A model’s verdict, against a right solution and not an editorial',
  },
  code: {
    'official-tests': 'The dataset’s tests',
    'incomplete-tests': 'Only some of the problem’s tests, so a wrong program may pass',
    'several-answers': 'No checker where several answers seem right, so a right program may fail',
    'mixed-case': 'Tests that spell yes and no in several ways, so a right program may fail',
    'script-tests': 'Tests that ran within the program’s reach',
  },
  cases: {
    'validator-dataset': 'Legal inputs: by the dataset’s validator',
    'validator-model': 'Legal inputs: by a validator that a model wrote',
    'validator-description': 'Legal inputs: by a description of the input, which may miss a rule',
    'validator-none': 'Legal inputs: no validator, so illegal ones may count',
    'references-dataset': 'Right outputs: from the dataset’s solutions',
    'references-responses': 'Right outputs: from models’ programs that pass the tests',
    'references-none': 'Right outputs: none, since no right program could be run',
    'pool-dataset': 'Wrong programs: the dataset’s',
    'pool-responses': 'Wrong programs: models’ rejected ones',
    'pool-mutants': 'Wrong programs: mutants of right ones, a weaker stand-in for real mistakes',
  },
};

function groundsTable(analysis: Analysis): Table | undefined {
  const { judges, problems } = analysis.grounds;
  const rows = scoredDimensions(analysis).flatMap((dimension) =>
    Object.entries(GROUNDS[dimension]).flatMap(([ground, text]) => {
      const count = problems[ground as Ground];
      return count ? [{ dimension, ground, text, count }] : [];
    }),
  );
  type Row = (typeof rows)[number];
  const note = sentences(
    judges.length > 0 && `Judged by ${listed(judges)}.`,
    'A problem counts in each row that holds for any of its scores.',
  );
  return table<Row>({ name: 'grounds', title: 'What each score rests on', note }, rows, [
    textColumn('Score', (row) => dimensionLabels(analysis)[row.dimension]),
    shownIf(
      false,
      textColumn('Ground', (row) => row.ground),
    ),
    textColumn('Rests on', (row) => row.text),
    countColumn('Problems', (row) => row.count),
  ]);
}

export const trust: Section = {
  id: 'trust',
  title: 'Trust',
  tables: (analysis) => [groundsTable(analysis)],
};
