import { remembered } from '../../agents/collections.ts';
import type { KubeObject } from '../../crds/kube.ts';
import type { ResourceApi, Selectors } from './resource-api.ts';
import { listAndWatch } from './watch.ts';

/** `now` is undefined for an object that was deleted, and `before` for a new one. */
type ChangeListener<T> = (name: string, now: T | undefined, before: T | undefined) => void;

export interface InformerOptions<T> extends Selectors {
  /** What to keep of each object. */
  trim?: (object: T) => T;
  failed?: (error: unknown) => void;
}

const REMEMBERED_DELETIONS = 1000;

const versionOf = (object: KubeObject): bigint => BigInt(object.metadata.resourceVersion ?? 0);

/** A cache of one kind in one namespace, by name. It may lag: read live before acting on what it lacks. */
export class Informer<T extends KubeObject> {
  private readonly objects = new Map<string, T>();
  private readonly listeners = new Set<ChangeListener<T>>();
  /**
   * The last version of each object that went lately, by UID, so that the answer to a slow write cannot bring it
   * back. A later version can: an object also goes when it loses the label that is watched.
   */
  private readonly gone = new Map<string | undefined, bigint>();
  private unlisted = new Set<string>();

  constructor(
    readonly api: ResourceApi<T>,
    private readonly options: InformerOptions<T> = {},
  ) {}

  /** Resolves once the first list is in, and keeps watching until `signal` aborts. */
  start(signal: AbortSignal): Promise<void> {
    const { labelSelector, fieldSelector, failed } = this.options;
    return new Promise((resolve) => {
      const watcher = {
        put: (object: T) => void this.observe(object),
        remove: (object: T) => this.forget(object),
        listing: () => (this.unlisted = new Set(this.objects.keys())),
        listed: () => {
          for (const object of this.all()) if (this.unlisted.has(object.metadata.name)) this.forget(object);
          resolve();
        },
        failed,
      };
      void listAndWatch(this.api, { labelSelector, fieldSelector }, watcher, signal).then(resolve);
    });
  }

  get(name: string): T | undefined {
    return this.objects.get(name);
  }

  /** From the cache or, before saying that there is none, live. */
  async find(name: string): Promise<T | undefined> {
    return this.objects.get(name) ?? this.api.get(name);
  }

  all(): T[] {
    return [...this.objects.values()];
  }

  names(): string[] {
    return [...this.objects.keys()];
  }

  /** Returns a function that stops the calls. */
  onChange(listener: ChangeListener<T>): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Gives a lookup of the cached objects by the keys that `keysOf` gives each. Make it before the cache is filled. */
  index(keysOf: (object: T) => (string | undefined)[]): (key: string) => T[] {
    const byKey = new Map<string | undefined, Map<string, T>>();
    const keys = (object: T | undefined) => (object ? keysOf(object).filter(Boolean) : []);
    this.onChange((name, now, before) => {
      for (const key of keys(before)) {
        byKey.get(key)?.delete(name);
        if (byKey.get(key)?.size === 0) byKey.delete(key);
      }
      if (now) for (const key of keys(now)) remembered(byKey, key, () => new Map()).set(name, now);
    });
    return (key) => [...(byKey.get(key)?.values() ?? [])];
  }

  /** Takes in an object that was just read or written, ahead of the watch. An older one is ignored. */
  observe(object: T): T {
    const { name, uid } = object.metadata;
    this.unlisted.delete(name);
    const before = this.objects.get(name);
    const known = [this.gone.get(uid), before && versionOf(before)];
    if (known.some((version) => version !== undefined && version >= versionOf(object))) return object;
    const lean = { ...object, metadata: { ...object.metadata, managedFields: undefined } };
    const kept = this.options.trim?.(lean) ?? lean;
    this.objects.set(name, kept);
    for (const listener of this.listeners) listener(name, kept, before);
    return object;
  }

  /** Takes in a deletion, ahead of the watch if need be. */
  forget(object: T): void {
    const { name, uid } = object.metadata;
    const before = this.objects.get(name);
    this.gone.set(uid, versionOf(object));
    if (this.gone.size > REMEMBERED_DELETIONS) this.gone.delete(this.gone.keys().next().value);
    if (!before || before.metadata.uid !== uid || versionOf(before) > versionOf(object)) return;
    this.objects.delete(name);
    for (const listener of this.listeners) listener(name, undefined, before);
  }
}
