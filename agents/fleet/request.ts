import { GKE_LOCATION, parseGkeId } from '../../crds/fleet/identity.ts';
import type { AksRef } from '../../crds/fleet/schemas.ts';
import { oneLine } from '../../crds/text.ts';

/** A cluster as a person names it, perhaps only in part. */
export interface ClusterName {
  cluster: string;
  project?: string;
  location?: string;
  aks?: AksRef;
}

export type FleetRequest = { verb: 'manage' | 'stop' } & ClusterName;

const MAX_LENGTH = 600;
const REQUEST =
  /^(?:(?:please|can you|could you),? ){0,2}(?:(manage|start managing|onboard)|stop managing|unmanage|offboard) (?:(my|our|the) )?(?:(?:gke|aks) )?(cluster )?(\S+)( cluster)?(?: (?:in|of|on|at) (.+))?$/;
const NAME = /^[a-z\d][-\w.]{0,252}$/;
const PROJECT = /^(?:[a-z\d][-a-z\d.]*:)?[a-z][-a-z\d]*$/;
const LOCATION = new RegExp(`^${GKE_LOCATION}$`);
/** The name that gcloud gives a context. */
const GCLOUD_CONTEXT = /^gke_([^_]+)_([^_]+)_([^_]+)$/;
const RESOURCE_GROUP =
  /^\/subscriptions\/([-\da-f]{36})\/resourcegroups\/([^/\s]+)(?:\/providers\/microsoft\.containerservice\/managedclusters\/([-\w]+))?$/;
const FILLER = new Set('in of on at the my our gcp google project projects region zone location locations'.split(' '));

function placeIn(text: string): Omit<ClusterName, 'cluster'> | undefined {
  const words = text.split(/[\s,/()]+/).filter((word) => word && !FILLER.has(word));
  const [location, ...moreLocations] = words.filter((word) => LOCATION.test(word));
  const [project, ...more] = words.filter((word) => !LOCATION.test(word));
  const isClear = more.length + moreLocations.length === 0 && (!project || PROJECT.test(project));
  return isClear ? { project, location } : undefined;
}

/** A name with its project, location or resource group in `place`, or a whole ID. */
function parseClusterName(name: string, place = ''): ClusterName | undefined {
  const [, subscription, resourceGroup, cluster = name] = RESOURCE_GROUP.exec(place || name) ?? [];
  if (subscription && resourceGroup)
    return NAME.test(cluster) ? { cluster, aks: { subscription, resourceGroup, cluster } } : undefined;
  const whole = parseGkeId(name.replace(GCLOUD_CONTEXT, 'projects/$1/locations/$2/clusters/$3'));
  if (whole && !place) return whole;
  const where = NAME.test(name) ? placeIn(place) : undefined;
  return where && { cluster: name, ...where };
}

/** Only a body that is nothing but such a request: "how do I manage my cluster's upgrades?" is a question. */
export function fleetRequestIn(body: string): FleetRequest | undefined {
  if (body.length > MAX_LENGTH) return undefined;
  const text = oneLine(body.toLowerCase().replaceAll(/[`"'“”‘’*]/g, '')).replace(
    /(?:,? (?:please|thanks))?[.!?]{0,3}$/,
    '',
  );
  const [, manage, whose, before, name, after, place] = REQUEST.exec(text) ?? [];
  const named = name ? parseClusterName(name, place) : undefined;
  if (!named) return undefined;
  if (!manage) return { verb: 'stop', ...named };
  // "Manage checkout in shop" is about a workload, and "manage cluster upgrades" about no cluster of that name.
  const isCluster = named.location ?? named.aks ?? ((before ?? after) && (place ?? whose));
  return isCluster ? { verb: 'manage', ...named } : undefined;
}
