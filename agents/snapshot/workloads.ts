import type { V1Container, V1ContainerStatus, V1PodSpec, V1PodTemplateSpec } from '@kubernetes/client-node';
import type { KubeObject, Resource, Wire } from '../../crds/kube.ts';
import { builtIn, type Pod } from '../cluster/resources.ts';
import { conditionIs, isKind } from './objects.ts';
import { parseQuantity } from './quantity.ts';
import { fieldAt } from '../json.ts';

export type Container = Wire<V1Container>;
export type ContainerStatus = Wire<V1ContainerStatus>;
export type PodSpec = Wire<V1PodSpec>;
export type PodTemplate = Wire<V1PodTemplateSpec>;

/** The kinds that make pods, owners before what they own. */
export const WORKLOAD_KINDS: Resource[] = [
  builtIn.deployments,
  builtIn.statefulSets,
  builtIn.daemonSets,
  builtIn.cronJobs,
  builtIn.jobs,
  builtIn.replicaSets,
];

interface Templated {
  spec?: { replicas?: number; template?: PodTemplate; jobTemplate?: { spec?: { template?: PodTemplate } } };
}

/** A pod is its own template. */
export function templateOf(workload: KubeObject): PodTemplate | undefined {
  if (isKind(workload, builtIn.pods)) return workload;
  const { spec } = workload as Templated;
  return spec?.jobTemplate?.spec?.template ?? spec?.template;
}

export function wantedReplicas(workload: KubeObject): number {
  if (isKind(workload, builtIn.daemonSets)) return workload.status?.desiredNumberScheduled ?? 0;
  return (workload as Templated).spec?.replicas ?? 1;
}

export function readyReplicas(workload: KubeObject): number {
  const { status } = workload as { status?: { readyReplicas?: number; numberReady?: number } };
  return status?.readyReplicas ?? status?.numberReady ?? 0;
}

interface Counts {
  observedGeneration?: number;
  replicas?: number;
  updatedReplicas?: number;
  currentNumberScheduled?: number;
  updatedNumberScheduled?: number;
}

/** Whether its controller has seen its latest spec. */
export const isObserved = (workload: KubeObject & { status?: Counts }): boolean =>
  (workload.status?.observedGeneration ?? 0) >= (workload.metadata.generation ?? 0);

/** Whether a Deployment, StatefulSet or DaemonSet has just the pods that it wants, updated and ready. */
export function hasRolledOut(workload: KubeObject & { status?: Counts }): boolean {
  const { replicas, currentNumberScheduled, updatedReplicas, updatedNumberScheduled } = workload.status ?? {};
  const wanted = wantedReplicas(workload);
  // The pods below a StatefulSet's partition keep their revision on purpose.
  const held = Number(fieldAt(workload, 'spec.updateStrategy.rollingUpdate.partition') ?? 0);
  return (
    isObserved(workload) &&
    (replicas ?? currentNumberScheduled ?? 0) === wanted &&
    readyReplicas(workload) === wanted &&
    (updatedReplicas ?? updatedNumberScheduled ?? 0) >= wanted - held
  );
}

/** Init containers first, as they run. */
export const containersOf = (spec: PodSpec | undefined): Container[] => [
  ...(spec?.initContainers ?? []),
  ...(spec?.containers ?? []),
];

/** Those that run side by side: all but the init containers that finish. */
export const lastingContainersOf = (spec: PodSpec | undefined): Container[] => [
  ...(spec?.containers ?? []),
  ...(spec?.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === 'Always'),
];

export const statusesOf = ({ status }: Pod): ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

export const isReady = (pod: Pod): boolean => conditionIs(pod, 'Ready', 'True') !== undefined;

export const hasEnded = ({ status }: Pod): boolean => status?.phase === 'Succeeded' || status?.phase === 'Failed';

/** Neither ended nor being deleted. */
export const isActive = (pod: Pod): boolean => !hasEnded(pod) && !pod.metadata.deletionTimestamp;

/** What the scheduler and quotas count for a pod, in cores or bytes. A missing request defaults to the limit. */
export function podAmount(spec: PodSpec | undefined, side: 'requests' | 'limits', resource: string): number {
  const amount = ({ resources }: Pick<Container, 'resources'>) =>
    parseQuantity(resources?.[side]?.[resource] ?? resources?.limits?.[resource]) ?? 0;
  let sidecars = 0;
  let duringInit = 0;
  for (const container of spec?.initContainers ?? []) {
    duringInit = Math.max(duringInit, sidecars + amount(container));
    if (container.restartPolicy === 'Always') sidecars += amount(container);
  }
  const running = (spec?.containers ?? []).reduce((sum, container) => sum + amount(container), sidecars);
  return (amount(spec ?? {}) || Math.max(running, duringInit)) + (parseQuantity(spec?.overhead?.[resource]) ?? 0);
}

export interface Reference {
  kind: 'ConfigMap' | 'Secret' | 'PersistentVolumeClaim';
  name: string;
  key?: string;
  optional: boolean;
  /** As in "variable SMTP_HOST" or "volume data". */
  via: string;
  /** The container, unless it is a volume's. */
  container?: string;
  /** The one variable that it fills, if it is that. */
  variable?: string;
}

function volumeReferences(volume: NonNullable<PodSpec['volumes']>[number]): Reference[] {
  const via = `volume ${volume.name}`;
  const secret = volume.secret && { ...volume.secret, name: volume.secret.secretName };
  const claim = volume.persistentVolumeClaim?.claimName;
  if (claim) return [{ kind: 'PersistentVolumeClaim', name: claim, optional: false, via }];
  return [{ configMap: volume.configMap, secret }, ...(volume.projected?.sources ?? [])].flatMap((source) => {
    const { name, items, optional = false } = source.configMap ?? source.secret ?? {};
    const kind = source.configMap ? 'ConfigMap' : 'Secret';
    const keys = items?.length ? items.map(({ key }) => key) : [undefined];
    return name ? keys.map((key): Reference => ({ kind, name, key, optional, via })) : [];
  });
}

function environmentReferences({ name: container, env = [], envFrom = [] }: Container): Reference[] {
  const sources = [
    ...env.map(({ name, valueFrom }) => ({
      via: `variable ${name}`,
      variable: name,
      configMap: valueFrom?.configMapKeyRef,
      secret: valueFrom?.secretKeyRef,
    })),
    ...envFrom.map(({ configMapRef, secretRef }) => ({
      via: 'envFrom',
      variable: undefined,
      configMap: configMapRef,
      secret: secretRef,
    })),
  ];
  return sources.flatMap(({ via, variable, configMap, secret }): Reference[] => {
    const { name, key, optional = false }: Partial<Reference> = configMap ?? secret ?? {};
    return name ? [{ kind: configMap ? 'ConfigMap' : 'Secret', name, key, optional, via, container, variable }] : [];
  });
}

/** The ConfigMaps, Secrets and claims that a pod mounts or reads into its environment. */
export const referencesOf = (spec: PodSpec | undefined): Reference[] => [
  ...(spec?.volumes ?? []).flatMap(volumeReferences),
  ...containersOf(spec).flatMap(environmentReferences),
];

export const commandLine = ({ command = [], args = [] }: Container): string => [...command, ...args].join(' ');
