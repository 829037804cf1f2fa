import { builtIn } from '../../cluster/resources.ts';
import { present } from '../../collections.ts';
import { conditionIs, isKind, lastSeen, timesSeen } from '../../snapshot/objects.ts';
import type { Container } from '../../snapshot/workloads.ts';
import { safeText, type Event } from '../evidence.ts';
import { portNumber } from '../network/services.ts';
import { PROGRESS_SECONDS } from '../words.ts';
import type { ContainerCase, PodCase } from './cases.ts';
import { redactorFor } from '../inquiry.ts';

export type Probe = NonNullable<Container['livenessProbe']>;
type ProbeKind = 'startup' | 'liveness' | 'readiness';

export interface FailingProbe {
  kind: ProbeKind;
  probe: Probe;
  /** Undefined for a command, and for a name that no port has. */
  port?: number;
  event?: Event;
  /** What the kubelet saw, or nothing where its events are gone. */
  result: string;
  /** As in "The liveness probe (HTTP GET /healthz on port 9090) of container app of Deployment shop". */
  subject: string;
  /** As in "so the kubelet keeps restarting it". */
  effect: string;
}

export const probesOf = (container: Container): Probe[] =>
  present([container.startupProbe, container.livenessProbe, container.readinessProbe]);

export const socketOf = (probe: Probe): { port: number | string } | undefined =>
  probe.httpGet ?? probe.tcpSocket ?? probe.grpc;

/** How long a container may fail a probe from its start. */
export const allowedSeconds = ({ initialDelaySeconds = 0, periodSeconds = 10, failureThreshold = 3 }: Probe): number =>
  initialDelaySeconds + periodSeconds * failureThreshold;

export const uptimeOf = ({ cluster, status }: ContainerCase): number =>
  cluster.secondsSince(status.state?.running?.startedAt);

export function deadlineOf({ workload }: PodCase): number {
  return (isKind(workload, builtIn.deployments) && workload.spec?.progressDeadlineSeconds) || PROGRESS_SECONDS;
}

/** A running container's time counts from its own start, as an old pod starts again when its node does. */
export function isPastDeadline(subject: PodCase & Partial<ContainerCase>): boolean {
  const { cluster, pod, workload, status } = subject;
  const age = cluster.secondsSince(status?.state?.running?.startedAt ?? pod.metadata.creationTimestamp);
  return age > deadlineOf(subject) || conditionIs(workload, 'Progressing', 'False') !== undefined;
}

/** Whether a probe's result says that nothing listens. A gRPC probe says so as a timeout. */
export const isRefused = (result: string): boolean => /refused|failed to connect service/.test(result);

const WARMING =
  /(?:load|warm|initiali[sz]|migrat|restor|replay|recover|sync|index|compil|prepar|build)ing|warm-?up|starting up/i;

/** A port that is still closed also fits a program whose last word was that it is starting. */
export function isWarmingUp({ log }: ContainerCase, result = ''): boolean {
  const last = log.lines.at(-1) ?? '';
  return log.complaints.length === 0 && (WARMING.test(last) || (isRefused(result) && /starting|booting/i.test(last)));
}

function describe({ pod }: ContainerCase, probe: Probe): string {
  if (probe.httpGet)
    return `${probe.httpGet.scheme ?? 'HTTP'} GET ${probe.httpGet.path ?? '/'} on port ${probe.httpGet.port}`;
  return probe.exec
    ? `exec ${safeText(redactorFor(pod), probe.exec.command?.join(' ') ?? '', 80)}`
    : `port ${socketOf(probe)?.port}`;
}

function kindAtFault({ status, exit, killedBy, container, events }: ContainerCase): ProbeKind | undefined {
  if (killedBy) return killedBy;
  // With the events gone, a probe is still the likeliest sender of a SIGTERM.
  if (exit) return exit.exitCode === 143 && events.length === 0 ? 'liveness' : undefined;
  if (!status.state?.running || status.ready) return undefined;
  return container.startupProbe && !status.started ? 'startup' : 'readiness';
}

/** Of the ways in which a probe has failed lately, the commonest: a busy node adds the odd timeout. */
function usualFailure({ cluster, events }: ContainerCase, kind: ProbeKind): Event | undefined {
  const failures = events.filter(
    ({ reason, message }) => reason === 'Unhealthy' && message?.toLowerCase().startsWith(`${kind} probe`),
  );
  const ages = failures.map((event) => cluster.secondsSince(lastSeen(event)));
  const lately = failures.filter((_, at) => Number(ages[at]) - Number(ages[0]) < 15);
  return lately.sort((a, b) => timesSeen(b) - timesSeen(a))[0];
}

/** The probe that restarts a container or keeps it unready. A crash fails probes too, but is not their fault. */
export function failingProbe(subject: ContainerCase): FailingProbe | undefined {
  const kind = kindAtFault(subject);
  const probe = kind && subject.container[`${kind}Probe`];
  if (!kind || !probe) return undefined;
  const event = usualFailure(subject, kind);
  if (!event && !subject.exit && uptimeOf(subject) < allowedSeconds(probe)) return undefined;
  const socket = socketOf(probe);
  return {
    kind,
    probe,
    port: socket && portNumber(subject.pod.spec, socket.port),
    event,
    result: (event?.message ?? '').replace(/^[^:]{0,60}: ?(?:Get "[^"]{0,300}": )?(?:dial tcp \S{1,60} )?/, '').trim(),
    subject: `The ${kind} probe (${describe(subject, probe)}) of ${subject.who.replace(/^./, (first) => first.toLowerCase())}`,
    effect: subject.exit ? 'so the kubelet keeps restarting it' : 'so it is not ready',
  };
}

/** Whether a probe has failed for longer than a healthy start explains. */
export function hasHadItsTime(subject: ContainerCase, { kind, probe, result }: FailingProbe): boolean {
  if (subject.exit) return true;
  if (kind === 'startup') return false;
  if (isPastDeadline(subject)) return true;
  const expectsSlowStart = deadlineOf(subject) > PROGRESS_SECONDS || isWarmingUp(subject, result);
  const since = subject.cluster.secondsSince(conditionIs(subject.pod, 'Ready', 'False')?.lastTransitionTime);
  return !expectsSlowStart && Math.min(uptimeOf(subject), since || Infinity) > Math.max(20, allowedSeconds(probe));
}
