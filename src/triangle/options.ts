import { z } from 'zod';
import { casesScoringSchema } from '../cases/options.js';
import { editorialMethod, editorialScoringSchema } from '../editorial/options.js';
import { codeScoringSchema, executionOptionsSchema } from '../judge/options.js';
import { DIMENSIONS, dimensionSchema } from '../responses/schema.js';
import type { Terms } from '../run/run.js';
import type { CasesMethod } from '../scores/cases-score.js';

/** Raise a dimension's version with any change that can alter its scores: runs and workers of another are then refused. */
export const SCORER_VERSIONS = { editorial: 2, code: 2, cases: 3 };

export const triangleOptionsSchema = executionOptionsSchema
  .extend({
    dimensions: z
      .array(dimensionSchema)
      .min(1)
      .default([...DIMENSIONS])
      .overwrite((asked) => DIMENSIONS.filter((dimension) => asked.includes(dimension))),
    seed: z.int().default(0),
    /** Runs every program on every proposed case, which selection needs. It grows with the square of the samples. */
    crossRun: z.boolean().default(true),
    /** Runs a sample of wrong human solutions, for the distribution shift. By default, when Code and Cases are both scored. */
    humanPrograms: z.boolean().optional(),
    editorial: editorialScoringSchema.prefault({}),
    code: codeScoringSchema.prefault({}),
    cases: casesScoringSchema.prefault({}),
  })
  .refine(({ cases, dimensions }) => cases.method !== 'peer-detection' || dimensions.includes('code'), {
    path: ['dimensions'],
    message: 'peer-detection uses the run\'s own programs, so add "code"',
  });
export type TriangleEvaluatorOptions = z.input<typeof triangleOptionsSchema>;
export type Settings = z.output<typeof triangleOptionsSchema>;

function scoresCodeAndCases({ dimensions }: Settings): boolean {
  return dimensions.includes('code') && dimensions.includes('cases');
}

export function makesCrossRun(settings: Settings): boolean {
  return settings.crossRun && scoresCodeAndCases(settings);
}

export function runsHumanPrograms(settings: Settings): boolean {
  return settings.humanPrograms ?? scoresCodeAndCases(settings);
}

export function termsFor(settings: Settings, casesMethod: CasesMethod): Terms {
  const { dimensions, seed, timeLimitMs = null, memoryLimitBytes = null, maxTimeouts, crossRun, code } = settings;
  const { method: _editorialMethod, judge, ...editorial } = settings.editorial;
  const { method: _casesMethod, ...cases } = settings.cases;
  return {
    scorerVersions: SCORER_VERSIONS,
    dimensions,
    methods: { editorial: editorialMethod(settings.editorial), code: 'tests', cases: casesMethod },
    options: {
      timeLimitMs,
      memoryLimitBytes,
      maxTimeouts,
      crossRun,
      humanPrograms: runsHumanPrograms(settings),
      editorial: { ...editorial, judge: judge?.id ?? null },
      code,
      cases,
    },
    seed,
  };
}
