// What became of the fixes that a ledger has proposed.
import { code, plain } from '../../../agents/report/markdown.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled } from '../../../crds/card/predicates.ts';
import { clip } from '../../../crds/text.ts';
import { closePullRequest } from '../../github/pull-request.ts';
import { proposalsOf, type Ledger, type Proposal } from './ledger.ts';

/** Closes each pull request whose findings are all gone. One that a partial run could not check is still open. */
export async function withdrawObsolete(ledger: Ledger): Promise<void> {
  const { manager, standing, note, run } = ledger;
  const open = new Set(standing.open.map(({ id }) => id));
  const isWanted = ({ findings }: Proposal) => findings.some((id) => open.has(id));
  for (const { card: name } of proposalsOf(ledger).filter((proposal) => !isWanted(proposal))) {
    const card = await manager.board.read(name);
    const pull = card?.status?.pullRequest;
    const why = `The audit no longer finds what this fixes, as of card ${code(run.card)}.`;
    if (pull?.state === 'Open') await closePullRequest(manager.github.repository(pull.repository), pull.number, why);
    else if (card && !pull && !hasSettled(card)) await manager.board.cards.api.patch(name, { spec: { cancel: true } });
  }
  await note.update({ proposals: proposalsOf(ledger).filter(isWanted) });
}

/** The open card that proposes a finding's fix, if there is one. */
export const underWay = (ledger: Ledger, id: string): string | undefined =>
  proposalsOf(ledger).find(({ card, findings }) => findings.includes(id) && ledger.manager.board.open.has(card))?.card;

function stateOf(name: string, card: KanbanCard | undefined): string {
  const { pullRequest, summary = '' } = card?.status ?? {};
  if (pullRequest) return `(${pullRequest.repository}#${pullRequest.number}: ${pullRequest.state})`;
  if (!card) return '(a fix was proposed earlier)';
  return hasSettled(card)
    ? `(no pull request: ${plain(clip(summary, 200))})`
    : `(card ${code(name)} is preparing a pull request)`;
}

/** By finding: what became of its latest proposal, as Markdown. */
export const proposalStates = (ledger: Ledger): Map<string, string> =>
  new Map(
    proposalsOf(ledger).flatMap(({ card, findings }) =>
      findings.map((id) => [id, stateOf(card, ledger.manager.board.cards.get(card))] as const),
    ),
  );
