import { CAUSES } from './causes/index.generated.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { RANKS, type Cause, type Fault, type Verdict } from './cause.ts';
import type { Inquiry } from './inquiry.ts';

export const RANKED = RANKS.flatMap((rank) => CAUSES.filter((cause) => (cause.rank ?? 'usual') === rank));

type Ask<One> = (cause: One) => Promise<Verdict | undefined> | Verdict | undefined;

export async function firstFault<One extends Cause>(
  cluster: Inquiry,
  subject: KubeObject,
  causes: One[],
  ask: Ask<One>,
): Promise<Fault | undefined> {
  for (const cause of causes) {
    const verdict = await cluster.guarded(subject, cause.name, () => ask(cause), undefined);
    if (verdict) return { ...verdict, cause: cause.name, subject };
  }
  return undefined;
}
