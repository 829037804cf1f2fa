import type { Evidence } from '../../../crds/card/finding.ts';
import { builtIn, type Pod } from '../../cluster/resources.ts';
import { present, type Sparse } from '../../collections.ts';
import { conditionIs, lastSeen, named, type Kind } from '../../snapshot/objects.ts';
import { meets, selects } from '../../snapshot/selectors.ts';
import type { PodSpec } from '../../snapshot/workloads.ts';
import { eventFor, fromCondition, fromEvent } from '../evidence.ts';
import { MINUTE, PROGRESS_SECONDS } from '../words.ts';
import type { PodCase } from './cases.ts';

export type Node = Kind<'nodes'>;
type Taint = NonNullable<NonNullable<Node['spec']>['taints']>[number];

/** The scheduler's filters, last first. A node fails only one, so the latest is what stops the nodes that came closest. */
const OBSTACLES = {
  claim: /persistentvolumeclaim|available persistent volumes|enough free storage/i,
  podAffinity: /pod (?:anti-)?affinity|pods anti-affinity/,
  spread: /topology spread/,
  volumeZone: /volume node affinity|PersistentVolume's node affinity|no available volume zone/,
  other: /max volume count|ResourceClaim|cannot allocate all claims/i,
  resources: /Insufficient |Too many pods/,
  hostPort: /free ports/,
  selector: /node affinity\/selector|node selector|\[NodeAffinity\]/,
  taint: /taint/,
  cordon: /were unschedulable/,
};

export interface Unscheduled {
  obstacle: keyof typeof OBSTACLES;
  /** The scheduler's own words, without its note on preemption. */
  message: string;
  /** Empty where they cannot be read. */
  nodes: Node[];
  /** As in "Deployment shop is Pending, unschedulable". */
  lead: string;
  evidence: Sparse<Evidence>;
}

export const requiredTerms = (spec?: PodSpec) =>
  spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];

export function suitsNode(spec: PodSpec | undefined, { metadata: { labels, name } }: Node): boolean {
  const terms = requiredTerms(spec);
  const meetsTerm = ({ matchExpressions, matchFields = [] }: (typeof terms)[number]) =>
    selects({ matchExpressions }, labels) && matchFields.every((field) => meets(field, { 'metadata.name': name }));
  return selects({ matchLabels: spec?.nodeSelector }, labels) && (terms.length === 0 || terms.some(meetsTerm));
}

export function untolerated(spec: PodSpec | undefined, node: Node): Taint[] {
  const tolerates = (taint: Taint) =>
    spec?.tolerations?.some(
      ({ key, operator, value = '', effect }) =>
        (!key || key === taint.key) &&
        (!effect || effect === taint.effect) &&
        (operator === 'Exists' || value === (taint.value ?? '')),
    );
  return (node.spec?.taints ?? []).filter((taint) => taint.effect !== 'PreferNoSchedule' && !tolerates(taint));
}

export const isOnlyCordoned = (spec: PodSpec | undefined, node: Node): boolean =>
  Boolean(node.spec?.unschedulable) &&
  suitsNode(spec, node) &&
  untolerated(spec, node).every(({ key }) => key === 'node.kubernetes.io/unschedulable');

export const fitsNode = (spec: PodSpec | undefined, node: Node): boolean =>
  suitsNode(spec, node) && untolerated(spec, node).length === 0;

export const schedulingFailure = (pod: Pod) => {
  const condition = pod.metadata.deletionTimestamp ? undefined : conditionIs(pod, 'PodScheduled', 'False');
  return condition?.reason === 'SchedulingGated' ? undefined : condition;
};

/** A node is being added for the pod, or pods are being preempted for it. */
function isRoomComing({ cluster, pod, events }: PodCase): boolean {
  const latest = eventFor(events, ['TriggeredScaleUp', 'Nominated', 'NotTriggerScaleUp', 'FailedScaleUp']);
  const isScaling = latest?.reason === 'TriggeredScaleUp' || latest?.reason === 'Nominated';
  const age = cluster.secondsSince(pod.metadata.creationTimestamp);
  if (pod.status?.nominatedNodeName) return age < PROGRESS_SECONDS;
  return isScaling && cluster.secondsSince(lastSeen(latest)) < 15 * MINUTE && age < 30 * MINUTE;
}

/** Why the scheduler has no node for a pod. With `wanted`, undefined unless that is the obstacle. */
export async function unscheduled(
  subject: PodCase,
  wanted?: Unscheduled['obstacle'],
): Promise<Unscheduled | undefined> {
  const { cluster, pod, workload, events } = subject;
  const condition = schedulingFailure(pod);
  if (!condition || isRoomComing(subject)) return undefined;
  const nodes = (await cluster.list(builtIn.nodes)) ?? [];
  const message = (condition.message ?? '').replace(/ (?:no new claims to deallocate, )?preemption: .*$/s, '').trim();
  // Taints are checked before selectors, so the nodes that the pod asks for may be the tainted ones.
  const isSelectorMet = /taint|unschedulable/.test(message) && nodes.some((node) => suitsNode(pod.spec, node));
  // A node that only its cordon keeps from the pod came closer than one with a taint, such as the control plane.
  const isCordoned = OBSTACLES.cordon.test(message) && nodes.some((node) => isOnlyCordoned(pod.spec, node));
  const passed = present<string>([isSelectorMet && 'selector', isCordoned && 'taint']);
  const obstacles = Object.keys(OBSTACLES) as Unscheduled['obstacle'][];
  const obstacle = obstacles.find((one) => OBSTACLES[one].test(message) && !passed.includes(one)) ?? 'other';
  if (wanted && obstacle !== wanted) return undefined;
  const evidence = [fromCondition(pod, condition), fromEvent(eventFor(events, ['NotTriggerScaleUp', 'FailedScaleUp']))];
  return { obstacle, message, nodes, evidence, lead: `${named(workload)} is Pending, unschedulable` };
}
