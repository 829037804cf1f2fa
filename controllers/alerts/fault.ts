import { distinctSubjects, namespaceOfSubject, subjectKey } from '../../agents/alert/subjects.ts';
import { groupsOf, unique } from '../../agents/collections.ts';
import { MAX_ALERT_OBJECTS, MAX_ALERT_SERIES, type Alert, type Subject } from '../../crds/card/alert.ts';
import type { Route } from './settings.ts';

/** Something wrong, as one channel should hear of it. Without a `cause`, only Alertmanager has seen it. */
export interface Fault extends Alert {
  /** The same for every sighting of one root cause, such as a workload's crash or a registry's outage. */
  root: string;
  severity: 'critical' | 'warning';
  summary: string;
  route: Route;
  /** When each of its series was last reported as firing, by fingerprint. */
  firing: Record<string, string>;
}

/** So many faults of one kind at one time are one event, even where no shared root can be named. */
const BURST = 5;
const MAX_FIRING = 5000;
/** Of a card's grant. */
const MAX_NAMESPACES = 200;

/** The cause or, failing that, the name of the alert. */
export const kindOf = ({ cause, series }: Alert): string => cause ?? series[0]?.name ?? '';

export const burstRoot = (fault: Fault): string => `many/${kindOf(fault)}`;

export const keyOf = ({ root, route }: Fault): string => `${route.channel} ${root}`;

/** The namespaces to look at for it; '' is the whole cluster. */
export const scopesOf = ({ objects }: Fault): string[] => [...new Set(objects.map(namespaceOfSubject))];

const isSameWorkload = (first: Subject, second: Subject): boolean =>
  first.name === second.name && first.kind !== 'Namespace' && subjectKey(first) === subjectKey(second);

export const overlaps = (first: Fault, second: Fault): boolean =>
  first.objects.some((one) => second.objects.some((other) => isSameWorkload(one, other)));

/** Faults on one workload are one if they have the same cause, or if one of them has none yet. */
export function isSame(first: Fault, second: Fault): boolean {
  if (first.route.channel !== second.route.channel) return false;
  const differInCause = first.cause && second.cause && first.cause !== second.cause;
  return first.root === second.root || (!differInCause && overlaps(first, second));
}

/** What was first said of it stands, unless that had no cause. */
export function merged<T extends Fault>(known: T, seen: Fault[]): T {
  const all = [known, ...seen];
  const { cause, root, summary } = all.find((fault) => fault.cause) ?? known;
  const isNarrow = all.every(({ route }) => route.namespaces);
  const namespaces = unique(all.flatMap(({ route }) => route.namespaces ?? [])).slice(0, MAX_NAMESPACES);
  const series = groupsOf(
    all.flatMap((fault) => fault.series),
    ({ name, labels }) => name + labels,
  );
  const firing = new Map(all.flatMap((fault) => Object.entries(fault.firing)));
  return {
    ...known,
    cause,
    root,
    summary,
    severity: all.some(({ severity }) => severity === 'critical') ? 'critical' : known.severity,
    route: { ...known.route, namespaces: isNarrow ? namespaces : undefined },
    objects: distinctSubjects(all.flatMap(({ objects }) => objects)).slice(0, MAX_ALERT_OBJECTS),
    series: series.slice(0, MAX_ALERT_SERIES).flatMap(([first]) => first ?? []),
    firing: Object.fromEntries([...firing].slice(0, MAX_FIRING)),
  };
}

/** New faults in the groups that make one alert each: by root, and then by kind where there are many. */
export function folded(faults: Fault[]): { fault: Fault; members: Fault[] }[] {
  const join = (members: Fault[]) => ({ fault: merged(members[0] as Fault, members.slice(1)), members });
  return groupsOf(faults, (fault) => `${fault.route.channel} ${kindOf(fault)}`).flatMap((alike) => {
    const byRoot = groupsOf(alike, keyOf);
    if (byRoot.length < BURST) return byRoot.map(join);
    const { fault } = join(alike);
    return [{ fault: { ...fault, root: burstRoot(fault) }, members: alike }];
  });
}
