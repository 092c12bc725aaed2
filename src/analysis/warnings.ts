import { z } from 'zod';
import { DIMENSIONS } from '../responses/schema.js';
import { describeIncomplete } from '../run/incomplete.js';
import type { Run } from '../run/run.js';
import type { CodeEvidence } from '../scores/code-score.js';
import { MIN_PROBLEMS } from '../statistics/bootstrap.js';
import type { SubsetOptions } from '../subset/subset.js';
import { groupBy } from '../support/collections.js';
import type { Reason } from '../support/reason.js';
import { plural } from '../support/text.js';
import { rowsIn, type Slice, slicesBy } from './data/slices.js';

const stoppedEarly = z.object({ code: z.object({ stopAtFirstFailure: z.literal(true) }) });

function unscorable(slices: readonly Slice[]): Reason[] {
  const rows = rowsIn(slices);
  return DIMENSIONS.flatMap((dimension) => {
    const affected = rows.filter((row) => row[dimension].status === 'unscorable').map(({ score }) => score[dimension]);
    if (affected.length === 0) return [];
    const causes = Array.from(
      groupBy(affected, ({ reason }) => reason?.code),
      ([code, own]) => `${code}: ${own.length}`,
    );
    const message = `The ${dimension} figures leave out ${plural(affected.length, 'unscorable response')} (${causes.join(', ')}).`;
    return [{ code: 'unscorable', message }];
  });
}

function unevenModels(slices: readonly Slice[]): boolean {
  return slicesBy('condition', slices).some(([, own]) => {
    const counts = own.map(({ rows }) => new Set(rows.map((row) => row.model)).size);
    const models = new Set(rowsIn(own).map(({ model }) => model)).size;
    return counts.some((count) => count < models);
  });
}

/** What a reader should know before quoting the numbers. */
export function warningsOf(slices: readonly Slice[], run: Partial<Run>, subset: SubsetOptions): Reason[] {
  const warnings: Reason[] = [];
  const add = (applies: unknown, code: string, message: string): void => {
    if (applies) warnings.push({ code, message });
  };
  const flagged = (flag: CodeEvidence['flags'][number]): number =>
    slices.filter(({ rows }) => rows.some((row) => row.code.flags?.includes(flag))).length;
  const [severalAnswers, mixedCase] = [flagged('several-answers'), flagged('mixed-case')];
  const truncated = rowsIn(slices).filter((row) => row.score.truncated).length;
  const overBudget = rowsIn(slices).filter((row) => row.score.code.lowerBound).length;
  const cuts = [
    ...[subset.where ?? []].flat(),
    ...(subset.limit ? [`at most ${plural(subset.limit, 'problem')}`] : []),
  ];
  add(run.complete === false, 'incomplete-run', describeIncomplete(run));
  add(cuts.length, 'subset', `These figures cover a subset of the run: ${cuts.join(' and ')}.`);
  add(
    slices.length < MIN_PROBLEMS,
    'too-few-problems',
    `Intervals and p-values need ${MIN_PROBLEMS} problems, and the run has ${slices.length}.`,
  );
  add(
    unevenModels(slices),
    'different-problems',
    'The models did not all answer the same problems. Compare them by the paired differences, not by their summaries.',
  );
  add(
    severalAnswers,
    'several-answers',
    `On ${plural(severalAnswers, 'problem')} several answers seem to be allowed and there is no checker, so a right program may be rejected.`,
  );
  add(
    mixedCase,
    'mixed-case',
    `On ${plural(mixedCase, 'problem')} the tests spell yes and no in several ways, so a right program may be rejected. Set compare.caseSensitive to false there.`,
  );
  add(
    stoppedEarly.safeParse(run.options).success,
    'stopped-at-first-failure',
    'Testing stopped at each first failure, so mean Code scores are lower bounds and pass vectors are partial.',
  );
  add(
    overBudget && !stoppedEarly.safeParse(run.options).success,
    'failure-budget',
    `${plural(overBudget, 'failed program')} ran out of the budget for further tests, so mean Code scores are lower bounds.`,
  );
  add(truncated, 'truncated', `The token limit cut off ${plural(truncated, 'response')}.`);
  return [...warnings, ...unscorable(slices)];
}
