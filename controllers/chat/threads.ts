import type { Thread } from '../../crds/card/thread.ts';
import { derivedName } from '../board/filing.ts';
import { Records } from '../kube/records.ts';
import type { Runtime } from '../manager/runtime.ts';
import type { Button, ChatService } from './service.ts';

/** Something that a thread should show. It is posted once, and edited if it later reads differently. */
export interface Post {
  /** Names it within its topic. */
  key: string;
  /** Posts go out in this order. */
  at: string;
  markdown: string;
  buttons?: Button[];
  /** Until this time, in milliseconds, it is only edited and never posted. Infinity: from now on. */
  heldUntil?: number;
}

/** What a thread follows, such as a card. */
export interface Topic {
  /** While this stays the same, `posts` gives nothing new. It saves asking again, after a restart too. */
  version?: string;
  posts(service: ChatService): Post[] | Promise<Post[]>;
}

export interface Delivery {
  /** When we first set out to post it. Without `ref`, it may or may not have got through. */
  since: string;
  /** When the term of the leader that set out to post it began. */
  term?: number;
  ref?: string;
  /** Of what it now shows. */
  digest: string;
}

/** All that must outlive the manager. */
export interface ThreadRecord {
  thread: Thread;
  /** The service's name for a thread that we started. */
  id?: string;
  topics: Record<string, { version?: string; deliveries: Record<string, Delivery> }>;
  /** Replies that come from no card, such as a refusal. */
  notes: Post[];
}

/** So that a record fits a ConfigMap, however much is said in a thread. */
const MAX_NOTES = 100;

export const threadName = ({ channel, key, id = '' }: Thread): string => derivedName('thread', channel, key ?? id);

/** The threads that Deckhand takes part in: what each follows, and what each has been told. */
export class Threads {
  readonly records: Records<ThreadRecord>;
  private readonly followed = new Map<string, { thread: Thread; topics: Map<string, Topic> }>();
  /** Those that we started, under the name that a reply's thread would have. */
  private readonly started = new Map<string, Thread>();
  /** Set by what delivers. */
  wake: (name: string) => void = () => undefined;

  constructor(private readonly runtime: Runtime) {
    this.records = new Records(runtime, 'thread');
    this.records.onChange((_name, now, before) => {
      const { thread, id } = now ?? before ?? {};
      if (!thread?.key || !id) return;
      const alias = threadName({ ...thread, key: undefined, id });
      if (now) this.started.set(alias, thread);
      else this.started.delete(alias);
    });
  }

  /** Sets or, without `topic`, removes what the thread follows under that name. */
  follow(thread: Thread, topicName: string, topic: Topic | undefined): void {
    const name = threadName(thread);
    const entry = this.followed.get(name) ?? { thread, topics: new Map<string, Topic>() };
    if (topic) entry.topics.set(topicName, topic);
    else entry.topics.delete(topicName);
    if (entry.topics.size > 0) this.followed.set(name, entry);
    else this.followed.delete(name);
    this.wake(name);
  }

  names(): Set<string> {
    return new Set([...this.followed.keys(), ...this.records.names()]);
  }

  threadNamed(name: string): Thread | undefined {
    return this.followed.get(name)?.thread ?? this.records.get(name)?.thread;
  }

  topicsOf(thread: Thread): Map<string, Topic> {
    return this.followed.get(threadName(thread))?.topics ?? new Map<string, Topic>();
  }

  recordOf(thread: Thread): ThreadRecord | undefined {
    return this.records.get(threadName(thread));
  }

  /** The thread that a message is in, as cards name it. */
  canonical(thread: Thread): Thread {
    return this.started.get(threadName(thread)) ?? thread;
  }

  async edit(thread: Thread, change: (record: ThreadRecord) => void): Promise<void> {
    await this.records.update(threadName(thread), (record = { thread, topics: {}, notes: [] }) => {
      change(record);
      return record;
    });
  }

  /** Stores a reply, to be posted once however often it is stored. */
  async note(thread: Thread, post: Omit<Post, 'at'>): Promise<void> {
    await this.edit(thread, ({ notes }) => {
      if (!notes.some(({ key }) => key === post.key)) notes.push({ ...post, at: this.runtime.now().toISOString() });
      notes.splice(0, notes.length - MAX_NOTES);
    });
    this.wake(threadName(thread));
  }
}
