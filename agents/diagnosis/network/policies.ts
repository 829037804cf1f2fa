import { builtIn, type Pod } from '../../cluster/resources.ts';
import { namespaceOf, type Kind } from '../../snapshot/objects.ts';
import { describeSelector, selects, type Labels } from '../../snapshot/selectors.ts';
import type { Inquiry } from '../inquiry.ts';
import { portNumber } from './services.ts';

export type Policy = Kind<'networkPolicies'>;
export type Direction = 'Ingress' | 'Egress';
type IngressRule = NonNullable<NonNullable<Policy['spec']>['ingress']>[number];
export type Peer = NonNullable<IngressRule['from']>[number];
export type Rule = IngressRule & { to?: Peer[] };

export interface Flow {
  from: Pod;
  to: Pod;
  port: number;
  protocol: string;
}

interface Block {
  direction: Direction;
  /** Those that isolate the pod. None of them allows the flow. */
  policies: Policy[];
}

export const rulesOf = ({ spec }: Policy, direction: Direction): Rule[] =>
  (direction === 'Ingress' ? spec?.ingress : spec?.egress) ?? [];

export const peersOf = (rule: Rule): Peer[] => rule.from ?? rule.to ?? [];

/** The policies that isolate a pod, with `instead` for its namesake. Those with rules come first, as a mistake would be there. */
export function isolating(cluster: Inquiry, pod: Pod, direction: Direction, instead?: Policy): Policy[] {
  const selecting = cluster.policiesSelecting(pod);
  const isSwapped = instead && namespaceOf(instead) === namespaceOf(pod);
  return (
    isSwapped ? [...selecting.filter(({ metadata }) => metadata.name !== instead.metadata.name), instead] : selecting
  )
    .filter(({ spec }) => (spec?.policyTypes ?? ['Ingress', spec?.egress && 'Egress']).includes(direction))
    .filter(({ spec }) => selects(spec?.podSelector ?? {}, pod.metadata.labels))
    .sort((a, b) => rulesOf(b, direction).length - rulesOf(a, direction).length);
}

export function allowsPort({ ports = [] }: Rule, flow: Pick<Flow, 'port' | 'protocol'> & { to?: Pod }): boolean {
  return (
    ports.length === 0 ||
    ports.some(({ protocol = 'TCP', port, endPort }) => {
      const first = port === undefined ? flow.port : (portNumber(flow.to?.spec, port) ?? (flow.to ? -1 : flow.port));
      return protocol === flow.protocol && flow.port >= first && flow.port <= (endPort ?? first);
    })
  );
}

function inRange(address: string, cidr: string): boolean {
  const [base = '', bits] = cidr.split('/');
  const network = (ip: string) =>
    Math.floor(ip.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)));
  return network(address) === network(base);
}

/** `namespaceLabels` is undefined where they could not be read, and the peer then gets the benefit of the doubt. */
function matchesPeer(peer: Peer, policy: Policy, pod: Pod, namespaceLabels?: Labels): boolean {
  const { ipBlock, namespaceSelector, podSelector = {} } = peer;
  const address = pod.status?.podIP;
  if (ipBlock) {
    // IPv6 is not worked out, and so never blamed.
    if (!address || `${address}${ipBlock.cidr}`.includes(':')) return true;
    return inRange(address, ipBlock.cidr) && !ipBlock.except?.some((cidr) => inRange(address, cidr));
  }
  const inNamespace = namespaceSelector
    ? !namespaceLabels || selects(namespaceSelector, namespaceLabels)
    : namespaceOf(pod) === namespaceOf(policy);
  return inNamespace && selects(podSelector, pod.metadata.labels);
}

async function namespaceLabels(cluster: Inquiry, policies: Policy[], name: string): Promise<Labels | undefined> {
  const rules = policies.flatMap((policy) => [...rulesOf(policy, 'Ingress'), ...rulesOf(policy, 'Egress')]);
  if (!rules.flatMap(peersOf).some(({ namespaceSelector }) => namespaceSelector)) return undefined;
  const read = await cluster.fetch(builtIn.namespaces, undefined, name);
  return read.outcome === 'found' ? (read.value.metadata.labels ?? {}) : undefined;
}

/** What stops a flow, by the policies' own terms. With `instead`, as if that replaced the policy of its name. */
export async function blockOf(cluster: Inquiry, flow: Flow, instead?: Policy): Promise<Block | undefined> {
  if (flow.from === flow.to || flow.from.spec?.hostNetwork || flow.to.spec?.hostNetwork) return undefined;
  for (const [direction, own, other] of [
    ['Egress', flow.from, flow.to],
    ['Ingress', flow.to, flow.from],
  ] as const) {
    const policies = isolating(cluster, own, direction, instead);
    const labels = await namespaceLabels(cluster, policies, namespaceOf(other));
    const allows = (policy: Policy) => (rule: Rule) =>
      allowsPort(rule, flow) &&
      (peersOf(rule).length === 0 || peersOf(rule).some((peer) => matchesPeer(peer, policy, other, labels)));
    const isAllowed = policies.some((policy) => rulesOf(policy, direction).some(allows(policy)));
    if (policies.length > 0 && !isAllowed) return { direction, policies };
  }
  return undefined;
}

function describePeer({ ipBlock, namespaceSelector, podSelector }: Peer): string {
  if (ipBlock) return ipBlock.cidr;
  const pods = podSelector ? `pods ${describeSelector(podSelector)}` : 'pods';
  return namespaceSelector ? `${pods} in namespaces ${describeSelector(namespaceSelector)}` : pods;
}

/** As in "allows ingress only from pods tier=backend on port 80". */
export function describeRules(policy: Policy, direction: Direction): string {
  const rules = rulesOf(policy, direction).map((rule) => {
    const ports = (rule.ports ?? []).map(({ port, protocol }) => port ?? protocol).join(', ');
    return `${peersOf(rule).map(describePeer).join(' or ') || 'anywhere'}${ports && ` on port ${ports}`}`;
  });
  const way = direction.toLowerCase();
  if (rules.length === 0) return `denies all ${way}`;
  return `allows ${way} only ${direction === 'Ingress' ? 'from' : 'to'} ${rules.join('; ')}`;
}
