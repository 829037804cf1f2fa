import { blocks, bullets, code, plain } from '../../../agents/report/markdown.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { finishOf, hasSettled, phaseOf } from '../../../crds/card/predicates.ts';
import { clip, counted } from '../../../crds/text.ts';
import type { Post } from '../threads.ts';

/** A fan-out to more clusters than this is told as one digest. */
const MAX_TOLD_SINGLY = 4;
const MAX_DIGEST_LINES = 30;
/** Where the service can show receipt by itself, a card that ends sooner than this needs no line about its progress. */
export const QUIET_MS = 3000;

function stateOf(card: KanbanCard, children: KanbanCard[]): string {
  const { role, assignee, progress, summary = 'On it' } = card.status ?? {};
  const phase = phaseOf(card);
  if (hasSettled(card)) return `${phase}.`;
  const settled = children.filter(hasSettled).length;
  if (settled < children.length) return `Asked ${counted(children.length, 'agent')}; ${settled} answered so far.`;
  if (phase !== 'Running') return `${plain(summary)}.`;
  return plain(`Working as ${role} on ${assignee}. ${progress?.at(-1)?.note ?? ''}`);
}

/** One line that is edited as the card moves. */
export function progressPost(card: KanbanCard, children: KanbanCard[], quietMs: number): Post {
  const { name, creationTimestamp: at = '' } = card.metadata;
  const markdown = `${stateOf(card, children).replace(/\.\.$/, '.')} Card ${code(name)}`;
  const heldUntil = hasSettled(card) ? Infinity : quietMs && Date.parse(at) + quietMs;
  return { key: 'progress', at, markdown, heldUntil };
}

function outcomeLine(child: KanbanCard): string {
  const { assignee = child.spec.assignee ?? '', summary = '' } = child.status ?? {};
  const phase = phaseOf(child);
  return `${code(assignee)}${phase === 'Done' ? '' : ` (${phase})`}: ${plain(clip(summary, 300))}`;
}

export function childPosts(children: KanbanCard[]): Post[] {
  const settled = children.filter(hasSettled);
  if (children.length <= MAX_TOLD_SINGLY) {
    return settled.map((child) => ({
      key: `child/${child.metadata.name}`,
      at: finishOf(child),
      markdown: outcomeLine(child),
    }));
  }
  if (settled.length < children.length) return [];
  const news = (child: KanbanCard) =>
    phaseOf(child) === 'Done' ? Number(Boolean(child.status?.metadata?.findings?.length)) : 2;
  const lines = settled
    .sort((first, second) => news(second) - news(first))
    .slice(0, MAX_DIGEST_LINES)
    .map(outcomeLine);
  const answered = settled.filter((child) => phaseOf(child) === 'Done').length;
  const more = settled.length > lines.length && `And ${settled.length - lines.length} more.`;
  const markdown = blocks(`${answered} of ${settled.length} answered:`, bullets(lines), more);
  return [{ key: 'children', at: settled.map(finishOf).sort().at(-1) ?? '', markdown }];
}
