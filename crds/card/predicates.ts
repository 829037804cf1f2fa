import { conditionOf } from '../conditions.ts';
import { AUTOMATIC_ORIGINS, LABELS } from '../names.ts';
import type { KanbanCard } from './kanban-card.ts';
import type { Grant } from './spec.ts';
import type { Attempt, Phase } from './status.ts';

export const phaseOf = (card: KanbanCard): Phase => card.status?.phase ?? 'Todo';

/** Done or Cancelled: it will never run again. */
export const hasEnded = (card: KanbanCard): boolean => phaseOf(card) === 'Done' || phaseOf(card) === 'Cancelled';

export const wasUnblocked = (card: KanbanCard): boolean =>
  phaseOf(card) === 'Blocked' && card.metadata.generation !== card.status?.observedGeneration;

/** Nothing more will happen to it unless a person acts. */
export const hasSettled = (card: KanbanCard): boolean =>
  hasEnded(card) || (phaseOf(card) === 'Blocked' && !wasUnblocked(card));

/** A card that is unblocked starts afresh, so what its children said before it blocked no longer counts. */
export const childrenOf = (card: KanbanCard): string[] => (wasUnblocked(card) ? [] : (card.status?.children ?? []));

export const reasonOf = (card: KanbanCard): string | undefined => conditionOf(card, 'Succeeded')?.reason;

/** Empty until it settles. These sort as text. */
export const finishOf = (card: KanbanCard): string => card.status?.finishedAt ?? '';

export const runningAttempt = (card: KanbanCard): Attempt | undefined =>
  phaseOf(card) === 'Running' ? card.status?.attempts?.at(-1) : undefined;

/** The states of a pull request that is open, or merged and not yet judged. */
export const UNJUDGED = ['Open', 'Merged', 'Synced'];

export const followsPullRequest = (card: KanbanCard): boolean =>
  phaseOf(card) === 'Waiting' && UNJUDGED.includes(card.status?.pullRequest?.state ?? '');

export const originOf = (card: KanbanCard): string | undefined => card.metadata.labels?.[LABELS.origin];

export const isScheduled = (card: KanbanCard): boolean => originOf(card) === 'schedule';

export const isAutomatic = (card: KanbanCard): boolean => AUTOMATIC_ORIGINS.some((origin) => origin === originOf(card));

export const grantOf = ({ spec }: KanbanCard): Grant => spec.grant ?? { propose: spec.propose ?? false };

/** Whether an audit run has no news, so that nobody is told of it. The card must have been read live. */
export const isSilent = (card: KanbanCard): boolean => card.status?.metadata?.audit?.silent ?? false;
