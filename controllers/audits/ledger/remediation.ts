import type { Entry } from '../../../agents/audits/standing.ts';
import { applyCard } from '../../../agents/proposal/apply-card.ts';
import { fixOptions } from '../../../agents/report/fixes.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled, phaseOf } from '../../../crds/card/predicates.ts';
import { MAX_FIXES } from '../../../crds/card/proposal.ts';
import type { Grant } from '../../../crds/card/spec.ts';
import { derivedName } from '../../board/filing.ts';
import { grantOn, settingsOf } from '../../gitops/settings.ts';
import { issueNumberOf, proposalsOf, REMEDIATION_LABEL, type Ledger } from './ledger.ts';

/** For a run, and for a comment. One fault behind many findings must not bury the reviewers. */
export const MAX_PULL_REQUESTS = 5;

/** The last run's card with its whole report, unless it has been deleted. */
export const sourceOf = ({ manager, run }: Ledger): Promise<KanbanCard | undefined> =>
  manager.board.readWhole(run.card);

/** A comment reaches no further on a ledger than on any other issue of its repository. */
export const commentersGrant = ({ manager, repository }: Ledger): Grant =>
  grantOn(settingsOf(manager).repositories.find(({ name }) => name === repository.name));

interface Request {
  source: KanbanCard;
  entries: Entry[];
  /** The comment that asked for it, if one did. */
  asked?: { id: number; by: string };
}

/** The letter of each entry's fix in the run's report. */
function lettersOf({ source, entries }: Request): Map<string, Entry> {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  return new Map(
    fixOptions(source.status?.metadata?.findings ?? []).flatMap(({ letter, finding }) => {
      const entry = byId.get(finding.id ?? '');
      return entry ? [[letter, entry] as const] : [];
    }),
  );
}

/** Asking twice gives one card. With `locate`, it only finds which of the fixes share a file. */
function file(ledger: Ledger, request: Request, locate?: true): Promise<KanbanCard> {
  const { manager, audit, repository } = ledger;
  const { source, entries, asked } = request;
  const { spec } = applyCard(source, [...lettersOf(request).keys()]);
  const prefix = locate ? `locate-${audit}` : `remediate-${entries[0]?.object.name}`;
  return manager.board.file({
    name: derivedName(prefix, source.metadata.uid ?? '', String(asked?.id), ...entries.map(({ id }) => id)),
    origin: asked ? 'repository' : 'schedule',
    labels: { [REMEDIATION_LABEL]: audit },
    spec: {
      ...spec,
      ...(locate && { body: `Find the files that ${entries.length} fixes of ${source.metadata.name} would edit` }),
      apply: spec.apply && { ...spec.apply, locate, issue: `${repository.name}#${issueNumberOf(ledger)}` },
      requester: asked && `github:${asked.by}`,
      grant: asked ? commentersGrant(ledger) : { propose: true },
    },
  });
}

/**
 * The entries in groups that share no file, or undefined until a worker has found out: only a render can tell.
 * One that has no edit comes last and alone, so that it holds up no other, and its own card says why.
 */
async function byFile(ledger: Ledger, request: Request): Promise<Entry[][] | undefined> {
  const { entries } = request;
  if (entries.length < 2) return entries.map((entry) => [entry]);
  const card = await file(ledger, request, true);
  if (!hasSettled(card)) return undefined;
  if (phaseOf(card) === 'Cancelled') return [];
  const lettered = lettersOf(request);
  const { byFile: located = [] } = (await ledger.manager.board.read(card.metadata.name))?.status?.metadata ?? {};
  const groups = located.map((letters) => letters.flatMap((letter) => lettered.get(letter) ?? []));
  const alone = entries.filter((entry) => !groups.some((group) => group.includes(entry)));
  return [...groups.filter(({ length }) => length > 0), ...alone.map((entry) => [entry])];
}

/** Files a card for each of at most `most` pull requests. Resolves to false while their files are being looked for. */
export async function propose(ledger: Ledger, request: Request, most = MAX_PULL_REQUESTS): Promise<boolean> {
  const groups = await byFile(ledger, request);
  for (const entries of groups?.slice(0, most) ?? []) {
    const { name: card } = (await file(ledger, { ...request, entries })).metadata;
    const proposal = { card, findings: entries.map(({ id }) => id), run: request.asked ? undefined : ledger.run.card };
    await ledger.note.update({ proposals: [...proposalsOf(ledger).filter((other) => other.card !== card), proposal] });
  }
  return groups !== undefined;
}

export async function proposeCritical(ledger: Ledger): Promise<void> {
  const proposals = proposalsOf(ledger);
  const proposed = new Set(proposals.flatMap(({ findings }) => findings));
  const entries = ledger.standing.open
    .filter(({ id, severity, hasFix }) => severity === 'critical' && hasFix && !proposed.has(id))
    .slice(0, MAX_FIXES);
  const allowance = MAX_PULL_REQUESTS - proposals.filter(({ run }) => run === ledger.run.card).length;
  const source = entries.length > 0 && allowance > 0 && (await sourceOf(ledger));
  if (source) await propose(ledger, { source, entries }, allowance);
}
