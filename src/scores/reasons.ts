import type { Reason } from '../support/reason.js';

interface Meaning {
  /** Who must change something. Only a fault of the response scores 0. */
  fault: 'response' | 'problem' | 'machine' | 'judging-model' | 'options';
  /** Whether the cause may go away, so that a resumed run scores it again. */
  retried: boolean;
}

/** Every reason that a score, or a trial of an edge, can have for not being measured. Stored runs hold these codes. */
export const REASONS = {
  'cut-off-in-reasoning': { fault: 'response', retried: false },
  'low-confidence': { fault: 'response', retried: false },
  'no-cases': { fault: 'response', retried: false },
  'no-code': { fault: 'response', retried: false },
  'no-editorial': { fault: 'response', retried: false },
  'no-programs': { fault: 'response', retried: false },
  'not-english': { fault: 'response', retried: false },
  'unsupported-language': { fault: 'response', retried: false },

  'broken-checker': { fault: 'problem', retried: false },
  'broken-test': { fault: 'problem', retried: false },
  'broken-tool': { fault: 'problem', retried: false },
  'broken-validator': { fault: 'problem', retried: false },
  'empty-pool': { fault: 'problem', retried: false },
  'illegal-tests': { fault: 'problem', retried: false },
  interactive: { fault: 'problem', retried: false },
  'no-entry-point': { fault: 'problem', retried: false },
  'no-human-editorial': { fault: 'problem', retried: false },
  'no-pairs': { fault: 'problem', retried: false },
  'no-references': { fault: 'problem', retried: false },
  'no-solutions': { fault: 'problem', retried: false },
  'no-statement': { fault: 'problem', retried: false },
  'no-tests': { fault: 'problem', retried: false },
  'edited-after-prepare': { fault: 'problem', retried: false },
  'no-mutants': { fault: 'problem', retried: false },
  'several-answers': { fault: 'problem', retried: false },

  'evaluation-fault': { fault: 'machine', retried: true },
  'missing-testlib': { fault: 'machine', retried: true },
  'missing-toolchain': { fault: 'machine', retried: true },
  'sandbox-fault': { fault: 'machine', retried: true },
  'skipped-languages': { fault: 'machine', retried: false },
  'toolchain-fault': { fault: 'machine', retried: true },
  'toolchain-lacks-module': { fault: 'machine', retried: true },
  'toolchain-unavailable': { fault: 'machine', retried: true },

  'awaiting-batch': { fault: 'judging-model', retried: true },
  'judge-cut-off': { fault: 'judging-model', retried: true },
  'judge-failed': { fault: 'judging-model', retried: true },
  'judge-unreadable': { fault: 'judging-model', retried: true },
  'validator-call-failed': { fault: 'judging-model', retried: true },
  'validator-not-kept': { fault: 'judging-model', retried: false },

  'not-asked': { fault: 'options', retried: false },
} as const satisfies Record<string, Meaning>;

export type ReasonCode = keyof typeof REASONS;
export type ScoreReason = Reason<ReasonCode>;

/** A code that a later release stored is not in the table, and is left alone. */
export const isRetried = ({ reason }: { reason?: ScoreReason }): boolean =>
  reason !== undefined && REASONS[reason.code]?.retried === true;

/** The problem or this machine lacks what a score needs. Evaluators turn it into the status `unscorable`. */
export class Unscorable extends Error {
  override readonly name = 'Unscorable';
  readonly code: ReasonCode;

  constructor(code: ReasonCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** For a `catch`: an `Unscorable` is reported as a reason, and any other error goes on. */
export function reasonFrom(error: unknown): ScoreReason {
  if (error instanceof Unscorable) return { code: error.code, message: error.message };
  throw error;
}
