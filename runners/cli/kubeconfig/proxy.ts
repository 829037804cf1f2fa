import http from 'node:http';
import https from 'node:https';
import type { KubeContext } from './context.ts';
import { liesInside } from '../../../controllers/kube/ip-range.ts';

const NEVER_PROXIED = ['localhost', '127.0.0.0/8', '::1/128'];

/** NO_PROXY as Go reads it: `*`, ranges, addresses, and domains with their subdomains, each with an optional port. */
function isExempt({ hostname, port, protocol }: URL, rule: string): boolean {
  const host = hostname.replaceAll(/[[\]]/g, '');
  if (rule === '*' || rule === host) return true;
  if (rule.includes('/')) return liesInside(host, rule);
  const domain = rule.replace(/^\*/, '').replace(`:${port || (protocol === 'http:' ? 80 : 443)}`, '');
  return hostname === domain || hostname.endsWith(domain.startsWith('.') ? domain : `.${domain}`);
}

export function proxyFor(cluster: KubeContext['cluster'], env: NodeJS.ProcessEnv): string | undefined {
  if (cluster['proxy-url']) return cluster['proxy-url'];
  const server = new URL(cluster.server);
  const variable = (name: string) => env[name] || env[name.toLowerCase()] || '';
  const proxy = variable(server.protocol === 'http:' ? 'HTTP_PROXY' : 'HTTPS_PROXY');
  const rules = [
    ...NEVER_PROXIED,
    ...variable('NO_PROXY')
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  ];
  if (!proxy || rules.some((rule) => isExempt(server, rule))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

export async function agentFor(server: string, proxy?: string): Promise<http.Agent> {
  if (proxy) return (await import('./proxy-agent.ts')).proxyAgent(server, proxy);
  return server.startsWith('http:') ? new http.Agent() : new https.Agent();
}
