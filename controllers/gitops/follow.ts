import { PROPOSER } from '../../agents/proposal/apply-card.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { followsPullRequest, phaseOf, reasonOf } from '../../crds/card/predicates.ts';
import type { PullRequestStatus } from '../../crds/card/proposal.ts';
import { WAITING_FOR_CHILDREN, WAITING_FOR_DEPENDENCIES, type Why } from '../../crds/card/transitions.ts';
import { HOUR_MS, msSince } from '../../crds/time.ts';
import { commentOnce } from '../github/conversation.ts';
import { isForgeError } from '../github/errors.ts';
import type { Manager } from '../manager/manager.ts';
import { obstacleOf, PAUSED } from './obstacles.ts';
import type { Progress } from './progress.ts';
import { retry } from './retry.ts';
import { settingsOf } from './settings.ts';

const FRESH_MS = HOUR_MS;

/** Whether it waits for its pull request, or for an obstacle to pass. */
const isOurs = (card: KanbanCard | undefined): card is KanbanCard =>
  card?.status?.role === PROPOSER.role &&
  phaseOf(card) === 'Waiting' &&
  ![WAITING_FOR_CHILDREN, WAITING_FOR_DEPENDENCIES].includes(reasonOf(card) ?? '');

/** A verdict is recorded only once the pull request has it, as nothing looks at a card that has ended. */
async function announced({ github, platform, log }: Manager, before: PullRequestStatus, progress: Progress) {
  const { pullRequest, comment } = progress;
  if (!comment) return progress;
  const putOff = ({ reason, message }: Why): Progress => ({
    pullRequest: { ...pullRequest, state: before.state },
    outcome: { end: 'wait', reason, message: `The verdict is not posted yet: ${message} ${before.url}` },
  });
  if (platform.settings.paused) return putOff(PAUSED);
  try {
    // By its state, so that one that was posted and never recorded is followed by a different one.
    await commentOnce(github.repository(before.repository), before.number, `verdict-${pullRequest.state}`, comment);
  } catch (error) {
    const obstacle = obstacleOf(error);
    if (obstacle.isTransient) return putOff(obstacle);
    log.warn({ url: before.url, error: obstacle.message }, 'verdict not posted');
  }
  return progress;
}

async function look(manager: Manager, card: KanbanCard, pullRequest: PullRequestStatus): Promise<Progress> {
  const { progressOf } = await import('./progress.ts');
  try {
    return await announced(manager, pullRequest, await progressOf(manager, card, pullRequest));
  } catch (error) {
    // The pull request goes on without us, so trouble with GitHub ends nothing.
    const { reason, message } = obstacleOf(error);
    return {
      pullRequest,
      outcome: { end: isForgeError(error) ? 'wait' : 'block', reason, message: `${message} ${pullRequest.url}` },
    };
  }
}

async function follow(manager: Manager, card: KanbanCard, before: PullRequestStatus): Promise<number> {
  const { board } = manager;
  const { pullRequest, outcome } = await look(manager, card, before);
  await board.write(card, { ...(await board.statusAfter(card, outcome)), pullRequest });
  // Dozens that wait for days would use up GitHub's hourly limit.
  const age = msSince(card.status?.attempts?.at(-1)?.endedAt, manager.now());
  return settingsOf(manager).followSeconds * 1000 * (pullRequest.state === 'Open' && age > FRESH_MS ? 5 : 1);
}

export function followProposals(manager: Manager): void {
  const { board, platform } = manager;
  const waiting = () => [...board.open.values()].filter(isOurs).map(({ metadata }) => metadata.name);
  const queue = manager.reconciler({
    name: 'pull-requests',
    keys: waiting,
    async reconcile(name) {
      const card = board.cards.get(name);
      if (!isOurs(card)) return undefined;
      const { pullRequest } = card.status ?? {};
      const afterMs = await (pullRequest && followsPullRequest(card)
        ? follow(manager, card, pullRequest)
        : retry(manager, card));
      return afterMs === undefined ? undefined : { afterMs };
    },
  });
  // Not on its own writes, each of which would cost another call to GitHub.
  board.cards.onChange(
    (name, now, before) => isOurs(now) && (!isOurs(before) || !followsPullRequest(now)) && queue.add(name),
  );
  platform.onSettingsChange(() => waiting().forEach((name) => queue.add(name)));
}
