import type { KubeObject } from '../../crds/kube.ts';
import { builtIn } from '../cluster/resources.ts';
import { present, unique } from '../collections.ts';
import { controllerOf, isKind, namespaceOf, objectKey } from '../snapshot/objects.ts';
import { selects } from '../snapshot/selectors.ts';
import { containersOf, referencesOf, templateOf, WORKLOAD_KINDS } from '../snapshot/workloads.ts';
import type { Inquiry } from './inquiry.ts';
import { configuredCalls } from './network/calls.ts';
import { backendsOf } from './network/routes.ts';
import { workloadsBehind } from './network/services.ts';

const MAX_RELATED = 200;

/** The workloads that an operator's resource owns. */
export function ownedWorkloads(cluster: Inquiry, owner: KubeObject): KubeObject[] {
  return WORKLOAD_KINDS.flatMap((kind) => cluster.ownedBy(owner, kind)).filter(
    (workload) => cluster.workloadOf(workload) === workload,
  );
}

async function dependenciesOf(cluster: Inquiry, object: KubeObject): Promise<KubeObject[]> {
  if (isKind(object, builtIn.services)) return workloadsBehind(cluster, object);
  const namespace = namespaceOf(object);
  const spec = templateOf(object)?.spec;
  const calls = await Promise.all(
    containersOf(spec).map((container) => configuredCalls(cluster, namespace, container)),
  );
  const claims = [spec, ...cluster.podsOf(object).map((pod) => pod.spec)]
    .flatMap(referencesOf)
    .filter(({ kind }) => kind === builtIn.claims.kind);
  return present<KubeObject>([
    ...calls.flat().map(({ service }) => service),
    ...claims.map(({ name }) => cluster.get(builtIn.claims, namespace, name)),
    ...backendsOf(object).map((backend) => cluster.get(builtIn.services, backend.namespace, backend.name)),
    ...ownedWorkloads(cluster, object),
  ]);
}

/** What exists only to serve an object, so that a fault in it is the object's too. */
function attendantsOf(cluster: Inquiry, object: KubeObject): KubeObject[] {
  const { namespace, name } = object.metadata;
  const labels = templateOf(object)?.metadata?.labels;
  const services = cluster
    .all(builtIn.services, namespace)
    .filter(
      ({ metadata, spec }) =>
        metadata.name === name || (labels && spec?.selector && selects({ matchLabels: spec.selector }, labels)),
    );
  const isServed = (backend: { name: string }) => services.some(({ metadata }) => metadata.name === backend.name);
  return [
    ...services,
    ...cluster.all(builtIn.ingresses, namespace).filter((ingress) => backendsOf(ingress).some(isServed)),
    ...cluster
      .all(builtIn.autoscalers, namespace)
      .filter(({ metadata, spec }) => [metadata.name, spec?.scaleTargetRef.name].includes(name)),
    ...cluster
      .all(builtIn.disruptionBudgets, namespace)
      .filter(({ spec }) => labels && selects(spec?.selector, labels)),
  ];
}

/** A policy's or a quota's faults show only in others, so a question about one looks at all around it for what it causes. */
export const actsOnOthers = (object: KubeObject): boolean =>
  isKind(object, builtIn.networkPolicies) || isKind(object, builtIn.quotas);

/** The objects that a question about some objects covers. */
export async function withRelated(cluster: Inquiry, asked: KubeObject[]): Promise<KubeObject[]> {
  const related = new Map<string, KubeObject>();
  const visit = async (object: KubeObject): Promise<void> => {
    if (related.has(objectKey(object)) || related.size >= MAX_RELATED) return;
    related.set(objectKey(object), object);
    const dependencies = await cluster.guarded(object, 'its dependencies', () => dependenciesOf(cluster, object), []);
    await Promise.all(dependencies.map(visit));
  };
  const isRevision = (object: KubeObject) => isKind(object, builtIn.replicaSets) && controllerOf(object);
  const subjects = asked.map((object) => (isRevision(object) ? cluster.workloadOf(object) : object));
  await Promise.all(subjects.map(visit));
  const served = subjects.filter((object) => templateOf(object) ?? isKind(object, builtIn.services));
  const workloads = served.map((object) => cluster.workloadOf(object));
  const attendants = await Promise.all(
    workloads.map((one) => cluster.guarded(one, 'what serves it', () => attendantsOf(cluster, one), [])),
  );
  return unique([...related.values(), ...workloads, ...attendants.flat()]);
}
