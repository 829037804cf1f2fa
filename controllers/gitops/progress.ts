import { apiReader } from '../../agents/cluster/api-reader.ts';
import { clusterWanted } from '../../agents/proposal/requests.ts';
import { openOutcome } from '../../agents/proposal/submit.ts';
import { healthOf, whyNotSynced } from '../../agents/proposal/verify.ts';
import { renderDiagnosis } from '../../agents/report/diagnosis.ts';
import { objectLabel } from '../../agents/report/objects.ts';
import { blocks, plain } from '../../agents/report/markdown.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import type { Expectation, PullRequestStatus } from '../../crds/card/proposal.ts';
import { msSince } from '../../crds/time.ts';
import type { Manager } from '../manager/manager.ts';
import { settingsOf } from './settings.ts';

export interface Progress {
  pullRequest: PullRequestStatus;
  outcome: Outcome;
  /** What to say on the pull request. It quotes no log. */
  comment?: string;
}

async function readerFor({ clusterAgents, clusters }: Manager, { cluster }: Expectation) {
  const agent = await clusterAgents.find(cluster);
  if (!agent)
    throw new Obstacle(
      'FixUnverified',
      `The ClusterAgent ${cluster} is gone, so nothing tells whether the fix worked.`,
    );
  // A cluster that cannot be connected to is waited for, like one that does not answer.
  return clusters.reader(agent).catch((error: unknown) => apiReader(() => Promise.reject(error)));
}

function worked(card: KanbanCard, pullRequest: PullRequestStatus, verdict: string): Progress {
  const outcome = {
    end: 'complete' as const,
    summary: `${verdict} ${pullRequest.url}`,
    result: blocks(plain(verdict), card.status?.result),
  };
  return { pullRequest: { ...pullRequest, state: 'Worked' }, outcome, comment: plain(verdict) };
}

const notSynced = (pullRequest: PullRequestStatus, why: string): Progress => ({
  pullRequest: { ...pullRequest, state: 'Merged' },
  outcome: { end: 'wait', reason: 'MergedNotSynced', message: `Merged, not synced: ${why}. ${pullRequest.url}` },
});

function discovery(manager: Manager, card: KanbanCard, pullRequest: PullRequestStatus): Progress {
  const { name, location, project } = clusterWanted(card.spec.body, settingsOf(manager).repositories).cluster;
  const agent = manager.clusterAgents
    .all()
    .find(({ spec: { gke } }) => gke?.cluster === name && gke.location === location && gke.project === project);
  return agent
    ? worked(card, pullRequest, `The cluster ${name} was found, and has the ClusterAgent ${agent.metadata.name}.`)
    : notSynced(pullRequest, `discovery has not found the cluster ${name} yet`);
}

async function verification(
  manager: Manager,
  card: KanbanCard,
  synced: PullRequestStatus,
  expected: Expectation[],
): Promise<Progress> {
  const { settleSeconds, verifySeconds } = settingsOf(manager);
  const now = manager.now();
  const isOver = (since = '', seconds: number) => msSince(since, now) >= seconds * 1000;
  const healths = [];
  for (const each of expected) healths.push(await healthOf(await readerFor(manager, each), each, now));
  const findings = healths.flatMap(({ faults }) => faults);
  const unknown = healths.find((each) => each.unknown)?.unknown;
  const trouble = findings[0]
    ? `${objectLabel(findings[0].object)} has the fault ${findings[0].cause}`
    : healths.find((each) => each.pending)?.pending;
  const healthySince = trouble || unknown ? undefined : (synced.healthySince ?? now.toISOString());
  const pullRequest = { ...synced, healthySince };
  if (isOver(healthySince, settleSeconds)) {
    const subjects = [...new Set(expected.map(({ subject, cluster }) => `${objectLabel(subject)} on ${cluster}`))];
    return worked(
      card,
      pullRequest,
      `The fix worked: the change is live, and a new diagnosis finds ${subjects.join(', ')} healthy.`,
    );
  }
  if (healthySince || !isOver(synced.syncedAt, verifySeconds)) {
    const state = trouble ?? unknown ?? `healthy, and watched for ${settleSeconds} s`;
    return {
      pullRequest,
      outcome: { end: 'wait', reason: 'Verifying', message: `Synced, verifying: ${state}. ${synced.url}` },
    };
  }
  if (!trouble)
    throw new Obstacle('FixUnverified', `The change went live, but nothing tells whether it worked: ${unknown}.`);
  const verdict = `The fix did not work: ${verifySeconds} s after the change went live, ${trouble}.`;
  const report = {
    result: blocks(findings.length > 0 && renderDiagnosis({ findings }).result, card.status?.result),
    metadata: { findings },
  };
  const outcome = { end: 'block' as const, reason: 'FixDidNotWork', message: `${verdict} ${synced.url}`, report };
  return {
    pullRequest: { ...pullRequest, state: 'DidNotWork' },
    outcome,
    comment: plain(`${verdict} The card ${card.metadata.name} has the new diagnosis.`),
  };
}

/** Takes a pull request as far as it has got: open, merged, synced, and then working or not. */
export async function progressOf(
  manager: Manager,
  card: KanbanCard,
  pullRequest: PullRequestStatus,
): Promise<Progress> {
  const { state, repository, number: pull_number, url, expected } = pullRequest;
  if (state === 'Open') {
    const { data } = await manager.github
      .repository(repository)
      .call(({ rest }, at) => rest.pulls.get({ ...at, pull_number }));
    if (data.state === 'open') return { pullRequest, outcome: openOutcome(url) };
    const closed = { end: 'block' as const, reason: 'PullRequestClosed', message: `Closed without a merge: ${url}` };
    if (!data.merged_at) return { pullRequest: { ...pullRequest, state: 'Closed' }, outcome: closed };
  }
  if (!expected) return discovery(manager, card, pullRequest);
  for (const each of state === 'Synced' ? [] : expected) {
    const why = await whyNotSynced(await readerFor(manager, each), each);
    if (why) return notSynced(pullRequest, why);
  }
  return verification(
    manager,
    card,
    { syncedAt: manager.now().toISOString(), ...pullRequest, state: 'Synced' },
    expected,
  );
}
