import type { Problem } from '../problems/schema.js';
import type { CodeEvidence } from '../scores/code-score.js';
import { seemsToAllowSeveralAnswers } from '../statement/several-answers.js';

/** Whether the tests want both `YES` and `Yes`, say. The contest then ignored case, and no program could follow them. */
function mixesCase({ tests, compare, checker }: Problem): boolean {
  if (checker || !compare.caseSensitive) return false;
  const words = tests.flatMap((test) => (test.kind === 'stdio' && /^(?:yes|no)\b/i.exec(test.output)?.[0]) || []);
  const styles = new Set(words.map((word) => word.slice(0, 2).replace(/[A-Z]/g, 'A').replace(/[a-z]/g, 'a')));
  return words.length === tests.length && styles.size > 1;
}

/** The reasons to read every verdict on this problem with care. */
export function flagsOf(problem: Problem): CodeEvidence['flags'] {
  const flags: CodeEvidence['flags'] = [];
  if (seemsToAllowSeveralAnswers(problem)) flags.push('several-answers');
  if (mixesCase(problem)) flags.push('mixed-case');
  if (problem.tests.some((test) => test.kind === 'script')) flags.push('script-tests');
  if (problem.incompleteTests) flags.push('incomplete-tests');
  return flags;
}
