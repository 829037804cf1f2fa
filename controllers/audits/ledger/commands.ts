import type { Entry } from '../../../agents/audits/standing.ts';
import { bullets, code } from '../../../agents/report/markdown.ts';
import { MAX_FIXES } from '../../../crds/card/proposal.ts';
import { clip } from '../../../crds/text.ts';
import { commentOnce, commentsOn, hasMarker, mayWrite } from '../../github/conversation.ts';
import { issueNumberOf, type Ledger } from './ledger.ts';
import { underWay } from './proposals.ts';
import { commentersGrant, MAX_PULL_REQUESTS, propose, sourceOf } from './remediation.ts';

/** The ids after each `/remediate` that starts a line outside a code block. Undefined for a comment with no command. */
export function idsAskedFor(comment: string): string[] | undefined {
  const prose = comment.split(/^ *```.*$/m).filter((_part, at) => at % 2 === 0);
  const commands = prose.flatMap((part) => [...part.matchAll(/^ {0,3}\/remediate\b(.*)$/gim)]);
  const ids = commands.flatMap(([, rest = '']) => rest.split(/[^\w-]+/).filter((word) => word.includes('-')));
  return commands.length > 0 ? [...new Set(ids)] : undefined;
}

function obstacleTo(ledger: Ledger, entry: Entry | undefined): string | undefined {
  if (!entry) return 'is not an open finding of this audit.';
  if (entry.state === 'unverified') return 'could not be checked by the last run, so its fix may be out of date.';
  const card = underWay(ledger, entry.id);
  if (card) return `is proposed by card ${code(card)}.`;
  return entry.hasFix ? undefined : 'has no fix that is safe without a person.';
}

/** Files what a comment asks for, and resolves to the reply, or to none while that is not known. */
async function obey(ledger: Ledger, ids: string[], asked: { id: number; by: string }): Promise<string | undefined> {
  if (!commentersGrant(ledger).propose)
    return "Comments here may not propose a change: this repository's `watch.propose` is false.";
  if (ids.length === 0 || ids.length > MAX_FIXES)
    return `Give \`/remediate\` from 1 to ${MAX_FIXES} of the ids that end the findings above.`;
  const source = await sourceOf(ledger);
  if (!source)
    return `The last run's card is gone. Run ${code(`deckhand audit ${ledger.audit} --fleet`)}, and ask again.`;
  const byId = new Map(ledger.standing.open.map((entry) => [entry.id.toLowerCase(), entry]));
  const wanted = ids.map((id) => ({ id, entry: byId.get(id.toLowerCase()) }));
  const fixable = new Set(wanted.flatMap(({ entry }) => (entry && !obstacleTo(ledger, entry) ? entry : [])));
  if (!(await propose(ledger, { source, entries: [...fixable], asked }))) return undefined;
  const overLimit = `was left out: a comment opens ${MAX_PULL_REQUESTS} pull requests at most.`;
  return bullets(wanted.map(({ id, entry }) => `${code(clip(id, 80))} ${obstacleTo(ledger, entry) ?? overLimit}`));
}

/** Answers each new `/remediate` from someone who may write to the repository. */
export async function answerComments(ledger: Ledger): Promise<void> {
  const { repository, note } = ledger;
  const issue = issueNumberOf(ledger);
  if (!issue) return;
  const comments = await commentsOn(repository, issue);
  for (const { id, body = '', user } of comments.filter((comment) => comment.id > (note.value.lastComment ?? 0))) {
    const key = `remediate/${id}`;
    const ids = user?.type === 'Bot' || hasMarker(body) ? undefined : idsAskedFor(body);
    const isAnswered = () => comments.some((other) => hasMarker(other.body, key));
    if (!ids || !user || isAnswered() || !(await mayWrite(repository, user.login))) continue;
    const reply = await obey(ledger, ids, { id: Number(id), by: user.login });
    // The end of the card that it waits for starts another pass.
    if (!reply) return;
    await commentOnce(repository, issue, key, reply);
  }
  await note.update({ lastComment: Number(comments.at(-1)?.id ?? 0) });
}
