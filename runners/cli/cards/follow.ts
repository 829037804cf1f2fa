import { hasStatus } from '../../../controllers/kube/errors.ts';
import { Informer } from '../../../controllers/kube/informer.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled, phaseOf } from '../../../crds/card/predicates.ts';
import { messageOf } from '../../../crds/text.ts';
import type { UserBoard } from './board.ts';
import { awaitsPerson, isUnseen, newsOf, newsOfChild } from './news.ts';

interface FollowOptions {
  /** Called once with each line of progress. */
  onNews?: (line: string) => void;
  /** Stops following, and rejects with its reason. The card runs on. */
  signal?: AbortSignal;
  /** Goes on while the card waits for an approval or a merge. */
  outwaitsPeople?: boolean;
  /** How often a silent card is remarked on. */
  patienceMs?: number;
}

const PATIENCE_MS = 5000;
/** In units of patience. Longer than a change of leader takes. */
const GIVE_UP_AFTER = 8;
const REMIND_EVERY = 6;

/** Resolves to the card, with its whole report, once it has ended, has blocked, or waits for a person. */
export async function followCard(
  board: UserBoard,
  start: KanbanCard,
  options: FollowOptions = {},
): Promise<KanbanCard> {
  const { onNews, signal, outwaitsPeople, patienceMs = PATIENCE_MS } = options;
  const { name } = start.metadata;
  const watching = new AbortController();
  const told = new Set<string>();
  let [latest, silences] = [start, 0];
  let timer: NodeJS.Timeout | undefined;

  function tell(line: string) {
    if (!told.has(line)) onNews?.(line);
    told.add(line);
  }

  const settled = new Promise<KanbanCard>((resolve, reject) => {
    const failed = (error: unknown) =>
      hasStatus(error, 401, 403, 404)
        ? reject(error)
        : tell(`Lost the API server, and trying again: ${messageOf(error)}`);
    const own = new Informer(board.cards, { fieldSelector: `metadata.name=${name}`, failed });
    let children: Informer<KanbanCard> | undefined;

    function changed(card?: KanbanCard) {
      if (!card) return reject(new Error(`${name} was deleted`));
      [latest, silences] = [card, 0];
      for (const line of newsOf(card)) tell(line);
      if (hasSettled(card) || (!outwaitsPeople && awaitsPerson(card))) return resolve(card);
      if (children || !card.status?.children) return;
      children = new Informer(board.cards, { fieldSelector: `spec.parent=${name}` });
      children.onChange((_, child) => childChanged(child));
      void children.start(watching.signal);
    }

    function childChanged(child?: KanbanCard) {
      if (child && !isUnseen(child)) tell(newsOfChild(child));
      const open = (latest.status?.children ?? [])
        .map((each) => children?.get(each))
        .filter((each) => !each || !hasSettled(each));
      if (!outwaitsPeople && open.length > 0 && open.every((each) => each && awaitsPerson(each))) resolve(latest);
    }

    function silent() {
      const seconds = (++silences * patienceMs) / 1000;
      const remedy = `Check it with: kubectl -n ${board.namespace} get deployment deckhand`;
      if (!isUnseen(latest))
        return silences % REMIND_EVERY === 0 && tell(`Still ${phaseOf(latest)} after ${seconds} s`);
      if (silences < GIVE_UP_AFTER) return tell(`Waiting for the manager, which has not seen the card. ${remedy}`);
      return reject(
        new Error(`no manager took ${name} in ${seconds} s. The card stays, and runs when one does. ${remedy}`),
      );
    }

    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: watching.signal });
    timer = setInterval(silent, patienceMs);
    own.onChange((_, card) => changed(card));
    own.observe(start);
    void own.start(watching.signal);
  });

  try {
    return await board.whole(await settled);
  } finally {
    clearInterval(timer);
    watching.abort();
  }
}

/** Follows a card and then each card that it was handed on to, giving each as it settles. */
export async function* followHandoffs(board: UserBoard, start: KanbanCard, options: FollowOptions = {}) {
  for (let next: KanbanCard | undefined = start; next;) {
    const card: KanbanCard = await followCard(board, next, options);
    yield card;
    next = card.status?.handoff && (await board.cards.get(card.status.handoff.card));
  }
}
