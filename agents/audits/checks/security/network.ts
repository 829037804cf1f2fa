import { counted } from '../../../../crds/text.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { unique } from '../../../collections.ts';
import { describePorts } from '../../../diagnosis/network/services.ts';
import type { Kind } from '../../../snapshot/objects.ts';
import { servedKinds, type Auditee } from '../../auditee.ts';
import { breachOf, onEach, type Check } from '../../check.ts';
import { isOpenToTheWorld, SENSITIVE_PORTS } from '../../exposure.ts';
import { loadFor } from '../../run.ts';
import { POD_MAKERS } from '../../workloads.ts';

const limitsIngress = ({ spec }: Kind<'networkPolicies'>): boolean =>
  (spec?.policyTypes ?? ['Ingress']).includes('Ingress') &&
  !spec?.ingress?.some(({ from, ports }) => !from?.length && !ports?.length);

/** Cilium's and Calico's own kinds of policy, where the cluster has them. */
async function otherPolicyKinds(cluster: Auditee) {
  const isOne = /^(?:cilium\.io\/\w+\/Cilium|crd\.projectcalico\.org\/\w+\/)NetworkPolicy$/;
  const kinds = await cluster.once(servedKinds);
  return kinds.filter(({ apiVersion, kind, namespaced }) => namespaced && isOne.test(`${apiVersion}/${kind}`));
}

const noPolicy: Check = {
  id: 'NoNetworkPolicy',
  severity: 'warning',
  finds: 'A namespace with workloads and no NetworkPolicy that limits ingress',
  rationale: 'Any pod in the cluster can reach every port of its pods.',
  advice: 'Deny ingress by default, and allow the callers that each workload has.',
  subjects: POD_MAKERS,
  needs: [builtIn.networkPolicies],
  async run(cluster) {
    const others = await otherPolicyKinds(cluster);
    if (!(await loadFor(cluster, this.id, others))) return [];
    return unique(cluster.audited.map(({ namespace }) => namespace)).flatMap((name) => {
      const policies = cluster.all(builtIn.networkPolicies, name);
      if (policies.some(limitsIngress) || others.some((kind) => cluster.all(kind, name).length > 0)) return [];
      const held = counted(policies.length, 'NetworkPolicy', 'NetworkPolicies');
      const summary = `It has workloads and ${held}${policies.length > 0 ? ', limiting no ingress' : ''}.`;
      // A manifest may name no namespace.
      return breachOf({ apiVersion: 'v1', kind: 'Namespace', name: name || 'default' }, summary);
    });
  },
};

const openBalancer = onEach([builtIn.services], {
  id: 'OpenLoadBalancer',
  severity: 'warning',
  finds:
    "A LoadBalancer Service that is not internal and has no source ranges; critical on a database's or a shell's port",
  rationale: 'The whole internet can reach it.',
  advice: 'Set loadBalancerSourceRanges or make it internal. If it is meant to be public, exempt it.',
  test(service) {
    if (!isOpenToTheWorld(service)) return undefined;
    const isSensitive = service.spec?.ports?.some(({ port }) => SENSITIVE_PORTS.includes(port));
    const summary = `Its load balancer takes connections from any address, on port ${describePorts(service)}.`;
    return { summary, severity: isSensitive ? 'critical' : 'warning' };
  },
});

export const NETWORK_CHECKS = [noPolicy, openBalancer];
