import type { Language } from '../problems/schema.js';
import type { ResponseTexts } from '../responses/schema.js';
import type { CasesScore } from './cases-score.js';
import type { CodeScore, Outcomes } from './code-score.js';
import type { EditorialScore } from './editorial-score.js';

/** One response's three scores. */
export interface TriangleScore {
  problemId: string;
  model: string;
  condition: string;
  sample: number;
  metadata: Record<string, unknown>;
  /** Set when the token limit cut the response off. */
  truncated?: true;
  /** The mean of the three scores; `null` unless all three are numbers. */
  overall: number | null;
  editorial: EditorialScore;
  code: CodeScore;
  cases: CasesScore;
}

/** What analyses need to know of a problem. */
export interface ProblemFacts {
  source: string | null;
  difficulty: string | null;
  rating: number | null;
  tags: string[];
  tests: number;
  publicTests: number;
  metadata: Record<string, unknown>;
}

/** Every program of a problem on every case that any response proposed. No reference has filtered it. */
export interface CrossRun {
  /** Distinct pairs of input and expected output. `proposedBy` holds indexes in `scores`, once for each proposal. */
  cases: { input: number; hasExpected: boolean; proposedBy: number[] }[];
  /** The distinct programs. */
  programs: {
    /** By input: equal numbers mean equal outputs, and -1 that it gave none. */
    outputs: number[];
    /** By case: `1` if it gave the expected output, else `0`. */
    passes: string;
  }[];
  /** For each of `scores`, its index in `programs`; `null` where it has no program that could be run. */
  programOf: (number | null)[];
}

/** A human's wrong solution on the official tests, or on the sample of them that `prepare` took. */
export interface HumanProgram {
  /** As in a Cases score's `pool`. */
  name: string;
  language: Language;
  outcomes: Outcomes;
  /** Whether it belongs to the unfiltered seeded sample of failing solutions; the others are here for the pool alone. */
  sampled: boolean;
}

/** A problem's long texts, which only explain its scores. Runs of the first release have none. */
export interface ProblemTexts {
  statement?: string;
  /** The wrong programs that some response's cases missed, named as in a Cases score's `survivors`. */
  survivors?: { name: string; language: Language; source: string }[];
}

/** One problem with all its responses: the unit that is stored, resumed, sharded and queued. */
export interface ProblemResult extends ProblemTexts {
  problemId: string;
  problem: ProblemFacts;
  /** Ordered by model, condition and sample. */
  scores: TriangleScore[];
  /** What each of `scores` was given. */
  texts: ResponseTexts[];
  /** `null` unless both programs and cases were evaluated. */
  crossRun: CrossRun | null;
  humans: HumanProgram[];
}
