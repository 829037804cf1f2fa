import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { hasEnded, hasSettled, phaseOf } from '../../crds/card/predicates.ts';
import type { Why } from '../../crds/card/transitions.ts';
import { PLATFORM } from '../../crds/names.ts';
import { msSince } from '../../crds/time.ts';
import type { Manager } from '../manager/manager.ts';

/**
 * A child is stopped after a while, so that one slow cluster cannot hold up its parent's answer. Its wait to start
 * does not count, or the last clusters of a large fleet would never be asked.
 */
export function untilChildDeadline({ platform, now }: Manager, card: KanbanCard): number {
  const startedAt = card.status?.attempts?.[0]?.startedAt;
  if (!card.spec.parent || (!startedAt && phaseOf(card) === 'Todo')) return Infinity;
  return platform.tuning.childTimeoutSeconds * 1000 - msSince(startedAt ?? card.metadata.creationTimestamp, now());
}

export async function reasonToCancel(manager: Manager, card: KanbanCard): Promise<Why | undefined> {
  const { board, clusterAgents, platform } = manager;
  if (card.spec.cancel) return { reason: 'Cancelled', message: 'Cancelled on request' };
  if (hasSettled(card)) return undefined;
  const parent = card.spec.parent ? board.cards.get(card.spec.parent) : undefined;
  if (parent && hasEnded(parent))
    return { reason: 'ParentEnded', message: `Its parent, ${card.spec.parent}, has ended` };
  if (untilChildDeadline(manager, card) <= 0) {
    return {
      reason: 'NotFinished',
      message: `Not finished after ${platform.tuning.childTimeoutSeconds} s, so it was stopped`,
    };
  }
  // A card that was edited since it was routed may now name another agent.
  const assignee = card.metadata.generation === card.status?.observedGeneration ? card.status?.assignee : undefined;
  if (assignee && assignee !== PLATFORM && !(await clusterAgents.find(assignee))) {
    const why = manager.clusters.removals.get(assignee);
    return { reason: 'AgentRemoved', message: `The ClusterAgent ${assignee} was removed${why ? `: ${why}` : ''}` };
  }
  return undefined;
}
