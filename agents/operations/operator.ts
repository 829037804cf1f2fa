import type { Operation } from '../../crds/action-request.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import type { ObjectRef } from '../../crds/kube.ts';
import { withoutCluster } from '../crew/places.ts';
import { subjectOf, unresolved } from '../roles/subject.ts';
import type { Procedure, WorkContext } from '../work/context.ts';
import { isOnCluster, ordersIn, type Order } from './order.ts';

const WHAT_IT_CAN_DO =
  'The Operator takes one of: "restart NAME", "scale NAME to N", "roll back NAME [to revision N]", "delete pod NAME", ' +
  '"scale node pool NAME to N", "stop the cluster", "start the cluster".';

const unclear = (problem: string): Outcome => ({
  end: 'block',
  reason: 'OrderUnclear',
  message: `${problem} ${WHAT_IT_CAN_DO}`,
});

async function objectOf(context: WorkContext, { action, clause }: Order): Promise<ObjectRef | Outcome> {
  const { assignment } = context;
  const { spec } = assignment;
  const target = action === 'delete-pod' ? { ...spec.target, kind: 'Pod' } : spec.target;
  const about = (body: string) =>
    subjectOf({ ...context, assignment: { ...assignment, spec: { ...spec, body, target } } });
  // In "checkout is stuck, restart it" the order itself names nothing.
  const subject = await about(/\b(?:it|them|that|this)\b/.test(clause) ? spec.body : clause);
  if (subject.outcome === 'scope') return unclear('The order names nothing to act on.');
  if (subject.outcome === 'found') return subject.object;
  const answer = unresolved(assignment, subject);
  return answer.end === 'complete' ? { end: 'block', reason: 'TargetNotFound', message: answer.summary } : answer;
}

/** Turns an order into a request for approval. The manager makes the checks, and words the answer. */
export const operate: Procedure = async (context) => {
  const { spec, cluster } = context.assignment;
  const [order, another] = ordersIn(cluster ? withoutCluster(spec.body, cluster) : spec.body);
  if (!order) return unclear('That is not an order that can be carried out without guessing.');
  if (another) return unclear('That is more than one order: file a card for each.');
  const { clause: _clause, ...operation }: Order & Operation = order;
  if (!isOnCluster(order.action)) {
    const object = await objectOf(context, order);
    if ('end' in object) return object;
    operation.object = object;
  }
  return context.broker.post<Outcome>('/actions', operation);
};
