import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { hasEnded, originOf } from '../../crds/card/predicates.ts';
import type { CardStatus } from '../../crds/card/status.ts';
import { LABELS } from '../../crds/names.ts';
import { HOUR_MS } from '../../crds/time.ts';
import type { Manager } from '../manager/manager.ts';

/** An edit changes nothing for a card that has ended, but `kubectl wait` and kstatus wait for it to be seen. */
function acknowledged(card: KanbanCard): CardStatus {
  const observedGeneration = card.metadata.generation;
  const conditions = card.status?.conditions?.map((condition) => ({ ...condition, observedGeneration }));
  return { ...card.status, observedGeneration, conditions };
}

/** Looks after a settled card, and resolves to the time until it expires. */
export async function tidyUp({ board, platform, now }: Manager, card: KanbanCard): Promise<number> {
  const { name, resourceVersion, generation } = card.metadata;
  if (hasEnded(card) && generation !== card.status?.observedGeneration) await board.update(name, acknowledged);
  // A card that a person or a GitOps tool applied would only be applied, and run, again.
  if (!originOf(card) || !card.status?.finishedAt) return Infinity;
  // Its CronCard's history limits decide.
  if (card.metadata.labels?.[LABELS.cronCard] && card.metadata.ownerReferences) return Infinity;
  const { retentionHours, fixRetentionHours } = platform.tuning;
  const hours = card.status.fixes ? fixRetentionHours : retentionHours;
  const left = Date.parse(card.status.finishedAt) + hours * HOUR_MS - now().getTime();
  if (left > 0) return left;
  if (board.openDependentsOf(name).length > 0) return HOUR_MS;
  await board.cards.api.delete(name, { resourceVersion });
  return Infinity;
}
