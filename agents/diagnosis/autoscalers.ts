import type { KubeObject, Resource } from '../../crds/kube.ts';
import { namespaceOf, type Kind } from '../snapshot/objects.ts';
import { WORKLOAD_KINDS } from '../snapshot/workloads.ts';
import type { Inquiry } from './inquiry.ts';

type Autoscaler = Kind<'autoscalers'>;

/** The built-in kind that an autoscaler scales, if it is one. */
export const scaledKind = ({ spec }: Autoscaler): Resource | undefined =>
  WORKLOAD_KINDS.find(
    ({ kind, apiVersion }) =>
      kind === spec?.scaleTargetRef.kind && (spec.scaleTargetRef.apiVersion ?? apiVersion) === apiVersion,
  );

export function scaledBy(cluster: Inquiry, autoscaler: Autoscaler): KubeObject | undefined {
  const kind = scaledKind(autoscaler);
  return kind && cluster.get(kind, namespaceOf(autoscaler), autoscaler.spec?.scaleTargetRef.name ?? '');
}
