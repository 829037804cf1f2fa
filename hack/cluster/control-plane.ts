// What the dev cluster and the tests' bare API servers share: credentials, and the flags of etcd and the API server.
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { asFlags, run } from './process.ts';
import { tool } from './tools.ts';

export interface ControlPlane {
  /** Holds its credentials and data. */
  directory: string;
  address: string;
  ports: { api: number; etcd: number; etcdPeer: number };
  serviceCidr: string;
}

export interface Access {
  url: string;
  /** The path of an administrator's kubeconfig. */
  kubeconfig: string;
  /** The administrator's bearer token. */
  token: string;
  /** The PEM certificate to trust. */
  ca: string;
}

export const CONTEXT = 'deckhand-dev';
const OWNER_ONLY = { mode: 0o600 };

/** Writes NAME.key and NAME.crt. */
export function selfSign(
  directory: string,
  name: string,
  subject: string,
  alternativeNames: string[],
): Promise<string> {
  return run(tool('openssl'), [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650'.split(' '),
    ...['-subj', subject].concat('-addext', `subjectAltName=${alternativeNames.join(',')}`),
    ...['-keyout', join(directory, `${name}.key`)].concat('-out', join(directory, `${name}.crt`)),
  ]);
}

/** `server.crt` is what the API server shows; `client.crt` is an administrator, and the CA of client certificates. */
export async function writeCredentials({ directory, address, ports, serviceCidr }: ControlPlane): Promise<Access> {
  const serviceAddress = serviceCidr.replace(/0\/\d+$/, '1');
  const names = [`IP:${address}`, `IP:${serviceAddress}`, 'DNS:localhost', 'DNS:kubernetes.default.svc'];
  await selfSign(directory, 'server', '/CN=kube-apiserver', names);
  await selfSign(directory, 'client', '/O=system:masters/CN=admin', ['DNS:admin']);
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(join(directory, 'sa.key'), privateKey.export({ type: 'sec1', format: 'pem' }), OWNER_ONLY);

  const token = randomBytes(16).toString('hex');
  writeFileSync(join(directory, 'tokens.csv'), `${token},admin,admin,system:masters\n`, OWNER_ONLY);
  const url = `https://${address}:${ports.api}`;
  const ca = readFileSync(join(directory, 'server.crt'), 'utf8');
  const kubeconfig = join(directory, 'kubeconfig');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: CONTEXT, cluster: { server: url, 'certificate-authority-data': btoa(ca) } }],
    users: [{ name: 'admin', user: { token } }],
    contexts: [{ name: CONTEXT, context: { cluster: CONTEXT, user: 'admin' } }],
    'current-context': CONTEXT,
  };
  writeFileSync(kubeconfig, stringify(config), OWNER_ONLY);
  return { url, kubeconfig, token, ca };
}

export function etcdFlags({ directory, ports }: ControlPlane): string[] {
  return asFlags({
    'data-dir': join(directory, 'etcd'),
    'listen-client-urls': `http://127.0.0.1:${ports.etcd}`,
    'advertise-client-urls': `http://127.0.0.1:${ports.etcd}`,
    'listen-peer-urls': `http://127.0.0.1:${ports.etcdPeer}`,
    'unsafe-no-fsync': true,
  });
}

export function apiServerFlags({ directory, address, ports, serviceCidr }: ControlPlane): string[] {
  const file = (name: string) => join(directory, name);
  return asFlags({
    'etcd-servers': `http://127.0.0.1:${ports.etcd}`,
    'bind-address': address,
    'advertise-address': address,
    'secure-port': ports.api,
    'service-cluster-ip-range': serviceCidr,
    'tls-cert-file': file('server.crt'),
    'tls-private-key-file': file('server.key'),
    'client-ca-file': file('client.crt'),
    'token-auth-file': file('tokens.csv'),
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-account-key-file': file('sa.key'),
    'service-account-signing-key-file': file('sa.key'),
    'allow-privileged': true,
    profiling: false,
  });
}

/** Whether the API server is ready and has made the default namespace, which comes a moment later. */
export async function isServing({ url, token, ca }: Access): Promise<boolean> {
  const answers = (path: string) =>
    new Promise<boolean>((resolve) => {
      const options = { ca, headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(10_000) };
      get(url + path, options, (response) => resolve(response.resume().statusCode === 200)).on('error', () =>
        resolve(false),
      );
    });
  return (await answers('/readyz')) && answers('/api/v1/namespaces/default');
}
