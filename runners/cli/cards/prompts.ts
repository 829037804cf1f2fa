import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { phaseOf } from '../../../crds/card/predicates.ts';
import { printableJson } from '../../../agents/report/markdown.ts';
import { note, print } from '../terminal/output.ts';
import type { UserBoard } from './board.ts';
import { followHandoffs } from './follow.ts';

/** Prints the first request of the card, and of each card that it gave rise to, as JSON documents. */
export async function showPrompts(board: UserBoard, start: KanbanCard, signal: AbortSignal): Promise<void> {
  for await (const card of followHandoffs(board, start, { signal })) {
    if (phaseOf(card) !== 'Done') process.exitCode = 1;
    const children = (card.status?.children ?? []).map(async (name) => board.whole(await board.get(name)));
    for (const { metadata, status = {} } of [...(await Promise.all(children)), card]) {
      const prompt = status.metadata?.prompt;
      const why = /_Written by code alone\._ (.*)/.exec(status.result ?? '')?.[1] ?? status.summary;
      note(
        `${metadata.name}${status.assignee ? ` on ${status.assignee}` : ''} would send ${prompt ? 'this:' : `nothing. ${why}`}`,
      );
      if (prompt) print(printableJson(prompt, 2));
    }
  }
}
