import type { ServiceName, Thread } from '../../../crds/card/thread.ts';
import type { PlatformSettings } from '../../../crds/platform/platform-agent.ts';
import { messageOf } from '../../../crds/text.ts';
import { DAY_MS, HOUR_MS, msSince } from '../../../crds/time.ts';
import type { Manager } from '../../manager/manager.ts';
import { isRefusal, Refusal, type ChatService } from '../service.ts';
import type { ThreadRecord, Threads, Topic } from '../threads.ts';
import { cardNameOf } from './cards.ts';
import { postKeyOf, Round, type Term } from './round.ts';

const CONDITION = 'ChatDelivering';
const NOTES = 'notes';
/** Longer than either service goes on redelivering a message, for which a note is the proof that it was handled. */
const NOTE_LIFE_MS = DAY_MS;
/** What was posted is remembered this long even if its card seems gone, as it might to a cache that is behind. */
const MEMORY_MS = HOUR_MS;
const EDIT_GAP_MS = 1000;
/** Also gives a post whose answer was lost the time to show up. */
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;
const FAILURES_WORTH_REPORTING = 5;

interface Trouble {
  failures: number;
  /** Set where someone should act. */
  problem?: { reason: string; message: string };
}

const configuredChannels = ({ chat, alerts }: PlatformSettings) => [
  chat?.reportChannel,
  alerts?.channel,
  ...(alerts?.routes ?? []).map(({ channel }) => channel),
];

/** Delivers what each thread should show, through outages and refusals, and says when it cannot. */
export class Courier {
  /** Nothing is sent before these times: by thread after a failure, and by channel after a 429. */
  private readonly holds = new Map<string, number>();
  private readonly troubles = new Map<string, Trouble>();
  private term?: Term;
  private readonly queue;
  private readonly deliveries;
  private readonly failures;

  constructor(
    private readonly manager: Manager,
    private readonly threads: Threads,
    private readonly serviceNamed: (name: ServiceName) => ChatService | undefined,
  ) {
    const { now } = manager;
    manager.whileLeading((signal) => (this.term = { startedAt: now().getTime(), now, signal }));
    const keys = () => [...threads.names(), CONDITION];
    const reconcile = (key: string) => (key === CONDITION ? this.report() : this.reconcile(key));
    this.queue = manager.reconciler({ name: 'chat', keys, reconcile, concurrency: 16 });
    this.deliveries = manager.counter('chat_deliveries_total', 'Posts that went out.', ['service']);
    const labels = ['service', 'reason'] as const;
    this.failures = manager.counter('chat_delivery_failures_total', 'Posts that must be tried again.', [...labels]);
    threads.wake = (name) => this.queue.add(name);
  }

  retryAll(): void {
    this.holds.clear();
    for (const name of this.threads.names()) this.queue.add(name);
  }

  private async reconcile(name: string) {
    const { term } = this;
    const thread = this.threads.threadNamed(name);
    const topics = thread && (await this.tidy(name, thread));
    const service = thread && this.serviceNamed(thread.service);
    if (!thread || !topics?.size || !service || !term) {
      this.settle(name);
      return this.threads.records.get(name) && { afterMs: MEMORY_MS };
    }
    const held = Math.max(this.holdOn(name), this.holdOn(thread.channel)) - Date.now();
    if (held > 0) return { afterMs: held };
    const { now } = this.manager;
    const round = new Round(this.threads, thread, service, term, (topic, start) => {
      this.deliveries.inc({ service: thread.service });
      this.manager.traceReply?.(cardNameOf(topic), thread.service, start);
    });
    try {
      await round.run(topics, now().getTime() + this.holdOn(`${name}/edits`) - Date.now());
    } catch (error) {
      return term.signal.aborted ? undefined : { afterMs: this.failed(name, thread, error) };
    }
    this.settle(name);
    if (round.hasEdited) this.holds.set(`${name}/edits`, Date.now() + EDIT_GAP_MS);
    const afterMs = Math.min(round.due - now().getTime(), topics.has(NOTES) ? NOTE_LIFE_MS : Infinity);
    return afterMs === Infinity ? undefined : { afterMs };
  }

  private holdOn(key: string): number {
    for (const [other, until] of this.holds) if (until < Date.now()) this.holds.delete(other);
    return this.holds.get(key) ?? 0;
  }

  /** Forgets old notes and what is no longer followed, and resolves to the topics that remain. */
  private async tidy(name: string, thread: Thread): Promise<Map<string, Topic>> {
    const { threads, manager } = this;
    const topics = new Map(threads.topicsOf(thread));
    const ageOf = (time: string) => msSince(time, manager.now());
    const isKept = ([topic, { deliveries }]: [string, ThreadRecord['topics'][string]]) =>
      topics.has(topic) || Object.values(deliveries).some(({ since }) => ageOf(since) < MEMORY_MS);
    const prune = (record: ThreadRecord) => {
      record.notes = record.notes.filter(({ at }) => ageOf(at) < NOTE_LIFE_MS);
      if (record.notes.length > 0) topics.set(NOTES, { version: record.notes.at(-1)?.key, posts: () => record.notes });
      const { deliveries = {} } = record.topics[NOTES] ?? {};
      const keys = new Set(record.notes.map(({ key }) => key));
      for (const key of Object.keys(deliveries)) if (!keys.has(postKeyOf(key))) delete deliveries[key];
      record.topics = Object.fromEntries(Object.entries(record.topics).filter(isKept));
    };
    if (threads.recordOf(thread)) await threads.edit(thread, prune);
    const { notes = [], topics: told = {} } = threads.recordOf(thread) ?? {};
    if (topics.size + notes.length + Object.keys(told).length === 0) await threads.records.delete(name);
    return topics;
  }

  private settle(name: string): void {
    if (this.troubles.delete(name)) this.queue.add(CONDITION);
  }

  /** Gives the time until the next try. */
  private failed(name: string, thread: Thread, error: unknown): number {
    const refusal = error instanceof Refusal ? error : undefined;
    const reason = refusal?.reason ?? 'ServiceUnreachable';
    const failures = (this.troubles.get(name)?.failures ?? 0) + (refusal?.retryAfterMs ? 0 : 1);
    const message = `Posts to ${thread.channel} are waiting. ${messageOf(error)}`;
    // That a channel which the settings do not name has been closed says nothing of the install.
    const isLasting = isRefusal(error, 'ChannelUnreachable', 'Rejected')
      ? configuredChannels(this.manager.platform.settings).includes(thread.channel)
      : reason === 'Unauthorized' || failures >= FAILURES_WORTH_REPORTING;
    this.troubles.set(name, { failures, problem: isLasting ? { reason, message } : undefined });
    this.queue.add(CONDITION);
    this.failures.inc({ service: thread.service, reason });
    this.manager.log.warn({ thread, reason, error: messageOf(error) }, 'post failed');
    const afterMs = refusal?.retryAfterMs ?? Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS);
    this.holds.set(reason === 'RateLimited' ? thread.channel : name, Date.now() + afterMs);
    return afterMs;
  }

  private async report(): Promise<void> {
    const { platform } = this.manager;
    const problem = [...this.troubles.values()].find((trouble) => trouble.problem)?.problem;
    await (problem ? platform.report({ type: CONDITION, status: 'False', ...problem }) : platform.withdraw(CONDITION));
  }
}
