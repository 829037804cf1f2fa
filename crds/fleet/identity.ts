import type { ClusterAgent } from '../cluster-agent.ts';
import { GROUP } from '../names.ts';
import type { AksRef, GkeRef } from './schemas.ts';

/** On what `deckhand cluster add --context` made for an agent: the agent's name. */
export const READER_LABEL = `${GROUP}/reader`;
/** On that agent: the UID of its cluster's kube-system namespace. */
export const CLUSTER_UID_LABEL = `${GROUP}/cluster-uid`;

/** The agent's GKE cluster: the one that its spec names or, however else it is reached, the one that it says it is. */
export const gkeOf = ({ spec, status }: ClusterAgent): GkeRef | undefined =>
  spec.aks ? undefined : (spec.gke ?? status?.gke);

/** Google's name for the cluster, and our key for it. */
export const gkeId = ({ project, location, cluster }: GkeRef): string =>
  `projects/${project}/locations/${location}/clusters/${cluster}`;

/** Azure's name for the cluster, in which case does not count. */
export const aksId = ({ subscription, resourceGroup, cluster }: AksRef): string =>
  `/subscriptions/${subscription}/resourceGroups/${resourceGroup}/providers/Microsoft.ContainerService/managedClusters/${cluster}`;

/** The pattern of a region's or a zone's name. */
export const GKE_LOCATION = String.raw`(?:us|europe|asia|australia|northamerica|southamerica|me|africa)-[a-z]{1,12}\d{1,2}(?:-[a-z][a-z\d]{0,4})?`;

export const regionOf = ({ location }: Pick<GkeRef, 'location'>): string => location.split('-', 2).join('-');

const GKE_ID =
  /(?:^|\/)projects\/([a-z\d][-a-z\d.:]{0,99})\/(?:locations|zones)\/([a-z][-a-z\d]{0,62})\/clusters\/([a-z][-a-z\d]{0,62})$/;

/** From an ID, or from a URL that ends in one. */
export function parseGkeId(text: string): GkeRef | undefined {
  const [, project, location, cluster] = GKE_ID.exec(text) ?? [];
  return project && location && cluster ? { project, location, cluster } : undefined;
}

export const isSameGke = (one: GkeRef | undefined, other: GkeRef | undefined): boolean =>
  one !== undefined && other !== undefined && gkeId(one) === gkeId(other);

/** Whether Deckhand runs in the agent's cluster. A discovered agent can be that one too. */
export const isHome = ({ spec, status }: ClusterAgent): boolean =>
  spec.inCluster !== undefined || status?.endpoint?.type === 'InCluster';
