import { regionOf } from '../../crds/fleet/identity.ts';
import type { Endpoint } from '../../crds/fleet/schemas.ts';
import { listed } from '../../crds/text.ts';
import type { AuthorizedNetworks, GkeCluster } from '../clouds/google/gke.ts';
import { liesInside } from '../kube/ip-range.ts';

/** Why the private endpoint cannot be used, and what would change that. */
type Obstacle = { reason: string; remedy: string };

const OPEN_DNS = 'Open its DNS endpoint: gcloud container clusters update --enable-dns-access.';

function admitEgress(addresses: string[]): string {
  const which = addresses.length > 0 ? `which Cloud NAT gives as ${listed(addresses)}` : "such as its Cloud NAT's";
  return `Or add the manager's egress address, ${which}, to the cluster's authorized networks.`;
}

/** The newer fields supersede the older, which are all that some clusters have. */
function accessTo(cluster: GkeCluster) {
  const { dnsEndpointConfig: dns, ipEndpointsConfig: ip } = cluster.controlPlaneEndpointsConfig ?? {};
  const older = cluster.privateClusterConfig ?? {};
  return {
    dns,
    hasIpEndpoints: !ip || ip.enabled === true,
    isPublic: ip?.enablePublicEndpoint ?? !older.enablePrivateEndpoint,
    privateAddress: ip?.privateEndpoint ?? older.privateEndpoint,
    isGlobal: ip?.globalAccess ?? older.masterGlobalAccessConfig?.enabled,
    list: { ...cluster.masterAuthorizedNetworksConfig, ...ip?.authorizedNetworksConfig },
  };
}

/** Why the private endpoint lets the manager in, if it does. A list that does not say counts as enforced there. */
function admission(cluster: GkeCluster, list: AuthorizedNetworks, home: GkeCluster): string | undefined {
  const { subnetwork } = home.networkConfig ?? {};
  const pods = home.clusterIpv4Cidr ?? '';
  if (!list.enabled) return 'it has no authorized networks';
  if (list.privateEndpointEnforcementEnabled === false) return 'its authorized networks do not gate that endpoint';
  if (subnetwork && subnetwork === cluster.networkConfig?.subnetwork) return 'the two clusters share a subnet';
  const isListed = list.cidrBlocks?.some(({ cidrBlock }) => liesInside(pods, cidrBlock));
  return isListed ? `the manager's Pod range, ${pods}, is authorized` : undefined;
}

function privately(cluster: GkeCluster, home: GkeCluster | undefined): Endpoint | Obstacle {
  const { privateAddress: address, isGlobal, list } = accessTo(cluster);
  if (!address) return { reason: 'it has no private endpoint', remedy: OPEN_DNS };
  const network = home?.networkConfig?.network;
  if (!home || !network) return { reason: "the manager's VPC is not known", remedy: OPEN_DNS };
  if (network !== cluster.networkConfig?.network) return { reason: 'it is on another VPC', remedy: OPEN_DNS };
  if (regionOf(cluster) !== regionOf(home) && !isGlobal) {
    return {
      reason: `its private endpoint answers only in ${regionOf(cluster)}`,
      remedy: 'Turn on control-plane global access: gcloud container clusters update --enable-master-global-access.',
    };
  }
  const why = admission(cluster, list, home);
  if (why) return { type: 'Private', address, reason: `It is restricted and on the manager's VPC, and ${why}.` };
  return {
    reason: 'its private endpoint does not admit the manager',
    remedy: `Add the manager's Pod range, ${home.clusterIpv4Cidr}, to the cluster's authorized networks.`,
  };
}

/**
 * The endpoint to reach `cluster` at from `home`, which is asked for only where it matters. Undefined for a cluster
 * that has none yet.
 */
export async function chooseEndpoint(
  cluster: GkeCluster,
  home: () => Promise<GkeCluster | undefined>,
  egress?: () => Promise<string[]>,
): Promise<Endpoint | undefined> {
  const { dns, hasIpEndpoints, isPublic, list } = accessTo(cluster);
  if (dns?.endpoint && dns.allowExternalTraffic)
    return { type: 'DNS', address: dns.endpoint, reason: 'Its DNS endpoint accepts external traffic.' };
  if (dns?.endpoint && !hasIpEndpoints)
    return { type: 'DNS', address: dns.endpoint, reason: 'It has no IP endpoint.', remedy: OPEN_DNS };
  const { endpoint: address } = cluster;
  if (!address) return undefined;
  if (isPublic && !list.enabled) return { type: 'Default', address, reason: 'Its public endpoint is open.' };
  const choice = privately(cluster, await home());
  if ('type' in choice) return choice;
  const remedy = isPublic ? `${choice.remedy} ${admitEgress((await egress?.()) ?? [])}` : choice.remedy;
  return { type: 'Default', address, reason: `Its DNS endpoint is closed, and ${choice.reason}.`, remedy };
}
