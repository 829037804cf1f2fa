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

interface ClusterRequest {
  name?: string;
  location?: string;
  project?: string;
  /** It names a place that is neither, such as a city, for which no default may stand in. */
  hasUnreadPlace?: boolean;
}

const LOCATION = new RegExp(String.raw`\b${GKE_LOCATION}\b`);

const WORD = String.raw`(?!(?:in|for|on|with|named|called|the|please)(?![\w-]))([a-z](?:[a-z\d-]{0,38}[a-z\d])?)(?![\w-]|[./]\S)`;
const NAMES = [new RegExp(`\\b(?:named|called) ${WORD}`), new RegExp(`^:? ${WORD}`)];
const PROJECT = new RegExp(`(?:(?<![\\w-])project:? ${WORD}|\\b(?:the|our|my) ${WORD} project\\b)`);

/** Where each place that was understood has become a star. */
const UNREAD_PLACE = /(?<![\w-])(?:in|project|region|zone|location):? (?!(?:the )?(?:\*|region|zone|location))/;

export function clusterRequestOf(body: string): ClusterRequest | undefined {
  const text = normalised(body).replaceAll(/["'`]/g, '');
  const start = NEW_CLUSTER.exec(text);
  const rest = text.slice(start?.[0].length);
  if (!start || /^ ?(?:role|issuer|agent|policy|ip|autoscaler)/.test(rest)) return undefined;
  const name = NAMES.map((pattern) => pattern.exec(rest)).find(Boolean);
  const place = rest.replace(name?.[0] ?? '', ' ');
  const project = PROJECT.exec(place);
  const location = LOCATION.exec(place.replace(project?.[0] ?? '', ''))?.[0];
  const understood = place.replace(project?.[0] ?? '', '*').replace(location ?? '*', '*');
  return {
    name: name?.[1],
    location,
    project: project?.[1] ?? project?.[2],
    ...(UNREAD_PLACE.test(understood) && { hasUnreadPlace: true }),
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
  const asked = clusterRequestOf(body) ?? {};
  const { name, location = declaring.location, project = declaring.project, hasUnreadPlace } = asked;
  if (!name || !location || !project || (hasUnreadPlace && !(asked.location && asked.project))) {
    throw new Obstacle(
      'NeedsInput',
      'Give its name, location and project, as in: create a cluster named shop-eu in europe-west1 in project acme-prod.',
    );
  }
  if (declaring.format && /-[a-z]$/.test(location))
    throw new Obstacle('NeedsInput', `An Autopilot cluster takes a region, and ${location} is a zone.`);
  return { repository, declaring, cluster: { name, location, project } };
}
