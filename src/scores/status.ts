import { reasonFrom, type ScoreReason } from './reasons.js';

export interface Scored<Method extends string> {
  status: 'scored';
  score: number;
  passed: boolean;
  method: Method;
  reason?: undefined;
}

/** A dimension that was not measured: `missing` is the response's lack, the other two are not. */
export type NotScored<Method extends string> = { method: Method; reason: ScoreReason } & (
  | { status: 'missing'; score: 0; passed: false }
  | { status: 'skipped' | 'unscorable'; score: null; passed: null }
);

/** A score with its evidence. What was learnt before scoring became impossible is kept too. */
export type DimensionScore<Method extends string, Evidence> =
  (Scored<Method> & Evidence) | (NotScored<Method> & Partial<Evidence>);

export type Status = DimensionScore<string, unknown>['status'];

export function missing<Method extends string>(method: Method, reason: ScoreReason): NotScored<Method> {
  return { status: 'missing', score: 0, passed: false, method, reason };
}

export function skipped<Method extends string>(method: Method, reason: ScoreReason): NotScored<Method> {
  return { status: 'skipped', score: null, passed: null, method, reason };
}

export function unscorable<Method extends string>(method: Method, { code, message }: ScoreReason): NotScored<Method> {
  return { status: 'unscorable', score: null, passed: null, method, reason: { code, message } };
}

export function unscorableFrom<Method extends string>(method: Method, error: unknown): NotScored<Method> {
  return unscorable(method, reasonFrom(error));
}
