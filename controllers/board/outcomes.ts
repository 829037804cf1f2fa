import { allows } from '../../crds/card/grant.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Delegation, Outcome } from '../../crds/card/outcome.ts';
import { childrenOf, grantOf } from '../../crds/card/predicates.ts';
import type { CardStatus } from '../../crds/card/status.ts';
import { blocked, completed, failed, waiting, WAITING_FOR_CHILDREN } from '../../crds/card/transitions.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { PLATFORM } from '../../crds/names.ts';
import { counted } from '../../crds/text.ts';
import type { Informer } from '../kube/informer.ts';
import type { Profiles } from '../planning/profiles.ts';
import { descendant, type Filing } from './filing.ts';
import { withHistory } from './history.ts';
import { withProposal } from './proposals.ts';

interface Desk {
  board: {
    cards: Informer<KanbanCard>;
    openChildrenOf: (parent: string) => KanbanCard[];
    file(filing: Filing): Promise<KanbanCard>;
  };
  profiles: Profiles;
  now: Date;
}

const MAX_DEPTH = 3;
const MAX_CHILDREN = 500;

const mayGoDeeper = (card: KanbanCard): boolean => (card.spec.depth ?? 0) < MAX_DEPTH;

function childOf(parent: KanbanCard, { key, spec }: Delegation): Filing {
  const own = parent.status?.assignee;
  const { body, role, target, assignee = own } = spec;
  const mayAssign = assignee === own || (own === PLATFORM && allows(grantOf(parent).clusters, assignee ?? ''));
  if (!mayAssign) throw new InvalidInput(`this card may not delegate to ${assignee}`);
  const { audit } = parent.spec;
  // Unblocking is an edit, after which the same question needs a new child.
  const { generation = 1 } = parent.metadata;
  const round = generation > 1 ? `${key}/${generation}` : key;
  const filing = descendant(parent, round, { body, role, target, assignee, audit, parent: parent.metadata.name });
  return { ...filing, owner: parent };
}

function waitingFor(card: KanbanCard, awaited: KanbanCard[], now: Date): CardStatus {
  const names = awaited.map(({ metadata }) => metadata.name);
  const children = [...new Set([...childrenOf(card), ...names])];
  const message = `Waiting for ${counted(names.length, 'child card')}`;
  return { ...waiting(card, { reason: WAITING_FOR_CHILDREN, message }, now), children };
}

async function delegate({ board, now }: Desk, card: KanbanCard, delegations: Delegation[]): Promise<CardStatus> {
  const earlier = childrenOf(card);
  const filings = delegations.map((each) => childOf(card, each)).filter(({ name }) => !earlier.includes(name));
  if (!mayGoDeeper(card)) throw new InvalidInput(`work may be passed on ${MAX_DEPTH} times at most`);
  if (filings.length === 0) throw new InvalidInput('each of these children has already been filed');
  if (earlier.length + filings.length > MAX_CHILDREN)
    throw new InvalidInput(`a card may have ${MAX_CHILDREN} children`);
  return waitingFor(card, await Promise.all(filings.map((filing) => board.file(filing))), now);
}

/** A handoff that the role's rules or the depth do not allow is dropped; the result stands without it. */
async function handOn({ board, profiles }: Desk, card: KanbanCard, { handoff }: Outcome<'complete'>) {
  const { role: from = '', assignee } = card.status ?? {};
  const isAllowed = profiles.get(from)?.handoffs.some(({ to }) => to === handoff?.role);
  if (!handoff || !isAllowed || !mayGoDeeper(card) || card.spec.parent) return undefined;
  const { role, reason, target = card.spec.target } = handoff;
  const source = [card.metadata.name];
  const spec = {
    body: card.spec.body,
    assignee,
    role,
    target,
    follows: source,
    dependsOn: source,
    handoff: { from, reason },
  };
  return { card: (await board.file(descendant(card, role, spec))).metadata.name, role, reason };
}

async function complete(desk: Desk, card: KanbanCard, outcome: Outcome<'complete'>): Promise<CardStatus> {
  const { board, now } = desk;
  // An attempt that was cut short may have filed children that the status does not list.
  const unsettled = board.openChildrenOf(card.metadata.name);
  if (unsettled.length > 0) return waitingFor(card, unsettled, now);
  const done = completed(card, withHistory(board.cards.all(), card, outcome), now);
  const status = await withProposal((filing) => board.file(filing), card, done);
  return { ...status, handoff: status.handoff ?? (await handOn(desk, card, outcome)) };
}

export async function statusAfter(desk: Desk, card: KanbanCard, outcome: Outcome): Promise<CardStatus> {
  switch (outcome.end) {
    case 'complete':
      return complete(desk, card, outcome);
    case 'delegate':
      return delegate(desk, card, outcome.children);
    case 'wait':
      return waiting(card, outcome, desk.now);
    case 'block':
      return blocked(card, outcome, desk.now);
    case 'fail':
      return failed(card, outcome.error, desk.now);
  }
}
