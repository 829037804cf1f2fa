import { InvalidInput } from '../../crds/errors.ts';
import { DAY_MS } from '../../crds/time.ts';

/** Nothing: done. `afterMs`: look again later. A rejection: retry with backoff, unless it is InvalidInput. */
export type Reconcile = (key: string) => Promise<{ afterMs: number } | undefined | void>;

interface QueueOptions {
  concurrency: number;
  failed(key: string, error: unknown): void;
}

const FIRST_RETRY_MS = 20;
const LAST_RETRY_MS = 30_000;
// setTimeout overflows after 24 days. A reconciler that is woken early asks again.
const LONGEST_DELAY_MS = DAY_MS;

/** Runs a reconciler for each key that is added: once however often it was added, and never twice at a time. */
export class WorkQueue {
  private readonly ready = new Set<string>();
  private readonly active = new Set<string>();
  /** Added while active, so it must run again. */
  private readonly dirty = new Set<string>();
  private readonly timers = new Map<string, { due: number; timer: NodeJS.Timeout }>();
  private readonly failures = new Map<string, number>();
  private isOpen = false;

  constructor(
    private readonly reconcile: Reconcile,
    private readonly options: QueueOptions,
  ) {}

  get depth(): number {
    return this.ready.size;
  }

  /** Does nothing while the queue is closed. Of two delays for one key, the one that ends first holds. */
  add(key: string, afterMs = 0): void {
    if (!this.isOpen) return;
    if (afterMs > 0) return this.addLater(key, Math.min(afterMs, LONGEST_DELAY_MS));
    (this.active.has(key) ? this.dirty : this.ready).add(key);
    // Not at once: the caller may be midway through telling listeners of a change.
    queueMicrotask(() => this.dispatch());
  }

  open(): void {
    this.isOpen = true;
  }

  close(): void {
    this.isOpen = false;
    for (const { timer } of this.timers.values()) clearTimeout(timer);
    for (const pending of [this.ready, this.dirty, this.timers, this.failures]) pending.clear();
  }

  private addLater(key: string, afterMs: number): void {
    const due = Date.now() + afterMs;
    const set = this.timers.get(key);
    if (set && set.due <= due) return;
    clearTimeout(set?.timer);
    const fire = () => {
      this.timers.delete(key);
      this.add(key);
    };
    this.timers.set(key, { due, timer: setTimeout(fire, afterMs) });
  }

  private dispatch(): void {
    for (const key of this.ready) {
      if (this.active.size >= this.options.concurrency) return;
      this.ready.delete(key);
      this.active.add(key);
      void this.run(key);
    }
  }

  private async run(key: string): Promise<void> {
    // This run decides anew when the key is due, and a deleted object's timer must not outlive it.
    clearTimeout(this.timers.get(key)?.timer);
    this.timers.delete(key);
    const afterMs = await this.attempt(key);
    this.active.delete(key);
    if (this.dirty.delete(key)) this.add(key);
    else if (afterMs !== undefined) this.add(key, Math.max(afterMs, 1));
    this.dispatch();
  }

  private async attempt(key: string): Promise<number | undefined> {
    try {
      const result = await this.reconcile(key);
      this.failures.delete(key);
      return result?.afterMs;
    } catch (error) {
      this.options.failed(key, error);
      if (error instanceof InvalidInput) return undefined;
      const failures = this.failures.get(key) ?? 0;
      this.failures.set(key, failures + 1);
      return Math.min(FIRST_RETRY_MS * 2 ** failures, LAST_RETRY_MS);
    }
  }
}
