import type { KubeObject, Resource } from '../../../crds/kube.ts';
import { builtIn } from '../../cluster/resources.ts';
import { present, type Sparse } from '../../collections.ts';
import { named, namespaceOf } from '../../snapshot/objects.ts';
import { formatBytes, parseQuantity } from '../../snapshot/quantity.ts';
import { selects } from '../../snapshot/selectors.ts';
import {
  containersOf,
  isReady,
  referencesOf,
  templateOf,
  wantedReplicas,
  type PodSpec,
} from '../../snapshot/workloads.ts';
import type { Inquiry } from '../inquiry.ts';
import { configuredAddresses, serviceNamed } from '../network/addresses.ts';
import { selectorOf } from '../network/services.ts';
import { keysOf, REFERENCED } from '../pods/references.ts';
import { failureOf, isServing, revisionsOf, type Revision } from '../pods/revisions.ts';
import { fitsNode } from '../pods/scheduling.ts';
import { realChanges } from './declared.ts';

/** Why the reverted template would fail, if this check can show that. */
type Check = (cluster: Inquiry, live: KubeObject, reverted: KubeObject) => Promise<Sparse<string>>;

const specOf = (workload: KubeObject): PodSpec | undefined => templateOf(workload)?.spec;

/** The earlier revisions that are the reverted template. */
export async function runsOf(cluster: Inquiry, live: KubeObject, reverted: KubeObject): Promise<Revision[]> {
  const [, ...earlier] = await revisionsOf(cluster, live);
  const isSame = ({ template }: Revision) =>
    realChanges(specOf(reverted), template.spec).every(
      ({ from, path }) => from === undefined && /(?:Policy|Seconds|Threshold|Path)$/.test(path.at(-1) ?? ''),
    );
  return earlier.filter(isSame);
}

const failedBefore: Check = async (cluster, live, reverted) =>
  (await runsOf(cluster, live, reverted)).map((revision) => {
    const failure = isServing(cluster, revision) ? undefined : failureOf(cluster, revision);
    return (
      failure &&
      `the declared template ran as revision ${revision.number} and failed (${failure.reason}: ${failure.message})`
    );
  });

const needsWhatIsGone: Check = async (cluster, live, reverted) => {
  const namespace = namespaceOf(live);
  const references = referencesOf(specOf(reverted)).filter(({ optional }) => !optional);
  const account = specOf(reverted)?.serviceAccountName;
  const accountRead = account ? await cluster.fetch(builtIn.serviceAccounts, namespace, account) : undefined;
  const reasons = references.map(async ({ kind, name, key, via }) => {
    const read = await cluster.fetch(REFERENCED[kind], namespace, name);
    if (read.outcome === 'absent') return `the declared ${via} needs ${kind} ${name}, which does not exist`;
    const lacksKey = key && kind === 'ConfigMap' && read.outcome === 'found' && !keysOf(read.value).includes(key);
    return lacksKey && `the declared ${via} needs the key ${key}, which ConfigMap ${name} lacks`;
  });
  return [
    ...(await Promise.all(reasons)),
    accountRead?.outcome === 'absent' && `ServiceAccount ${account} does not exist`,
  ];
};

const fitsNoNode: Check = async (cluster, live, reverted) => {
  const nodes = (await cluster.list(builtIn.nodes)) ?? [];
  const fits = (spec?: PodSpec) => nodes.some((node) => fitsNode(spec, node));
  return [
    fits(specOf(live)) &&
      !fits(specOf(reverted)) &&
      'no node meets the declared node selector, affinity and tolerations',
  ];
};

interface PodMetrics extends KubeObject {
  containers?: { name: string; usage?: { memory?: string } }[];
}

const POD_METRICS: Resource<PodMetrics> = {
  apiVersion: 'metrics.k8s.io/v1beta1',
  kind: 'PodMetrics',
  plural: 'pods',
  namespaced: true,
};

const outgrewLimit: Check = async (cluster, live, reverted) => {
  const pod = cluster.podsOf(live).find(isReady);
  const read = pod && (await cluster.reader.get(POD_METRICS, pod.metadata));
  const measured = read?.outcome === 'found' ? (read.value.containers ?? []) : [];
  return measured.map(({ name, usage }) => {
    const limit = containersOf(specOf(reverted)).find((container) => container.name === name)?.resources?.limits
      ?.memory;
    const used = parseQuantity(usage?.memory) ?? 0;
    return (
      used > (parseQuantity(limit) ?? Infinity) &&
      `${name} uses ${formatBytes(used)} of memory, over the declared limit of ${limit}`
    );
  });
};

const callsNothing: Check = async (cluster, live, reverted) => {
  const hostsOf = (workload: KubeObject) =>
    containersOf(specOf(workload))
      .flatMap(configuredAddresses)
      .map(({ host }) => host);
  const current = hostsOf(live);
  const reasons = hostsOf(reverted).map(async (host) => {
    const place = current.includes(host) ? undefined : serviceNamed(host, namespaceOf(live));
    const read = place?.isCertain ? await cluster.fetch(builtIn.services, place.namespace, place.name) : undefined;
    return read?.outcome === 'absent' && `the declared address ${host} is a Service that does not exist`;
  });
  return Promise.all(reasons);
};

const leavesItsServices: Check = async (cluster, live, reverted) =>
  cluster.all(builtIn.services, namespaceOf(live)).map((service) => {
    const isSelected = (workload: KubeObject) =>
      selects({ matchLabels: selectorOf(service) }, templateOf(workload)?.metadata?.labels);
    return isSelected(live) && !isSelected(reverted) && `${named(service)} would no longer select its pods`;
  });

/** Each reason why a workload would break. */
export async function workloadBreaks(cluster: Inquiry, live: KubeObject, reverted: KubeObject): Promise<string[]> {
  const checks = [failedBefore, needsWhatIsGone, fitsNoNode, outgrewLimit, callsNothing, leavesItsServices];
  const reasons = await Promise.all(checks.map((check) => check(cluster, live, reverted)));
  return present([
    wantedReplicas(live) > 0 && wantedReplicas(reverted) === 0 && 'the declared replicas is 0',
    ...reasons.flat(),
  ]);
}
