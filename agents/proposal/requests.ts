import { GKE_LOCATION } from '../../crds/fleet/identity.ts';
import type { RepositorySettings } from '../../crds/platform/gitops.ts';
import { clausesOf, isQuestion, normalised } from '../crew/wording.ts';
import { Obstacle } from '../repository/obstacle.ts';

const PULL_REQUEST =
  '(?:open|raise|create|make|file|submit|send|propose) (?:me |us )?(?:an? |the )?(?:pr|pull request)';
const ASKS = new RegExp(
  `^(?:${PULL_REQUEST}|fix|repair|remediate|propose (?:a|the) fix)(?![\\w-]| (?:is|was|has|did|does)\\b)`,
);
const BARE = new RegExp(
  `^/?(?:${PULL_REQUEST}(?: for| with| to fix)?|apply|fix)(?: (?:it|that|this|the fix)| (?:option |(?<=apply ))([a-z]{1,2}))?(?:,? please)?[.!?]?$`,
);
const NEW_CLUSTER =
  /^(?:(?:open|raise) (?:a pr|a pull request) (?:for|to) )?(?:(?:create|provision|propose|spin up|set up|make)(?: me| us)? an?|(?:add |for )?a new) (?:new |gke |autopilot |kubernetes )*cluster\b/;

/** For a request that is no more than "open a PR for it" or "apply B": the options that it names. */
export function bareApply(body: string): string[] | undefined {
  const match = BARE.exec(normalised(body));
  return match ? [match[1]?.toUpperCase() ?? []].flat() : undefined;
}

export const asksForFix = (body: string): boolean =>
  bareApply(body) !== undefined || clausesOf(body).some((clause) => !isQuestion(clause) && ASKS.test(clause));

export interface ClusterRequest {
  name?: string;
  location?: string;
  project?: string;
}

const LOCATION = new RegExp(String.raw`\b${GKE_LOCATION}\b`);

export function clusterRequestOf(body: string): ClusterRequest | undefined {
  const text = normalised(body).replaceAll(/["'`]/g, '');
  const start = NEW_CLUSTER.exec(text);
  const rest = text.slice(start?.[0].length);
  if (!start || /^ ?(?:role|issuer|agent|policy|ip|autoscaler)/.test(rest)) return undefined;
  const word = String.raw`([a-z](?:[a-z\d-]{0,38}[a-z\d])?)(?![\w-]|[./]\S)`;
  const name =
    new RegExp(`\\b(?:named|called) ${word}`).exec(rest) ??
    new RegExp(`^:? (?!(?:in|for|on|with|named|called) )${word}`).exec(rest);
  return {
    name: name?.[1],
    location: LOCATION.exec(rest.replace(name?.[1] ?? '', ''))?.[0],
    project: new RegExp(`\\bproject ${word}`).exec(rest)?.[1],
  };
}

/** The cluster that a request asks for, and the repository that declares it. Throws an Obstacle for what is missing. */
export function clusterWanted<Repository extends RepositorySettings>(body: string, repositories: Repository[]) {
  const [repository, other] = repositories.filter(({ newClusters }) => newClusters);
  const declaring = repository?.newClusters;
  if (!repository || !declaring || other) {
    throw new Obstacle(
      'NoRepository',
      'Set newClusters on exactly one repository of the PlatformAgent, to say how a cluster is declared.',
    );
  }
  const {
    name,
    location = declaring.location,
    project = declaring.project,
  }: ClusterRequest = clusterRequestOf(body) ?? {};
  if (!name || !location || !project) {
    throw new Obstacle(
      'NeedsInput',
      'Give its name, location and project, as in: create a cluster named shop-eu in europe-west1 in project acme-prod.',
    );
  }
  if (declaring.format && /-[a-z]$/.test(location))
    throw new Obstacle('NeedsInput', `An Autopilot cluster takes a region, and ${location} is a zone.`);
  return { repository, declaring, cluster: { name, location, project } };
}
