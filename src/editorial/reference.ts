import { casesScoringSchema } from '../cases/options.js';
import { installable } from '../cases/programs/candidates.js';
import { Solutions } from '../cases/solutions.js';
import { Judge } from '../judge/judge.js';
import { type ExecutionOptions, executionOptionsSchema } from '../judge/options.js';
import type { Problem } from '../problems/schema.js';
import type { ReferenceKind } from '../scores/editorial-score.js';
import { Unscorable } from '../scores/reasons.js';

/** What a judge compares an analysis with. */
export interface Reference {
  kind: ReferenceKind;
  text: string;
}

/** Not the run's seed: a problem has one reference, so that its cached verdicts serve every run. */
const SEED = 0;

/** The human editorial, or else a right solution that passes every official test. Throws `Unscorable` for neither. */
export async function findReference(
  problem: Problem,
  execution: ExecutionOptions,
  signal?: AbortSignal,
): Promise<Reference> {
  const { editorial = '' } = problem;
  if (editorial.trim()) return { kind: 'editorial', text: editorial };
  const judge = new Judge(executionOptionsSchema.strip().parse(execution));
  const solutions = new Solutions({ judge, problem, signal }, casesScoringSchema.parse({ references: 1 }), SEED);
  const solution = await solutions.firstReference();
  if (solution) return { kind: 'solution', text: solution.source };
  const { skippedLanguages } = await solutions.references();
  const lacking = installable(skippedLanguages);
  if (lacking.length) {
    const cause = `The judge needs a verified right solution, and this machine can't run those in ${lacking.join(' or ')}`;
    throw new Unscorable('missing-toolchain', `${cause}: install what they need.`);
  }
  throw new Unscorable(
    'no-human-editorial',
    'The judge has nothing to compare with: give the problem an `editorial`, or a right solution that passes its tests.',
  );
}
