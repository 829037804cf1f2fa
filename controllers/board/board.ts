import type { CardDigest } from '../../agents/work/context.ts';
import { covers } from '../../crds/card/grant.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import { grantOf, hasEnded, hasSettled, phaseOf, runningAttempt } from '../../crds/card/predicates.ts';
import type { CardStatus } from '../../crds/card/status.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { kanbanCards } from '../../crds/resources.ts';
import { unless } from '../kube/errors.ts';
import type { Informer } from '../kube/informer.ts';
import type { Runtime } from '../manager/runtime.ts';
import type { Profiles } from '../planning/profiles.ts';
import { announce } from './announce.ts';
import { digestOf, withoutBodies } from './digest.ts';
import { draftOf, type Filing } from './filing.ts';
import { statusAfter } from './outcomes.ts';
import { fitted, withReport } from './overflow.ts';
import { Superseded } from './superseded.ts';

type Change = (card: KanbanCard) => CardStatus | undefined | Promise<CardStatus | undefined>;

/** The cards, and every write to them. */
export class Board {
  /** Cards that have ended are cached without their body and report: `read` them for those. */
  readonly cards: Informer<KanbanCard>;
  /** The cards that have not settled, by name. */
  readonly open = new Map<string, KanbanCard>();
  readonly openChildrenOf: (parent: string) => KanbanCard[];
  readonly openDependentsOf: (dependency: string) => KanbanCard[];
  private readonly byRunningJob: (job: string) => KanbanCard[];

  constructor(
    private readonly runtime: Runtime,
    private readonly profiles: Profiles,
  ) {
    this.cards = runtime.watch(kanbanCards, { trim: (card) => (hasEnded(card) ? withoutBodies(card) : card) });
    this.cards.onChange((name, card) =>
      card && !hasSettled(card) ? this.open.set(name, card) : this.open.delete(name),
    );
    this.openChildrenOf = this.cards.index((card) => (hasSettled(card) ? [] : [card.spec.parent]));
    this.openDependentsOf = this.cards.index((card) => (hasSettled(card) ? [] : (card.spec.dependsOn ?? [])));
    this.byRunningJob = this.cards.index((card) => [runningAttempt(card)?.job]);
  }

  runningIn(job: string): KanbanCard | undefined {
    return this.byRunningJob(job)[0];
  }

  /** Live, with its body and as much of its report as its status holds. */
  async read(name: string): Promise<KanbanCard | undefined> {
    const card = await this.cards.api.get(name);
    return card && this.cards.observe(card);
  }

  /** Live, with all of its report. */
  async readWhole(name: string): Promise<KanbanCard | undefined> {
    const card = await this.read(name);
    return card && withReport(this.runtime.kube, card);
  }

  /** Files a card, or returns the one that already has its name. */
  async file(filing: Filing): Promise<KanbanCard> {
    const card = await this.cards.api.ensure(draftOf(filing));
    // Only the manager can set a parent, so somebody else took this name, and their answer must not pass for a child's.
    if (card.spec.parent !== filing.spec.parent) throw new InvalidInput(`another card has the name ${filing.name}`);
    return this.cards.observe(card);
  }

  /** Writes a status, guarded by the card's resourceVersion. */
  async write(card: KanbanCard, status: CardStatus): Promise<KanbanCard> {
    const written = await this.cards.api.writeStatus(card, await fitted(this.runtime.kube, card, status));
    announce(this.runtime, card, written);
    return this.cards.observe(written);
  }

  /** Writes the status that `change` makes of the live card, if any. After a conflict it starts again. */
  async update(name: string, change: Change): Promise<KanbanCard | undefined> {
    for (;;) {
      const card = await this.read(name);
      const status = card && (await change(card));
      const written = card && status ? await unless([409], this.write(card, status)) : card;
      if (written || !card) return written;
    }
  }

  /** As `update`, for a worker: only the card's running attempt may change it. */
  async updateAttempt({ card, job }: { card: KanbanCard; job: string }, change: Change): Promise<void> {
    const updated = await this.update(card.metadata.name, (live) => {
      if (runningAttempt(live)?.job !== job) throw new Superseded();
      return change(live);
    });
    if (!updated) throw new Superseded();
  }

  /** Ends the wait of a card that is Waiting, such as for an approval. Any other card is left as it is. */
  settle(name: string, outcome: Outcome): Promise<KanbanCard | undefined> {
    return this.update(name, (card) => (phaseOf(card) === 'Waiting' ? this.statusAfter(card, outcome) : undefined));
  }

  /** Files the cards that an outcome asks for, and gives the status that follows. */
  statusAfter(card: KanbanCard, outcome: Outcome): Promise<CardStatus> {
    return statusAfter({ board: this, profiles: this.profiles, now: this.runtime.now() }, card, outcome);
  }

  /** What the named cards found. With `reader`, only those whose grant lies within that card's. */
  async digests(names: string[], reader?: KanbanCard): Promise<CardDigest[]> {
    const cards = (await Promise.all(names.map((name) => this.read(name)))).filter((card) => card !== undefined);
    const visible = cards.filter((card) => !reader || covers(grantOf(reader), grantOf(card)));
    return Promise.all(visible.map((card) => digestOf(this.runtime.kube, card)));
  }
}
