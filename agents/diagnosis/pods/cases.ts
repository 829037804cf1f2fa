import type { Evidence } from '../../../crds/card/finding.ts';
import type { KubeObject } from '../../../crds/kube.ts';
import { counted } from '../../../crds/text.ts';
import type { Pod } from '../../cluster/resources.ts';
import { present } from '../../collections.ts';
import { logQuote } from '../../report/without-logs.ts';
import { lastSeen, named, timesSeen } from '../../snapshot/objects.ts';
import { containersOf, statusesOf, type Container, type ContainerStatus } from '../../snapshot/workloads.ts';
import { eventFor, fromLog, fromStatus, type Event } from '../evidence.ts';
import { redactorFor, type Inquiry } from '../inquiry.ts';
import { failedExit, isAilingContainer, roleOf, type Exit } from './health.ts';
import { readLog, type Log } from './log.ts';

export interface PodCase {
  cluster: Inquiry;
  pod: Pod;
  namespace: string;
  /** The pod itself, where nothing owns it. */
  workload: KubeObject;
  /** Newest first. */
  events: Event[];
}

export interface ContainerCase extends PodCase {
  container: Container;
  status: ContainerStatus;
  /** As in "Init container migrate of Deployment shop". */
  who: string;
  isAiling: boolean;
  waiting: { reason?: string; message?: string };
  /** The last run, if it failed and the container has not recovered since. */
  exit?: Exit;
  /** The probe that ended that run. */
  killedBy?: 'liveness' | 'startup';
  /** That run's log, or else the current one's. */
  log: Log;
}

export function podCase(cluster: Inquiry, pod: Pod): PodCase {
  const { namespace = '' } = pod.metadata;
  return { cluster, pod, namespace, workload: cluster.holderOf(pod), events: cluster.eventsOf(pod) };
}

/** SIGKILL, SIGTERM, and a tidy exit on SIGTERM. */
const STOPPED_CODES = new Set([137, 143, 0]);

/** The kubelet throttles a pod's events, so the kill that ended this very run may not be among them. */
export const mayHaveEnded = (kill: Event, exit: Exit): boolean =>
  STOPPED_CODES.has(exit.exitCode) || (lastSeen(kill) ?? '') > (exit.startedAt ?? '');

function killerOf(events: Event[], container: Container, exit: Exit): ContainerCase['killedBy'] {
  if (exit.reason === 'OOMKilled') return undefined;
  return (['liveness', 'startup'] as const).find((kind) => {
    const probe = container[`${kind}Probe`];
    const kill = eventFor(events, ['Killing'], new RegExp(`failed ${kind} probe`));
    if (kill) return mayHaveEnded(kill, exit);
    const failure = eventFor(events, ['Unhealthy'], new RegExp(`^${kind} probe failed`, 'i'));
    return (
      probe && failure && timesSeen(failure) >= (probe.failureThreshold ?? 3) && [137, 143].includes(exit.exitCode)
    );
  });
}

async function logOf({ cluster, pod }: PodCase, status: ContainerStatus, exit?: Exit): Promise<Log> {
  const read = async (run: 'current' | 'previous') =>
    readLog(`${await cluster.log(pod, status.name, run)}\n${exit?.message ? redactorFor(pod).log(exit.message) : ''}`);
  if (!exit) return status.state?.running ? read('current') : readLog('');
  const [likely, other] = status.state?.terminated
    ? (['current', 'previous'] as const)
    : (['previous', 'current'] as const);
  const log = await read(likely);
  if (log.complaints.length > 0 || status.restartCount === 0) return log;
  // The container may have restarted since its status was read.
  const second = await read(other);
  return second.complaints.length > 0 || second.lines.length > log.lines.length ? second : log;
}

/** Of a pod that looks well, only what it said last counts. */
async function wellLog({ cluster, pod }: PodCase, { name }: ContainerStatus): Promise<Log> {
  const { lines } = readLog(await cluster.log(pod, name, 'well'));
  return { ...readLog(lines.slice(-20).join('\n')), lines };
}

async function containerCase(subject: PodCase, container: Container, status: ContainerStatus): Promise<ContainerCase> {
  const { cluster, pod, workload } = subject;
  const exit = failedExit(cluster, pod, status);
  const isAiling = isAilingContainer(cluster, pod, status);
  const events = subject.events.filter(
    ({ involvedObject }) => involvedObject.fieldPath?.endsWith(`{${status.name}}`) ?? true,
  );
  return {
    ...subject,
    events,
    container,
    status,
    who: `${roleOf(pod, status.name)} ${status.name} of ${named(workload)}`,
    isAiling,
    waiting: status.state?.waiting ?? {},
    exit,
    killedBy: exit && killerOf(events, container, exit),
    log: await (isAiling ? logOf(subject, status, exit) : wellLog(subject, status)),
  };
}

/** The containers that pass a test. Those that failed come before those that are only unready, earliest first. */
export async function containerCases(subject: PodCase, test: (status: ContainerStatus) => boolean) {
  const containers = containersOf(subject.pod.spec);
  const cases = statusesOf(subject.pod)
    .filter(test)
    .flatMap((status) =>
      containers.filter(({ name }) => name === status.name).map((one) => containerCase(subject, one, status)),
    );
  return (await Promise.all(cases)).sort((a, b) => Number(Boolean(b.exit)) - Number(Boolean(a.exit)));
}

export function containerEvidence({ pod, status, exit, waiting, log, isAiling }: ContainerCase): Evidence[] {
  const state = present([
    waiting.reason && `waiting (${waiting.reason})`,
    status.state?.running && (status.ready ? 'running' : 'running but not ready'),
    exit && `last exited with code ${exit.exitCode} (${exit.reason ?? 'no reason'})`,
    status.restartCount > 0 && counted(status.restartCount, 'restart'),
  ]);
  const showsLog = log.excerpt && (isAiling || log.complaints.length > 0);
  return present([fromStatus(pod, `${status.name}: ${state.join(', ')}`), showsLog && fromLog(pod, log.excerpt)]);
}

/** As in ` Its log says "…".`, or nothing. */
export const logSays = ({ log }: ContainerCase): string => log.telling && logQuote(log.telling);

/** The first complaint that matches. A container that a probe killed did not fail of its own accord. */
export function complaint({ log, killedBy }: ContainerCase, pattern: RegExp): RegExpExecArray | undefined {
  return killedBy ? undefined : present(log.complaints.map((line) => pattern.exec(line) ?? undefined))[0];
}
