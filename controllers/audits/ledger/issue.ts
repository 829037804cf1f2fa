import { isClean, staysSilent } from '../../../agents/audits/standing.ts';
import { titleOf } from '../../../agents/audits/wording.ts';
import { hashOf } from '../../../agents/hash.ts';
import { LEDGER_LABEL } from '../../../crds/audit-names.ts';
import { commentOnce, findMarked, marked } from '../../github/conversation.ts';
import { isForgeError } from '../../github/errors.ts';
import { ledgerBody, newsComment } from './body.ts';
import { issueNumberOf, type Ledger } from './ledger.ts';
import { proposalStates } from './proposals.ts';

/** Installs can share a repository. */
const keyOf = ({ manager, audit }: Ledger): string => `ledger/${manager.namespace}/${audit}`;

const isGone = (error: unknown): boolean => isForgeError(error) && [404, 410].includes(error.more.status ?? 0);

/** By its number or, as the answer to its creation may have been lost, by its marker. */
async function findIssue(ledger: Ledger) {
  const { repository } = ledger;
  const issue_number = issueNumberOf(ledger);
  try {
    if (issue_number) return (await repository.call(({ rest }, at) => rest.issues.get({ ...at, issue_number }))).data;
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  const issues = await repository.call(({ paginate, rest }, at) =>
    paginate(rest.issues.listForRepo, { ...at, labels: LEDGER_LABEL, state: 'all', per_page: 100 }),
  );
  return findMarked(repository, issues, keyOf(ledger));
}

/** Resolves to the issue's number. A clean run opens none. */
async function write(ledger: Ledger, body: string): Promise<number | undefined> {
  const { repository, audit, run, standing, note } = ledger;
  const issue = await findIssue(ledger);
  if (!issue) {
    const fields = { title: titleOf(audit), body, labels: [LEDGER_LABEL] };
    if (isClean(standing)) return undefined;
    return (await repository.call(({ rest }, at) => rest.issues.create({ ...at, ...fields }))).data.number;
  }
  const isUnannounced = note.value.announced !== undefined && note.value.announced !== run.card;
  const hasNews = isUnannounced && !isClean(standing) && !staysSilent(standing, run.isScheduled);
  // One that a person closed stays closed until there is news.
  const reopened = hasNews || !note.value.leftOpen ? ({ state: 'open' } as const) : {};
  const state = isClean(standing) ? ({ state: 'closed', state_reason: 'completed' } as const) : reopened;
  await repository.call(({ rest }, at) => rest.issues.update({ ...at, issue_number: issue.number, body, ...state }));
  if (hasNews) await commentOnce(repository, issue.number, `run/${run.card}`, newsComment(run, standing));
  return issue.number;
}

/** Makes the issue say where the audit stands. It is safe to repeat, and calls GitHub only if something has changed. */
export async function publish(ledger: Ledger): Promise<void> {
  const { repository, run, standing, note } = ledger;
  const body = marked(keyOf(ledger), ledgerBody(run, standing, proposalStates(ledger)));
  const published = hashOf([repository.name, body]);
  if (note.value.published === published) return;
  const number = await write(ledger, body);
  await note.update({
    published,
    announced: run.card,
    leftOpen: !isClean(standing),
    issue: number ? { repository: repository.name, number } : undefined,
  });
}
