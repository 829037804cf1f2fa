import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { isAutomatic, isScheduled, reasonOf, runningAttempt } from '../../crds/card/predicates.ts';
import { QUEUED } from '../../crds/card/transitions.ts';

/** Higher priority first; then people's cards; then questions before the children of a fan-out; then the oldest. */
export function byTurn(first: KanbanCard, second: KanbanCard): number {
  const age = (card: KanbanCard) => Date.parse(card.metadata.creationTimestamp ?? '');
  return (
    (second.spec.priority ?? 0) - (first.spec.priority ?? 0) ||
    Number(isAutomatic(first)) - Number(isAutomatic(second)) ||
    Number(Boolean(first.spec.parent)) - Number(Boolean(second.spec.parent)) ||
    age(first) - age(second)
  );
}

/** About as long as a sandbox takes to start, which costs a core. Several at once would slow every question. */
const SCHEDULED_GAP_MS = 1500;

/** How much longer a card that holds a slot keeps other scheduled cards from starting. */
export function headway(holder: KanbanCard, now: Date): number {
  const startedAt = Date.parse(runningAttempt(holder)?.startedAt ?? now.toISOString());
  return isScheduled(holder) ? Math.max(startedAt + SCHEDULED_GAP_MS - now.getTime(), 0) : 0;
}

/** Decides whose turn it is. One slot is kept for people, so that automatic work never starves a question. */
export class Slots {
  private readonly holders = new Map<string, KanbanCard>();
  /** In turn order. */
  private readonly line: KanbanCard[] = [];
  private readonly inLine = new Map<string, KanbanCard>();

  constructor(
    private readonly size: () => number,
    private readonly now: () => Date,
  ) {}

  /** Takes a slot for the card if it is its turn, and otherwise puts it in line. */
  acquire(card: KanbanCard): boolean {
    const { name } = card.metadata;
    const known = this.inLine.get(name);
    if (!known || byTurn(known, card) !== 0) this.enqueue(card);
    const isItsTurn = this.next().includes(name);
    if (isItsTurn) this.hold(card);
    return isItsTurn;
  }

  /** Counts a card that is running, whoever started it. */
  hold(card: KanbanCard): void {
    this.release(card.metadata.name);
    this.holders.set(card.metadata.name, card);
  }

  /** Only a running card keeps a slot, and only a queued one its place in line. */
  recount(name: string, card: KanbanCard | undefined): void {
    if (card && runningAttempt(card)) this.hold(card);
    else if (card && reasonOf(card) === QUEUED.reason) this.holders.delete(name);
    else this.release(name);
  }

  clear(): void {
    this.holders.clear();
    this.inLine.clear();
    this.line.length = 0;
  }

  /** The cards in line that could start now. */
  next(): string[] {
    const free = this.size() - this.holders.size;
    let freeForAutomatic = this.size() - 1 - [...this.holders.values()].filter(isAutomatic).length;
    let mayStartScheduled = ![...this.holders.values()].some((holder) => headway(holder, this.now()) > 0);
    const names: string[] = [];
    for (const card of this.line) {
      if (names.length >= free) break;
      if (isScheduled(card) && !mayStartScheduled) continue;
      if (isScheduled(card)) mayStartScheduled = false;
      if (!isAutomatic(card) || freeForAutomatic-- > 0) names.push(card.metadata.name);
    }
    return names;
  }

  /** From the back, where most cards belong. */
  private enqueue(card: KanbanCard): void {
    this.release(card.metadata.name);
    this.line.splice(this.line.findLastIndex((other) => byTurn(other, card) <= 0) + 1, 0, card);
    this.inLine.set(card.metadata.name, card);
  }

  private release(name: string): void {
    this.holders.delete(name);
    const known = this.inLine.get(name);
    if (known) this.line.splice(this.line.indexOf(known), 1);
    this.inLine.delete(name);
  }
}
