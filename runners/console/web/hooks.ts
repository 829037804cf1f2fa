import { useEffect, useState } from 'preact/hooks';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { messageOf } from '../../../crds/text.ts';
import type { Live } from './live.ts';
import { call } from './server.ts';

interface Fetched<Value> {
  value?: Value;
  error?: string;
}

/** Fetches again when `version` changes, and keeps the last answer meanwhile. */
export function useFetched<Value>(path: string, version?: string): Fetched<Value> {
  const [state, setState] = useState<Fetched<Value> & { path?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    call<Value>(path).then(
      (value) => isCurrent && setState({ path, value }),
      (error: unknown) => isCurrent && setState({ path, error: messageOf(error) }),
    );
    return () => (isCurrent = false);
  }, [path, version]);
  return state.path === path ? state : {};
}

/** A whole card, kept as fresh as its tile. */
export function useCard(name: string, live: Live): Fetched<KanbanCard> {
  const version = [live.cards.get(name)?.metadata.resourceVersion, live.link, live.problems.cards].join();
  return useFetched(`cards/${encodeURIComponent(name)}`, version);
}

/** Runs a change that the user asked for, and keeps why it was refused. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  function run(work: () => Promise<unknown>): void {
    if (state.isBusy) return;
    setState({ isBusy: true });
    work().then(
      () => setState({}),
      (error: unknown) => setState({ error: messageOf(error) }),
    );
  }
  return { ...state, run };
}

/** The parts of the address after `#/`. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash.split('/').slice(1);
}

/** Renders again now and then, so that ages stay true. */
export function useClock(): void {
  const [, tick] = useState(0);
  useEffect(() => void setInterval(() => tick(Date.now()), 10_000), []);
}
