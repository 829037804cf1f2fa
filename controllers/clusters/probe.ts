import { builtIn } from '../../agents/cluster/resources.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import type { Verdict } from '../../crds/conditions.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { resourcePath } from '../../crds/kube.ts';
import { clip, messageOf } from '../../crds/text.ts';
import { CloudError } from '../clouds/errors.ts';
import type { KubeClient } from '../kube/client.ts';
import { ApiError, hasStatus } from '../kube/errors.ts';
import type { Clusters } from './clusters.ts';
import { redactorFor } from './guarded-read.ts';
import { gkeBehind } from './home.ts';
import { ClusterUnavailable, type Route } from './route.ts';

/** What it does not mention stays in the status as it was. */
type Probe = { ready: Verdict } & Pick<NonNullable<ClusterAgent['status']>, 'version' | 'endpoint' | 'gke'>;

const TIMEOUT_MS = 5000;
const ESSENTIAL_KINDS = [builtIn.pods, builtIn.events, builtIn.deployments];
const BAD_CERTIFICATE = /CERT|SIGNATURE|ISSUER/;
const REACHABLE = { type: 'Ready', status: 'True', reason: 'Reachable', message: 'The cluster can be read.' } as const;

async function readEssentials(client: KubeClient, { spec, status }: ClusterAgent) {
  const ask = <T>(path: string) => client.call<T>({ path, timeoutMs: TIMEOUT_MS });
  const { gitVersion } = await ask<{ gitVersion: string }>('/version');
  // One after another, so that an idle cluster holds one connection.
  for (const kind of ESSENTIAL_KINDS) await ask(`${resourcePath(kind, spec.namespaces?.[0])}?limit=1`);
  const gke = spec.gke || spec.aks ? undefined : await gkeBehind(client).catch(() => status?.gke);
  return { version: clip(gitVersion, 128), gke };
}

function explained(error: unknown, { endpoint, grantAdvice }: Partial<Route> = {}): [reason: string, message: string] {
  const problem = clip(messageOf(error), 800);
  if (error instanceof ClusterUnavailable) return [error.reason, problem];
  if (error instanceof InvalidInput) return ['InvalidSettings', problem];
  if (error instanceof CloudError) return ['CloudFailed', problem];
  if (hasStatus(error, 401)) return ['Unauthenticated', 'The cluster rejects the credential. Renew it.'];
  if (hasStatus(error, 403)) {
    // A closed DNS endpoint is reached, and then refuses.
    const remedy = (endpoint?.type === 'DNS' ? endpoint.remedy : undefined) ?? grantAdvice;
    return ['Forbidden', `${problem}. ${remedy ?? "Bind Deckhand's reader role to that identity."}`];
  }
  // What follows is about the network, which is not at fault if the server was reached.
  if (error instanceof ApiError) return ['Unhealthy', `The cluster answers with an error: ${problem}.`];
  if (BAD_CERTIFICATE.test(String((error as { code?: string }).code)))
    return ['Untrusted', `The cluster's certificate is not trusted: ${problem}. Check its address and its CA.`];
  const where = endpoint ? ` at its ${endpoint.type} endpoint, ${endpoint.address}` : '';
  const remedy = endpoint?.remedy ?? "Check the server's address, and that the manager's pod has a route to it.";
  return [
    'Unreachable',
    [`The cluster does not answer${where}: ${problem}.`, endpoint?.reason, remedy].filter(Boolean).join(' '),
  ];
}

/** Whether the agent can read its cluster, and if not, what to do about it. */
export async function probe(clusters: Clusters, agent: ClusterAgent): Promise<Probe> {
  let route: Route | undefined;
  try {
    await redactorFor(agent);
    route = await clusters.route(agent);
    return {
      ready: REACHABLE,
      endpoint: route.endpoint,
      ...(await readEssentials(await clusters.client(agent), agent)),
    };
  } catch (error) {
    const [reason, message] = explained(error, route);
    return { ready: { type: 'Ready', status: 'False', reason, message }, endpoint: route?.endpoint };
  }
}
