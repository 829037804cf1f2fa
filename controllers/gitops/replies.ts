import { blocks } from '../../agents/report/markdown.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { followsPullRequest, hasSettled, originOf } from '../../crds/card/predicates.ts';
import type { Board } from '../board/board.ts';
import { commentOnce, findMarked, marked } from '../github/conversation.ts';
import { describeRepository } from '../github/repository.ts';
import type { Manager } from '../manager/manager.ts';
import { addressOf, REPLIED, type Address } from './address.ts';
import { answerOf } from './answer.ts';
import { obstacleOf } from './obstacles.ts';
import { reviewCommentsOn } from './questions.ts';
import { repositorySettings } from './settings.ts';

const RETRY_MS = 5000;
const hasAnswer = (card: KanbanCard): boolean => hasSettled(card) || followsPullRequest(card);

/** The card and those that it was handed on to, once the last has its answer. */
function answered(board: Board, name: string): string[] | undefined {
  const card = board.cards.get(name);
  if (!card || !hasAnswer(card)) return undefined;
  const next = card.status?.handoff?.card;
  const rest = next ? answered(board, next) : [];
  return rest && [name, ...rest];
}

async function post(
  manager: Manager,
  { repository: name, number, key, review: comment_id }: Address,
  body: string,
): Promise<void> {
  const repository = manager.github.repository(name);
  const isWelcome =
    repositorySettings(manager, name).watch?.allowPublic || !(await describeRepository(repository)).isPublic;
  if (!isWelcome) return;
  if (!comment_id) return commentOnce(repository, number, key, body);
  if (await findMarked(repository, await reviewCommentsOn(repository, number), key)) return;
  await repository.call(({ rest }, at) =>
    rest.pulls.createReplyForReviewComment({ ...at, pull_number: number, comment_id, body: marked(key, body) }),
  );
}

/** Posts the answer of each card that came from GitHub where it was asked, once. */
export function replyOnGitHub(manager: Manager): void {
  const { board, platform } = manager;
  const owed = new Set<string>();
  const queue = manager.reconciler({
    name: 'replies',
    keys: () => owed,
    async reconcile(name) {
      const [card, names] = [board.cards.get(name), answered(board, name)];
      const address = addressOf(card);
      if (!card || !address || !names || !owed.has(name) || platform.settings.paused) return undefined;
      const cards = (await Promise.all(names.map((each) => board.read(each)))).filter((each) => each !== undefined);
      try {
        await post(manager, address, blocks(...(await Promise.all(cards.map((each) => answerOf(manager, each))))));
      } catch (error) {
        const { reason, message, isTransient } = obstacleOf(error);
        if (isTransient) return { afterMs: RETRY_MS };
        // Tried again when the settings change, or another replica leads.
        return manager.event(card, 'Warning', reason, `The answer was not posted: ${message}`);
      }
      board.cards.observe(await board.cards.api.patch(name, { metadata: { annotations: { [REPLIED]: 'true' } } }));
      return undefined;
    },
  });
  const wake = () => owed.forEach((name) => queue.add(name));
  board.cards.onChange((name, card) => {
    if (addressOf(card) && !card?.metadata.annotations?.[REPLIED]) owed.add(name);
    else owed.delete(name);
    if (card && originOf(card) === 'repository' && hasAnswer(card)) wake();
  });
  platform.onSettingsChange(wake);
}
