// An incident's life, as pure functions from one record to the next.
import { code, plain } from '../../agents/report/markdown.ts';
import { listed } from '../../crds/text.ts';
import { HOUR_MS, msSince } from '../../crds/time.ts';
import { burstRoot, isSame, merged, type Fault } from './fault.ts';

/** A fault that has earned an alert, from then until after it has gone. */
export interface Incident extends Fault {
  cluster: string;
  openedAt: string;
  /** When the daily ceiling first held it back. */
  heldAt?: string;
  /** When it was let through, and on which allowance. */
  admitted?: { at: string; as: Fault['severity'] };
  /** Its latest card, and the cause that was known when that was filed. */
  card?: { name: string; cause?: string };
  /** When its cause was first missed, if it has not been seen since. A second miss confirms it. */
  missedAt?: string;
  isCauseGone?: boolean;
  closedAt?: string;
  snoozedUntil?: string;
  /** What its thread is told besides the report. */
  news: { at: string; markdown: string }[];
}

/** A fault that returns within this time goes on in its thread, and is no new alert. */
const RELAPSE_MS = HOUR_MS;
const BURST_MS = HOUR_MS / 4;
/** Longer than any usual repeat_interval. */
const SERIES_LIFE_MS = 25 * HOUR_MS;
const MAX_NEWS = 20;

export const isSnoozed = ({ snoozedUntil }: Incident, now: Date): boolean => msSince(snoozedUntil, now) < 0;

export const opened = (cluster: string, fault: Fault, now: Date): Incident => ({
  ...fault,
  cluster,
  openedAt: now.toISOString(),
  news: [],
});

export function belongsTo(incident: Incident, fault: Fault, now: Date): boolean {
  if (msSince(incident.closedAt, now) > RELAPSE_MS && !isSnoozed(incident, now)) return false;
  if (incident.root !== burstRoot(fault)) return isSame(incident, fault);
  // A burst takes in stragglers at first. Later, more of the same kind on other workloads is news.
  const root = msSince(incident.openedAt, now) < BURST_MS ? incident.root : '';
  return isSame(incident, { ...fault, root });
}

/** A fault that flaps for days is not told each time: the alert itself is edited to say how it stands. */
export function told(incident: Incident, markdown: string, now: Date): Incident {
  const isQuiet = !incident.admitted || isSnoozed(incident, now) || incident.news.length >= MAX_NEWS;
  return isQuiet ? incident : { ...incident, news: [...incident.news, { at: now.toISOString(), markdown }] };
}

export function seenAgain(incident: Incident, faults: Fault[], now: Date): Incident {
  const found = faults.some(({ cause }) => cause) && { missedAt: undefined, isCauseGone: undefined };
  const next = { ...merged(incident, faults), ...found, closedAt: undefined };
  if (incident.closedAt) return told(next, '**It is back.**', now);
  if (next.cause !== incident.cause) return told(next, `**${plain(next.cause ?? '')}:** ${plain(next.summary)}`, now);
  const joined = next.series.filter(({ name }) => !incident.series.some((known) => known.name === name));
  const names = listed(joined.map(({ name }) => code(name)));
  return joined.length > 0 ? told(next, `Alertmanager reports it too, as ${names}.`, now) : next;
}

/** A complete look did not find its cause. One is not enough: a crash loop looks well between crashes. */
export const missed = (incident: Incident, now: Date): Incident =>
  incident.missedAt ? { ...incident, isCauseGone: true } : { ...incident, missedAt: now.toISOString() };

/** Notes which of its series still fire. */
export function reported(incident: Incident, states: Map<string, boolean>, now: Date): Incident {
  const firing = Object.entries(incident.firing)
    .filter(([fingerprint]) => states.get(fingerprint) !== false)
    .map(([fingerprint, at]) => [fingerprint, states.has(fingerprint) ? now.toISOString() : at] as const);
  return { ...incident, firing: Object.fromEntries(firing) };
}

/** Closes it once its cause is gone and none of its series fires. */
export function closedIfOver(incident: Incident, now: Date): Incident {
  const reports = Object.values(incident.firing);
  const isFiring = reports.some((at) => msSince(at, now) < SERIES_LIFE_MS);
  if (incident.closedAt || isFiring || (incident.cause && !incident.isCauseGone)) return incident;
  const closed = { ...incident, firing: {}, closedAt: now.toISOString() };
  const silence = 'Closed, as Alertmanager has not mentioned it for a day. It never said that it was resolved.';
  return told(closed, reports.length > 0 && !incident.cause ? silence : '**Recovered.**', now);
}
