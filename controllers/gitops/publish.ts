import { whyNotEditable } from '../../agents/gitops/allowed.ts';
import { MAX_REACHES, type FileEdit, type Receipt, type Submission } from '../../agents/proposal/contract.ts';
import { clusterWanted } from '../../agents/proposal/requests.ts';
import { REDACTED } from '../../agents/redaction/text.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import type { Expectation } from '../../crds/card/proposal.ts';
import type { RepositorySettings } from '../../crds/platform/gitops.ts';
import { list, optional, record, text } from '../../crds/schema/fields.ts';
import { validator } from '../../crds/schema/validate.ts';
import { clip } from '../../crds/text.ts';
import type { Caller } from '../broker/caller.ts';
import { ensurePullRequest } from '../github/pull-request.ts';
import { describeRepository } from '../github/repository.ts';
import type { Manager } from '../manager/manager.ts';
import { describeCluster, describeFixes, type Description } from './description.ts';
import { PAUSED } from './obstacles.ts';
import { pinnedFixes } from './pinned.ts';
import { repositorySettings, settingsOf } from './settings.ts';

const content = text('A file.', 4 * 1024 * 1024);
const line = text('A line.', 600);
const validSubmission = validator(
  'submission',
  record('A pull request.', {
    repository: text('Where.', 140),
    edits: {
      ...list(
        'The files.',
        record('A file.', { path: text('Where.', 1000), before: optional(content), after: content }),
        100,
      ),
      minItems: 1,
    },
    reaches: list('The clusters.', line, MAX_REACHES),
    notes: list('For the reviewer.', line, 200),
  }),
);

const markersIn = (file = ''): number => file.split(REDACTED).length;

function checkEdit(settings: RepositorySettings, { path, before, after }: FileEdit): void {
  const refusal = whyNotEditable(settings, path);
  if (refusal) throw new Obstacle('PathNotAllowed', `${refusal}.`);
  if (markersIn(after) > markersIn(before))
    throw new Obstacle('NoSafeEdit', `The edit would write a redaction marker into ${path}.`);
}

/** What the pull request says comes from the card's own request, and not from its worker. */
async function purposeOf(
  manager: Manager,
  { card, grant }: Caller,
  submission: Submission,
): Promise<Description & { expected?: Expectation[] }> {
  const { includeLogs, repositories } = settingsOf(manager);
  if (!card.spec.apply) {
    const { repository, cluster } = clusterWanted(card.spec.body, repositories);
    const onlyAdds =
      repository.name === submission.repository && submission.edits.every(({ before }) => before === undefined);
    if (!onlyAdds || grant.clusters || grant.namespaces)
      throw new Obstacle('NotPermitted', 'A new cluster takes new files, and a card that may reach the whole fleet.');
    return describeCluster(card, cluster, submission);
  }
  const pinned = await pinnedFixes(manager, card.spec.apply, grant);
  const expected = pinned.map(({ cluster, finding, fix, changes }) => ({
    cluster,
    cause: finding.cause,
    // The others that share the fault have patches of their own, which may not be in this pull request.
    subject: fix.oneOfSeveral ? fix.object : finding.object,
    object: fix.object,
    changes,
  }));
  return { ...describeFixes(card, pinned, submission, includeLogs), expected };
}

/** Checks a worker's edits again, opens their pull request, and records it on the card. */
export async function publish(manager: Manager, caller: Caller, request: unknown): Promise<Receipt> {
  const submission = validSubmission(request);
  const { repository: name, edits, reaches } = submission;
  const settings = repositorySettings(manager, name);
  for (const edit of edits) checkEdit(settings, edit);
  const { expected, ...description } = await purposeOf(manager, caller, submission);
  const repository = manager.github.repository(name);
  const { defaultBranch } = await describeRepository(repository);
  const { branch: base = defaultBranch } = settings;
  if ([base, defaultBranch].includes(description.head))
    throw new Obstacle('PathNotAllowed', `${description.head} is a branch that clusters follow.`);
  const { uid, generation } = (await caller.confirm()).metadata;
  if (manager.platform.settings.paused) throw new Obstacle(PAUSED.reason, PAUSED.message, true);
  // With the generation, a card that is unblocked after its pull request was closed opens another.
  const key = `proposal-${uid}-${generation}`;
  const { number, html_url: url } = await ensurePullRequest(repository, { ...description, base, key, edits });
  caller.log.info({ repository: name, number, paths: edits.map(({ path }) => path) }, 'pull request');
  const pullRequest = {
    url,
    repository: name,
    number,
    state: 'Open' as const,
    reaches: reaches.map((each) => clip(each, 150)),
    expected,
  };
  await manager.board.updateAttempt(caller, ({ status }) => ({ ...status, pullRequest }));
  return { url };
}
