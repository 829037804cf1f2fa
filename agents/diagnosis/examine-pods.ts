import type { KubeObject } from '../../crds/kube.ts';
import { builtIn, type Pod } from '../cluster/resources.ts';
import { present } from '../collections.ts';
import { isKind, objectKey } from '../snapshot/objects.ts';
import { isActive, isReady } from '../snapshot/workloads.ts';
import { firstFault, RANKED } from './asking.ts';
import type { ContainerCause, Fault, Verdict } from './cause.ts';
import { fromStatus } from './evidence.ts';
import type { Inquiry } from './inquiry.ts';
import { containerCases, containerEvidence, podCase, type ContainerCase } from './pods/cases.ts';
import { isAilingContainer } from './pods/health.ts';
import { refusalOf } from './pods/refusal.ts';
import { withRollout } from './pods/revisions.ts';
import { representatives, suspectsOf } from './pods/suspects.ts';

const ON_WELL_CONTAINERS = RANKED.filter((cause): cause is ContainerCause => 'evenIfReady' in cause);

async function askContainers(cause: ContainerCause, containers: ContainerCase[]): Promise<Verdict | undefined> {
  // What crashes leaves the containers beside it unready, and their probes would take the blame.
  const failed = containers.filter(({ exit, waiting }) => exit ?? waiting.reason);
  for (const container of failed.length > 0 ? failed : containers) {
    const verdict = await cause.detect(container);
    if (!verdict) continue;
    const shown = [container, ...containers.filter((other) => other !== container && other.isAiling)];
    return { ...verdict, evidence: [...shown.flatMap(containerEvidence), ...(verdict.evidence ?? [])] };
  }
  return undefined;
}

async function refusalFault(cluster: Inquiry, workload: KubeObject): Promise<Fault | undefined> {
  const refusal = refusalOf(cluster, workload);
  if (!refusal) return undefined;
  return firstFault(cluster, workload, RANKED, async (cause) => {
    const verdict = cause.on === 'refusal' ? await cause.detect(refusal) : undefined;
    const evidence = [refusal.evidence, ...(verdict?.evidence ?? [])];
    return verdict && withRollout(cluster, workload, { ...verdict, evidence });
  });
}

async function podFault(cluster: Inquiry, pod: Pod): Promise<Fault | undefined> {
  const subject = podCase(cluster, pod);
  const containers = await containerCases(
    subject,
    (status) => !pod.metadata.deletionTimestamp && isAilingContainer(cluster, pod, status),
  );
  return firstFault(cluster, subject.workload, RANKED, async (cause) => {
    let verdict: Verdict | undefined;
    if (cause.on === 'pod') verdict = await cause.detect(subject);
    if (cause.on === 'container') verdict = await askContainers(cause, containers);
    return verdict && withRollout(cluster, subject.workload, verdict, pod);
  });
}

export async function podFaults(cluster: Inquiry, workload: KubeObject): Promise<Fault[]> {
  const suspects = suspectsOf(cluster, workload);
  const found = await Promise.all([
    refusalFault(cluster, workload),
    ...representatives(suspects).map((pod) => podFault(cluster, pod)),
  ]);
  const faults = present(found);
  if (faults.length === 0) return [];
  const pods = cluster.podsOf(workload).filter(isActive);
  const ailing = new Set(suspects);
  const well = pods.filter((pod) => isReady(pod) && !ailing.has(pod)).length;
  const isBatch = workload.kind.endsWith('Job') || (suspects.length > 0 && !suspects.some(isActive));
  const tally = pods.length > 1 && fromStatus(workload, `${well} of ${pods.length} pods are well`);
  // A cause of last resort adds nothing beside one that names the fault.
  const specific = faults.filter(({ cause }) => RANKED.find(({ name }) => name === cause)?.rank !== 'last');
  return (specific.some(({ standing }) => !standing) ? specific : faults).map((fault) => ({
    severity: well === 0 && !isBatch ? 'critical' : 'warning',
    ...fault,
    evidence: [...(fault.evidence ?? []), tally],
  }));
}

/** A pod can be Ready while all that it does is denied. */
export async function quietFault(cluster: Inquiry, workload: KubeObject): Promise<Fault | undefined> {
  const hasPolicies = cluster.all(builtIn.networkPolicies, workload.metadata.namespace).length > 0;
  const pod =
    cluster.readsWellPods || hasPolicies
      ? cluster.podsOf(workload).find((one) => isActive(one) && isReady(one))
      : undefined;
  if (!pod) return undefined;
  const subject = podCase(cluster, pod);
  if (!isKind(workload, builtIn.pods) && objectKey(subject.workload) !== objectKey(workload)) return undefined;
  const containers = await containerCases(subject, ({ state }) => state?.running !== undefined);
  return firstFault(cluster, subject.workload, ON_WELL_CONTAINERS, (cause) => askContainers(cause, containers));
}
