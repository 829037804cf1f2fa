import type { Outcome } from '../../crds/card/outcome.ts';
import { clip } from '../../crds/text.ts';
import { ordersIn } from '../operations/order.ts';
import { objectLabel } from '../report/objects.ts';
import type { Assignment, Profile } from '../work/context.ts';
import { ORDERS } from './intents.ts';
import { clausesOf, isQuestion, normalised } from './wording.ts';

type Trigger = Profile['handoffs'][number]['when'];
type Completion = Outcome<'complete'>;

const ADVICE =
  /\b(?:prevent|avoid|in (?:the )?future|happening again|recommend\w*|best practices?|what should (?:i|we))\b/;

const isOrder = (clause: string): boolean => !isQuestion(clause) && ORDERS.some((pattern) => pattern.test(clause));

/** Why each trigger fires, if it does. The rest are set off elsewhere: by a model, and by a failed live operation. */
const REASONS: Partial<Record<Trigger, (body: string, outcome: Completion) => string | undefined>> = {
  FaultFound(_body, { metadata }) {
    const worst = metadata?.findings?.find(({ severity }) => severity === 'critical');
    return worst && `${objectLabel(worst.object)} has a fault, ${worst.cause}`;
  },
  ActionRequested(body) {
    const order = clausesOf(body).find(isOrder) ?? ordersIn(body)[0]?.clause;
    return order && `the request also asks to ${clip(order, 200)}`;
  },
  AdviceRequested: (body) => (ADVICE.test(normalised(body)) ? 'the request also asks for advice' : undefined),
};

/** Adds the handoff that the role's rules call for. Work is never handed straight back to where it came from. */
export function withHandoff({ profile, spec }: Assignment, outcome: Completion): Completion {
  if (outcome.handoff) return outcome;
  for (const { to, when } of profile.handoffs) {
    const reason = to === spec.handoff?.from ? undefined : REASONS[when]?.(spec.body, outcome);
    if (reason) return { ...outcome, handoff: { role: to, reason, target: outcome.metadata?.target } };
  }
  return outcome;
}
