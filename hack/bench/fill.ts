// Fills a bare API server with a cluster's worth of objects.
import pLimit from 'p-limit';
import { builtIn } from '../../agents/cluster/resources.ts';
import type { KubeClient } from '../../controllers/kube/client.ts';
import { ownedBy } from '../../controllers/kube/ownership.ts';
import { refOf, type KubeObject, type ObjectMeta, type Resource } from '../../crds/kube.ts';
import * as shop from './shop.ts';

const APPS_PER_NAMESPACE = 5;
/** One workload in fifty, so 2% of the pods. */
const FAILING_EVERY = 50;

type Draft = { metadata: ObjectMeta; status?: object } & Record<string, unknown>;
type Create = (resource: Resource, draft: Draft) => Promise<KubeObject>;

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);

/** Holds 50 pods. Only every tenth, starting with `team-0`, has a failing workload. */
export const namespaceAt = (index: number): string => `team-${index}`;

export const failingWorkloads = (pods: number): number => Math.ceil(pods / shop.PODS_PER_APP / FAILING_EVERY);

function creator(client: KubeClient, namespace?: string): Create {
  return async (resource, { status, ...draft }) => {
    const api = client.api(resource as Resource<KubeObject & { status?: object }>, namespace);
    const object = await api.ensure(draft);
    return status ? api.writeStatus(object, status) : object;
  };
}

async function createPod(create: Create, app: shop.App, owner: KubeObject, index: number) {
  const { metadata, spec } = shop.templateOf(app, shop.revisionLabels);
  const named = { ...metadata, name: `${owner.metadata.name}-pd${index}xz`, ownerReferences: ownedBy(owner) };
  const placed = { ...spec, nodeName: `node-${(app.number + index) % shop.NODE_COUNT}` };
  const pod = await create(builtIn.pods, { metadata: named, spec: placed, status: shop.podStatus(app, index) });
  if (app.fault) {
    const event = { type: 'Warning', reason: 'BackOff', message: 'Back-off', lastTimestamp: new Date().toISOString() };
    const involvedObject = { ...refOf(pod), uid: pod.metadata.uid };
    await create(builtIn.events, { metadata: { name: `${named.name}.1` }, involvedObject, count: 12, ...event });
  }
  return { addresses: [shop.podAddress(app, index)], conditions: { ready: !app.fault }, targetRef: refOf(pod) };
}

async function createApp(create: Create, app: shop.App): Promise<void> {
  const { name } = app;
  const annotations = { 'deployment.kubernetes.io/revision': '1' };
  const specOf = (template: ReturnType<typeof shop.templateOf>) => ({
    replicas: shop.PODS_PER_APP,
    selector: { matchLabels: template.metadata.labels },
    template,
  });
  await create(builtIn.configMaps, { metadata: { name }, data: { MODE: 'live' } });
  const deployed = { name, annotations };
  const deployment = await create(builtIn.deployments, {
    metadata: deployed,
    spec: specOf(shop.templateOf(app)),
    status: shop.workloadStatus(app, true),
  });
  const template = shop.templateOf(app, shop.revisionLabels);
  const revision = {
    ...template.metadata,
    name: shop.revisionName(app),
    annotations,
    ownerReferences: ownedBy(deployment),
  };
  const replicaSet = await create(builtIn.replicaSets, {
    metadata: revision,
    spec: specOf(template),
    status: shop.workloadStatus(app, false),
  });
  const endpoints = await Promise.all(
    range(0, shop.PODS_PER_APP).map((index) => createPod(create, app, replicaSet, index)),
  );

  const ports = [{ name: 'http', port: 8080 }];
  await create(builtIn.services, { metadata: { name }, spec: { selector: { app: name }, ports } });
  const slice = { name, labels: { 'kubernetes.io/service-name': name } };
  await create(builtIn.endpointSlices, { metadata: slice, addressType: 'IPv4', ports, endpoints });
  // Tools that still read Endpoints would otherwise have nothing to do.
  const addresses = endpoints.map(({ addresses: [ip], targetRef }) => ({ ip, targetRef }));
  const subsets = [{ ports, [app.fault ? 'notReadyAddresses' : 'addresses']: addresses }];
  await create(
    { apiVersion: 'v1', kind: 'Endpoints', plural: 'endpoints', namespaced: true },
    { metadata: { name }, subsets },
  );
}

/** Makes a namespace with a Deployment of 10 pods for each number. Those whose number divides by 50 fail. */
export async function fillNamespace(client: KubeClient, name: string, numbers: number[]): Promise<void> {
  await creator(client)(builtIn.namespaces, { metadata: { name } });
  const create = creator(client, name);
  await create(builtIn.serviceAccounts, { metadata: { name: 'default' } });
  for (const number of numbers) {
    const kind = number % (2 * FAILING_EVERY) === 0 ? 'memory' : 'image';
    await createApp(create, { name: `app-${number}`, number, fault: number % FAILING_EVERY === 0 ? kind : undefined });
  }
}

/** Grows the cluster from `existing` pods to `pods`, both multiples of 50: Deployments of 10, each with a Service. */
export async function fillCluster(client: KubeClient, pods: number, existing = 0): Promise<void> {
  await pLimit(8).map(range(0, existing > 0 ? 0 : shop.NODE_COUNT), (index) =>
    creator(client)(builtIn.nodes, { metadata: { name: `node-${index}` }, status: shop.nodeStatus() }),
  );
  // A bare API server does not publish its own endpoint, which would be one more fault.
  await creator(client, 'default')(builtIn.endpointSlices, {
    metadata: { name: 'kubernetes', labels: { 'kubernetes.io/service-name': 'kubernetes' } },
    addressType: 'IPv4',
    ports: [{ name: 'https', port: 6443 }],
    endpoints: [{ addresses: ['10.255.0.1'], conditions: { ready: true } }],
  });
  const perNamespace = shop.PODS_PER_APP * APPS_PER_NAMESPACE;
  await pLimit(3).map(range(existing / perNamespace, pods / perNamespace), (index) =>
    fillNamespace(client, namespaceAt(index), range(index * APPS_PER_NAMESPACE, (index + 1) * APPS_PER_NAMESPACE)),
  );
}
