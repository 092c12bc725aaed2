import type { Program, TestGroup } from '../problems/schema.js';
import type { DimensionScore } from './status.js';

export type Verdict =
  'accepted' | 'wrong-answer' | 'time-limit' | 'memory-limit' | 'output-limit' | 'runtime-error' | 'compile-error';

export interface ExtractedProgram extends Program {
  confidence: number;
  /** Why this block was taken, in a sentence. */
  reason: string;
}

/** The first failing test. Its texts are clipped. */
export interface TestFailure {
  /** Its index in the problem's `tests`. */
  test: number;
  group: TestGroup;
  input: string;
  expected: string;
  actual: string;
  stderr: string;
  message: string;
}

/** One character a test, in the order of the problem's `tests`: `1` passed, `0` failed, `-` not run. */
export type Outcomes = string;

/** What a program used, beside its limits for one test. It varies from run to run. */
export interface Usage {
  /** Of all the tests that were run. */
  totalCpuMs: number;
  slowestTestMs: number;
  timeLimitMs: number;
  peakMemoryBytes: number;
  memoryLimitBytes: number;
}

export interface CodeEvidence {
  program: ExtractedProgram;
  verdict: Verdict;
  testsPassed: number;
  testsTotal: number;
  /** They count as failed. */
  testsNotRun: number;
  groups: Record<TestGroup, { passed: number; total: number }>;
  outcomes: Outcomes;
  /**
   * A short hash of what the program gave on each test, in the order of `outcomes` and separated by spaces. It is `-`
   * for a test with no output: one that crashed, was not run, or is a script. No expected output enters into it,
   * so it is absent where a failure may stop the tests.
   */
  outputHashes?: string;
  /** Absent for a compile error. */
  usage?: Usage;
  /** Set where `stopAtFirstFailure` or `failureBudgetMs` left tests out, so that the true score may be higher. */
  lowerBound?: true;
  failure?: TestFailure;
  compileOutput?: string;
  /**
   * Reasons to read the verdict with care. `several-answers`: the problem seems to allow them and has no checker.
   * `mixed-case`: its tests spell yes and no in several ways, and case counts.
   * `script-tests`: the tests ran within the program's reach. `incomplete-tests`: the dataset lacks some of the
   * problem's tests, so a wrong program may pass.
   */
  flags: ('several-answers' | 'mixed-case' | 'script-tests' | 'incomplete-tests')[];
}

export type CodeScore = DimensionScore<'tests', CodeEvidence>;
