import { builtIn } from '../../../agents/cluster/resources.ts';
import { ownedBy } from '../../../controllers/kube/ownership.ts';
import type { ClusterAgent } from '../../../crds/cluster-agent.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { CLUSTER_UID_LABEL, READER_LABEL } from '../../../crds/fleet/identity.ts';
import { API_VERSION, LABELS } from '../../../crds/names.ts';
import { clusterAgents } from '../../../crds/resources.ts';
import { slug } from '../../../crds/text.ts';
import type { Connection } from '../connect.ts';
import { pem, type KubeContext } from '../kubeconfig/context.ts';
import { listAgents } from './list.ts';
import { createReader } from './reader-identity.ts';

interface Registration {
  /** Default: from the context's name. */
  name?: string;
  /** Where the manager reaches the cluster, if not where the context does. */
  server?: string;
  namespaces?: string[];
}

const KEY = 'kubeconfig';

export function kubeconfigFor({ cluster }: KubeContext, server: string, token: string): string {
  const { 'insecure-skip-tls-verify': insecure, 'tls-server-name': serverName } = cluster;
  const ca = pem(cluster['certificate-authority-data'], cluster['certificate-authority'])?.toString('base64');
  const access = {
    server,
    'certificate-authority-data': ca,
    'insecure-skip-tls-verify': insecure,
    'tls-server-name': serverName,
  };
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'cluster', cluster: access }],
    users: [{ name: 'reader', user: { token } }],
    contexts: [{ name: 'reader', context: { cluster: 'cluster', user: 'reader' } }],
    'current-context': 'reader',
  });
}

/** The agent that the cluster has, by the UID of its kube-system, or else a draft that the API server would accept. */
async function agentFor(install: Connection, target: Connection, asked: Registration) {
  const agents = await listAgents(install);
  const uid = (await target.client.api(builtIn.namespaces).get('kube-system'))?.metadata.uid ?? '';
  const known = agents.find(({ metadata }) => metadata.labels?.[CLUSTER_UID_LABEL] === uid);
  // The last part, as EKS names a context by its ARN.
  const name = known?.metadata.name ?? asked.name ?? slug(target.context.name.replace(/^arn:.*\//, ''));
  if (!name || name !== slug(name))
    throw new InvalidInput(`"${name}" cannot name a cluster: give up to 63 lower-case letters, digits and hyphens`);
  if (known) return known;
  if (agents.some(({ metadata }) => metadata.name === name))
    throw new InvalidInput(
      `the ClusterAgent ${name} is taken: give this cluster another name, as in \`cluster add NAME --context …\``,
    );
  const spec = { kubeconfig: { secretRef: { name: `${name}-${KEY}`, key: KEY } }, namespaces: asked.namespaces };
  return {
    apiVersion: API_VERSION,
    kind: clusterAgents.kind,
    metadata: { name, labels: { [CLUSTER_UID_LABEL]: uid } },
    spec,
  };
}

/** Makes a read-only identity in the target's cluster, and an agent that uses it. Doing it again renews both. */
export async function register(install: Connection, target: Connection, asked: Registration): Promise<ClusterAgent> {
  const server = asked.server ?? target.client.server;
  if (!server.startsWith('https://') || !URL.canParse(server))
    throw new InvalidInput(`a token must not be sent to ${server}: give the cluster's https address with --server`);
  if (install.client.server === target.client.server)
    throw new InvalidInput(
      `${target.context.name} is also where Deckhand was looked for: name its cluster with --install-context`,
    );
  const agents = install.client.api(clusterAgents, install.namespace);
  const secrets = install.client.api(builtIn.secrets, install.namespace);
  const draft: ClusterAgent = await agentFor(install, target, asked);
  const { name, uid } = draft.metadata;
  const { name: secretName = '', key = KEY } = draft.spec.kubeconfig?.secretRef ?? {};
  const labels = { [LABELS.credential]: 'true', [READER_LABEL]: name };
  const old = await secrets.get(secretName);
  if (old && old.metadata.labels?.[READER_LABEL] !== name)
    throw new InvalidInput(`the Secret ${secretName} is not one that this command made, so it is left alone`);
  // Refused here, before anything is made in the other cluster.
  const tried = uid
    ? { method: 'PATCH', contentType: 'application/merge-patch+json', body: { spec: { namespaces: asked.namespaces } } }
    : { method: 'POST', body: draft };
  await install.client.call({ ...tried, path: `${agents.path(uid && name)}?dryRun=All` });

  const stringData = { [key]: kubeconfigFor(target.context, server, await createReader(target.client, name)) };
  await secrets.ensure({ metadata: { name: secretName, labels }, stringData });
  const agent = uid ? await agents.patch(name, { spec: { namespaces: asked.namespaces } }) : await agents.create(draft);
  await secrets.patch(secretName, { metadata: { ownerReferences: ownedBy(agent) }, stringData });
  return agent;
}
