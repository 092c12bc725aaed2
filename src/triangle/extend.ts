import { installable } from '../cases/programs/candidates.js';
import { executionOptionsSchema } from '../judge/options.js';
import { lackOf } from '../judge/run/packages.js';
import { toolchainVersion } from '../judge/toolchains.js';
import { LANGUAGES } from '../problems/schema.js';
import { isTruncated } from '../responses/schema.js';
import type { Damage } from '../run/damage.js';
import { describeDifferences, termsOf } from '../run/differences.js';
import { type IndexedResponse, identityOf, wholeResponse } from '../run/indexed-response.js';
import { awaitsRetry, environmentOf, type ProblemRecord } from '../run/record.js';
import type { Manifest } from '../run/run.js';
import type { Earlier } from '../run/writer.js';
import type { CasesScore } from '../scores/cases-score.js';
import { isRetried, type ScoreReason } from '../scores/reasons.js';
import type { TriangleScore } from '../scores/result.js';
import { at, groupBy } from '../support/collections.js';
import { TriangleError } from '../support/errors.js';
import { plural } from '../support/text.js';
import type { JobResponse } from './job.js';
import { makesCrossRun, type Settings } from './options.js';
import { describeSeries, type Numbered, numberSamples, seriesKey } from './samples.js';

/** The stored scores can't stand beside new ones, though the stored responses can be scored again. */
export class Incomparable extends TriangleError {
  readonly difference: string;

  constructor(cause: string) {
    const difference = `The output folder holds another run: ${cause}.`;
    super(
      'run-mismatch',
      `${difference} Use the same files and options to go on with it, or score it again into a new folder: coding-triangle evaluate --problems PROBLEMS --responses FOLDER --out NEW`,
    );
    this.difference = difference;
  }
}

/** Refuses to go on with a run that was made under other terms, or with other toolchains than this machine's. */
export async function assertContinues(earlier: Earlier, manifest: Manifest, settings: Settings): Promise<void> {
  if (!earlier.manifest) return;
  const used = environmentOf(earlier.records).toolchains;
  const execution = executionOptionsSchema.strip().parse(settings);
  const present = await Promise.all(
    LANGUAGES.filter((language) => language in used).map(async (language) => [
      language,
      await toolchainVersion(language, execution),
    ]),
  );
  const found = describeDifferences(
    { ...termsOf(earlier.manifest), shard: earlier.manifest.shard, toolchains: used },
    { ...termsOf(manifest), shard: manifest.shard, toolchains: Object.fromEntries(present) },
  );
  if (found.length) throw new Incomparable(found.join('; '));
}

/** What is left of each list once responses with equal keys have been paired off. */
function unpaired(
  stored: IndexedResponse[],
  given: IndexedResponse[],
  keyOf: (response: IndexedResponse) => string,
): [IndexedResponse[], IndexedResponse[]] {
  const waiting = groupBy(stored, keyOf);
  const added = given.filter((response) => !waiting.get(keyOf(response))?.pop());
  return [[...waiting.values()].flat(), added];
}

/** The stored responses that were not given again, which stay in the run. One that looks edited is refused. */
function keptResponses(stored: IndexedResponse[], given: IndexedResponse[]): IndexedResponse[] {
  const slotOf = (response: IndexedResponse): string => `${seriesKey(response)} ${response.sample}`;
  // The second pass lets a response come back with other metadata.
  const [kept, added] = unpaired(
    ...unpaired(stored, given, identityOf),
    (response) => slotOf(response) + response.contentHash,
  );
  const contested = new Set(added.flatMap((response) => [slotOf(response), seriesKey(response)]));
  const unnumbered = new Set(added.filter((response) => response.sample === undefined).map(seriesKey));
  const edited = kept.find((response) =>
    response.sample === undefined
      ? contested.has(seriesKey(response))
      : contested.has(slotOf(response)) || unnumbered.has(seriesKey(response)),
  );
  if (!edited) return kept;
  const sample = edited.sample === undefined ? '' : `, sample ${edited.sample}`;
  throw new TriangleError(
    'run-mismatch',
    `The run has a different response for ${describeSeries(edited)}${sample}. To add samples, give the earlier responses too and keep their "sample" numbers apart. To replace it, evaluate the response files into a new folder.`,
  );
}

