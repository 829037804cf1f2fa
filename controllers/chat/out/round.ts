import { hashOf } from '../../../agents/hash.ts';
import { plain } from '../../../agents/report/markdown.ts';
import type { Thread } from '../../../crds/card/thread.ts';
import { isRefusal, POST_TIMEOUT_MS, type ChatService, type Outgoing, type Place, type Posted } from '../service.ts';
import { threadName, type Delivery, type Post, type ThreadRecord, type Threads, type Topic } from '../threads.ts';

/** One message of a post. */
interface Item {
  topic: string;
  key: string;
  post: Post;
  message: Outgoing;
  digest: string;
}

/** One replica's time as the leader. The one before had ended by its start. */
export interface Term {
  /** By `now`, this replica's own clock. */
  startedAt: number;
  now: () => Date;
  signal: AbortSignal;
}

/** This long into a term, whatever the last leader was sending has arrived or been given up. */
const HANDOVER_MS = POST_TIMEOUT_MS + 2000;
const LOOK_AGAIN_MS = 2000;

const digestOf = (...parts: unknown[]): string => hashOf(parts, 24);

/** A delivery's key is its post's, and the number of the message within that. */
export const postKeyOf = (delivery: string): string => delivery.slice(0, delivery.lastIndexOf('#'));

const entryOf = ({ topics }: ThreadRecord, topic: string) => (topics[topic] ??= { deliveries: {} });

/**
 * One pass that brings a thread up to date. Each post is recorded before it is sent, and one that was recorded
 * without an outcome is looked for before it is sent again, so that the pass may be cut short at any step.
 */
export class Round {
  /** When a post that was held back is due. */
  due = Infinity;
  hasEdited = false;

  constructor(
    private readonly threads: Threads,
    private readonly thread: Thread,
    private readonly service: ChatService,
    private readonly term: Term,
    private readonly onPosted: (topic: string, start: Date) => void,
  ) {}

  /** Edits wait until `editsFrom`, so that a burst of progress is one edit. */
  async run(topics: Map<string, Topic>, editsFrom: number): Promise<void> {
    const told = this.threads.recordOf(this.thread)?.topics ?? {};
    const changed = [...topics].filter(([name, { version }]) => !version || told[name]?.version !== version);
    const items = (await Promise.all(changed.map(([name, topic]) => this.itemsOf(name, topic)))).flat();
    items.sort((first, second) => Date.parse(first.post.at) - Date.parse(second.post.at));
    for (const item of items.filter(({ topic, key }) => !told[topic]?.deliveries[key]?.ref)) {
      if (!(await this.send(item))) return;
    }

    const delivered = this.threads.recordOf(this.thread)?.topics ?? {};
    for (const item of items) {
      const { ref, digest } = delivered[item.topic]?.deliveries[item.key] ?? {};
      if (!ref || digest === item.digest) continue;
      if (editsFrom > this.term.now().getTime()) return void (this.due = Math.min(this.due, editsFrom));
      await this.edit(item, ref);
    }
    const finished = changed.filter(([, { version }]) => version);
    if (finished.length === 0) return;
    await this.threads.edit(this.thread, (record) => {
      for (const [name, { version }] of finished) entryOf(record, name).version = version;
    });
  }

  private get place(): Place {
    return { channel: this.thread.channel, thread: this.thread.id ?? this.threads.recordOf(this.thread)?.id };
  }

  private async itemsOf(name: string, topic: Topic): Promise<Item[]> {
    return (await topic.posts(this.service)).flatMap((post) =>
      this.service.compose(post.markdown).map((sections, part, { length }) => {
        const message = { sections, buttons: part === length - 1 ? (post.buttons ?? []) : [] };
        return { topic: name, key: `${post.key}#${part}`, post, message, digest: digestOf(message) };
      }),
    );
  }

  /** Resolves to whether what comes after it may be sent. */
  private async send(item: Item): Promise<boolean> {
    const { heldUntil = 0 } = item.post;
    const isHeld = heldUntil > this.term.now().getTime();
    let earlier = this.threads.recordOf(this.thread)?.topics[item.topic]?.deliveries[item.key];
    if (isHeld) this.due = Math.min(this.due, heldUntil);
    if (isHeld && !earlier) return true;
    // The write fails if the cache was behind, and is then made again with what the last leader recorded.
    await this.threads.edit(this.thread, (record) => {
      const { deliveries } = entryOf(record, item.topic);
      earlier = deliveries[item.key];
      deliveries[item.key] ??= { since: this.term.now().toISOString(), term: this.term.startedAt, digest: item.digest };
    });
    if (earlier?.ref) return true;
    const handedOverAt = this.term.startedAt + HANDOVER_MS;
    const mayBeOnItsWay = earlier && earlier.term !== this.term.startedAt && this.term.now().getTime() < handedOverAt;
    const key = digestOf(threadName(this.thread), item.topic, item.key);
    const found = earlier && (await this.service.find(this.place, key, new Date(earlier.since)));
    if (found) await this.record(item, { ref: found.ref }, found);
    else if (mayBeOnItsWay && !this.service.refusesRepeats) {
      this.due = Math.min(this.due, this.term.now().getTime() + LOOK_AGAIN_MS);
      return false;
    } else if (!isHeld) {
      const start = this.term.now();
      const posted = await this.post(key, item.message);
      this.onPosted(item.topic, start);
      await this.record(item, { ref: posted.ref, digest: item.digest }, posted);
    }
    return true;
  }

  /** A message that the service will never take must not hold up the rest of the thread. */
  private async post(key: string, message: Outgoing): Promise<Posted> {
    const send = (outgoing: Outgoing) => {
      this.term.signal.throwIfAborted();
      return this.service.post(this.place, key, outgoing);
    };
    try {
      return await send(message);
    } catch (error) {
      if (!isRefusal(error, 'Rejected')) throw error;
      const excuse = `${plain(`A message could not be posted. ${error.message}.`)} \`deckhand show\` prints any card.`;
      const [sections = []] = this.service.compose(excuse);
      return send({ sections, buttons: [] });
    }
  }

  private async edit(item: Item, ref: string): Promise<void> {
    this.hasEdited = true;
    await this.service.edit(this.place, ref, item.message).catch((error: unknown) => {
      if (!isRefusal(error, 'Rejected')) throw error;
    });
    await this.record(item, { digest: item.digest });
  }

  private record({ topic, key }: Item, outcome: Partial<Delivery>, posted?: Posted): Promise<void> {
    return this.threads.edit(this.thread, (record) => {
      Object.assign(entryOf(record, topic).deliveries[key] ?? {}, outcome);
      if (this.thread.key) record.id ??= posted?.thread;
    });
  }
}
