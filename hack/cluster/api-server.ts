// A real etcd and API server on loopback, for tests. There are no controllers: nothing is scheduled or collected.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiServerFlags, etcdFlags, isServing, writeCredentials, type Access } from './control-plane.ts';
import { kubectl } from './kubectl.ts';
import { asFlags, SetupError, waitFor } from './process.ts';
import { tool, type ToolName } from './tools.ts';

interface ApiServer extends Access {
  /** Kills the API server and starts it again on the same port, with the same data. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const BARE_FLAGS = asFlags({
  // No controller makes each namespace's default ServiceAccount, which this plugin would demand of every pod.
  'disable-admission-plugins': 'ServiceAccount',
  'endpoint-reconciler-type': 'none',
  'enable-priority-and-fairness': false,
});

/** An API server on loopback cannot list itself, and a Service with no endpoint would be diagnosed as a fault. */
const OWN_ENDPOINT = {
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  metadata: { name: 'kubernetes', namespace: 'default', labels: { 'kubernetes.io/service-name': 'kubernetes' } },
  addressType: 'IPv4',
  endpoints: [{ addresses: ['10.96.255.254'], conditions: { ready: true } }],
  ports: [{ name: 'https', port: 6443 }],
};

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a program that the kernel kills when this process ends, however it ends. Its output goes to `log`. */
export function spawnTied(name: ToolName, args: string[], log: string): ChildProcess {
  const output = openSync(log, 'a');
  const child = spawn('setpriv', ['--pdeathsig', 'KILL', tool(name), ...args], {
    stdio: ['ignore', output, output],
    // Go's garbage collector takes a third of the API server's start.
    env: { GOGC: '400' },
  });
  closeSync(output);
  child.unref();
  return child;
}

const hasEnded = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

export async function kill(child: ChildProcess): Promise<void> {
  if (hasEnded(child)) return;
  child.ref();
  child.kill('SIGKILL');
  await once(child, 'exit');
}

/** `flags` are added to the API server's, each in place of any of its name. */
export async function startApiServer(flags: string[] = []): Promise<ApiServer> {
  const directory = mkdtempSync(join(tmpdir(), 'deckhand-api-'));
  const removeDirectory = () => rmSync(directory, { recursive: true, force: true });
  process.setMaxListeners(process.getMaxListeners() + 1).once('exit', removeDirectory);

  const [api, etcd, etcdPeer] = await Promise.all([freePort(), freePort(), freePort()]);
  const plane = { directory, address: '127.0.0.1', ports: { api, etcd, etcdPeer }, serviceCidr: '10.96.0.0/16' };
  const access = await writeCredentials(plane);
  const log = join(directory, 'log');
  const store = spawnTied('etcd', etcdFlags(plane), log);
  const isKept = (usual: string) => !flags.some((flag) => flag.split('=')[0] === usual.split('=')[0]);
  let server: ChildProcess;

  async function serve() {
    server = spawnTied('kube-apiserver', [...[...apiServerFlags(plane), ...BARE_FLAGS].filter(isKept), ...flags], log);
    await waitFor('the API server', () => {
      if (![store, server].some(hasEnded)) return isServing(access);
      throw new SetupError(`The API server did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`);
    });
  }

  await serve();
  await kubectl(access, ['create', '--validate=false', '--filename=-'], JSON.stringify(OWN_ENDPOINT));
  return {
    ...access,
    async restart() {
      await kill(server);
      await serve();
    },
    async stop() {
      await Promise.all([kill(server), kill(store)]);
      removeDirectory();
      process.off('exit', removeDirectory);
    },
  };
}