/** Stops the run unless a damaged problem's responses are all among those that will be scored. */
function assertRestored(
  { fault, rows }: Damage,
  unreadable: readonly IndexedResponse[],
  numbered: readonly Numbered[],
): void {
  const present = new Set(numbered.map(({ response, sample }) => `${seriesKey(response)} ${sample}`));
  const lost = [...unreadable, ...rows.filter((row) => !present.has(`${seriesKey(row)} ${row.sample}`))];
  if (!lost[0]) return;
  throw new TriangleError(
    'invalid-input',
    `${fault}. It held ${plural(lost.length, 'response')} that these files lack, the first for ${describeSeries(lost[0])}. Give the run's earlier response files too, or put a copy of it back.`,
  );
}

/** By problem: the given responses, with those of an earlier run that were not given again. */
export function joinEarlier(
  responses: readonly IndexedResponse[],
  earlier: Pick<Earlier, 'records' | 'damage'>,
): Map<string, Numbered[]> {
  const given = groupBy(responses, ({ problemId }) => problemId);
  const stored = new Map(earlier.records.map((record) => [record.problemId, record]));
  const damaged = new Map(earlier.damage.map((damage) => [damage.problemId, damage]));
  const joined = new Map<string, Numbered[]>();
  for (const id of new Set([...given.keys(), ...stored.keys(), ...damaged.keys()])) {
    const [record, damage, own] = [stored.get(id), damaged.get(id), given.get(id) ?? []];
    const kept = keptResponses(record?.responses ?? damage?.saved ?? [], own);
    const numbered = numberSamples([...own, ...kept]);
    // A damaged problem that has its record has lost its texts.
    if (damage) assertRestored(damage, record ? kept : [], numbered);
    joined.set(id, numbered);
  }
  return joined;
}

/** The stored models that were not given again by name, though every response of theirs was. */
export function renamedModels(given: readonly IndexedResponse[], records: readonly ProblemRecord[]): string[] {
  const contentOf = ({ problemId, contentHash }: IndexedResponse): string => `${problemId} ${contentHash}`;
  const [models, contents] = [new Set(given.map(({ model }) => model)), new Set(given.map(contentOf))];
  const absent = records.flatMap(({ responses }) => responses).filter(({ model }) => !models.has(model));
  return [...groupBy(absent, ({ model }) => model)]
    .filter(([, own]) => own.every((response) => contents.has(contentOf(response))))
    .map(([model]) => model);
}

export function isUpToDate(record: ProblemRecord, numbered: readonly Numbered[], settings: Settings): boolean {
  return (
    (record.crossRun !== null || !makesCrossRun(settings)) &&
    record.responses.length === numbered.length &&
    record.responses.every((stored, index) => identityOf(stored) === identityOf(at(numbered, index).response)) &&
    !record.scores.some(awaitsRetry)
  );
}

/** A pool of the run's own programs changes with the run, and any pool changes when what was missing is installed. */
function poolMayHaveChanged({ method, skippedLanguages = [] }: CasesScore): boolean {
  return method === 'peer-detection' || installable(skippedLanguages).length > 0;
}

function stillHolding(score: TriangleScore): JobResponse['known'] {
  const unlessRetried = <Score extends { reason?: ScoreReason }>(one: Score): Score | undefined =>
    isRetried(one) ? undefined : one;
  // The package may have been installed since, and a new response would then pass with the same program.
  const lackedPackage = score.code.status === 'scored' && lackOf(score.code.program.language, score.code);
  const code = lackedPackage ? undefined : unlessRetried(score.code);
  // Cases report on the response's own program too.
  const cases = code && !poolMayHaveChanged(score.cases) ? unlessRetried(score.cases) : undefined;
  return { editorial: unlessRetried(score.editorial), code, cases };
}

/** Gives each response the stored scores that still hold for it. */
export function withKnownScores(numbered: readonly Numbered[], record?: ProblemRecord): JobResponse[] {
  const keyOf = ({ contentHash, finishReason }: IndexedResponse): string =>
    `${contentHash} ${isTruncated(finishReason)}`;
  const stored = new Map(record?.responses.map((response, index) => [keyOf(response), at(record.scores, index)]));
  return numbered.map(({ response, sample }) => {
    const score = stored.get(keyOf(response));
    return {
      get response() {
        return wholeResponse(response);
      },
      sample,
      known: score && stillHolding(score),
    };
  });
}
