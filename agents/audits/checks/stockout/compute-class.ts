import type { KubeObject, Resource } from '../../../../crds/kube.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { present, unique } from '../../../collections.ts';
import type { Auditee } from '../../auditee.ts';
import type { Workload } from '../../workloads.ts';
import { pinnedTo } from '../reliability/placement.ts';

/** One of the kinds of node that a class asks for, in order. */
export interface Priority {
  machineFamily?: string;
  machineType?: string;
  minCores?: number;
  spot?: boolean;
  nodepools?: string[];
  gpu?: { type?: string };
  tpu?: { type?: string };
}

interface ComputeClass extends KubeObject {
  spec?: { priorities?: Priority[]; whenUnsatisfiable?: string };
}

export const computeClasses: Resource<ComputeClass> = {
  apiVersion: 'cloud.google.com/v1',
  kind: 'ComputeClass',
  plural: 'computeclasses',
  namespaced: false,
};

const CLASS_LABEL = 'cloud.google.com/compute-class';
const DEFAULT_CLASS_LABEL = 'cloud.google.com/default-compute-class';
const NON_DAEMONSET_LABEL = `${DEFAULT_CLASS_LABEL}-non-daemonset`;

export const prioritiesOf = (computeClass: ComputeClass | undefined): Priority[] =>
  computeClass?.spec?.priorities ?? [];

export const familyOf = ({ machineFamily, machineType }: Priority): string | undefined =>
  machineFamily ?? machineType?.split('-')[0];

export const familiesOf = (computeClass: ComputeClass | undefined): string[] =>
  unique(present(prioritiesOf(computeClass).map(familyOf)));

/** GKE may then use the cluster's default kind of node. */
export const hasLastResort = ({ spec }: ComputeClass): boolean => spec?.whenUnsatisfiable === 'ScaleUpAnyway';

/** The class that a workload selects, or else that its namespace gives it. */
export function classNameOf(cluster: Auditee, { spec, namespace, object }: Workload): string | undefined {
  const labels = cluster.get(builtIn.namespaces, undefined, namespace)?.metadata.labels ?? {};
  const forOthers = object.kind === 'DaemonSet' ? undefined : labels[NON_DAEMONSET_LABEL];
  return pinnedTo(spec, CLASS_LABEL) ?? labels[DEFAULT_CLASS_LABEL] ?? forOthers;
}

/** By a workload, or as a namespace's default. */
export function selectedClasses(cluster: Auditee): Set<string | undefined> {
  const defaults = cluster
    .all(builtIn.namespaces)
    .flatMap(({ metadata: { labels = {} } }) => [labels[DEFAULT_CLASS_LABEL], labels[NON_DAEMONSET_LABEL]]);
  return new Set([...defaults, ...cluster.audited.map(({ spec }) => pinnedTo(spec, CLASS_LABEL))]);
}

export const classOf = (cluster: Auditee, workload: Workload): ComputeClass | undefined =>
  cluster.get(computeClasses, undefined, classNameOf(cluster, workload) ?? '');
