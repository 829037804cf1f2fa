// What the invitation under a report and the reply to it must agree on.
import { fixOptions } from '../../agents/report/fixes.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { MODEL_PROPOSAL } from '../../crds/card/proposed.ts';
import type { Button } from './service.ts';

export const MAX_BUTTONS = 5;

/** A card that proposes a fix offers others only once that one has failed. */
export const offersFixes = ({ spec, status }: KanbanCard): boolean =>
  Boolean(status?.fixes) && (!spec.apply || status?.pullRequest?.state === 'DidNotWork');

/** One patch, or one for each workload that shares a fault. Never a model's: text planted in a log may be behind it. */
export function hasOneSureFix({ status }: KanbanCard): boolean {
  const [first, ...others] = fixOptions(status?.metadata?.findings ?? []);
  const areOfOneSet = others.every(({ finding, fix }) => finding === first?.finding && fix.oneOfSeveral);
  return areOfOneSet && first?.finding.cause !== MODEL_PROPOSAL;
}

export const applyButton = ({ metadata }: KanbanCard, letters: string[], label: string): Button => ({
  label,
  reply: `apply Option ${letters.join(', ')} of ${metadata.name}`,
});
