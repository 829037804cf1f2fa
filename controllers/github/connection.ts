import { Octokit } from 'octokit';
import * as undici from 'undici';
import type { GitHubSettings } from '../../crds/platform/gitops.ts';
import { proxiedAgent } from '../platform/proxy.ts';

export type Connect = (token: string) => Octokit;

const SILENCE_MS = 30_000;
const QUIET = { debug() {}, info() {}, warn() {}, error() {} };

/** Octokit's own retries are off, as they repeat creates, and so is its throttling, which sleeps inside a call. */
export function connector({ apiUrl, caBundle }: GitHubSettings, stopping: AbortSignal): Connect {
  const dispatcher = proxiedAgent({
    connect: { ca: caBundle },
    requestTls: { ca: caBundle },
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
  });
  stopping.addEventListener('abort', () => void dispatcher.destroy());
  const fetch = (url: string, init: object) => undici.fetch(url, { ...init, dispatcher });
  const unheeded = () => false;
  return (token) =>
    new Octokit({
      auth: token,
      baseUrl: apiUrl?.replace(/\/$/, ''),
      userAgent: 'deckhand',
      log: QUIET,
      request: { fetch },
      retry: { enabled: false },
      throttle: { enabled: false, onRateLimit: unheeded, onSecondaryRateLimit: unheeded },
    });
}
