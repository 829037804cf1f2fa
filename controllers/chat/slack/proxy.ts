import type { webApi } from '@slack/bolt';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';

/** Slack's clients ignore HTTPS_PROXY. With none set they keep their own connections, which cut a dead socket sooner. */
export function throughProxy(): { dispatcher?: EnvHttpProxyAgent; fetch?: webApi.WebClientOptions['fetch'] } {
  if (!Object.entries(process.env).some(([name, value]) => value && /^https?_proxy$/i.test(name))) return {};
  const dispatcher = new EnvHttpProxyAgent();
  return { dispatcher, fetch: (url, init) => fetch(url, { ...(init as RequestInit), dispatcher }) };
}
