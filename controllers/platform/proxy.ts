import { EnvHttpProxyAgent } from 'undici';

/** A proxy cannot reach these, and would be shown their credentials for nothing. */
const NEVER_PROXIED = 'localhost,127.0.0.1,[::1],.svc,.cluster.local';

/** Connections that follow HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
export function proxiedAgent(options: EnvHttpProxyAgent.Options = {}): EnvHttpProxyAgent {
  const listed = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  return new EnvHttpProxyAgent({ ...options, noProxy: listed === '*' ? listed : `${NEVER_PROXIED},${listed}` });
}
