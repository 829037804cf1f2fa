import type { Pod } from '../../cluster/resources.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isActive, isReady, statusesOf, type ContainerStatus } from '../../snapshot/workloads.ts';
import { HOUR, MINUTE } from '../words.ts';

export type Exit = NonNullable<NonNullable<ContainerStatus['state']>['terminated']>;

type Role = 'Container' | 'Init container' | 'Sidecar container';

export function roleOf({ spec }: Pod, name: string): Role {
  const init = spec?.initContainers?.find((container) => container.name === name);
  if (!init) return 'Container';
  return init.restartPolicy === 'Always' ? 'Sidecar container' : 'Init container';
}

/** 0 for a container that never started, whose start time is the epoch. */
export function runSeconds({ startedAt = '', finishedAt = '' }: Exit): number {
  return Date.parse(startedAt) > 0 ? (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000 || 0 : 0;
}

/** As when its node restarts. */
export const wasLost = ({ reason }: Exit): boolean => reason === 'Unknown' || reason === 'ContainerStatusUnknown';

/** A crash loop spends part of its time running. It is over once a run has clearly outlasted the last. */
function hasRecovered(cluster: Snapshot, { state, restartCount }: ContainerStatus, exit: Exit): boolean {
  const uptime = cluster.secondsSince(state?.running?.startedAt);

  const outlasted = Math.max(10, runSeconds(exit) * 1.2 + 5);
  return wasLost(exit) || uptime > Math.min(outlasted, restartCount < 3 ? 10 * MINUTE : HOUR);
}

/** How a container's last run ended, if that was a failure which it has not overcome. */
export function failedExit(cluster: Snapshot, pod: Pod, status: ContainerStatus): Exit | undefined {
  const exit = status.state?.terminated ?? status.lastState?.terminated;
  if (!exit || (status.state?.running && hasRecovered(cluster, status, exit))) return undefined;
  const role = roleOf(pod, status.name);
  const restartsAlways = (pod.spec?.restartPolicy ?? 'Always') === 'Always';
  // A sidecar is stopped, by a signal, when the work beside it ends.
  if (role === 'Sidecar container') return restartsAlways || status.restartCount > 0 ? exit : undefined;
  const mayFinish = role === 'Init container' || !restartsAlways;
  return mayFinish && exit.exitCode === 0 ? undefined : exit;
}

const STARTING = new Set(['ContainerCreating', 'PodInitializing']);

export function isAilingContainer(cluster: Snapshot, pod: Pod, status: ContainerStatus): boolean {
  const { waiting, running } = status.state ?? {};
  if (failedExit(cluster, pod, status)) return true;
  return waiting ? !STARTING.has(waiting.reason ?? 'ContainerCreating') : Boolean(running) && !status.ready;
}

export const wasEvicted = ({ status }: Pod): boolean => status?.reason === 'Evicted';

/** Whether an eviction's message blames the pod's own storage limit. */
export const brokeOwnLimit = (message = ''): boolean =>
  /exceed(?:s|ed) (?:the|its)/.test(message) && !message.includes('The node');

/** Worth a closer look. The causes decide whether it is a fault or work in progress. */
export function isAilingPod(cluster: Snapshot, pod: Pod): boolean {
  if (pod.metadata.deletionTimestamp) return cluster.secondsSince(pod.metadata.deletionTimestamp) > 0;
  if (pod.status?.phase === 'Succeeded') return wasEvicted(pod);
  return !isReady(pod) || statusesOf(pod).some((status) => failedExit(cluster, pod, status));
}

/** On a node, with no container started yet. */
export const isCreating = (pod: Pod): boolean =>
  Boolean(pod.spec?.nodeName) &&
  isActive(pod) &&
  statusesOf(pod).every(({ state, lastState }) => STARTING.has(state?.waiting?.reason ?? '') && !lastState?.terminated);
