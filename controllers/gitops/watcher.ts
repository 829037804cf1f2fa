import { LEDGER_LABEL } from '../../crds/audit-names.ts';
import { combined, type Obstructed } from '../../agents/repository/obstacle.ts';
import type { RepositorySettings } from '../../crds/platform/gitops.ts';
import { clip, counted } from '../../crds/text.ts';
import { DAY_MS } from '../../crds/time.ts';
import { hasMarker } from '../github/conversation.ts';
import { describeRepository } from '../github/repository.ts';
import type { Manager } from '../manager/manager.ts';
import { addressOf, cardNameFor, REPLY_TO, writtenAddress } from './address.ts';
import { obstacleOf } from './obstacles.ts';
import { questionsIn, type Question, type Thread } from './questions.ts';
import { grantOn, settingsOf } from './settings.ts';

const CONDITION = 'GitOpsReady';
const LOOK_BACK_MS = 7 * DAY_MS;
/** For GitHub's clock, and for listings that lag. */
const OVERLAP_MS = 120_000;
const MAX_CARDS_A_ROUND = 20;
const MAX_FOLLOWED = 6;

/** The labelled issues and our pull requests that have changed. At first, every labelled issue that is open. */
async function threadsOf(
  { github, now }: Manager,
  { name, watch }: RepositorySettings,
  since?: number,
): Promise<Thread[]> {
  const label = watch?.label ?? 'deckhand';
  const list = (query: object) =>
    github
      .repository(name)
      .call(({ paginate, rest }, at) => paginate(rest.issues.listForRepo, { ...at, ...query, per_page: 100 }));
  const changed = await list({ state: 'all', since: new Date(since ?? now().getTime() - LOOK_BACK_MS).toISOString() });
  const all = [...changed, ...(since ? [] : await list({ labels: label }))];
  const ours = all.filter(({ labels, state, pull_request: isPull, body }) => {
    const names = labels.map((each) => (typeof each === 'string' ? each : each.name)?.toLowerCase());
    return isPull
      ? hasMarker(body)
      : state === 'open' && names.includes(label.toLowerCase()) && !names.includes(LEDGER_LABEL);
  });
  return [...new Map(ours.map((thread) => [thread.number, thread])).values()].reverse();
}

/** The cards that a question carries on from: a pull request's and its report, or the thread's earlier ones. */
function earlierCards({ board }: Manager, repository: string, number: number): string[] {
  const isHere = (place?: { repository: string; number: number }) =>
    place?.repository === repository && place.number === number;
  const cards = board.cards
    .all()
    .filter((card) => isHere(card.status?.pullRequest) || isHere(addressOf(card)))
    .sort((first, second) =>
      (first.metadata.creationTimestamp ?? '').localeCompare(second.metadata.creationTimestamp ?? ''),
    );
  const names = cards.flatMap((card) => {
    if (isHere(card.status?.pullRequest)) return [card.metadata.name, card.spec.apply?.card];
    const { handoff } = card.status ?? {};
    return [card.metadata.name, handoff?.role === 'iac' ? undefined : handoff?.card];
  });
  return names.filter((name) => name !== undefined).slice(-MAX_FOLLOWED);
}

async function file(manager: Manager, settings: RepositorySettings, question: Question): Promise<void> {
  const { name: repository } = settings;
  const address = { ...question, repository };
  await manager.board.file({
    name: cardNameFor(address),
    origin: 'repository',
    annotations: { [REPLY_TO]: writtenAddress(address) },
    spec: {
      body: clip(question.text, 16_000),
      requester: `github:${question.author}`,
      follows: earlierCards(manager, repository, question.number),
      grant: grantOn(settings),
    },
  });
}

/** Resolves to whether it got through all that there was. */
async function fileQuestions(manager: Manager, settings: RepositorySettings, since?: number): Promise<boolean> {
  const { name: repository } = settings;
  const cardOf = (number: number, key: string) => manager.board.cards.get(cardNameFor({ repository, number, key }));
  let filed = 0;
  for (const thread of await threadsOf(manager, settings, since)) {
    const upTo = addressOf(cardOf(thread.number, `issue-${thread.number}`))?.upTo;
    const questions = await questionsIn(manager.github.repository(repository), thread, upTo);
    for (const question of questions.filter(({ number, key }) => !cardOf(number, key))) {
      if (++filed > MAX_CARDS_A_ROUND) return false;
      await file(manager, settings, question);
    }
  }
  return true;
}

/** Turns issues and comments into cards, and says on the PlatformAgent whether the repositories answer. */
export function watchRepositories(manager: Manager): void {
  const { platform, github, now } = manager;
  // GitHub holds what was answered, so a new leader needs nothing but a longer look.
  let seenUpTo = new Map<string, number>();

  async function visit(settings: RepositorySettings): Promise<Obstructed['obstacle'][]> {
    const { name, watch: { enabled = true, allowPublic } = {} } = settings;
    // A round that began under older settings must not count for the new ones.
    const [seen, start] = [seenUpTo, now().getTime() - OVERLAP_MS];
    try {
      const { isPublic } = await describeRepository(github.repository(name));
      const isWatched = enabled && !platform.settings.paused && (!isPublic || allowPublic);
      if (isWatched && (await fileQuestions(manager, settings, seen.get(name)))) seen.set(name, start);
      return [];
    } catch (error) {
      return [obstacleOf(error)];
    }
  }

  const queue = manager.reconciler({
    name: 'repositories',
    keys: () => [CONDITION],
    async reconcile() {
      const { repositories, watchSeconds } = settingsOf(manager);
      if (repositories.length === 0) return platform.withdraw(CONDITION);
      const obstacles = (await Promise.all(repositories.map(visit))).flat();
      const { reason, message } =
        obstacles.length > 0
          ? combined(obstacles)
          : { reason: 'Ready', message: `Reached ${counted(repositories.length, 'repository', 'repositories')}.` };
      await platform.report({ type: CONDITION, status: obstacles.length > 0 ? 'False' : 'True', reason, message });
      return { afterMs: Math.min(watchSeconds, obstacles.length > 0 ? 60 : Infinity) * 1000 };
    },
  });
  platform.onSettingsChange(() => {
    seenUpTo = new Map();
    queue.add(CONDITION);
  });
}
