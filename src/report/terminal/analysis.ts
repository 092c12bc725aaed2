import type { Analysis } from '../../analysis/types.js';
import { absencesOf } from '../contents.js';
import { SECTIONS } from '../sections/all.js';
import { correlation } from '../sections/correlation.js';
import { results } from '../sections/results.js';
import { scores } from '../sections/scores.js';
import type { Section } from '../sections/section.js';
import { trust } from '../sections/trust.js';
import { extent, methodsNote } from '../wording.js';
import { oneLine, tableText } from './table.js';

const IN_SUMMARY = ['summary', 'grounds', 'verdicts', 'dimensions', 'correlation'];
/** These have a row for each tag and for each problem's cluster. */
const TOO_LONG = ['tags', 'error-clusters'];

const WEIGHTS =
  'Problems weigh equally and missing counts as 0. Brackets hold 95% intervals, from resampling problems.';
const LEGEND = [
  'A difference between A and B is A less B, on shared problems. Standings and each adjusted p allow for the number of pairs; no other p does.',
  'A dash is a number that could not be computed; --json gives the reason. The report explains each table, and adds those by tag and by cluster.',
].join('\n');

/** It is no note at the foot: `analyze` begins with it, and `evaluate` ends with it. */
const INCOMPLETE = 'incomplete-run';

/** The report's tables that are wanted, each section's reasons for what it lacks, and the warnings. */
function reportText(analysis: Analysis, sections: readonly Section[], isWanted: (table: string) => boolean): string {
  const heading = [oneLine(extent(analysis)), methodsNote(analysis) || 'Nothing was scored.', WEIGHTS].join('\n');
  const body = sections.flatMap((section) => [
    ...section.tables(analysis).map((table) => table && !table.isRedundant && isWanted(table.name) && tableText(table)),
    absencesOf(section, analysis).map(oneLine).join('\n'),
  ]);
  const notes = analysis.warnings
    .filter(({ code }) => code !== INCOMPLETE)
    .map(({ message }) => `Note: ${message}`)
    .join('\n');
  return [heading, ...body, notes].filter(Boolean).join('\n\n');
}

/** What `evaluate` prints. */
export function summaryText(analysis: Analysis): string {
  return reportText(analysis, [results, trust, scores, correlation], (table) => IN_SUMMARY.includes(table));
}

/** What `analyze` prints. */
export function analysisText(analysis: Analysis): string {
  const incomplete = analysis.warnings.find(({ code }) => code === INCOMPLETE)?.message;
  const text = reportText(analysis, SECTIONS, (table) => !TOO_LONG.includes(table));
  return [incomplete, text, LEGEND].filter(Boolean).join('\n\n');
}
