import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { reasonOf } from '../../crds/card/predicates.ts';
import { blocked, queued } from '../../crds/card/transitions.ts';
import { msSince } from '../../crds/time.ts';
import type { Manager } from '../manager/manager.ts';
import { PAUSED } from './obstacles.ts';

const MAX_TRIES = 10;
const FIRST_WAIT_MS = 4000;
/** The last try then comes after the hour in which GitHub renews its rate limit. */
const GROWTH = 2.2;

/** Runs a card again once its obstacle has had time to pass. Resolves to how long that still is. */
export async function retry({ board, platform, now }: Manager, card: KanbanCard): Promise<number | undefined> {
  if (platform.settings.paused) return undefined;
  const { attempts = [], summary: message = '' } = card.status ?? {};
  const [reason = '', last] = [reasonOf(card), attempts.at(-1)];
  const tries = attempts.length - 1 - attempts.findLastIndex(({ outcome }) => outcome === 'Blocked');
  if (last && reason !== PAUSED.reason) {
    if (tries >= MAX_TRIES) {
      // Its last attempt says so, and the count starts again from there when it is unblocked.
      const ended = attempts.with(-1, { ...last, outcome: 'Blocked' });
      await board.write(card, { ...blocked(card, { reason, message }, now()), attempts: ended });
      return undefined;
    }
    const left = FIRST_WAIT_MS * GROWTH ** (tries - 1) - msSince(last.endedAt, now());
    if (left > 0) return left;
  }
  await board.write(card, queued(card, { reason: 'Retrying', message: `Trying again after: ${message}` }, now()));
  return undefined;
}
