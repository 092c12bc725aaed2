// Times `analyze` on about 100,000 made-up scores with cross runs, human programs and tags, in several shapes.
//   npm run build && npx tsx bench/analysis.ts [PROBLEMSxMODELSxSAMPLES...]
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { terminalTable } from '../src/report/terminal/table.js';
import { syntheticRun } from './synthetic-run.js';

// The built code: tsx adds a call wherever a closure is made, which users don't pay for.
const build = pathToFileURL(resolve(process.env.TRIANGLE_BUILD ?? 'dist', 'index.js'));
const { analyze }: typeof import('../src/index.js') = await import(build.href);

const TARGET_SECONDS = 10;
const SHAPES = ['1000x1x100', '1000x10x10', '13000x2x4', '13000x8x1'];

type MadeUp = ReturnType<typeof syntheticRun>;

/** As `loadRun` gives it. Objects that were built in memory differ more in their hidden shapes, and are slower to read. */
function asStored(run: MadeUp): MadeUp {
  const results: MadeUp['results'] = run.results.map((result) => JSON.parse(JSON.stringify(result)));
  return { results, scores: results.flatMap(({ scores }) => scores) };
}

function secondsFor(run: MadeUp): string {
  const started = performance.now();
  analyze(run);
  const seconds = (performance.now() - started) / 1000;
  return `${seconds.toFixed(1)} ${seconds < TARGET_SECONDS ? 'met' : 'missed'}`;
}

const asked = process.argv.slice(2);
const rows = (asked.length ? asked : SHAPES).map((shape) => {
  const [problems = 0, models = 1, samples = 1] = shape.split('x').map(Number);
  const make = (): MadeUp => syntheticRun({ problems, models, samples });
  const counts = [problems, models, samples, problems * models * samples].map(String);
  return [...counts, secondsFor(asStored(make())), secondsFor(make())];
});
console.log(`The target is under ${TARGET_SECONDS} s.`);
console.log(terminalTable(['Problems', 'Models', 'Samples', 'Scores', 'Stored, s', 'Built in memory, s'], rows));
