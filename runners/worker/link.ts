import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BrokerError, type BrokerLink } from '../../agents/work/context.ts';
import { BROKER_TLS_NAME, MAX_REQUEST_BYTES } from '../../crds/worker-contract.ts';

interface LinkOptions {
  /** Such as https://10.0.0.1:8443. Asked for each time, as is the token, which the kubelet rotates. */
  origin: () => string;
  token: () => string;
  ca: string;
  signal?: AbortSignal;
}

/** Long enough for a manager to be restarted or replaced. */
const PATIENCE_MS = 180_000;
const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 1000;
/** A replica that vanished with its node closes no connection. The broker answers any call well within this. */
const SILENCE_MS = 120_000;

/** The worker's connection to the broker. */
export class Link implements BrokerLink {
  private readonly tls;
  private readonly agent;
  private fetcher?: typeof fetch;

  constructor(private readonly options: LinkOptions) {
    this.tls = { ca: options.ca, servername: BROKER_TLS_NAME };
    this.agent = new Agent({ ...this.tls, keepAlive: true, noDelay: true });
  }

  get url(): string {
    return `${this.options.origin()}/v1`;
  }

  /** Tries again while the broker is away or in trouble, so every route must bear a repeat. */
  async post<Answer>(path: string, body: unknown): Promise<Answer> {
    const payload = JSON.stringify(body);
    // The broker would hang up in the middle of it, and the broken pipe would hide why.
    if (Buffer.byteLength(payload) > MAX_REQUEST_BYTES)
      throw new BrokerError(413, `a request may have ${MAX_REQUEST_BYTES} bytes at most`);
    const giveUpAt = Date.now() + PATIENCE_MS;
    for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, LAST_RETRY_MS)) {
      try {
        return (await this.postOnce(path, payload)) as Answer;
      } catch (error) {
        const isFinal = error instanceof BrokerError && error.status !== 500 && error.status !== 503;
        if (isFinal || Date.now() > giveUpAt) throw error;
      }
      await sleep(retryMs, undefined, { signal: this.options.signal });
    }
  }

  // Loaded on first use: most cards never need it.
  readonly fetch: typeof fetch = async (input, init) => {
    this.fetcher ??= (await import('./broker-fetch.ts')).brokerFetch(this.tls, this.options.token);
    return this.fetcher(input, init);
  };

  close(): void {
    this.agent.destroy();
  }

  private async postOnce(path: string, payload: string): Promise<unknown> {
    const { agent, options } = this;
    const headers = { authorization: `Bearer ${options.token()}`, 'content-type': 'application/json' };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(this.url + path, {
        method: 'POST',
        agent,
        headers,
        signal: options.signal,
        timeout: SILENCE_MS,
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error('the broker did not answer')));
      outgoing.on('response', resolve).on('error', reject).end(payload);
    });
    const answer = await json(response);
    if (response.statusCode === 200) return answer;
    throw new BrokerError(response.statusCode ?? 500, (answer as { message: string }).message);
  }
}
