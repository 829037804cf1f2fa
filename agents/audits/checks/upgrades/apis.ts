import { LAST_APPLIED, type KubeObject, type Resource } from '../../../../crds/kube.ts';
import { isUnread } from '../../../cluster/reader.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { VERSION } from '../../auditee.ts';
import type { Check, Result } from '../../check.ts';
import { minorOf } from './versions.ts';

const FLOW = 'flowcontrol.apiserver.k8s.io';
const FLOW_KINDS = ['FlowSchema', 'PriorityLevelConfiguration'].map((kind): Resource => ({
  apiVersion: `${FLOW}/v1`,
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: false,
}));
const { deployments, daemonSets, statefulSets, roles, roleBindings, clusterRoles, clusterRoleBindings } = builtIn;

/** The minor version that no longer serves each, and the kinds that it held. */
const REMOVALS: [apiVersion: string, minor: number, kinds: Resource[]][] = [
  ['extensions/v1beta1', 16, [deployments, daemonSets, builtIn.networkPolicies]],
  ['apps/v1beta1', 16, [deployments, statefulSets]],
  ['apps/v1beta2', 16, [deployments, daemonSets, statefulSets]],
  ['extensions/v1beta1', 22, [builtIn.ingresses]],
  ['networking.k8s.io/v1beta1', 22, [builtIn.ingresses, builtIn.ingressClasses]],
  ['rbac.authorization.k8s.io/v1beta1', 22, [roles, roleBindings, clusterRoles, clusterRoleBindings]],
  ['admissionregistration.k8s.io/v1beta1', 22, [builtIn.validatingWebhooks, builtIn.mutatingWebhooks]],
  ['scheduling.k8s.io/v1beta1', 22, [builtIn.priorityClasses]],
  ['storage.k8s.io/v1beta1', 22, [builtIn.storageClasses]],
  ['batch/v1beta1', 25, [builtIn.cronJobs]],
  ['policy/v1beta1', 25, [builtIn.disruptionBudgets]],
  ['node.k8s.io/v1beta1', 25, [builtIn.runtimeClasses]],
  ['autoscaling/v2beta1', 25, [builtIn.autoscalers]],
  ['autoscaling/v2beta2', 26, [builtIn.autoscalers]],
  [`${FLOW}/v1beta1`, 26, FLOW_KINDS],
  [`${FLOW}/v1beta2`, 29, FLOW_KINDS],
  [`${FLOW}/v1beta3`, 32, FLOW_KINDS],
];

function lastAppliedVersion({ metadata }: KubeObject): string | undefined {
  const manifest = metadata.annotations?.[LAST_APPLIED];
  return manifest && /^\{"apiVersion":"([^"]+)"/.exec(manifest)?.[1];
}

function removedApiOf(object: KubeObject, serverMinor: number): Result {
  const { kind, apiVersion, metadata } = object;
  for (const [removed, minor, kinds] of REMOVALS) {
    if (!kinds.some((one) => one.kind === kind)) continue;
    const isDeclared = removed === apiVersion || removed === lastAppliedVersion(object);
    // Once the API is gone, such an entry is only the trace of a client that has since moved on.
    const writer = serverMinor < minor && metadata.managedFields?.find((entry) => entry.apiVersion === removed);
    if (!isDeclared && !writer) continue;
    const use = writer ? `${writer.manager} writes it through` : 'Its manifest has';
    const severity = minor === serverMinor + 1 ? 'critical' : 'warning';
    return { summary: `${use} ${removed}, which Kubernetes 1.${minor} and later do not serve.`, severity };
  }
  return undefined;
}

const KINDS = [...new Set(REMOVALS.flatMap((removal) => removal[2]))];

export const deprecatedApis: Check = {
  id: 'DeprecatedApi',
  severity: 'warning',
  finds: 'An object that is applied or written through a removed API version; critical if the next version removes it',
  rationale: 'The object survives the upgrade, but the next deploy of it fails.',
  advice: 'Move the manifest, the chart or the client to the current version. `kubectl convert` rewrites a manifest.',
  subjects: KINDS,
  async run(cluster) {
    const version = await cluster.reader.version();
    // Without it, who writes through an old API cannot be judged. A dump never has it, and is judged by its manifests.
    if (isUnread(version) && !cluster.options.isDump) cluster.miss(this.id, VERSION, version);
    const minor = minorOf(version.outcome === 'found' ? version.value : undefined);
    return cluster.examine(this.id, cluster.inScope(KINDS), (object) => removedApiOf(object, minor));
  },
};
