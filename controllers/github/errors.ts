import { redactText } from '../../agents/redaction/text.ts';
import { clip, messageOf } from '../../crds/text.ts';
import { retryAfterMs } from '../platform/retry-after.ts';

type ForgeCode =
  | 'TOKEN_MINT_FAILED'
  | 'FORGE_UNAUTHENTICATED'
  | 'FORGE_FORBIDDEN'
  | 'FORGE_NOT_FOUND'
  | 'FORGE_REJECTED'
  | 'FORGE_RATE_LIMITED'
  | 'FORGE_UNREACHABLE';

/** A call to GitHub that failed. Its code is fit for a condition's reason. */
export class ForgeError extends Error {
  constructor(
    readonly code: ForgeCode,
    readonly detail: string,
    readonly more: { status?: number; retryAt?: number; isTransient?: boolean } = {},
  ) {
    super(`${code}: ${detail}`);
  }

  /** Whether the same call may work later, with nothing changed on our side. */
  get isTransient(): boolean {
    return this.more.isTransient ?? (this.code === 'FORGE_RATE_LIMITED' || this.code === 'FORGE_UNREACHABLE');
  }
}

export const isForgeError = (error: unknown, ...codes: ForgeCode[]): error is ForgeError =>
  error instanceof ForgeError && (codes.length === 0 || codes.includes(error.code));

/** Undefined where GitHub has no such thing. */
export const unlessMissing = <T>(call: Promise<T>): Promise<T | undefined> =>
  call.catch((error: unknown) => (isForgeError(error, 'FORGE_NOT_FOUND') ? undefined : Promise.reject(error)));

interface Answered {
  response?: { status: number; headers: Record<string, string | undefined> };
}

/** What GitHub asks for where a secondary limit names no time. */
const DEFAULT_PAUSE_MS = 60_000;

function retryTime(headers: Record<string, string | undefined>, now: number): number {
  const reset = headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) * 1000 : NaN;
  const wait = retryAfterMs(headers['retry-after'], now);
  return wait === undefined ? reset || now + DEFAULT_PAUSE_MS : now + wait;
}

function codeOf(status: number | undefined, message: string): ForgeCode {
  if (!status || status >= 500) return 'FORGE_UNREACHABLE';
  if (status === 429 || (status === 403 && /rate limit/i.test(message))) return 'FORGE_RATE_LIMITED';
  if (status === 401) return 'FORGE_UNAUTHENTICATED';
  if (status === 403) return 'FORGE_FORBIDDEN';
  return status === 404 ? 'FORGE_NOT_FOUND' : 'FORGE_REJECTED';
}

export function forgeErrorOf(error: unknown, subject: string, now: number): ForgeError {
  if (error instanceof ForgeError) return error;
  const { status, headers = {} } = (error as Answered).response ?? {};
  const said = clip(redactText(messageOf(error)), 500);
  const code = codeOf(status, said);
  const retryAt = code === 'FORGE_RATE_LIMITED' ? retryTime(headers, now) : undefined;
  return new ForgeError(code, `${subject}: ${status ? `GitHub answered ${status}, ` : ''}${said}`, { status, retryAt });
}
