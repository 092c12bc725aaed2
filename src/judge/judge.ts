import { lackedPackage } from '../languages/all.js';
import type { Language, Problem, Program, Tool } from '../problems/schema.js';
import type { Isolation, Limits, RunInput, RunResult } from '../sandbox/types.js';
import type { CodeEvidence } from '../scores/code-score.js';
import { Unscorable } from '../scores/reasons.js';
import { isInteractive } from '../statement/interactive.js';
import { at } from '../support/collections.js';
import { hashOf } from '../support/hash.js';
import type { Executor } from './build/compiler.js';
import { ResultCache } from './cache/result-cache.js';
import { argumentsText } from './check/returned-value.js';
import { flagsOf } from './flags.js';
import type { ExecutionOptions } from './options.js';
import type { Probe, ProbeOutcome } from './probe.js';
import { checkerFlaw, referencesOf } from './run/checker-proof.js';
import { limitsFor } from './run/limits.js';
import type { Submission } from './run/observation.js';
import { lackOf, witnessesFor } from './run/packages.js';
import { type ProbeRules, probeWithTable } from './run/probe-table.js';
import { requireEntryPoint } from './run/python/function-probes.js';
import { formsOf, requireKnownForms } from './run/python/leetcode.js';
import { entryPointOf } from './run/python/signature.js';
import { requireSoundPython } from './run/python/sound-tests.js';
import { collectRuns } from './run/run-program.js';
import { answerDifference, runTests } from './run/run-tests.js';
import { Tally, type TestReport } from './run/tally.js';
import { chosenTests, planTests, sampleInputs } from './run/test-plan.js';
import { withTestlib } from './run/testlib.js';
import { acceptsAll, type ReadyTool, requireSomeValid, runValidator, unusableChecker } from './run/tools.js';
import { executorFor } from './toolchains.js';

interface Call {
  signal?: AbortSignal;
}

export interface TestCall extends Call {
  stopAtFirstFailure?: boolean;
  failureBudgetMs?: number;
  /** Indexes in the problem's `tests`: only these are run, in this order. The verdict speaks of them alone. */
  only?: readonly number[];
  /** A call with another number runs the program again, whatever the cache holds. */
  attempt?: number;
}

const NOT_RUN: ProbeOutcome = {
  finished: false,
  verdict: 'time-limit',
  message: 'It was not run, after earlier timeouts.',
};

const identityOf = ({ toolchain, isolation }: Executor): unknown => [toolchain, isolation];
const toolIdentity = ({ tool, executor }: ReadyTool): unknown => [tool, identityOf(executor)];

function requireNotInteractive(problem: Problem): void {
  if (!isInteractive(problem)) return;
  const fix = 'If it is not, set `interactive: false` on it.';
  throw new Unscorable('interactive', `The problem is interactive, so stored tests can't judge it. ${fix}`);
}

/** Throws `Unscorable` if the problem's tests can judge no program at all. */
export function requireJudgeable(problem: Problem): void {
  if (problem.tests.length === 0) {
    const { testsLeftOut } = problem.metadata;
    throw new Unscorable('no-tests', `The problem has no tests${testsLeftOut ? `: ${testsLeftOut}` : ''}.`);
  }
  requireNotInteractive(problem);
  requireEntryPoint(problem, problem.tests);
  requireKnownForms(problem);
}

/** Runs programs and rules on what they do. Its methods throw `Unscorable` when the program is not to blame. */
export class Judge {
  readonly #options: ExecutionOptions;
  readonly #onExecution?: () => void;
  readonly #cache: ResultCache;
  readonly #toolchains: Record<string, string> = {};
  #isolation: Isolation | null = null;

  constructor(options: ExecutionOptions, onExecution?: () => void) {
    this.#onExecution = onExecution;
    this.#options = options;
    this.#cache = new ResultCache(options.cache);
  }

