// The cluster's long-running programs. They outlive the command that starts them.
import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { apiServerFlags, etcdFlags } from './control-plane.ts';
import { NAME, NODE_IP, PLANE, POD_CIDR, STATE, stateFile } from './layout.ts';
import { ENTER_NETWORK } from './network.ts';
import { asFlags } from './process.ts';
import { tool } from './tools.ts';

/** Counted from after the state, in /proc/PID/stat. */
const [THREADS_FIELD, START_TIME_FIELD] = [16, 18];
const kubeconfig = stateFile('kubeconfig');
const controller = { kubeconfig, 'leader-elect': false, 'secure-port': 0 };

const FLAGS = {
  etcd: etcdFlags(PLANE),
  'kube-apiserver': [
    ...apiServerFlags(PLANE),
    ...asFlags({
      'kubelet-preferred-address-types': 'InternalIP',
      'kubelet-certificate-authority': stateFile('server.crt'),
      'kubelet-client-certificate': stateFile('client.crt'),
      'kubelet-client-key': stateFile('client.key'),
    }),
  ],
  'kube-controller-manager': asFlags({
    ...controller,
    'service-account-private-key-file': stateFile('sa.key'),
    'root-ca-file': stateFile('server.crt'),
    'flex-volume-plugin-dir': stateFile('volume-plugins'),
  }),
  'kube-scheduler': asFlags(controller),
  coredns: ['-conf', stateFile('Corefile')],
  containerd: asFlags({ config: stateFile('containerd.toml') }),
  kubelet: asFlags({
    kubeconfig,
    config: stateFile('kubelet.yaml'),
    'root-dir': stateFile('kubelet'),
    'cert-dir': stateFile('kubelet', 'pki'),
    'hostname-override': NAME,
    'node-ip': NODE_IP,
  }),
  'kube-proxy': asFlags({
    kubeconfig,
    'hostname-override': NAME,
    'cluster-cidr': POD_CIDR,
    // These three would change kernel settings for the whole machine.
    'conntrack-max-per-core': 0,
    'conntrack-tcp-timeout-established': 0,
    'conntrack-tcp-timeout-close-wait': 0,
  }),
};

export type Daemon = keyof typeof FLAGS;
export const DAEMONS = Object.keys(FLAGS) as Daemon[];

/** IDs are reused, so a process is also known by when it started. Its command line would not do: it is empty during an exec. */
function identityOf(pid: number | undefined): string | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  // A killed program's first thread may end before the others, which still hold its ports.
  const hasEnded = state === 'Z' && fields[THREADS_FIELD] === '1';
  return hasEnded ? undefined : `${pid} ${fields[START_TIME_FIELD]} ${boot}`;
}

export function startDaemon(name: Daemon): void {
  const log = openSync(stateFile(`${name}.log`), 'a');
  const child = spawn('nsenter', [ENTER_NETWORK, tool(name), ...FLAGS[name]], {
    cwd: STATE,
    detached: true,
    stdio: ['ignore', log, log],
    env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' },
  });
  closeSync(log);
  child.unref();
  writeFileSync(stateFile(`${name}.pid`), identityOf(child.pid) ?? '');
}

/** Its process ID while it runs. */
export function pidOf(name: Daemon): number | undefined {
  try {
    const recorded = readFileSync(stateFile(`${name}.pid`), 'utf8');
    const pid = Number.parseInt(recorded);
    return identityOf(pid) === recorded ? pid : undefined;
  } catch {
    return undefined;
  }
}
