import type { Fix } from '../../../crds/card/finding.ts';
import type { Pod } from '../../cluster/resources.ts';
import { sole } from '../../collections.ts';
import { fixByEditing } from '../../patch/edit.ts';
import { namespaceOf, type Kind } from '../../snapshot/objects.ts';
import { selects, type Selector } from '../../snapshot/selectors.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Call } from './calls.ts';
import { rulesOf, type Direction, type Flow, type Peer, type Policy, type Rule } from './policies.ts';
import { podsBehind, portNumber, targetOf } from './services.ts';

export const NAMESPACE_NAME = 'kubernetes.io/metadata.name';

/** Policies see the pod and port behind a Service, not the Service's own. */
export function flowOf(cluster: Inquiry, from: Pod, { service, port }: Call): Flow | undefined {
  const [to] = podsBehind(cluster, service);
  const ports = service.spec?.ports ?? [];
  const used = port ? ports.find((one) => one.port === port) : sole(ports);
  const target = used && portNumber(to?.spec, targetOf(used));
  return to && target ? { from, to, port: target, protocol: used.protocol ?? 'TCP' } : undefined;
}

/** The narrowest peer that outlives a rollout: the selector of the pod's workload. */
export function peerFor(cluster: Inquiry, pod: Pod, policy: Policy): Peer | undefined {
  const podSelector: Selector = (cluster.holderOf(pod) as Kind<'deployments'>).spec?.selector ?? {
    matchLabels: pod.metadata.labels,
  };
  if (selects(podSelector, {})) return undefined;
  if (namespaceOf(pod) === namespaceOf(policy)) return { podSelector };
  return { podSelector, namespaceSelector: { matchLabels: { [NAMESPACE_NAME]: namespaceOf(pod) } } };
}

export function addRule(policy: Policy, direction: Direction, title: string, rule: Rule): Fix | undefined {
  return fixByEditing(
    policy,
    { title, tradeoff: 'It opens a path that the policy may be meant to close.' },
    (draft) => {
      Object.assign(draft.spec ?? {}, { [direction.toLowerCase()]: [...rulesOf(policy, direction), rule] });
    },
  );
}
