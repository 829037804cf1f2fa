import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { withQuery, type KubeObject } from '../../crds/kube.ts';
import { ApiError, hasStatus } from './errors.ts';
import { pause } from './pause.ts';
import type { ResourceApi, Selectors } from './resource-api.ts';

interface Watcher<T> {
  /** Called for each object of a list, and then for each that is added or changed. */
  put(object: T): void;
  remove(object: T): void;
  /** A list starts, at first and whenever the watch fell too far behind. */
  listing?(): void;
  /** The list is complete: an object that was not put since `listing` is gone. */
  listed?(): void;
  /** The watch will be tried again. */
  failed?(error: unknown): void;
}

interface WatchEvent<T> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
  object: T & { code?: number };
}

const WATCH_SECONDS = 75;
// The server ends a watch sooner, so this is a dead connection. Bookmarks would not tell: a quiet kind may get none.
const SILENCE_MS = 90_000;
const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 5000;

async function* eventsFrom<T extends KubeObject>(
  api: ResourceApi<T>,
  query: Selectors & { resourceVersion: string },
  signal: AbortSignal,
) {
  const path = withQuery(api.path(), {
    ...query,
    watch: true,
    allowWatchBookmarks: true,
    timeoutSeconds: WATCH_SECONDS,
  });
  const response = await api.client.open({ path, signal, timeoutMs: SILENCE_MS });
  try {
    if (response.statusCode !== 200) throw new ApiError(response.statusCode ?? 0, JSON.parse(await text(response)));
    for await (const line of createInterface({ input: response })) {
      const event = JSON.parse(line) as WatchEvent<T>;
      if (event.type === 'ERROR') throw new ApiError(event.object.code ?? 500, event.object);
      yield event;
    }
  } finally {
    response.destroy();
  }
}

/** Lists and then watches until `signal` aborts, through any error. It keeps no object itself. */
export async function listAndWatch<T extends KubeObject>(
  api: ResourceApi<T>,
  selectors: Selectors,
  watcher: Watcher<T>,
  signal: AbortSignal,
): Promise<void> {
  let resourceVersion: string | undefined;
  let retryMs = FIRST_RETRY_MS;
  const follow = async () => {
    if (!resourceVersion) {
      watcher.listing?.();
      resourceVersion = await api.each(selectors, (object) => watcher.put(object), signal);
      watcher.listed?.();
    }
    for await (const { type, object } of eventsFrom(api, { ...selectors, resourceVersion }, signal)) {
      resourceVersion = object.metadata.resourceVersion;
      retryMs = FIRST_RETRY_MS;
      if (type === 'DELETED') watcher.remove(object);
      else if (type !== 'BOOKMARK') watcher.put(object);
    }
  };
  while (!signal.aborted) {
    try {
      await follow();
    } catch (error) {
      // 410: our version is too old. 504: it is ahead of a restarted server's.
      if (hasStatus(error, 410, 504)) resourceVersion = undefined;
      else if (!signal.aborted) watcher.failed?.(error);
      retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
    }
    await pause(retryMs, signal);
  }
}
