import type { KubeObject } from '../../../crds/kube.ts';
import { builtIn, type Pod } from '../../cluster/resources.ts';
import { groupsOf } from '../../collections.ts';
import { conditionIs, isKind, named, type Kind } from '../../snapshot/objects.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { hasEnded, isActive, statusesOf, wantedReplicas } from '../../snapshot/workloads.ts';
import { HOUR } from '../words.ts';
import { brokeOwnLimit, failedExit, isAilingPod, wasEvicted } from './health.ts';

export const newestFirst = <T extends KubeObject>(objects: T[]): T[] =>
  objects.toSorted(
    (a, b) => Date.parse(b.metadata.creationTimestamp ?? '') - Date.parse(a.metadata.creationTimestamp ?? '') || 0,
  );

export const revisionOf = ({ metadata: { labels } }: KubeObject): string | undefined =>
  labels?.['pod-template-hash'] ?? labels?.['controller-revision-hash'];

export const jobFailure = (job: KubeObject) =>
  conditionIs(job, 'Failed', 'True') ?? conditionIs(job, 'FailureTarget', 'True');

const jobSucceeded = (job: KubeObject): boolean =>
  Boolean(conditionIs(job, 'Complete', 'True') ?? conditionIs(job, 'SuccessCriteriaMet', 'True'));

/** The runs that say how a Job or CronJob is doing now: those since its last success, unless it is suspended. */
export function currentJobs(cluster: Snapshot, workload: KubeObject): Kind<'jobs'>[] {
  if ((workload as Kind<'jobs'>).spec?.suspend) return [];
  const jobs = isKind(workload, builtIn.jobs) ? [workload] : newestFirst(cluster.ownedBy(workload, builtIn.jobs));
  const lastSuccess = (workload as Kind<'cronJobs'>).status?.lastSuccessfulTime ?? '';
  const success = jobs.findIndex(jobSucceeded);
  const isOvercome = (job: KubeObject, at: number) =>
    (success >= 0 && at > success) || (job.metadata.creationTimestamp ?? '') < lastSuccess;
  return jobs.filter((job, at) => !jobSucceeded(job) && !(jobFailure(job) && isOvercome(job, at)));
}

/** The latest run that failed and has not been overcome. `label` is as in "Job backup-1 of CronJob backup". */
export function failedRun(cluster: Snapshot, workload: KubeObject) {
  const job = currentJobs(cluster, workload).find(jobFailure);
  const failure = job && jobFailure(job);
  return job && failure && { job, failure, label: named(job) + (job === workload ? '' : ` of ${named(workload)}`) };
}

/** A Job may retry. Failures count once it has given up, or has failed twice and has no attempt going well. */
function jobSuspects(cluster: Snapshot, job: Kind<'jobs'>): Pod[] {
  const pods = cluster.ownedBy(job, builtIn.pods);
  const ailing = pods.filter((pod) => isAilingPod(cluster, pod));
  if (jobFailure(job)) return ailing;
  const failuresOf = (pod: Pod) =>
    statusesOf(pod)
      .filter((status) => failedExit(cluster, pod, status))
      .reduce((sum, { restartCount, state }) => sum + restartCount + (state?.running ? 0 : 1), 0);
  const isGoingWell = (pod: Pod) =>
    !ailing.includes(pod) && (hasEnded(pod) || cluster.secondsSince(pod.status?.startTime) > 10);
  const keepsFailing = ailing.reduce((sum, pod) => sum + failuresOf(pod), 0) > 1 && !pods.some(isGoingWell);
  return ailing.filter((pod) => keepsFailing || (!hasEnded(pod) && failuresOf(pod) === 0));
}

function endedAt(pod: Pod): string | undefined {
  const times = statusesOf(pod).map(({ state }) => state?.terminated?.finishedAt ?? '');
  return times.sort().at(-1) || (conditionIs(pod, 'Ready', 'False')?.lastTransitionTime ?? pod.status?.startTime);
}

/** A controller replaces a pod that has ended, so that matters only if the same will befall its successor. */
function willRecur(cluster: Snapshot, pod: Pod, siblings: Pod[]): boolean {
  if (cluster.secondsSince(endedAt(pod)) > HOUR) return false;
  if (pod.spec?.restartPolicy !== 'Always') return true;
  const [newest] = siblings;
  if (newest && revisionOf(newest) !== revisionOf(pod)) return false;
  const isOwnDoing = wasEvicted(pod) && brokeOwnLimit(pod.status?.message);
  return wantedReplicas(cluster.workloadOf(pod)) > 0 && (isOwnDoing || !siblings.some(isActive));
}

/** The pods of a workload that may show a fault, newest first. */
export function suspectsOf(cluster: Snapshot, workload: KubeObject): Pod[] {
  if (isKind(workload, builtIn.jobs) || isKind(workload, builtIn.cronJobs)) {
    return newestFirst(currentJobs(cluster, workload).flatMap((job) => jobSuspects(cluster, job)));
  }
  const pods = cluster.podsOf(workload).filter((pod) => [workload, pod].includes(cluster.workloadOf(pod)));
  const ailing = pods.filter((pod) => isAilingPod(cluster, pod));
  if (ailing.length === 0 || isKind(workload, builtIn.pods)) return ailing;
  const siblings = newestFirst(pods);
  return newestFirst(ailing).filter(
    (pod) => !hasEnded(pod) || pod.metadata.deletionTimestamp || willRecur(cluster, pod, siblings),
  );
}

function stageOf(pod: Pod): string {
  if (pod.metadata.deletionTimestamp) return 'terminating';
  if (wasEvicted(pod)) return 'evicted';
  const hasRun = statusesOf(pod).some(({ state, lastState }) => !state?.waiting || lastState?.terminated);
  if (hasRun) return 'ran';
  return pod.spec?.nodeName ? 'starting' : 'unscheduled';
}

function clarity(pod: Pod): number {
  const exits = statusesOf(pod).map(({ state, lastState }) => state?.terminated ?? lastState?.terminated);
  return Number(exits.some(Boolean)) + Number(exits.some((exit) => exit?.reason === 'OOMKilled'));
}

/** Replicas fail alike, so one speaks for all that got equally far: the one that shows the most. */
export function representatives(suspects: Pod[]): Pod[] {
  return groupsOf(suspects, stageOf).flatMap((pods) => {
    const current = pods.filter((pod) => revisionOf(pod) === revisionOf(pods[0] ?? pod));
    // Among equals, the oldest has had the longest to get well.
    const ordered = current.every(hasEnded) ? current : current.toReversed();
    return ordered.sort((a, b) => clarity(b) - clarity(a)).slice(0, 1);
  });
}
