import type { Entry } from '../../../agents/audits/standing.ts';
import { groupsOf } from '../../../agents/collections.ts';
import { applyCard } from '../../../agents/proposal/apply-card.ts';
import { fixOptions } from '../../../agents/report/fixes.ts';
import { code, plain } from '../../../agents/report/markdown.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled } from '../../../crds/card/predicates.ts';
import type { Grant } from '../../../crds/card/spec.ts';
import { clip } from '../../../crds/text.ts';
import { derivedName } from '../../board/filing.ts';
import { closePullRequest } from '../../github/pull-request.ts';
import { grantOn, settingsOf } from '../../gitops/settings.ts';
import { issueNumberOf, REMEDIATION_LABEL, type Ledger, type Proposal } from './ledger.ts';

/** For a run, and for a comment. One fault behind many findings must not bury the reviewers. */
export const MAX_PULL_REQUESTS = 5;
const MAX_FIXES = 50;

const proposalsOf = ({ note }: Ledger): Proposal[] => note.value.proposals ?? [];

/** Objects of one name, on whichever cluster, tend to come from one file: they share a pull request. */
export function grouped(entries: Entry[]): Entry[][] {
  const groups = groupsOf(entries, ({ object }) => `${object.namespace}/${object.name}`);
  return groups.map((group) => group.slice(0, MAX_FIXES));
}

/** The last run's card with its whole report, unless it has been deleted. */
export const sourceOf = ({ manager, run }: Ledger): Promise<KanbanCard | undefined> =>
  manager.board.readWhole(run.card);

/** A comment reaches no further on a ledger than on any other issue of its repository. */
export const commentersGrant = ({ manager, repository }: Ledger): Grant =>
  grantOn(settingsOf(manager).repositories.find(({ name }) => name === repository.name));

/** Files the card that opens one pull request. `asked` is the comment that asked for it, if one did. */
export async function propose(
  ledger: Ledger,
  source: KanbanCard,
  entries: Entry[],
  asked?: { id: number; by: string },
) {
  const { manager, audit, repository, note, run } = ledger;
  const findings = entries.map(({ id }) => id);
  const offers = fixOptions(source.status?.metadata?.findings ?? []).filter(({ finding }) =>
    findings.includes(finding.id ?? ''),
  );
  const { spec } = applyCard(
    source,
    offers.map(({ letter }) => letter),
  );
  const apply = spec.apply && { ...spec.apply, issue: `${repository.name}#${issueNumberOf(ledger)}` };
  const card = derivedName(
    `remediate-${entries[0]?.object.name}`,
    String(asked?.id ?? source.metadata.uid),
    ...findings,
  );
  await manager.board.file({
    name: card,
    origin: asked ? 'repository' : 'schedule',
    labels: { [REMEDIATION_LABEL]: audit },
    spec: {
      ...spec,
      apply,
      requester: asked && `github:${asked.by}`,
      grant: asked ? commentersGrant(ledger) : { propose: true },
    },
  });
  const others = proposalsOf(ledger).filter((proposal) => proposal.card !== card);
  await note.update({ proposals: [...others, { card, findings, run: asked ? undefined : run.card }] });
  return card;
}

export async function proposeCritical(ledger: Ledger): Promise<void> {
  const proposals = proposalsOf(ledger);
  const proposed = new Set(proposals.flatMap(({ findings }) => findings));
  const due = ledger.standing.open.filter(
    ({ id, severity, hasFix }) => severity === 'critical' && hasFix && !proposed.has(id),
  );
  const allowance = MAX_PULL_REQUESTS - proposals.filter(({ run }) => run === ledger.run.card).length;
  const groups = grouped(due).slice(0, allowance);
  const source = groups.length > 0 && (await sourceOf(ledger));
  if (source) for (const group of groups) await propose(ledger, source, group);
}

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
