import type { KubeObject } from '../../crds/kube.ts';
import type { ClusterReader } from '../cluster/reader.ts';
import { valueAt } from '../patch/changes.ts';
import { DEPLOYER_KINDS } from './deployers.ts';
import { markerLabel, markerOf, marks, type Marker } from './markers.ts';

interface SelfHealer {
  /** Such as "the Argo CD Application shop". */
  label: string;
  /** False where its settings could not be read, as when Argo CD runs in another cluster. */
  isCertain: boolean;
}

const HEALS: Partial<Record<Marker['kind'], (setting: (...path: string[]) => unknown) => boolean>> = {
  Application: (setting) =>
    setting('syncPolicy', 'automated', 'selfHeal') === true && setting('syncPolicy', 'automated', 'enabled') !== false,
  Kustomization: (setting) => !setting('suspend'),
  HelmRelease: (setting) => !setting('suspend') && setting('driftDetection', 'mode') === 'enabled',
};

function isExempt({ metadata: { labels, annotations } }: KubeObject): boolean {
  const marked = { ...labels, ...annotations };
  const switches = [
    'kustomize.toolkit.fluxcd.io/reconcile',
    'helm.toolkit.fluxcd.io/driftDetection',
    'configmanagement.gke.io/managed',
  ];
  return (
    switches.some((name) => marked[name] === 'disabled') ||
    marked['client.lifecycle.config.k8s.io/mutation'] === 'ignore'
  );
}

/** The GitOps tool that would undo a live change to a field that Git declares, if there is one. */
export async function selfHealerOf(reader: ClusterReader, object: KubeObject): Promise<SelfHealer | undefined> {
  const marker = markerOf(object);
  const kind = DEPLOYER_KINDS.find((each) => each.kind === marker?.kind);
  if (!marker || !kind || isExempt(object)) return undefined;
  const label = markerLabel(marker);
  if (marker.tool === 'Config Sync') return { label, isCertain: true };
  const read = await reader.list(kind, { namespace: marker.namespace, fieldSelector: `metadata.name=${marker.name}` });
  const deployer = read.outcome === 'found' ? read.value.find((each) => marks(marker, each)) : undefined;
  if (!deployer) return marker.isWeak ? undefined : { label, isCertain: false };
  return HEALS[marker.kind]?.((...path) => valueAt(deployer, ['spec', ...path]))
    ? { label, isCertain: true }
    : undefined;
}
