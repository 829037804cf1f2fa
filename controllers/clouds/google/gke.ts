import { gkeId } from '../../../crds/fleet/identity.ts';
import type { GkeRef } from '../../../crds/fleet/schemas.ts';
import { unlessGone } from '../errors.ts';
import type { Google } from './google.ts';

export interface AuthorizedNetworks {
  enabled?: boolean;
  cidrBlocks?: { cidrBlock: string }[];
  privateEndpointEnforcementEnabled?: boolean;
}

/** The fields that say which cluster it is and how to reach it. Google leaves out most that are false or empty. */
export interface GkeCluster {
  name: string;
  location: string;
  status?: string;
  resourceLabels?: Record<string, string>;
  endpoint?: string;
  clusterIpv4Cidr?: string;
  masterAuth?: { clusterCaCertificate?: string };
  networkConfig?: { network?: string; subnetwork?: string; defaultEnablePrivateNodes?: boolean };
  masterAuthorizedNetworksConfig?: AuthorizedNetworks;
  privateClusterConfig?: {
    enablePrivateNodes?: boolean;
    enablePrivateEndpoint?: boolean;
    privateEndpoint?: string;
    masterGlobalAccessConfig?: { enabled?: boolean };
  };
  controlPlaneEndpointsConfig?: {
    dnsEndpointConfig?: { endpoint?: string; allowExternalTraffic?: boolean };
    ipEndpointsConfig?: {
      enabled?: boolean;
      enablePublicEndpoint?: boolean;
      privateEndpoint?: string;
      globalAccess?: boolean;
      authorizedNetworksConfig?: AuthorizedNetworks;
    };
  };
}

/** Undefined only if GKE says that there is no such cluster. */
export const getGkeCluster = <Cluster = GkeCluster>(google: Google, ref: GkeRef): Promise<Cluster | undefined> =>
  unlessGone(['NOT_FOUND'], google.call<Cluster>({ service: 'container', path: `/v1/${gkeId(ref)}` }));

/** With any `missingZones`, the list is partial. */
export async function listGkeClusters(google: Google, project: string) {
  const { clusters = [], missingZones = [] } = await google.call<{ clusters?: GkeCluster[]; missingZones?: string[] }>({
    service: 'container',
    path: `/v1/projects/${project}/locations/-/clusters`,
  });
  return { clusters, missingZones };
}
