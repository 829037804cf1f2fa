import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { allows, covers } from '../../../crds/card/grant.ts';
import type { Grant } from '../../../crds/card/spec.ts';
import type { Access } from '../../../crds/platform/chat.ts';
import { isRefusal, type ChatService, type Person } from '../service.ts';

const MEMBERSHIP_TTL_MS = 60_000;

export const grantFrom = ({ clusters, namespaces, propose = false }: Access): Grant => ({
  clusters,
  namespaces,
  propose,
});

/** Which entries of `chat.access` hold for a person. */
export class Directory {
  private readonly memberships = new LRUCache<string, boolean>({ max: 5000, ttl: MEMBERSHIP_TTL_MS });

  constructor(private readonly log: Logger) {}

  /** Rejects while the service cannot say who is in a group, so that the message comes again. */
  async accessOf(person: Person, entries: Access[], service: ChatService): Promise<Access[]> {
    const groups = [...new Set(entries.flatMap((entry) => entry.groups ?? []))];
    const isIn = await Promise.all(groups.map((group) => this.isMember(person, group, service)));
    const own = new Set(groups.filter((_, at) => isIn[at]));
    const isNamed = (user: string) => user.toLowerCase() === person.id.toLowerCase();
    return entries.filter((entry) => entry.users?.some(isNamed) || entry.groups?.some((group) => own.has(group)));
  }

  private async isMember(person: Person, group: string, service: ChatService): Promise<boolean> {
    const key = `${person.requester} ${group}`;
    const known = this.memberships.get(key);
    if (known !== undefined) return known;
    const isMember = await service.isMember(person, group).catch((error: unknown) => {
      if (!isRefusal(error, 'Unauthorized', 'Rejected', 'ChannelUnreachable')) throw error;
      this.log.warn({ group, error: error.message }, 'a group in chat.access cannot be read, and admits no one');
      return false;
    });
    this.memberships.set(key, isMember);
    return isMember;
  }
}

interface Need {
  clusters: string[];
  /** Any of them may be a namespace. */
  words: Set<string>;
  /** The grants of the thread's cards. */
  earlier: Grant[];
}

/**
 * The one entry that suits a question. Entries are never merged: the shop namespace of prod and all of dev
 * do not add up to all of prod.
 */
export function bestFor(entries: Access[], { clusters, words, earlier }: Need): Access | undefined {
  const named = entries.flatMap(({ namespaces = [] }) => namespaces.filter((namespace) => words.has(namespace)));
  const preferences = [
    (entry: Access) => clusters.every((cluster) => allows(entry.clusters, cluster)),
    (entry: Access) => named.every((namespace) => allows(entry.namespaces, namespace)),
    (entry: Access) => earlier.every((grant) => covers(entry, grant)),
    (entry: Access, _at: number, rivals: Access[]) => rivals.every((rival) => covers(entry, rival)),
    (entry: Access) => Boolean(entry.propose),
  ];
  const narrowed = (rest: Access[], isPreferred: (typeof preferences)[number]) =>
    rest.some(isPreferred) ? rest.filter(isPreferred) : rest;
  return preferences.reduce(narrowed, entries)[0];
}
