import { isOnCluster } from '../../agents/operations/order.ts';
import type { Operation } from '../../crds/action-request.ts';
import { allows } from '../../crds/card/grant.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import { originOf } from '../../crds/card/predicates.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { OPERATION_DEFAULTS } from '../../crds/platform/operations.ts';
import { clip } from '../../crds/text.ts';
import { derivedName } from '../board/filing.ts';
import { forbidden, type Caller } from '../broker/caller.ts';
import { ownedBy } from '../kube/ownership.ts';
import type { Manager } from '../manager/manager.ts';
import type { Ready } from './actions/action.ts';
import { awaiting, offer } from './answers.ts';
import { ACTION_KINDS, allowanceFor, fingerprintOf, withMeans, writingKubeconfig } from './means.ts';

function mustBeEntitled({ card, profile, grant, cluster }: Caller, { object, action }: Operation): ClusterAgent {
  if (!cluster) throw forbidden('a live operation is asked for on one cluster');
  if (profile.capability !== 'execute') throw forbidden(`the role ${profile.name} may not ask for live operations`);
  if (originOf(card) === 'alert') throw forbidden('an alert may not ask for a live operation');
  if (isOnCluster(action) === Boolean(object)) throw forbidden(`${action} ${object ? 'takes no' : 'needs an'} object`);
  if (!allows(grant.namespaces, object?.namespace ?? '')) throw forbidden("that is outside this card's namespaces");
  return cluster;
}

/** A role gains no power by delegating to one that has more. */
async function mustInherit({ board, profiles }: Manager, card: KanbanCard): Promise<void> {
  for (let name = card.spec.parent; name;) {
    const parent = await board.read(name);
    const role = parent?.status?.role ?? '';
    if (profiles.get(role)?.capability !== 'execute')
      throw forbidden(`it was delegated by the role ${role}, which may not ask for live operations`);
    name = parent?.spec.parent;
  }
}

async function file(manager: Manager, caller: Caller, cluster: string, ready: Ready): Promise<Outcome> {
  const { operation, risk, impact, checks } = ready;
  const card = await caller.confirm();
  const { name, uid = '' } = card.metadata;
  const { approvalSeconds } = { ...OPERATION_DEFAULTS, ...manager.platform.settings.operations };
  // A repeat finds the same request. Only a card that has waited for one before gets another.
  const round = card.status?.attempts?.findLast(({ outcome }) => outcome === 'Waited')?.job ?? '';
  const request = await manager.actionRequests.api.ensure({
    metadata: {
      name: derivedName(`${operation.action}-${operation.object?.name ?? operation.nodePool ?? cluster}`, uid, round),
      ownerReferences: ownedBy(card),
    },
    spec: {
      title: clip(ACTION_KINDS[operation.action].title(operation), 400),
      cluster,
      card: name,
      requester: card.spec.requester,
      operation,
      preflight: { risk, impact, checks, fingerprint: fingerprintOf(ready) },
      expiresAt: new Date(manager.now().getTime() + approvalSeconds * 1000).toISOString(),
    },
  });
  caller.log.info({ request: request.metadata.name, operation }, 'action requested');
  return awaiting(manager.actionRequests.observe(request));
}

/** Makes the pre-flight checks itself, as a worker's word on them is worth nothing, and files the request. */
export async function requestAction(manager: Manager, caller: Caller, operation: Operation): Promise<Outcome> {
  const agent = mustBeEntitled(caller, operation);
  await mustInherit(manager, caller.card);
  const [card, cluster] = [caller.card.metadata.name, agent.metadata.name];
  const kind = ACTION_KINDS[operation.action];
  const allowance = allowanceFor(manager, cluster, operation);
  const isOff = `${kind.title(operation)}: not done, as the PlatformAgent does not allow ${operation.action} there on ${cluster}.`;
  if (!allowance && !operation.object) return offer(card, isOff, { command: kind.command(operation, agent) });
  const assessment = await withMeans(manager, agent, allowance, (means) => kind.inspect(means, operation));
  if (assessment.verdict === 'needless') return offer(card, `Nothing to do. ${assessment.message}`, {});
  if (assessment.verdict === 'futile')
    return offer(card, `${kind.title(operation)}: not done. ${assessment.message}`, assessment);
  if (!allowance)
    return offer(card, isOff, { fix: assessment.fix, command: kind.command(assessment.operation, agent) });
  // Nobody should be asked to approve what could not then be done.
  if (operation.object) writingKubeconfig(manager, agent, allowance);
  return file(manager, caller, cluster, assessment);
}
