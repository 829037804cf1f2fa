import { LRUCache } from 'lru-cache';
import { rootCertificates } from 'node:tls';
import { fetch as request, type Dispatcher } from 'undici';
import { messageOf } from '../../crds/text.ts';
import { proxiedAgent } from './proxy.ts';

const agents = new LRUCache<string, Dispatcher>({ max: 200, dispose: (agent) => void agent.close() });

interface Destination {
  /** Trusted besides the public roots. */
  ca?: string;
  maxBytes: number;
  /** Asked for on each request, as credentials rotate. */
  headers: () => Record<string, string> | Promise<Record<string, string>>;
}

function agentFor({ ca, maxBytes }: Destination): Dispatcher {
  const key = `${maxBytes}/${ca}`;
  const connect = ca ? { ca: [...rootCertificates, ca] } : undefined;
  const agent = agents.get(key) ?? proxiedAgent({ connect, maxResponseSize: maxBytes });
  agents.set(key, agent);
  return agent;
}

/** A fetch for a server that the user named, by way of any HTTPS_PROXY. It follows no redirect, so a credential goes nowhere else. */
export function fetchFor(destination: Destination): typeof fetch {
  return async (url, init) => {
    const headers = { ...Object.fromEntries(new Headers(init?.headers)), ...(await destination.headers()) };
    const settings = { ...init, headers, redirect: 'error', dispatcher: agentFor(destination) };
    return request(url as string, settings as Parameters<typeof request>[1]) as Promise<Response>;
  };
}

/** "fetch failed" says nothing: the cause does. */
export const causeOf = (error: unknown): string => messageOf((error as Error | undefined)?.cause ?? error);

/** Keeps the base's query, such as Azure's api-version. */
export function urlAt(base: string, path: string): URL {
  const url = new URL(base);
  url.pathname = `/${url.pathname.split('/').filter(Boolean).concat(path).join('/')}`;
  return url;
}
