// Usage: TRIANGLE_DATA=folder npm run bench [-- verdicts|budget|python|cpp|cpp-quick...]   (TRIANGLE_CLI names another build's main.js)
// Times `evaluate` from start to exit against a baseline judge, on the same programs, tests and number of workers.
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { locatePython } from '../src/languages/python-install.js';
import { terminalTable } from '../src/report/terminal/table.js';
import type { TriangleScore } from '../src/scores/result.js';
import { at } from '../src/support/collections.js';
import { type Judged, runBaseline } from './judge/baseline.js';
import { cppWorkload, pythonWorkload, responsesWorkload, type Workload } from './judge/workloads.js';

const SYSTEM_PYTHON = '/usr/bin/python3';
const cli = process.env.TRIANGLE_CLI ?? 'dist/cli/main.js';
const workers = availableParallelism();

interface Timing {
  seconds: number;
  passed: boolean[];
}

async function timed(run: () => Promise<Judged[]>): Promise<Timing> {
  const start = performance.now();
  const passed = (await run()).map((judged) => judged.passed);
  return { seconds: (performance.now() - start) / 1000, passed };
}

async function inTemporaryFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'triangle-bench-'));
  await work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

async function evaluate(workload: Workload, folder: string, flags: string[]): Promise<Timing> {
  const out = await mkdtemp(join(folder, 'run-'));
  const responses = join(folder, 'responses.jsonl');
  const lines = workload.programs.map(({ problemId, text }, sample) =>
    JSON.stringify({ problemId, model: 'bench', sample, text }),
  );
  await writeFile(responses, lines.join('\n'));
  const files = ['--problems', workload.problemsFile, '--responses', responses, '--out', out];
  return timed(async () => {
    await execa(
      process.execPath,
      [cli, 'evaluate', ...files, '--dimensions', 'code', '--workers', `${workers}`, ...flags],
      {
        env: { CODING_TRIANGLE_CACHE: join(folder, 'cache') },
      },
    );
    const rows = (await readFile(join(out, 'scores.jsonl'), 'utf8')).trim().split('\n');
    const scores = rows.map((row) => JSON.parse(row) as TriangleScore).sort((a, b) => a.sample - b.sample);
    return scores.map(({ code }) => ({ passed: code.passed === true }));
  });
}

/** The first run starts from an empty cache folder, so it pays for proving the toolchain and precompiling the header. */
async function compare(title: string, workload: Workload, interpreter: string): Promise<void> {
  const { programs, problems } = workload;
  const testsOf = (problemId: string): number => problems.find(({ id }) => id === problemId)?.tests.length ?? 0;
  const tests = programs.reduce((sum, { problemId }) => sum + testsOf(problemId), 0);
  const distinct = new Set(programs.map(({ problemId, source }) => `${problemId} ${source}`)).size;
  const toolchain = ['--toolchain', `python=${interpreter}`];
  await inTemporaryFolder(async (folder) => {
    const baseline = await timed(() => runBaseline('baseline.py', workload, interpreter, workers));
    const runs = {
      baseline,
      'evaluate, first on this machine': await evaluate(workload, folder, toolchain),
      'evaluate --no-cache': await evaluate(workload, folder, [...toolchain, '--no-cache']),
      'evaluate, cached': await evaluate(workload, folder, toolchain),
    };
    printTimings(`${title}: ${programs.length} programs (${distinct} distinct), ${tests} tests`, runs);
    if (Object.values(runs).some(({ passed }) => `${passed}` !== `${baseline.passed}`)) process.exitCode = 1;
  });
}

/** Each row's time is compared with the first's. */
function printTimings(title: string, runs: Record<string, Timing>): void {
  const first = at(Object.values(runs), 0);
  const rows = Object.entries(runs).map(([name, { seconds, passed }]) => {
    const agreeing = first.passed.filter((verdict, index) => verdict === passed[index]).length;
    const figures = [seconds.toFixed(1), (first.seconds / seconds).toFixed(2), `${passed.filter(Boolean).length}`];
    return [name, ...figures, `${agreeing} of ${passed.length}`];
  });
  console.log(`${title}, ${workers} workers`);
  console.log(`${terminalTable(['Judge', 'Seconds', 'Ratio', 'Passed', 'Verdicts agree'], rows)}\n`);
}

const UNCACHED = ['--no-cache', '--time-limit-ms', '2000'];

async function compareVerdicts(folder: string): Promise<void> {
  const workload = await responsesWorkload();
  printTimings(`${workload.programs.length} responses, verdicts alone`, {
    'one process a program': await timed(() => runBaseline('in_process.py', workload, 'python3', workers)),
    'evaluate --stop-at-first-failure': await evaluate(workload, folder, [...UNCACHED, '--stop-at-first-failure']),
  });
}

async function compareBudget(folder: string): Promise<void> {
  const workload = await responsesWorkload();
  printTimings(`${workload.programs.length} responses, all their tests`, {
    evaluate: await evaluate(workload, folder, UNCACHED),
    'evaluate --failure-budget-ms 10000': await evaluate(workload, folder, [
      ...UNCACHED,
      '--failure-budget-ms',
      '10000',
    ]),
  });
}

async function comparePythons(): Promise<void> {
  const workload = await pythonWorkload();
  const commands = existsSync(SYSTEM_PYTHON) ? [SYSTEM_PYTHON, 'python3'] : ['python3'];
  const found = await Promise.all(commands.map((command) => locatePython(command)));
  for (const [executable, version] of new Map(found.map((python) => [python.executable, python.version]))) {
    await compare(`Python ${version} (${executable})`, workload, executable);
  }
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  verdicts: () => inTemporaryFolder(compareVerdicts),
  budget: () => inTemporaryFolder(compareBudget),
  python: comparePythons,
  // Most of its programs take under a millisecond a test, so that the judge's own cost shows.
  'cpp-quick': async () => compare('C++, problem A', await cppWorkload(1, 40), 'python3'),
  cpp: async () => compare('C++, all five problems', await cppWorkload(5, 4), 'python3'),
};

const names = Object.keys(BENCHMARKS);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : names) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`There is no workload "${name}". Choose among: ${names.join(', ')}.`);
  await benchmark();
}
