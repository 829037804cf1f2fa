import type { Evidence } from '../../../crds/card/finding.ts';
import type { KubeObject } from '../../../crds/kube.ts';
import { builtIn } from '../../cluster/resources.ts';
import { conditionIs, isKind, lastSeen, named, namespaceOf } from '../../snapshot/objects.ts';
import { isActive, wantedReplicas } from '../../snapshot/workloads.ts';
import { eventFor, fromCondition, fromEvent } from '../evidence.ts';
import type { Inquiry } from '../inquiry.ts';
import { currentJobs, jobFailure, newestFirst } from './suspects.ts';

/** The API server's refusal to create a workload's pods. */
export interface Refusal {
  cluster: Inquiry;
  workload: KubeObject;
  namespace: string;
  message: string;
  /** As in "Deployment shop cannot create pods (1 of 3 exist)". */
  lead: string;
  /** How many pods it still has to create. */
  lacking: number;
  evidence?: Evidence;
}

function lastRefusal(cluster: Inquiry, creator: KubeObject): Pick<Refusal, 'message' | 'evidence'> | undefined {
  const condition = conditionIs(creator, 'ReplicaFailure', 'True');
  if (condition) {
    // The condition keeps the first refusal, which may have given way to another.
    const sets = [creator, ...cluster.ownedBy(creator, builtIn.replicaSets)];
    const [failing] = newestFirst(
      sets.filter((set) => isKind(set, builtIn.replicaSets) && conditionIs(set, 'ReplicaFailure', 'True')),
    );
    const latest = failing && eventFor(cluster.eventsOf(failing), ['FailedCreate']);
    return {
      message: (latest ?? condition).message ?? '',
      evidence: fromEvent(latest) ?? fromCondition(creator, condition),
    };
  }
  if (isKind(creator, builtIn.deployments) || isKind(creator, builtIn.replicaSets)) return undefined;
  // The other controllers keep no condition, and their events outlive the fault.
  const event = eventFor(cluster.eventsOf(creator), ['FailedCreate']);
  if (!event) return undefined;
  const pods = cluster.podsOf(creator);
  const isOvercome = pods.some(({ metadata }) => (metadata.creationTimestamp ?? '') > (lastSeen(event) ?? ''));
  if (isOvercome || pods.filter(isActive).length >= wantedReplicas(creator)) return undefined;
  return { message: event.message ?? '', evidence: fromEvent(event) };
}

export function refusalOf(cluster: Inquiry, workload: KubeObject): Refusal | undefined {
  const isBatch = isKind(workload, builtIn.jobs) || isKind(workload, builtIn.cronJobs);
  const creator = isBatch ? currentJobs(cluster, workload).find((job) => !jobFailure(job)) : workload;
  const refused = creator && wantedReplicas(creator) > 0 ? lastRefusal(cluster, creator) : undefined;
  if (!creator || !refused) return undefined;
  const [wanted, existing] = [wantedReplicas(creator), cluster.podsOf(creator).filter(isActive).length];
  return {
    cluster,
    workload,
    namespace: namespaceOf(workload),
    message: refused.message.replace(/^.{0,400}?(?: is forbidden: |Error creating: (?!pods "))/, ''),
    evidence: refused.evidence,
    lead: `${named(workload)} cannot create pods${existing < wanted ? ` (${existing} of ${wanted} exist)` : ''}`,
    lacking: Math.max(1, wanted - existing),
  };
}
