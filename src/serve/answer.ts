import type { Problem } from '../problems/schema.js';
import type { Dimension } from '../responses/schema.js';
import type { TriangleScore } from '../scores/result.js';
import { at } from '../support/collections.js';
import { evaluateJob, type JobResponse } from '../triangle/job.js';
import type { Settings } from '../triangle/options.js';
import { withLongestTests } from './problems.js';
import type { Request } from './request.js';
import { requireSoundReward, rewardOf } from './reward.js';

export type Answer = TriangleScore & { reward?: number };

function settingsFor({ dimensions, rewardRule, stopAtFirstFailure }: Request, settings: Settings): Settings {
  const stops = rewardRule ? !rewardRule.share : (stopAtFirstFailure ?? settings.code.stopAtFirstFailure);
  return {
    ...settings,
    dimensions: rewardRule ? [rewardRule.dimension] : (dimensions ?? settings.dimensions),
    code: { ...settings.code, stopAtFirstFailure: stops, languages: rewardRule?.languages ?? settings.code.languages },
    crossRun: false,
    humanPrograms: false,
  };
}

async function scoreOf(request: Request, settings: Settings, signal: AbortSignal): Promise<TriangleScore> {
  const { problem, response, casesMethod, maxTests } = request;
  const evaluate = async (on: Problem, dimensions: Dimension[], known?: JobResponse['known']) => {
    const job = { problem: on, entries: [{ response, sample: response.sample ?? 0, known }], casesMethod };
    return at((await evaluateJob(job, { ...settings, dimensions }, signal)).scores, 0);
  };
  if (!maxTests || !settings.dimensions.includes('code')) return evaluate(problem, settings.dimensions);
  // The cap is Code's alone: Cases chooses its programs by all the tests.
  const { code } = await evaluate(withLongestTests(problem, maxTests), ['code']);
  return evaluate(problem, settings.dimensions, { code });
}

/** One request's score, and its reward if it asks for one. `startClock` is called when the response's own work begins. */
export async function answer(
  given: Request,
  settings: Settings,
  signal: AbortSignal,
  startClock: () => void,
): Promise<Answer> {
  const request = { ...given, casesMethod: settings.cases.method ?? given.casesMethod };
  const { rewardRule } = request;
  if (rewardRule) requireSoundReward(request, rewardRule);
  const own = settingsFor(request, settings);
  if (request.deadlineMs) {
    // A blank response has the checker built and the pool found, which the cache then keeps.
    const { problemId, model, condition, metadata } = request.response;
    await scoreOf({ ...request, response: { problemId, model, condition, metadata, text: '' } }, own, signal);
  }
  startClock();
  const score = await scoreOf(request, own, signal);
  return rewardRule ? { ...score, reward: rewardOf(score, rewardRule) } : score;
}
