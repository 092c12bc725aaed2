import { z } from 'zod';
import { casesScoringSchema, countOrAll } from '../cases/options.js';
import { PATTERN_TESTS } from '../cases/programs/screener.js';
import { executionOptionsSchema } from '../judge/options.js';
import type { ChosenProgram, Problem, Program } from '../problems/schema.js';
import type { ModelResponseInput } from '../responses/schema.js';
import { callback } from '../support/validate.js';
import { type Many, runOptionsSchema } from '../triangle/inputs.js';

export const MUTANT_CHOICES = ['auto', 'always', 'never'] as const;

/** Writes a program that exits with 0 on a legal input, and otherwise names the broken rule. `null` if it wrote none. */
export type ValidatorWriter = ((
  request: { problem: Problem; repair?: { validator: Program; complaint: string } },
  call: { signal?: AbortSignal },
) => Promise<Program | null>) & { id?: string };

const { references, poolSize } = casesScoringSchema.shape;

/** The options that decide which programs are chosen. A prepared problem records them. */
export const choicesSchema = z.object({
  seed: z.int().default(0),
  references,
  poolSize,
  /** `auto` makes mutants for a problem that has no pool. */
  mutants: z.enum(MUTANT_CHOICES).default('auto'),
  /** How many hidden tests wrong human solutions are run on, for the distribution shift. */
  humanTests: countOrAll.default(PATTERN_TESTS),
  timeLimitMs: z.number().positive().optional(),
  memoryLimitBytes: z.number().positive().optional(),
  /** The hash of the responses' programs. */
  responses: z.string().optional(),
  /** The indexes of the official tests that were found illegal, and so count against no model's program or mutant. */
  illegalTests: z.array(z.int()).default([]),
});
export type Choices = z.output<typeof choicesSchema>;

/** A choice has no default here: one that is left out stays as it was on a problem that is prepared already. */
export const prepareSettingsSchema = executionOptionsSchema.extend({
  seed: z.int().optional(),
  references: references.unwrap().optional(),
  poolSize: countOrAll.optional(),
  mutants: z.enum(MUTANT_CHOICES).optional(),
  humanTests: countOrAll.optional(),
  /** Asked for a validator for each problem that has none. */
  validatorWriter: callback<ValidatorWriter>().optional(),
});
export type PrepareSettings = z.output<typeof prepareSettingsSchema>;

export const prepareOptionsSchema = prepareSettingsSchema.extend({
  ...runOptionsSchema.omit({ onWarning: true }).shape,
  /** A JSONL file to write the problems to. Work that it, or an interrupted call, holds already is not done again. */
  out: z.string().min(1).optional(),
  /** Models' answers. Their programs serve where the dataset has too few of its own. */
  responses: z.custom<Many<ModelResponseInput>>().optional(),
});
export type PrepareOptions = z.input<typeof prepareOptionsSchema>;

/** What is asked of one problem: the given choices, then those that it was prepared with, then the defaults. */
export function choicesFor(problem: Problem, given: Partial<Choices>): Choices {
  const earlier = choicesSchema.safeParse(problem.prepared?.options).data;
  const asked = Object.entries(given).filter(([, value]) => value !== undefined);
  return choicesSchema.parse({ ...earlier, ...Object.fromEntries(asked) });
}

/** The models' programs that a prepared problem holds. They are candidates again if it has to be prepared anew. */
export function keptResponses({ prepared }: Problem): ChosenProgram[] {
  return prepared ? [...prepared.references, ...prepared.pool].filter(({ origin }) => origin === 'response') : [];
}
