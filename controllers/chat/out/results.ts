import { fixOptions } from '../../../agents/report/fixes.ts';
import { blocks, bullets, code, plain } from '../../../agents/report/markdown.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled, phaseOf } from '../../../crds/card/predicates.ts';
import type { PullRequestStatus } from '../../../crds/card/proposal.ts';
import type { Report } from '../../board/overflow.ts';
import { applyButton, hasOneSureFix, MAX_BUTTONS, offersFixes } from '../offers.ts';
import type { Post } from '../threads.ts';

const PULL_REQUEST_NEWS: Partial<Record<PullRequestStatus['state'], string>> = {
  Open: 'Pull request opened:',
  Merged: 'Merged, and not in the cluster yet:',
  Synced: 'The change has reached the cluster, and is being verified:',
};

function invitation(card: KanbanCard, { metadata }: Report): Pick<Post, 'markdown' | 'buttons'> {
  const letters = fixOptions(metadata?.findings ?? []).map(({ letter }) => letter);
  if (!offersFixes(card)) return { markdown: '' };
  const isSure = hasOneSureFix({ ...card, status: { metadata } });
  const named = letters.slice(0, 2).map((letter) => code(`apply Option ${letter}`));
  const replies = isSure ? code('apply') : named.join(' or ') + (letters.length > 2 ? ', and so on' : '');
  const oneEach = letters.slice(0, MAX_BUTTONS).map((letter) => applyButton(card, [letter], `Apply Option ${letter}`));
  return {
    markdown: `To propose a fix as a pull request, reply ${replies}. Nothing is changed in the cluster.`,
    buttons: isSure ? [applyButton(card, letters, 'Apply')] : oneEach,
  };
}

function whyItStopped(card: KanbanCard): string {
  const { summary = '', attempts = [], failures = 0 } = card.status ?? {};
  const errors = failures > 1 ? attempts.slice(-failures).map(({ error = '' }) => plain(error)) : [];
  return blocks(`**${phaseOf(card)}:** ${plain(summary)}`, new Set(errors).size > 1 && bullets(errors));
}

/** A card that blocks, is unblocked and then ends has a post for each. */
export function resultPosts(card: KanbanCard, report: Report): Post[] {
  const { finishedAt: at = '', summary = '', handoff } = card.status ?? {};
  if (!hasSettled(card)) return [];
  const { markdown: invite, buttons } = invitation(card, report);
  const markdown = blocks(
    phaseOf(card) === 'Done' ? report.result || plain(summary) : blocks(whyItStopped(card), report.result),
    handoff && `Handed on to ${code(handoff.role)}, as ${plain(handoff.reason)}.`,
    invite,
  );
  return [{ key: `result/${at}`, at, markdown, buttons }];
}

/** What came of it in the end is the card's result. */
export function pullRequestPosts(card: KanbanCard, now: Date): Post[] {
  const { url, state } = card.status?.pullRequest ?? {};
  const news = state && PULL_REQUEST_NEWS[state];
  return news ? [{ key: `pull-request/${state}`, at: now.toISOString(), markdown: `${news} <${url}>` }] : [];
}
