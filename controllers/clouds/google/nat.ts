import type { compute_v1 } from '@googleapis/compute';
import { regionOf } from '../../../crds/fleet/identity.ts';
import type { GkeCluster } from './gke.ts';
import type { Google } from './google.ts';

/** The Cloud NAT addresses that a cluster's pods may leave from. None where its nodes have addresses of their own. */
export async function natAddresses(google: Google, cluster: GkeCluster): Promise<string[]> {
  const { network = '', defaultEnablePrivateNodes } = cluster.networkConfig ?? {};
  // The network's project, which for a Shared VPC is not the cluster's.
  const project = /^projects\/([^/]+)\//.exec(network)?.[1];
  if (!project || !(defaultEnablePrivateNodes ?? cluster.privateClusterConfig?.enablePrivateNodes)) return [];
  const path = `/compute/v1/projects/${project}/regions/${regionOf(cluster)}/routers`;
  const routers = await google.list<compute_v1.Schema$Router>({ service: 'compute', path }, 'items');
  const statuses = await Promise.all(
    routers
      .filter((router) => router.nats?.length && router.network?.endsWith(`/${network}`))
      .map(({ name }) =>
        google.call<compute_v1.Schema$RouterStatusResponse>({
          service: 'compute',
          path: `${path}/${name}/getRouterStatus`,
        }),
      ),
  );
  return statuses
    .flatMap(({ result }) => result?.natStatus ?? [])
    .flatMap((nat) => [...(nat.userAllocatedNatIps ?? []), ...(nat.autoAllocatedNatIps ?? [])])
    .sort();
}
