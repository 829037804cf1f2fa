import pLimit from 'p-limit';
import { readDeployers } from '../../agents/gitops/deployers.ts';
import type { Brief } from '../../agents/proposal/contract.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { HOW_TO_PROPOSE } from '../board/proposals.ts';
import type { Caller } from '../broker/caller.ts';
import type { Manager } from '../manager/manager.ts';
import { namingObstacles } from './obstacles.ts';
import { fittingFixes, pinnedFixes } from './pinned.ts';
import { publish } from './publish.ts';

const CLUSTERS_AT_ONCE = 10;

function checkProposer({ card, cluster, grant, profile }: Caller): void {
  if (!grant.propose) throw new Obstacle('NotPermitted', HOW_TO_PROPOSE);
  // Its request was written by its parent's worker, and not by a person.
  if (card.spec.parent) throw new Obstacle('NotPermitted', 'A delegated card proposes nothing.');
  if (cluster || profile.procedure !== 'iac' || profile.capability === 'read-only') {
    throw new Obstacle(
      'NotPermitted',
      'Only the Platform Agent proposes, in an iac role whose capability is not read-only.',
    );
  }
}

async function deployersOn({ clusters }: Manager, agent: ClusterAgent) {
  const { name } = agent.metadata;
  const isDown = conditionOf(agent, 'Ready')?.status === 'False';
  const reader = isDown ? undefined : await clusters.reader(agent).catch(() => undefined);
  return { name, ...(reader ? await readDeployers(reader, name) : { deployers: [], isComplete: false }) };
}

async function briefFor(manager: Manager, { card, grant }: Caller): Promise<Brief> {
  if (!card.spec.apply) throw new Obstacle('NotPermitted', 'This card applies no fix.');
  const pinned = await (card.spec.apply.locate ? fittingFixes : pinnedFixes)(manager, card.spec.apply, grant);
  const agents = manager.clusterAgents.all();
  const reads = await pLimit(CLUSTERS_AT_ONCE).map(agents, (agent) => deployersOn(manager, agent));
  return {
    tasks: pinned.map(({ cluster, letter, fix, changes, live: { apiVersion, kind, metadata } }) => ({
      cluster,
      letter,
      fix,
      changes,
      object: { apiVersion, kind, metadata },
    })),
    deployers: reads.flatMap(({ deployers }) => deployers),
    fleet: reads.map(({ name }) => name),
    unread: reads.filter(({ isComplete }) => !isComplete).map(({ name }) => name),
  };
}

export function serveProposals(manager: Manager): void {
  const route = (path: string, answer: (caller: Caller, request: unknown) => Promise<object>) =>
    manager.broker.post(
      path,
      namingObstacles(async (c) => {
        checkProposer(c.var.caller);
        return c.json(await answer(c.var.caller, await c.req.json()));
      }),
    );
  route('/proposal/brief', (caller) => briefFor(manager, caller));
  route('/proposal/publish', (caller, request) => publish(manager, caller, request));
}
