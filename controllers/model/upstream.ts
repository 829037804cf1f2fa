import { isObject, parsedOrNone, type JsonObject } from '../../agents/json.ts';
import { REDACTED, redactText } from '../../agents/redaction/text.ts';
import { clip, oneLine } from '../../crds/text.ts';
import { causeOf, fetchFor, urlAt } from '../platform/outbound.ts';
import { retryAfterMs } from '../platform/retry-after.ts';
import type { Endpoint } from './access.ts';

export interface Completion {
  choices: { message: JsonObject }[];
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown; total_tokens?: unknown };
}

export interface Failure {
  problem: string;
  /** The server's, if it answered with an error. */
  status?: number;
  retryAfterMs?: number;
  isWorthRetrying: boolean;
  /** The server may have worked, and so may charge. */
  mayBeBilled?: boolean;
}

const MAX_REPLY_BYTES = 2 * 1024 * 1024;
/** Past this, the fallback or code's answer serves a person better than waiting does. */
const MAX_RETRY_AFTER_MS = 30_000;

/** OpenAI has a finer header of its own. */
const waitAskedIn = (headers: Headers): number | undefined =>
  Number(headers.get('retry-after-ms')) || retryAfterMs(headers.get('retry-after'), Date.now());

/** Gemini wraps its error in a list, Ollama's is a string, and some proxies send one with a 200. */
function wordsOf(text: string, key: string | undefined): string {
  const [body] = [parsedOrNone(text)].flat();
  const error = isObject(body) ? (body.error ?? body) : undefined;
  const message = isObject(error) ? error.message : error;
  const words = typeof message === 'string' ? message : text;
  return clip(oneLine(redactText((key ? words.replaceAll(key, REDACTED) : words).slice(0, 2000))), 300);
}

function isCompletion(body: unknown): body is Completion {
  const [choice]: unknown[] = isObject(body) && Array.isArray(body.choices) ? body.choices : [];
  return isObject(choice) && isObject(choice.message);
}

/** One request to a model's server. */
export async function send(
  endpoint: Endpoint,
  key: string | undefined,
  body: object,
  hangUp: AbortSignal,
): Promise<Completion | Failure> {
  const { url, caBundle: ca, timeoutSeconds } = endpoint;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const post = fetchFor({ ca, maxBytes: MAX_REPLY_BYTES, headers: () => headers });
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  let response: Response | undefined;
  try {
    const signal = AbortSignal.any([timeout, hangUp]);
    response = await post(urlAt(url, 'chat/completions'), { method: 'POST', body: JSON.stringify(body), signal });
    const { ok, status } = response;
    const text = await response.text();
    const completion = parsedOrNone(text);
    if (ok && isCompletion(completion)) return completion;
    const waitMs = waitAskedIn(response.headers);
    const isPassing = ok || status >= 500 || [408, 409, 429].includes(status);
    return {
      problem: `answered ${ok ? 'with no completion' : status}: ${wordsOf(text, key)}`,
      status,
      retryAfterMs: waitMs,
      isWorthRetrying: isPassing && (waitMs ?? 0) <= MAX_RETRY_AFTER_MS,
    };
  } catch (error) {
    const mayBeBilled = timeout.aborted || hangUp.aborted || response !== undefined;
    const problem = timeout.aborted ? `did not answer in ${timeoutSeconds} s` : `failed: ${causeOf(error)}`;
    return { problem, isWorthRetrying: !timeout.aborted, mayBeBilled };
  }
}
