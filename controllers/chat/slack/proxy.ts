import type { webApi } from '@slack/bolt';
import { fetch, type Dispatcher, type RequestInit } from 'undici';
import { proxiedAgent } from '../../platform/proxy.ts';

/** Slack's clients ignore HTTPS_PROXY. With none set they keep their own connections, which cut a dead socket sooner. */
export function throughProxy(): { dispatcher?: Dispatcher; fetch?: webApi.WebClientOptions['fetch'] } {
  if (!Object.entries(process.env).some(([name, value]) => value && /^https?_proxy$/i.test(name))) return {};
  const dispatcher = proxiedAgent();
  return { dispatcher, fetch: (url, init) => fetch(url, { ...(init as RequestInit), dispatcher }) };
}
