// Installs this checkout on the dev cluster, for the demo, the end-to-end tests and the benchmarks.
import { buildImage } from '../build/image.ts';
import { ensureCluster } from '../cluster/cluster.ts';
import type { Access } from '../cluster/control-plane.ts';
import { apply, helm, kubectl, type Connection } from '../cluster/kubectl.ts';
import { SetupError } from '../cluster/process.ts';
import { CHART, renderChart, restrictedNamespace } from './chart.ts';
import { DEFAULT_NAMESPACE } from '../../crds/names.ts';
import { parseAllDocuments } from 'yaml';

interface InstallOptions {
  namespace: string;
  /** The chart's values, over one replica of this checkout's image that starts no audit of its own. */
  values?: { manager?: object; [name: string]: unknown };
}

export interface Install extends Access {
  namespace: string;
  /** As `repository:tag`. */
  image: string;
  /** Removes the release and starts to delete its namespace. */
  uninstall(): Promise<void>;
}

/** Applies the CRDs as the default install's, so that it can adopt them later and other installs can share them. */
async function applyCrds(cluster: Connection): Promise<void> {
  const rendered = await renderChart({ namespace: DEFAULT_NAMESPACE, templates: ['crds.yaml'] });
  const crds = parseAllDocuments(rendered).map((crd) => {
    crd.setIn(['metadata', 'labels'], { 'app.kubernetes.io/managed-by': 'Helm' });
    crd.setIn(['metadata', 'annotations', 'meta.helm.sh/release-name'], 'deckhand');
    crd.setIn(['metadata', 'annotations', 'meta.helm.sh/release-namespace'], DEFAULT_NAMESPACE);
    return JSON.stringify(crd);
  });
  await kubectl(
    cluster,
    ['apply', '--server-side', '--force-conflicts', '--field-manager=helm', '-f-'],
    crds.join('\n'),
  );
}

/** Installs or upgrades the release `deckhand`, and resolves when its manager is ready. */
export async function installChart(cluster: Connection, namespace: string, values: object): Promise<void> {
  const inNamespace = `--namespace=${namespace}`;
  await apply(cluster, [restrictedNamespace(namespace)]);
  await helm(cluster, ['upgrade', '--install', 'deckhand', CHART, inNamespace, '--values=-'], JSON.stringify(values));
  await awaitManager(cluster, namespace);
}

export async function awaitManager(cluster: Connection, namespace: string): Promise<void> {
  const inNamespace = (...args: string[]) => kubectl(cluster, [`--namespace=${namespace}`, ...args]);
  try {
    await inNamespace('rollout', 'status', 'deployment/deckhand', '--timeout=3m');
  } catch {
    const warnings = await inNamespace('events', '--types=Warning');
    const log = await inNamespace('logs', '--selector=app.kubernetes.io/component=manager', '--tail=20').catch(String);
    throw new SetupError(`The manager in ${namespace} did not become ready.\n${warnings}\n${log}`);
  }
}

export async function installDeckhand({ namespace, values = {} }: InstallOptions): Promise<Install> {
  const cluster = await ensureCluster();
  const [image] = await Promise.all([buildImage(), applyCrds(cluster), awaitDeletion(cluster, namespace)]);
  const manager = { replicas: 1, ...values.manager };
  await installChart(cluster, namespace, {
    image,
    crds: { install: false },
    initial: { audits: false },
    ...values,
    manager,
  });
  return {
    ...cluster,
    namespace,
    image: `${image.repository}:${image.tag}`,
    async uninstall() {
      await helm(cluster, ['uninstall', 'deckhand', `--namespace=${namespace}`, '--ignore-not-found']);
      await kubectl(cluster, ['delete', 'namespace', namespace, '--wait=false', '--ignore-not-found']);
    },
  };
}

/** An earlier run's namespace may still be on its way out. */
async function awaitDeletion(cluster: Connection, namespace: string): Promise<void> {
  const name = `namespace/${namespace}`;
  const phase = await kubectl(cluster, ['get', name, '--ignore-not-found', '--output=jsonpath={.status.phase}']);
  if (phase === 'Terminating') await kubectl(cluster, ['wait', '--for=delete', name, '--timeout=3m']);
}
