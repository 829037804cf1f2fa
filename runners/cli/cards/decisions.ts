import { decide } from '../../../controllers/operations/decide.ts';
import type { ActionRequest, Decision } from '../../../crds/action-request.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { actionRequests } from '../../../crds/resources.ts';
import { whoAmI, type UserBoard } from './board.ts';

/** By its own name or by its card's. */
export async function findRequest({ client, namespace, cards }: UserBoard, name: string): Promise<ActionRequest> {
  const requests = client.api(actionRequests, namespace);
  const bare = name.replace(/^[a-z.]+\//i, '');
  if (!/^[a-z\d]/.test(bare)) throw new InvalidInput(`"${name}" is not the name of an ActionRequest or a card`);
  const own = await requests.get(bare);
  const other = own ? undefined : (await cards.get(bare))?.status?.actionRequest;
  const request = own ?? (other ? await requests.get(other) : undefined);
  if (!request) throw new InvalidInput(`there is no ActionRequest "${bare}" in namespace ${namespace}`);
  return request;
}

/** Approves or denies, under the user's own name. */
export async function decideAs({ client, namespace }: UserBoard, shown: ActionRequest, decision: Omit<Decision, 'by'>) {
  return decide(client.api(actionRequests, namespace), shown, { ...decision, by: await whoAmI(client) });
}