  /** Runs a program on the problem's tests. */
  async test(
    program: Program,
    problem: Problem,
    { stopAtFirstFailure, failureBudgetMs = Number.POSITIVE_INFINITY, only, attempt = 0, signal }: TestCall = {},
  ): Promise<Omit<CodeEvidence, 'program'>> {
    await this.requireSound(problem, { signal });
    const { submission, identity } = await this.#prepare(program, problem, signal);
    const checker = problem.checker && (await this.#tool(problem.checker, signal));
    const plan = planTests(problem);
    const tests = only ? chosenTests(plan.tests, only) : plan.tests;
    const rules = { maxTimeouts: this.#options.maxTimeouts, failureBudgetMs: stopAtFirstFailure ? 0 : failureBudgetMs };
    const ruling = checker ? toolIdentity(checker) : problem.compare;
    const key = hashOf(['test', identity, plan.hash, only ?? null, attempt, rules, ruling]);
    const tally = new Tally(problem, submission.limits, rules);
    const run = (): Promise<TestReport> => runTests({ ...submission, tests, checker, tally });
    // A close timeout may be chance, and a missing header may be installed.
    const isLasting = ({ compileOutput }: TestReport): boolean =>
      !tally.hadCloseTimeout && !lackedPackage(program.language, compileOutput);
    const report = await this.#cache.remember(key, signal, run, isLasting);
    return { ...report, flags: flagsOf(problem) };
  }

  /** `test`, for a verdict that counts against the program's author: a package that we ought to have is not their lack. */
  async score(program: Program, problem: Problem, call: TestCall = {}): ReturnType<Judge['test']> {
    const { language } = program;
    const report = await this.test(program, problem, call);
    if (!(await this.owesPackage(language, problem, report, call))) return report;
    const { executable } = (await this.#executor(language, call.signal)).toolchain;
    const fix = `Install it, or name a toolchain that has it with --toolchain ${language}=PATH.`;
    throw new Unscorable(
      'toolchain-lacks-module',
      `${executable} lacks ${lackOf(language, report)}, which a right program may use. ${fix}`,
    );
  }

  /** Whether a program failed for want of a package, and one that ought to work fails here for want of the same. */
  async owesPackage(language: Language, problem: Problem, report: TestReport, { signal }: Call): Promise<boolean> {
    const lacked = lackOf(language, report);
    if (lacked === undefined) return false;
    const only = [report.failure?.test ?? 0];
    for (const witness of witnessesFor(lacked, language, problem)) {
      if (lackOf(language, await this.test(witness, problem, { only, signal })) === lacked) return true;
    }
    return false;
  }

  /** Throws if the problem's tests, scripts or checker can judge no program here. No response has a say in that. */
  async requireSound(problem: Problem, { signal }: Call = {}): Promise<void> {
    requireJudgeable(problem);
    const { tests, prelude, checker } = problem;
    if (prelude || tests.some(({ kind }) => kind === 'script')) {
      const executor = await this.#executor('python', signal);
      const key = hashOf(['sound', planTests(problem).hash, prelude, entryPointOf(problem), identityOf(executor)]);
      await this.#cache.remember(key, signal, () => requireSoundPython(executor, problem).then(() => true));
    }
    if (checker) await this.#provenChecker(checker, problem, signal);
  }

  /** Runs a program on inputs of the caller's. Those left over after `maxTimeouts` are `time-limit`. */
  async probe(
    program: Program,
    problem: Problem,
    probes: Probe[],
    call: Call & { maxTimeouts?: number } = {},
  ): Promise<ProbeOutcome[]> {
    const outcomes = probes.map(() => NOT_RUN);
    await this.probeEach(program, problem, probes, {
      ...call,
      onOutcome: (outcome, index) => {
        outcomes[index] = outcome;
      },
    });
    return outcomes;
  }

  /** `probe`, for a caller that takes each outcome as it comes. */
  async probeEach(
    program: Program,
    problem: Problem,
    probes: Probe[],
    {
      maxTimeouts = this.#options.maxTimeouts,
      signal,
      ...rules
    }: Call & Omit<ProbeRules, 'maxTimeouts'> & { maxTimeouts?: number },
  ): Promise<void> {
    if (probes.length === 0) return;
    const { submission, identity } = await this.#prepare(program, problem, signal);
    await this.#cache.withTable(hashOf(['probe', identity]), signal, (table: Map<string, ProbeOutcome>) =>
      probeWithTable({ ...submission, probes }, table, { maxTimeouts, ...rules }),
    );
  }

  /** Whether `actual` is as good an answer to the probe as `expected`, by the problem's checker or `compare` rule. */
  async accepts(
    problem: Problem,
    probe: Probe,
    { expected, actual }: { expected: string; actual: string },
    { signal }: Call = {},
  ): Promise<boolean> {
    const { checker, compare } = problem;
    if (!checker || probe.kind === 'script' || probe.kind === 'expression') {
      return answerDifference(probe.kind, expected, actual, compare) === null;
    }
    const ready = await this.#provenChecker(checker, problem, signal);
    const answer = { input: probe.kind === 'stdio' ? probe.input : argumentsText(probe), expected, actual };
    return this.#cache.remember(hashOf(['check', toolIdentity(ready), answer]), signal, () =>
      acceptsAll(ready, [answer]),
    );
  }

  /** Why the problem's validators reject each input, or `null` where none does. */
  async validate(problem: Problem, inputs: string[], { signal }: Call = {}): Promise<(string | null)[]> {
    let rejections: (string | null)[] = inputs.map(() => null);
    for (const validator of [problem.validator ?? []].flat()) {
      const ready = await this.#tool(validator, signal);
      const check = (texts: string[]): Promise<(string | null)[]> =>
        this.#cache.remember(hashOf(['validate', toolIdentity(ready), texts]), signal, () =>
          runValidator(ready, texts),
        );
      const found = await check(inputs);
      if (found.every((rejection) => rejection !== null)) requireSomeValid(await check(sampleInputs(problem)));
      rejections = rejections.map((earlier, index) => earlier ?? at(found, index));
    }
    return rejections;
  }

