import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { gkeOf, regionOf } from '../../crds/fleet/identity.ts';
import { addTo } from '../collections.ts';

const BEFORE_A_PLACE = new Set([
  'in',
  'on',
  'for',
  'from',
  'of',
  'across',
  'and',
  'or',
  'vs',
  'between',
  'cluster',
  'clusters',
]);
const WHOLE_FLEET =
  /\b(?:(?:all|every|each|any|which|what)(?: of)?(?: the| our| my)? clusters?|fleet(?:-?wide)?|everywhere|anywhere)\b/i;
const WORD = /[a-z\d](?:[\w.-]{0,251}[a-z\d])?/gi;

const lowered = (names: (string | undefined)[]): string[] => [
  ...new Set(names.flatMap((name) => name?.toLowerCase() ?? [])),
];

/** What people call an agent's cluster. */
function aliasesOf(agent: ClusterAgent): string[] {
  const gke = gkeOf(agent);
  const gcloudContext = gke && `gke_${gke.project}_${gke.location}_${gke.cluster}`;
  return lowered([agent.metadata.name, gke?.cluster, gcloudContext, agent.spec.aks?.cluster]);
}

/** What tells a cluster from its namesakes. */
function whereaboutsOf(agent: ClusterAgent): string[] {
  const gke = gkeOf(agent);
  return lowered([gke?.project, gke?.location, gke && regionOf(gke), agent.spec.aks?.resourceGroup]);
}

/** The words that may be a cluster's name. A plain one, such as "local" or "prod", counts only where a place would stand. */
function placeWords(body: string): Set<string> {
  const words = (body.toLowerCase().match(WORD) ?? []).filter((word) => word !== 'the');
  const isPlace = (word: string, at: number) =>
    /[-\d_]/.test(word) || BEFORE_A_PLACE.has(words[at - 1] ?? '') || words[at + 1] === 'cluster';
  return new Set(words.filter(isPlace));
}

/** Of clusters that share a name, those whose project, location or resource group the request also says. */
function likeliest(namesakes: ClusterAgent[], said: Set<string>): ClusterAgent[] {
  const hits = namesakes.map((agent) => whereaboutsOf(agent).filter((word) => said.has(word)).length);
  const most = Math.max(...hits);
  return namesakes.filter((_agent, at) => hits[at] === most);
}

export function clustersNamed(body: string, agents: ClusterAgent[]): ClusterAgent[] {
  const words = placeWords(body);
  const said = new Set(body.toLowerCase().match(WORD));
  const byAlias = new Map<string, ClusterAgent[]>();
  for (const agent of agents) {
    for (const alias of aliasesOf(agent).filter((each) => words.has(each))) addTo(byAlias, alias, agent);
  }
  return [...new Set([...byAlias.values()].flatMap((namesakes) => likeliest(namesakes, said)))];
}

/** The one agent whose cluster has this name, as in an alert's label. Of namesakes, none. */
export function agentCalled(name: string, agents: ClusterAgent[]): ClusterAgent | undefined {
  const [only, second] = agents.filter((agent) => aliasesOf(agent).includes(name.toLowerCase()));
  return second ? undefined : only;
}

export const meansWholeFleet = (body: string): boolean => WHOLE_FLEET.test(body);

/** The name in "cluster prod-east" or "the prod-east cluster", if it is written as only a name would be. */
export function clusterCalled(body: string): string | undefined {
  const match =
    /\b(?:in|on) (?:the )?(?:cluster ([a-z]\w{0,40}-[\w-]{1,60})|([a-z]\w{0,40}-[\w-]{1,60}) cluster)\b/i.exec(body);
  return (match?.[1] ?? match?.[2])?.toLowerCase();
}

/** The request without the cluster's own name, which would be taken for a workload's. */
export function withoutCluster(body: string, agent: ClusterAgent): string {
  const { project, location } = gkeOf(agent) ?? {};
  // A project's name is often a namespace's too.
  const place = [location, body.toLowerCase().includes(`project ${project}`) ? project : undefined];
  const names = [...aliasesOf(agent), ...lowered(place)].filter((alias) => /[-\d_]/.test(alias));
  return body.replaceAll(WORD, (word) => (names.includes(word.toLowerCase()) ? 'cluster' : word));
}
