import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { hasEnded, hasSettled, phaseOf, runningAttempt } from '../../crds/card/predicates.ts';
import { cancelled } from '../../crds/card/transitions.ts';
import type { Manager } from '../manager/manager.ts';
import { claimantOf, jobOf } from '../workers/job.ts';
import { watchAttempt } from './attempt.ts';
import { reasonToCancel, untilChildDeadline } from './cancellation.ts';
import { tidyUp } from './expiry.ts';
import { byTurn, headway, Slots } from './slots.ts';
import { advance } from './start.ts';

/** Resolves to how long the card can be left alone, unless something changes. */
async function reconcile(manager: Manager, slots: Slots, card: KanbanCard): Promise<number> {
  const why = hasEnded(card) ? undefined : await reasonToCancel(manager, card);
  if (why) {
    await manager.board.write(card, cancelled(card, why, manager.now()));
    return Infinity;
  }
  if (hasSettled(card)) return tidyUp(manager, card);
  const attempt = runningAttempt(card);
  const wait = attempt ? await watchAttempt(manager, card, attempt) : await advance(manager, slots, card);
  // Each reconcile ends by waking the cards whose turn has come.
  const untilNextTurn = (attempt && headway(card, manager.now())) || Infinity;
  return Math.min(wait ?? Infinity, untilNextTurn, untilChildDeadline(manager, card));
}

/** The open cards whose fate may hang on this one. */
function relatives({ board }: Manager, name: string, card: KanbanCard | undefined): string[] {
  const parent = board.open.get(card?.spec.parent ?? '') ?? [];
  const cards = [...board.openChildrenOf(name), ...board.openDependentsOf(name)].concat(parent);
  return cards.map(({ metadata }) => metadata.name);
}

export function reconcileCards(manager: Manager): void {
  const { board, pool, platform, clusterAgents } = manager;
  const slots = new Slots(() => platform.tuning.slots, manager.now);
  const wake = (names: Iterable<string | undefined>) => {
    for (const name of names) if (name) queue.add(name);
  };
  const queue = manager.reconciler({
    name: 'cards',
    concurrency: 32,
    keys() {
      const open = [...board.open.values()].sort(byTurn);
      slots.clear();
      for (const card of open.filter(runningAttempt)) slots.hold(card);
      return [...open, ...board.cards.all().filter(hasSettled)].map(({ metadata }) => metadata.name);
    },
    async reconcile(name) {
      try {
        const card = board.cards.get(name);
        const afterMs = card ? await reconcile(manager, slots, card) : Infinity;
        return afterMs === Infinity ? undefined : { afterMs };
      } finally {
        slots.recount(name, board.open.get(name));
        wake(slots.next().filter((next) => next !== name));
      }
    },
  });
  board.cards.onChange((name, now, before) => {
    if (!manager.isLeading) return;
    queue.add(name);
    if (!now || !before || phaseOf(now) !== phaseOf(before)) wake(relatives(manager, name, now ?? before));
  });
  pool.jobs.onChange((_name, now, before) => wake([claimantOf(now ?? before)]));
  pool.pods.onChange((_name, now, before) => {
    const pod = now ?? before;
    wake([claimantOf(pool.jobs.get((pod && jobOf(pod)) ?? ''))]);
  });
  pool.sandbox.onChange(() => wake(board.open.keys()));
  platform.onSettingsChange(() => wake(board.cards.names()));
  clusterAgents.onChange((_name, now) => !now && wake(board.open.keys()));
}
