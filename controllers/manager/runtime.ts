import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import { Counter, Gauge, Registry } from 'prom-client';
import { builtIn } from '../../agents/cluster/resources.ts';
import { refOf, type KubeObject, type Resource } from '../../crds/kube.ts';
import { clip, messageOf } from '../../crds/text.ts';
import type { KubeClient } from '../kube/client.ts';
import { hasStatus } from '../kube/errors.ts';
import { Informer, type InformerOptions } from '../kube/informer.ts';
import type { ResourceApi } from '../kube/resource-api.ts';
import { Election } from './election.ts';
import type { ManagerOptions } from './options.ts';
import { WorkQueue, type Reconcile } from './queue.ts';

interface Reconciler {
  name: string;
  reconcile: Reconcile;
  /** The keys to look at when this replica starts to lead. */
  keys: () => Iterable<string>;
  /** How many keys at a time. Default 4. */
  concurrency?: number;
}

/** What every controller runs on: the API, caches, queues, leadership, Events and metrics. */
export class Runtime {
  readonly namespace: string;
  readonly kube: KubeClient;
  readonly log: Logger;
  readonly now: () => Date;
  readonly metrics = new Registry();
  private readonly lifetime = new AbortController();
  /** Aborts when the manager stops. */
  readonly stopping = this.lifetime.signal;
  private readonly election: Election;
  private readonly informers: Pick<Informer<KubeObject>, 'start'>[] = [];
  private readonly leaderTasks: ((term: AbortSignal) => void)[] = [];
  private readonly lastTasks: (() => Promise<void>)[] = [];
  private readonly queues = new Map<string, WorkQueue>();
  private readonly errors = this.counter('reconcile_errors_total', 'Reconciles that failed.', ['reconciler']);
  private campaign?: Promise<void>;

  constructor(readonly options: ManagerOptions) {
    ({ namespace: this.namespace, kube: this.kube, log: this.log, now: this.now } = options);
    setMaxListeners(0, this.stopping);
    this.election = new Election(this.api(builtIn.leases), options.identity, this.log);
    this.gauge('leader', 'Whether this replica reconciles.', [], (gauge) => gauge.set(Number(this.isLeading)));
    this.gauge('queue_depth', 'Keys that wait for a reconciler.', ['reconciler'], (gauge) => {
      for (const [reconciler, queue] of this.queues) gauge.set({ reconciler }, queue.depth);
    });
  }

  get isLeading(): boolean {
    return this.election.isLeading;
  }

  /** A kind in the install's namespace. */
  api<T extends KubeObject>(resource: Resource<T>): ResourceApi<T> {
    return this.kube.api(resource, this.namespace);
  }

  /** A cache on every replica. It is filled before anything is reconciled or served. */
  watch<T extends KubeObject>(resource: Resource<T>, options: InformerOptions<T> = {}): Informer<T> {
    const failed = (error: unknown) => this.log.warn({ kind: resource.kind, error: messageOf(error) }, 'watch failed');
    const informer = new Informer(this.api(resource), { failed, ...options });
    this.informers.push(informer);
    return informer;
  }

  /** Runs `task` each time that this replica starts to lead. `term` aborts when it stops. */
  whileLeading(task: (term: AbortSignal) => void): void {
    this.leaderTasks.push(task);
  }

  /** Runs `task` when the manager stops, which waits for it. */
  onHalt(task: () => Promise<void>): void {
    this.lastTasks.push(task);
  }

  /** A queue that takes keys only while this replica leads. */
  reconciler({ name, reconcile, keys, concurrency = 4 }: Reconciler): WorkQueue {
    const failed = (key: string, error: unknown) => {
      // A conflict only means that the cache was behind.
      if (hasStatus(error, 409) || this.stopping.aborted) return;
      this.errors.inc({ reconciler: name });
      this.log.error({ reconciler: name, key, err: error }, 'reconcile failed');
    };
    const queue = new WorkQueue(reconcile, { concurrency, failed });
    this.queues.set(name, queue);
    this.whileLeading((term) => {
      queue.open();
      term.addEventListener('abort', () => queue.close());
      for (const key of keys()) queue.add(key);
    });
    return queue;
  }

  /** A reconciler for each object of a cache, woken when the object changes. */
  reconcileEach<T extends KubeObject>(cache: Informer<T>, reconciler: Omit<Reconciler, 'keys'>): WorkQueue {
    const queue = this.reconciler({ ...reconciler, keys: () => cache.names() });
    cache.onChange((name) => queue.add(name));
    return queue;
  }

  /** Records an Event, without waiting: a lost one must not fail the work. */
  event(object: KubeObject, type: 'Normal' | 'Warning', reason: string, message: string): void {
    const at = this.now().toISOString();
    this.api(builtIn.events)
      .create({
        metadata: { generateName: `${object.metadata.name.slice(0, 50).replace(/[.-]+$/, '')}-` },
        involvedObject: { ...refOf(object), uid: object.metadata.uid },
        source: { component: 'deckhand' },
        type,
        reason,
        message: clip(message, 1000),
        firstTimestamp: at,
        lastTimestamp: at,
        count: 1,
      })
      .catch((error: unknown) => this.log.warn({ reason, error: messageOf(error) }, 'event not recorded'));
  }

  counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `deckhand_${name}`, help, labelNames, registers: [this.metrics] });
  }

  /** A gauge that `measure` sets at each scrape. */
  gauge<Label extends string>(name: string, help: string, labelNames: Label[], measure: (gauge: Gauge<Label>) => void) {
    const collect = () => {
      gauge.reset();
      measure(gauge);
    };
    const gauge: Gauge<Label> = new Gauge({
      name: `deckhand_${name}`,
      help,
      labelNames,
      registers: [this.metrics],
      collect,
    });
  }

  async fillCaches(): Promise<void> {
    await Promise.all(this.informers.map((informer) => informer.start(this.stopping)));
  }

  standForElection(): void {
    this.campaign = this.election.run((term) => {
      setMaxListeners(0, term);
      for (const task of this.leaderTasks) task(term);
    }, this.stopping);
  }

  /** Stops watching and reconciling, and gives the Lease up. */
  async halt(): Promise<void> {
    this.lifetime.abort();
    await Promise.all([this.campaign, ...this.lastTasks.map((task) => task())]);
  }
}
