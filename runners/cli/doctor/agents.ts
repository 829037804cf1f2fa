// Checks of what the manager reports, and of a real card.
import { phaseOf } from '../../../crds/card/predicates.ts';
import { conditionOf, isReady, type Condition } from '../../../crds/conditions.ts';
import { LOCAL_CLUSTER, PLATFORM_AGENT_NAME } from '../../../crds/names.ts';
import { clusterAgents, platformAgents } from '../../../crds/resources.ts';
import { UserBoard } from '../cards/board.ts';
import { followCard } from '../cards/follow.ts';
import type { Connection } from '../connect.ts';
import { failed, ok, unchecked, warning, type Result, type Verdict } from './check.ts';

/** A condition's message holds its own remedy. */
function verdictOf({ status, reason, message }: Condition): Verdict {
  if (reason === 'SandboxDisabled') return warning(message, 'Add gVisor, and remove spec.sandbox.disabled.');
  return { True: ok, False: failed, Unknown: unchecked }[status](message);
}

export async function checkSettings({ client, namespace }: Connection): Promise<Verdict | Result[]> {
  const agent = await client.api(platformAgents, namespace).get(PLATFORM_AGENT_NAME);
  if (!agent) return failed('there is none', 'Apply one, or restart the manager, which then creates it.');
  const parts = agent.status?.conditions?.filter(({ type }) => type !== 'Ready');
  if (!parts) return failed('no manager has looked at it', `kubectl -n ${namespace} logs deployment/deckhand`);
  const paused = warning('automatic work and all writes are stopped', 'Remove spec.paused from the PlatformAgent.');
  return [
    ...parts.map((condition) => ({ check: condition.type, ...verdictOf(condition) })),
    ...(agent.spec.paused ? [{ check: 'Paused', ...paused }] : []),
  ];
}

export async function checkClusters({ client, namespace }: Connection): Promise<Verdict | Result[]> {
  const agents = await client.api(clusterAgents, namespace).list();
  if (!agents.length)
    return failed('there is no ClusterAgent', 'Apply one with `spec.inCluster: {}`, or run `deckhand cluster add`.');
  const broken = agents.filter((agent) => !isReady(agent));
  if (!broken.length) return ok(`${agents.length} of ${agents.length} ready`);
  return broken.map((agent) => {
    const ready = conditionOf(agent, 'Ready');
    return { check: `Cluster ${agent.metadata.name}`, ...(ready ? verdictOf(ready) : unchecked('not probed yet')) };
  });
}

/** The whole path: leader, Job, sandbox, broker, cluster and, where one is configured, model. */
export async function checkCard({ client, namespace }: Connection, signal: AbortSignal): Promise<Verdict> {
  const ready = (await client.api(clusterAgents, namespace).list()).filter(isReady);
  const agent = ready.find(({ metadata }) => metadata.name === LOCAL_CLUSTER) ?? ready[0];
  if (!agent) return unchecked('no ClusterAgent is ready to take one');
  // kube-public is in every cluster, and nearly empty.
  const target = { namespace: agent.spec.namespaces?.[0] ?? 'kube-public' };
  const spec = { body: 'Is anything failing here?', assignee: agent.metadata.name, role: 'debugger', target };
  const board = new UserBoard(client, namespace);
  const start = performance.now();
  const filed = await board.file({ ...spec, priority: 100 }, 'cli');
  const { name } = filed.metadata;
  const card = await followCard(board, filed, { signal }).catch(() => board.get(name));
  if (phaseOf(card) !== 'Done') {
    const detail = `${name} is ${phaseOf(card)}. ${card.status?.summary ?? 'No manager has taken it.'}`;
    return failed(detail, `kubectl -n ${namespace} describe kanbancard ${name}`);
  }
  await board.cards.delete(name);
  return ok(`ran on ${spec.assignee} in ${((performance.now() - start) / 1000).toFixed(1)} s`);
}
