import type { compute_beta, compute_v1 } from '@googleapis/compute';
import pLimit from 'p-limit';
import type { CloudItem, CloudReads, GkeCluster, Registry } from '../../agents/audits/cloud/reads.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { gkeId, regionOf } from '../../crds/fleet/identity.ts';
import type { GkeRef } from '../../crds/fleet/schemas.ts';
import { CloudError } from '../clouds/errors.ts';
import type { Google, GoogleRequest } from '../clouds/google/google.ts';

/** `gke` is the card's own cluster. A worker chooses only an item's zone or region and its name, which hold no slash. */
interface Asked extends CloudItem {
  google: Google;
  gke: GkeRef;
}

type Query = GoogleRequest['query'];

const compute = ({ gke }: Asked, path: string, query?: Query): GoogleRequest => ({
  service: 'compute',
  path: `/compute/v1/projects/${gke.project}/${path}`,
  query,
});

function ofItem(asked: Asked, collection: string, method: string, query?: Query): GoogleRequest {
  if (!asked.scope || !asked.name) throw new InvalidInput('this read needs a scope and a name');
  return compute(asked, `${asked.scope}/${collection}/${asked.name}/${method}`, query);
}

interface Aggregate<T> {
  items?: Record<string, Record<string, T[] | undefined>>;
  unreachables?: string[];
}

/** In every zone and region. A list that lacks one would make what is there look resolved, so it fails. */
const everywhere =
  <T>(collection: string, query?: Query) =>
  (asked: Asked): Promise<T[]> =>
    asked.google.list<T, Aggregate<T>>(
      compute(asked, `aggregated/${collection}`, query),
      ({ items = {}, unreachables }) => {
        if (unreachables?.length) throw new CloudError(`Compute Engine could not reach ${unreachables.join(', ')}`);
        return Object.values(items).flatMap((scoped) => scoped[collection] ?? []);
      },
    );

const globally =
  <T>(collection: string) =>
  (asked: Asked): Promise<T[]> =>
    asked.google.list<T>(compute(asked, `global/${collection}`), 'items');

async function cluster({ google, gke }: Asked): Promise<GkeCluster> {
  const {
    masterAuth: _credentials,
    nodeConfig: _deprecated,
    nodePools,
    ...rest
  } = await google.call<GkeCluster>({
    service: 'container',
    path: `/v1/${gkeId(gke)}`,
  });
  for (const { config } of nodePools ?? []) {
    const legacy = config?.metadata?.['disable-legacy-endpoints'];
    if (config) config.metadata = legacy ? { 'disable-legacy-endpoints': legacy } : undefined;
  }
  return { ...rest, nodePools };
}

/** Metadata holds scripts and keys, so only its names leave the manager. */
async function instances(asked: Asked): Promise<compute_v1.Schema$Instance[]> {
  const fields = 'nextPageToken,unreachables,items/*/instances(selfLink,status,metadata/items/key)';
  const all = await everywhere<compute_v1.Schema$Instance>('instances', { fields })(asked);
  return all.map(({ selfLink, status, metadata }) => ({
    selfLink,
    status,
    metadata: { items: metadata?.items?.map(({ key }) => ({ key })) },
  }));
}

/** The console may hold anything, so only the status leaves the manager. */
async function startupStatus(asked: Asked): Promise<CloudReads['startupStatus']> {
  const { contents } = await asked.google.call<compute_v1.Schema$SerialPortOutput>(
    ofItem(asked, 'instances', 'serialPort'),
  );
  const reports = contents?.matchAll(
    /startup-script[\w-]{0,8}"?(?: failed with error:)? exit status (\d{1,3})|Starting startup scripts/g,
  );
  const status = [...(reports ?? [])].at(-1)?.[1];
  return status ? { exitStatus: Number(status) } : {};
}

async function registries({ google, gke }: Asked): Promise<Registry[]> {
  const list = <T>(path: string, field: string) =>
    google.list<T>({ service: 'artifactregistry', path: `/v1/projects/${gke.project}/${path}` }, field);
  const locations = await list<{ locationId: string }>('locations', 'locations');
  const inOne = ({ locationId }: { locationId: string }) =>
    list<Registry>(`locations/${locationId}/repositories`, 'repositories');
  return (await pLimit(8).map(locations, inOne)).flat();
}

function spotAdvice(asked: Asked): Promise<CloudReads['spotAdvice']> {
  const body: compute_beta.Schema$CapacityAdviceRequest = {
    size: 1,
    distributionPolicy: { targetShape: 'ANY' },
    instanceProperties: { scheduling: { provisioningModel: 'SPOT' } },
    instanceFlexibilityPolicy: { instanceSelections: { pool: { machineTypes: [asked.name ?? ''] } } },
  };
  const path = `/compute/beta/projects/${asked.gke.project}/regions/${regionOf(asked.gke)}/advice/capacity`;
  return asked.google.call({ service: 'compute', path, method: 'POST', body });
}

/** The allow-list. None of these changes anything, though Google takes two of them as POSTs. */
export const CLOUD_READS: { [Name in keyof CloudReads]: (asked: Asked) => Promise<CloudReads[Name]> } = {
  cluster,
  serverConfig: ({ google, gke }) =>
    google.call({ service: 'container', path: `/v1/projects/${gke.project}/locations/${gke.location}/serverConfig` }),
  region: (asked) => asked.google.call(compute(asked, `regions/${regionOf(asked.gke)}`)),
  addresses: everywhere('addresses'),
  backendServices: everywhere('backendServices'),
  disks: everywhere('disks'),
  firewalls: globally('firewalls'),
  forwardingRules: everywhere('forwardingRules'),
  instanceGroupManagers: everywhere('instanceGroupManagers'),
  instances,
  networks: globally('networks'),
  nodeGroups: everywhere('nodeGroups'),
  reservations: everywhere('reservations'),
  routers: everywhere('routers'),
  securityPolicies: everywhere('securityPolicies'),
  snapshots: globally('snapshots'),
  subnetworks: everywhere('subnetworks', { views: 'WITH_UTILIZATION' }),
  targetPools: everywhere('targetPools'),
  registries,
  startupStatus,
  groupErrors: (asked) => asked.google.list(ofItem(asked, 'instanceGroupManagers', 'listErrors'), 'items'),
  groupNodes: (asked) => asked.google.list({ ...ofItem(asked, 'nodeGroups', 'listNodes'), method: 'POST' }, 'items'),
  routerStatus: (asked) => asked.google.call(ofItem(asked, 'routers', 'getRouterStatus')),
  spotAdvice,
};
