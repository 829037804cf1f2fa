// client-node's own loader is not used here: it refuses duplicate names and missing files, hides a plugin's prompts,
// falls back to localhost:8080, and takes as long to import as Node takes to start.
import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import { remembered } from '../../../agents/collections.ts';
import type { KubeAccess } from '../../../controllers/kube/client.ts';
import { pem, type KubeContext } from './context.ts';
import { execPlugin, type PluginCredential } from './exec-plugin.ts';
import type { UserEntry } from './files.ts';
import { agentFor, proxyFor } from './proxy.ts';

/** The retired `auth-provider` entries, of which OIDC is still in use. */
function authProvider(user: UserEntry): () => Promise<PluginCredential> {
  const loading = import('@kubernetes/client-node').then(({ KubeConfig }) => {
    const config = new KubeConfig();
    const cluster = { name: 'unused', server: 'https://unused.invalid', skipTLSVerify: false };
    config.loadFromClusterAndUser(cluster, { name: 'user', authProvider: user['auth-provider'] });
    return config;
  });
  return async () => {
    const options: { headers: { Authorization?: string } } = { headers: {} };
    await (await loading).applyToHTTPSOptions(options);
    return { token: options.headers.Authorization?.replace('Bearer ', '') };
  };
}

/** The MCP server connects anew for each call, and a cloud's plugin takes about a second. */
const plugins = new Map<string, () => Promise<PluginCredential>>();

function credentialSource({ user, cluster }: KubeContext): () => Promise<PluginCredential> {
  const { token, tokenFile, exec } = user;
  // Read each time, as a projected token is rotated.
  if (tokenFile) return async () => ({ token: readFileSync(tokenFile, 'utf8').trim() });
  if (token) return async () => ({ token });
  if (exec) return remembered(plugins, JSON.stringify([exec, cluster]), () => execPlugin(exec, cluster));
  return user['auth-provider'] ? authProvider(user) : async () => ({});
}

function headersOf(user: UserEntry, authorization?: string): OutgoingHttpHeaders {
  const headers = {
    Authorization: authorization,
    'Impersonate-User': user.as,
    'Impersonate-Uid': user['as-uid'],
    'Impersonate-Group': user['as-groups'],
  };
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => value?.length));
}

export function accessTo(context: KubeContext, env = process.env): KubeAccess {
  const { name, cluster, user } = context;
  const skipTLSVerify = cluster['insecure-skip-tls-verify'] === true;
  const credential = credentialSource(context);
  const basic = user.username && `Basic ${Buffer.from(`${user.username}:${user.password}`).toString('base64')}`;
  return {
    getCurrentContext: () => name,
    getCurrentCluster: () => ({ name, server: cluster.server, skipTLSVerify }),
    async applyToHTTPSOptions(options: RequestOptions) {
      options.agent = await agentFor(cluster.server, proxyFor(cluster, env));
      // As in kubectl, no credential is sent in the clear. Plain HTTP is for `kubectl proxy`.
      if (cluster.server.startsWith('http:')) return void Object.assign(options, { headers: headersOf(user) });
      const { token, clientCertificateData, clientKeyData } = await credential();
      const certificates = {
        ca: pem(cluster['certificate-authority-data'], cluster['certificate-authority']),
        cert: clientCertificateData ?? pem(user['client-certificate-data'], user['client-certificate']),
        key: clientKeyData ?? pem(user['client-key-data'], user['client-key']),
      };
      Object.assign(options, certificates, {
        // Or each connection would parse them again.
        secureContext: createSecureContext(certificates),
        headers: headersOf(user, token ? `Bearer ${token}` : basic),
        rejectUnauthorized: !skipTLSVerify,
        ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
      });
    },
  };
}
