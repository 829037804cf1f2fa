import { refOf } from '../../../../crds/kube.ts';
import { named } from '../../../snapshot/objects.ts';
import { containerCause } from '../../cause.ts';
import { fromSpec } from '../../evidence.ts';
import { configuredAddresses } from '../../network/addresses.ts';
import { configuredCalls, connectionTrouble } from '../../network/calls.ts';
import { LOOKUP_TROUBLE } from '../../network/dns.ts';
import { addRule, NAMESPACE_NAME } from '../../network/flows.ts';
import {
  allowsPort,
  describeRules,
  isolating,
  peersOf,
  rulesOf,
  type Peer,
  type Rule,
} from '../../network/policies.ts';
import { logSays, type ContainerCase } from '../../pods/cases.ts';

const DNS = { port: 53, protocol: 'UDP' };

function mayHoldDns({ ipBlock, namespaceSelector }: Peer): boolean {
  const name = namespaceSelector?.matchLabels?.[NAMESPACE_NAME];
  return name ? /kube-system|dns/.test(name) : Boolean(ipBlock ?? namespaceSelector);
}

async function nameInUse({ cluster, namespace, container }: ContainerCase): Promise<string | undefined> {
  const outside = configuredAddresses(container).find(({ host }) => /\.(?:com|org|net|io|internal)$/.test(host));
  const calls = await configuredCalls(cluster, namespace, container);
  return (calls.find(({ host }) => /[a-z]/.test(host)) ?? outside)?.host;
}

export default containerCause({
  name: 'NetworkPolicyBlocksDns',
  finds: 'An egress policy that leaves a pod no way to DNS, where the pod uses host names.',
  fix: 'Allows DNS.',
  rank: 'first',
  evenIfReady: true,
  async detect(subject) {
    const { cluster, namespace, pod, who, log, isAiling, waiting, exit } = subject;
    const policies = isolating(cluster, pod, 'Egress');
    const [policy] = policies;
    if (!policy || pod.spec?.hostNetwork || (waiting.reason && !exit)) return undefined;
    const leavesNamespace = (rule: Rule) => peersOf(rule).length === 0 || peersOf(rule).some(mayHoldDns);
    const isOpen = (rule: Rule) => allowsPort(rule, DNS) && (leavesNamespace(rule) || namespace === 'kube-system');
    if (policies.some((one) => rulesOf(one, 'Egress').some(isOpen))) return undefined;
    const isSeen = log.complaints.some((line) => LOOKUP_TROUBLE.test(line));
    const mayFollow = !isAiling || connectionTrouble(subject).length > 0;
    const host = isSeen || !mayFollow ? undefined : await nameInUse(subject);
    if (!isSeen && !host) return undefined;
    const rule = { ports: [DNS, { ...DNS, protocol: 'TCP' }] };
    return {
      root: refOf(policy),
      summary: `${named(policy)} blocks DNS: it ${describeRules(policy, 'Egress')}, with nothing for port 53. ${who} cannot resolve ${host ?? 'names'}.${isSeen ? logSays(subject) : ''}`,
      confidence: isSeen ? 'high' : 'medium',
      evidence: [fromSpec(policy, describeRules(policy, 'Egress'))],
      fixes: [addRule(policy, 'Egress', 'Allow egress to port 53, for DNS', rule)],
    };
  },
});