  /** Runs any program, outside any problem. One that doesn't compile exits with 1 and the compiler's output on `stderr`. */
  async execute(
    { language, source }: Program,
    inputs: RunInput[],
    limits: Limits,
    { signal }: Call = {},
  ): Promise<RunResult[]> {
    const executor = await this.#executor(language, signal);
    const program = { language, source };
    return this.#cache.remember(hashOf(['execute', program, inputs, limits, identityOf(executor)]), signal, () =>
      collectRuns(executor, { program, limits, inputs }),
    );
  }

  /** What this judge has used so far, for cached results too. */
  environment(): { isolation: Isolation | null; toolchains: Record<string, string> } {
    return { isolation: this.#isolation, toolchains: Object.fromEntries(Object.entries(this.#toolchains).sort()) };
  }

  async #executor(language: Language, signal: AbortSignal | undefined): Promise<Executor> {
    const executor = await executorFor(language, this.#options, { signal });
    this.#isolation = executor.isolation;
    this.#toolchains[language] = executor.toolchain.version;
    return { ...executor, onExecution: this.#onExecution };
  }

  async #tool(tool: Tool, signal: AbortSignal | undefined): Promise<ReadyTool> {
    const executor = await this.#executor(tool.language, signal);
    return { tool: await withTestlib(tool, this.#options.testlib), executor };
  }

  async #provenChecker(tool: Tool, problem: Problem, signal: AbortSignal | undefined): Promise<ReadyTool> {
    const checker = await this.#tool(tool, signal);
    const solutions = referencesOf(problem);
    const key = hashOf(['proof', toolIdentity(checker), planTests(problem).hash, problem.statement, solutions]);
    const flaw = await this.#cache.remember(key, signal, () =>
      checkerFlaw(checker, problem, (program, probes) => this.probe(program, problem, probes, { signal })),
    );
    if (flaw !== null) throw unusableChecker(checker, flaw);
    return checker;
  }

  /** `identity` is all that decides what a program does with an input. */
  async #prepare(
    { language, source }: Program,
    problem: Problem,
    signal: AbortSignal | undefined,
  ): Promise<{ submission: Submission; identity: unknown }> {
    requireNotInteractive(problem);
    const executor = await this.#executor(language, signal);
    const program = { language, source };
    const limits = limitsFor(problem, language, this.#options);
    const setting = [problem.inputFile, problem.outputFile, problem.prelude, entryPointOf(problem), formsOf(problem)];
    return {
      submission: { executor, program, problem, limits },
      identity: [program, limits, setting, identityOf(executor)],
    };
  }
}
