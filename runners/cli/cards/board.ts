import { fleetRequestIn } from '../../../agents/fleet/request.ts';
import { applyCard } from '../../../agents/proposal/apply-card.ts';
import { withReport } from '../../../controllers/board/overflow.ts';
import type { KubeClient } from '../../../controllers/kube/client.ts';
import { hasStatus, unless } from '../../../controllers/kube/errors.ts';
import type { ResourceApi } from '../../../controllers/kube/resource-api.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasEnded, phaseOf } from '../../../crds/card/predicates.ts';
import type { CardSpec } from '../../../crds/card/spec.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { LABELS, type Origin } from '../../../crds/names.ts';
import { kanbanCards } from '../../../crds/resources.ts';
import { slug } from '../../../crds/text.ts';

const MAX_SLUG = 32;

/** The name that the API server knows the caller by, which is the only one that it accepts as a requester. */
export async function whoAmI(client: KubeClient): Promise<string> {
  const { status } = await client.call<{ status: { userInfo: { username: string } } }>({
    method: 'POST',
    path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' },
  });
  return status.userInfo.username;
}

/** The question's first words, so that a card can be told by its name. */
const namePrefix = (body: string): string => /^.+-/.exec(`${slug(body)}-`.slice(0, MAX_SLUG))?.[0] ?? 'card-';

/** What a person can do with cards, under their own identity. The CLI, the console and the MCP server share it. */
export class UserBoard {
  readonly cards: ResourceApi<KanbanCard>;

  constructor(
    readonly client: KubeClient,
    readonly namespace: string,
  ) {
    this.cards = client.api(kanbanCards, namespace);
  }

  async file(spec: CardSpec, origin: Origin): Promise<KanbanCard> {
    if (!spec.body.trim()) throw new InvalidInput('the question is empty');
    const metadata = { generateName: namePrefix(spec.body), labels: { [LABELS.origin]: origin } };
    const requester = await whoAmI(this.client);
    // Only admission sees the caller's groups.
    const editFleet = fleetRequestIn(spec.body) ? true : undefined;
    return this.installed(this.cards.create({ metadata, spec: { ...spec, requester, editFleet } }));
  }

  /** Files the card that proposes these options of a report, or gives the one that already does. */
  async apply(source: string, options: string[], origin: Origin): Promise<KanbanCard> {
    const { name, spec } = applyCard(await this.whole(await this.get(source)), options);
    const requester = await whoAmI(this.client);
    for (let tries = 1; ; tries++) {
      const metadata = { name: tries === 1 ? name : `${name}-${tries}`, labels: { [LABELS.origin]: origin } };
      const card = await this.cards.ensure({ metadata, spec: { ...spec, requester } });
      // Asking again after a refusal, a closed pull request or a cancellation is asking for another try.
      if (phaseOf(card) === 'Blocked') return this.unblock(metadata.name);
      if (!card.spec.cancel) return card;
    }
  }

  /** Rejects, saying why, unless the cards can be read. */
  async check(): Promise<void> {
    await this.installed(this.client.call({ path: `${this.cards.path()}?limit=1` }));
  }

  /** The oldest first. */
  async list(): Promise<KanbanCard[]> {
    const filedAt = ({ metadata }: KanbanCard) => metadata.creationTimestamp ?? '';
    return (await this.installed(this.cards.list())).sort((one, other) => filedAt(one).localeCompare(filedAt(other)));
  }

  /** Takes `kanbancard/NAME` too, as kubectl prints it. */
  async get(name: string): Promise<KanbanCard> {
    const bare = name.replace(/^(kanban)?cards?(\.deckhand\.dev)?\//i, '');
    const card = /^[a-z\d]/.test(bare) ? await this.cards.get(bare) : undefined;
    if (!card) throw new InvalidInput(`there is no card "${bare}" in namespace ${this.namespace}`);
    return card;
  }

  whole(card: KanbanCard): Promise<KanbanCard> {
    return withReport(this.client, card);
  }

  async cancel(name: string): Promise<KanbanCard> {
    const card = await this.get(name);
    if (phaseOf(card) === 'Done') throw new InvalidInput(`${card.metadata.name} is already Done`);
    return hasEnded(card) ? card : this.cards.patch(card.metadata.name, { spec: { cancel: true } });
  }

  async unblock(name: string): Promise<KanbanCard> {
    const card = await this.get(name);
    const { name: own, resourceVersion } = card.metadata;
    if (phaseOf(card) !== 'Blocked') throw new InvalidInput(`${own} is ${phaseOf(card)}, not Blocked`);
    const patch = { metadata: { resourceVersion }, spec: { unblocks: (card.spec.unblocks ?? 0) + 1 } };
    return (await unless([409], this.cards.patch(own, patch))) ?? this.unblock(name);
  }

  private async installed<T>(request: Promise<T>): Promise<T> {
    try {
      return await request;
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      throw new InvalidInput(
        `Deckhand is not installed in namespace ${this.namespace} of ${this.client.server}. ` +
          'Name its namespace with --install-namespace, or use `deckhand diagnose`, which needs no install.',
      );
    }
  }
}
