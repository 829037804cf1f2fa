import type { KubeObject, Resource } from '../../crds/kube.ts';
import { builtIn } from '../cluster/resources.ts';
import { differences, describeChange } from '../diagnosis/changes.ts';
import { ROOT_CERTIFICATE, type Inquiry } from '../diagnosis/inquiry.ts';
import { revisionsOf } from '../diagnosis/pods/revisions.ts';
import { objectLabel } from '../report/objects.ts';
import { lastSeen } from '../snapshot/objects.ts';

export interface RecentChange {
  at: string;
  /** Plain text. */
  what: string;
}

const ROLLED_OUT: Resource[] = [builtIn.deployments, builtIn.statefulSets, builtIn.daemonSets];
const EDITED: Resource[] = [
  builtIn.cronJobs,
  builtIn.configMaps,
  builtIn.services,
  builtIn.ingresses,
  builtIn.networkPolicies,
  builtIn.autoscalers,
];
const SCALINGS = new Set(['ScalingReplicaSet', 'SuccessfulRescale']);
const WINDOW_SECONDS = 3600;

const labelOf = ({ kind, metadata }: KubeObject): string => objectLabel({ kind, ...metadata });

/** Who last wrote to it, other than a controller or to its status. */
function lastEdit(object: KubeObject): RecentChange {
  const { creationTimestamp: created = '', managedFields = [] } = object.metadata;
  const [latest] = managedFields
    .filter(({ subresource, manager }) => subresource !== 'status' && manager !== 'kube-controller-manager')
    .sort((first, second) => Date.parse(second.time ?? '') - Date.parse(first.time ?? ''));
  const { time: at = created, manager } = latest ?? {};
  return {
    at,
    what: `${labelOf(object)} was ${at === created ? 'created' : 'changed'}${manager ? ` by ${manager}` : ''}`,
  };
}

async function rollouts(cluster: Inquiry, workload: KubeObject): Promise<RecentChange[]> {
  const revisions = await revisionsOf(cluster, workload);
  return revisions.slice(0, -1).map(({ number, object, template }, at) => {
    const changes = differences(revisions[at + 1]?.template, template).map(describeChange);
    const what = `${labelOf(workload)} rolled out revision ${number}: ${changes.join('; ')}`;
    return { at: object.metadata.creationTimestamp ?? '', what };
  });
}

/** What was rolled out, edited or scaled in the last hour, the latest first. */
export async function recentChanges(cluster: Inquiry): Promise<RecentChange[]> {
  const isRecent = ({ at }: RecentChange) => at !== '' && cluster.secondsSince(at) <= WINDOW_SECONDS;
  const wide = cluster.namespace ? [] : [builtIn.nodes];
  await cluster.load([...ROLLED_OUT, ...EDITED, builtIn.replicaSets, builtIn.events, ...wide]);
  const all = (kinds: Resource[]) => kinds.flatMap((kind) => cluster.all(kind, cluster.namespace));
  const touched = all(ROLLED_OUT).filter(
    (workload) => !workload.metadata.managedFields || isRecent(lastEdit(workload)),
  );
  const scalings = cluster
    .all(builtIn.events, cluster.namespace)
    .filter(({ reason }) => SCALINGS.has(reason ?? ''))
    .map((event) => ({ at: lastSeen(event) ?? '', what: `${objectLabel(event.involvedObject)}: ${event.message}` }));
  const changes = [
    ...(await Promise.all(touched.map((workload) => rollouts(cluster, workload)))).flat(),
    ...[...touched, ...all(EDITED)].filter(({ metadata }) => metadata.name !== ROOT_CERTIFICATE).map(lastEdit),
    ...scalings,
    ...all(wide).map((node) => ({ at: node.metadata.creationTimestamp ?? '', what: `${labelOf(node)} joined` })),
  ];
  return changes.filter(isRecent).sort((first, second) => Date.parse(second.at) - Date.parse(first.at));
}
