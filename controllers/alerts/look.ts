import {
  distinctSubjects,
  isOurWorker,
  namespaceOfSubject,
  subjectKey,
  workloadIn,
} from '../../agents/alert/subjects.ts';
import type { ClusterReader } from '../../agents/cluster/reader.ts';
import { builtIn } from '../../agents/cluster/resources.ts';
import { groupsOf } from '../../agents/collections.ts';
import { diagnose, type Diagnosis } from '../../agents/diagnosis/diagnose.ts';
import { CLUSTER_SUBJECTS, CORE_KINDS } from '../../agents/diagnosis/scope.ts';
import { isStall } from '../../agents/diagnosis/stalls.ts';
import type { Snapshot } from '../../agents/snapshot/snapshot.ts';
import { MAX_ALERT_OBJECTS } from '../../crds/card/alert.ts';
import type { Finding } from '../../crds/card/finding.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import type { AlertSettings } from '../../crds/platform/alerts.ts';
import type { Manager } from '../manager/manager.ts';
import { isSame, merged, overlaps, scopesOf, type Fault } from './fault.ts';
import { faultOfPage, type Page } from './pages.ts';
import { routeOf, settingsOf } from './settings.ts';

export interface Sighting {
  fault: Fault;
  /** Kubernetes has warned of something that it touches. */
  hasWarning: boolean;
  isStall: boolean;
}

/** What one look at some of a cluster found. It holds none of the cluster's objects. */
export interface Look {
  sightings: Sighting[];
  /** A fault for each page, with its cause if one was found. */
  paged: Fault[];
  /** The scopes in which what was not found is not there. */
  complete: Set<string>;
  /** Some custom resources could not be read. */
  missedCustom?: boolean;
}

/** More namespaces than this are cheaper to read all at once. */
const MAX_SEPARATE = 8;
/** A storm of events must not fill the manager's memory. Faults show in the status of objects too. */
const MAX_EVENTS = 10_000;
const BUILT_IN = [...CORE_KINDS, ...CLUSTER_SUBJECTS];

const failedOn = ({ gaps }: Diagnosis, what: string): boolean =>
  gaps.some(({ outcome, subject }) => outcome === 'failed' && subject.startsWith(what));

const isComplete = (diagnosis: Diagnosis): boolean =>
  diagnosis.snapshot.knows(builtIn.pods) && !BUILT_IN.some(({ plural }) => failedOn(diagnosis, plural));

/** Whether the look would have found a fault on these objects, and found none. */
export function rulesOut({ sightings, complete, missedCustom }: Look, fault: Fault): boolean {
  const isCustom = fault.objects.some(({ kind }) => !BUILT_IN.some((resource) => resource.kind === kind));
  const wasRead = complete.has('') || scopesOf(fault).every((scope) => complete.has(scope));
  // A workload that now fails in another way, or is routed elsewhere, has not recovered.
  return (
    wasRead &&
    !(isCustom && missedCustom) &&
    !sightings.some((seen) => isSame(fault, seen.fault) || overlaps(fault, seen.fault))
  );
}

const withFewerEvents = (reader: ClusterReader): ClusterReader => ({
  ...reader,
  list: (resource, query) =>
    reader.list(resource, { ...query, ...(resource.kind === 'Event' && { enough: MAX_EVENTS }) }),
});

function hasWarning(snapshot: Snapshot, { object, chain = [], evidence }: Finding): boolean {
  // Its warning may be among those that were not read.
  if (snapshot.all(builtIn.events).length >= MAX_EVENTS) return true;
  const objects = [object, ...chain.map((link) => link.object)].flatMap((ref) => snapshot.find(ref) ?? []);
  const family = objects.flatMap((each) => [
    each,
    ...snapshot.ownedBy(each, builtIn.replicaSets),
    ...snapshot.ownedBy(each, builtIn.jobs),
    ...snapshot.podsOf(each),
  ]);
  const isWarnedOf = family.some((each) => snapshot.eventsOf(each).some(({ type }) => type === 'Warning'));
  return isWarnedOf || evidence.some(({ source }) => source === 'event');
}

/** One for each channel that it concerns, with only what that channel's routes take. */
function sightingsOf(finding: Finding, { snapshot }: Diagnosis, cluster: string, settings: AlertSettings): Sighting[] {
  const { cause, object, chain = [], severity, sharedBy } = finding;
  const root = workloadIn(snapshot, object);
  const objects = distinctSubjects([root, ...chain.map((link) => workloadIn(snapshot, link.object))]).filter(
    (each) => !isOurWorker(each),
  );
  if (severity === 'info') return [];
  const about = { hasWarning: hasWarning(snapshot, finding), isStall: isStall(finding) };
  const routed = objects.map((subject) => ({
    subject,
    route: routeOf(settings, cluster, namespaceOfSubject(subject)),
  }));
  return groupsOf(routed, ({ route }) => JSON.stringify(route)).map((group) => {
    const route = group[0]?.route ?? {};
    // The summary may name what is outside a team's namespaces.
    const summary =
      route.namespaces && group.length < objects.length ? 'Its cause also reaches beyond these.' : finding.summary;
    const own = group.map(({ subject }) => subject).slice(0, MAX_ALERT_OBJECTS);
    const fault = { cause, root: sharedBy ?? `${cause}/${subjectKey(root)}`, severity, summary, route, objects: own };
    return { ...about, fault: { ...fault, series: [], firing: {} } };
  });
}

function explained(page: Fault, sightings: Sighting[]): Fault {
  const [key] = page.objects.filter(({ kind }) => kind !== 'Namespace').map(subjectKey);
  const cause = sightings.find(({ fault }) => fault.objects.some((object) => subjectKey(object) === key));
  return cause ? merged(cause.fault, [page]) : page;
}

/** Diagnoses these namespaces ('' is all), and those of the pages, through the same redacting reader as a worker's. */
export async function lookAt(
  manager: Manager,
  agent: ClusterAgent,
  namespaces: string[],
  pages: Page[],
): Promise<Look> {
  const [cluster, settings, now] = [agent.metadata.name, settingsOf(manager), manager.now()];
  const named = pages.flatMap(({ subject }) =>
    subject && subject.kind !== 'Namespace' ? namespaceOfSubject(subject) : [],
  );
  const wanted = new Set([...namespaces, ...named]);
  const look: Look = { sightings: [], paged: [], complete: new Set() };
  const resolved = new Map<Page, Page>();
  for (const namespace of wanted.has('') || wanted.size > MAX_SEPARATE ? [''] : wanted) {
    // A page for a cluster that cannot be reached is still a page.
    const reader = await manager.clusters.reader(agent).catch(() => undefined);
    if (!reader) break;
    const diagnosis = await diagnose(withFewerEvents(reader), { target: namespace ? { namespace } : {}, now });
    const { findings, snapshot } = diagnosis;
    look.sightings.push(...findings.flatMap((finding) => sightingsOf(finding, diagnosis, cluster, settings)));
    if (isComplete(diagnosis)) look.complete.add(namespace);
    look.missedCustom ||= failedOn(diagnosis, 'custom resources');
    for (const page of pages) {
      const { subject } = page;
      if (subject && (!namespace || subject.namespace === namespace))
        resolved.set(page, { ...page, subject: workloadIn(snapshot, subject) });
    }
  }
  const routed = (page: Page) =>
    faultOfPage(page, routeOf(settings, cluster, page.subject ? namespaceOfSubject(page.subject) : ''), now);
  return { ...look, paged: pages.map((page) => explained(routed(resolved.get(page) ?? page), look.sightings)) };
}
