import type { KubeObject } from '../../../crds/kube.ts';
import { builtIn, type Pod } from '../../cluster/resources.ts';
import { namespaceOf, objectKey, type Kind } from '../../snapshot/objects.ts';
import type { Labels } from '../../snapshot/selectors.ts';
import { WORKLOAD_KINDS, containersOf, isActive, type PodSpec } from '../../snapshot/workloads.ts';
import type { Inquiry } from '../inquiry.ts';

export type Service = Kind<'services'>;
export type ServicePort = NonNullable<NonNullable<Service['spec']>['ports']>[number];

/** Labels that controllers put on pods, and that no template shows. */
const ADDED_LABELS = /^(?:statefulset\.kubernetes\.io\/pod-name|apps\.kubernetes\.io\/pod-index)$/;

export function selectorOf({ spec }: Service): Labels | undefined {
  return spec?.type !== 'ExternalName' && Object.keys(spec?.selector ?? {}).length > 0 ? spec?.selector : undefined;
}

function selected(cluster: Inquiry, service: Service): Pod[] {
  const matchLabels = selectorOf(service);
  return matchLabels ? cluster.podsMatching(namespaceOf(service), { matchLabels }) : [];
}

export const podsBehind = (cluster: Inquiry, service: Service): Pod[] => selected(cluster, service).filter(isActive);

/** Those that have pods behind a Service, or would have if their pods existed. */
export function workloadsBehind(cluster: Inquiry, service: Service): KubeObject[] {
  const written = Object.entries(selectorOf(service) ?? {}).filter(([key]) => !ADDED_LABELS.test(key));
  const matchLabels = Object.fromEntries(written);
  const all = [
    ...selected(cluster, service).map((pod) => cluster.holderOf(pod)),
    ...(written.length > 0 ? cluster.workloadsMatching(namespaceOf(service), { matchLabels }) : []),
  ];
  return [...new Map(all.map((workload) => [objectKey(workload), workload])).values()];
}

/** Reads a Service and what is behind it, which may lie outside the namespace being diagnosed. */
export async function fetchService(cluster: Inquiry, namespace: string, name: string) {
  const read = await cluster.fetch(builtIn.services, namespace, name);
  const kinds = [
    builtIn.pods,
    ...WORKLOAD_KINDS,
    builtIn.events,
    builtIn.networkPolicies,
    builtIn.claims,
    builtIn.configMaps,
  ];
  if (read.outcome === 'found') await cluster.load(kinds, namespace);
  return read;
}

/** The number of a port that may be given by name. */
export function portNumber(spec: PodSpec | undefined, port: number | string): number | undefined {
  if (Number(port) > 0) return Number(port);
  return containersOf(spec)
    .flatMap(({ ports = [] }) => ports)
    .find(({ name }) => name === port)?.containerPort;
}

export const targetOf = ({ targetPort, port }: ServicePort): number | string => targetPort ?? port;

export const describePorts = ({ spec }: Service): string =>
  (spec?.ports ?? []).map(({ name, port }) => (name ? `${port} (${name})` : port)).join(', ') || 'none';
