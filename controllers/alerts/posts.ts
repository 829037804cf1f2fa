import { blocks, bullets, code, plain } from '../../agents/report/markdown.ts';
import { objectLabel } from '../../agents/report/objects.ts';
import { newThread, type Thread } from '../../crds/card/thread.ts';
import { counted, shownTime } from '../../crds/text.ts';
import { HOUR_MS, msSince } from '../../crds/time.ts';
import type { Post, Threads } from '../chat/threads.ts';
import type { Runtime } from '../manager/runtime.ts';
import { kindOf } from './fault.ts';
import type { Incident } from './incident.ts';
import type { Incidents } from './incidents.ts';

const MAX_NAMED = 5;
/** A finding lists no more symptoms than this. */
const SURELY_COUNTED = 50;
const MAX_DIGEST_LINES = 40;
const SNOOZES = ['1h', '8h', '1d'].map((span) => ({ label: `Snooze ${span}`, reply: `snooze ${span}` }));
/** An alert starts its thread, whatever the clocks of the posts beneath it say. */
const FIRST = new Date(0).toISOString();

export const dayOf = (time: string): string => time.slice(0, 10);

export const threadOf = (name: string, { route }: Incident): Thread | undefined =>
  route.channel ? newThread(route.channel, name) : undefined;

function title(incident: Incident): string {
  const { objects, cluster } = incident;
  const [first, ...others] = objects;
  const more =
    others.length > 0 ? ` and ${others.length >= SURELY_COUNTED ? 'at least ' : ''}${others.length} more` : '';
  const where = first ? ` in ${code(objectLabel(first))}${more}` : '';
  return `**${plain(kindOf(incident))}**${where} on ${code(cluster)}`;
}

function alertPost(incident: Incident): Post {
  const { severity, summary, objects, closedAt, snoozedUntil } = incident;
  const state = closedAt ? '✅ Recovered:' : severity === 'critical' ? '🔴 Critical:' : '🟠 Warning:';
  const named = objects.slice(1, MAX_NAMED + 1).map((object) => code(objectLabel(object)));
  const markdown = blocks(
    `${state} ${title(incident)}`,
    plain(summary),
    named.length > 0 && `Also: ${named.join(', ')}${objects.length > named.length + 1 ? ' and others' : ''}.`,
    snoozedUntil && `Snoozed until ${shownTime(snoozedUntil)}.`,
  );
  return { key: 'alert', at: FIRST, markdown, buttons: closedAt || snoozedUntil ? [] : SNOOZES };
}

function digestPost(day: string, held: Incident[]): Post {
  const fate = ({ admitted, closedAt }: Incident) => (closedAt ? ', recovered' : admitted ? ', raised since' : '');
  const urgency = ({ severity, closedAt }: Incident) => (closedAt ? 0 : severity === 'critical' ? 2 : 1);
  const shown = held.toSorted((first, second) => urgency(second) - urgency(first)).slice(0, MAX_DIGEST_LINES);
  const markdown = blocks(
    `**The daily limit held back ${counted(held.length, 'alert')} on ${day}.** Those that last are raised after midnight UTC, or ask about one here.`,
    bullets(shown.map((incident) => `${title(incident)} (${incident.severity}${fate(incident)})`)),
    held.length > shown.length && `And ${held.length - shown.length} more.`,
  );
  return { key: 'digest', at: FIRST, markdown };
}

/** Gives each alert its thread, and each channel one digest a day, edited in place, of what was held back. */
export function followIncidents({ now }: Runtime, incidents: Incidents, threads: Threads): void {
  incidents.records.onChange((name, incident, before) => {
    const known = incident ?? before;
    const thread = known && threadOf(name, known);
    if (!known || !thread) return;
    const posts = () => [alertPost(known), ...known.news.map((news, at) => ({ ...news, key: `news/${at}` }))];
    threads.follow(thread, name, incident?.admitted && { posts });
    if (!known.heldAt) return;

    const day = dayOf(known.heldAt);
    const held = () =>
      [...incidents.all.values()].filter(
        ({ route, heldAt }) => route.channel === thread.channel && dayOf(heldAt ?? '') === day,
      );
    // After that, its incidents may begin to be removed, and the list would shrink.
    const isRecent = () => msSince(day, now()) < 48 * HOUR_MS;
    const digest = { posts: () => (isRecent() ? [digestPost(day, held())] : []) };
    threads.follow(newThread(thread.channel, `held-${day}`), 'digest', held().length > 0 ? digest : undefined);
  });
}
