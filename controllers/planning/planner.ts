import { screen } from '../../agents/crew/guard.ts';
import { chooseRole, SURE, type RoleChoice } from '../../agents/crew/router.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import { isAutomatic } from '../../crds/card/predicates.ts';
import type { Routing } from '../../crds/card/status.ts';
import type { Route } from '../../crds/card/transitions.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { clip } from '../../crds/text.ts';
import type { Board } from '../board/board.ts';
import type { Informer } from '../kube/informer.ts';
import { chooseAssignee, clustersMeant } from './assignee.ts';
import type { Profiles } from './profiles.ts';

/** With an outcome, the card is answered in the manager. Without, it runs in a Job on its route. */
export type Plan = { route: Route; outcome?: Outcome } | { route?: undefined; outcome: Outcome };

/** Plans the cards that it knows, and gives undefined for the rest. It may be asked more than once for a card. */
type PlanningRule = (card: KanbanCard) => Plan | undefined | Promise<Plan | undefined>;

/** The route in a card's status, unless the card was edited since. */
function routeSoFar({ metadata, status = {} }: KanbanCard): Route | undefined {
  const { assignee, role, routing, observedGeneration } = status;
  return assignee && role && routing && observedGeneration === metadata.generation
    ? { assignee, role, routing }
    : undefined;
}

/** The Planning Agent: the front door, which decides where and how a card runs and has no other power. */
export class Planner {
  /** Asked first, in order. */
  readonly rules: PlanningRule[] = [];
  /** Asked when the patterns are unsure. Undefined leaves their choice standing. */
  secondOpinion?: (card: KanbanCard) => Promise<RoleChoice | undefined>;

  constructor(
    private readonly board: Board,
    private readonly agents: Informer<ClusterAgent>,
    private readonly profiles: Profiles,
  ) {}

  async plan(card: KanbanCard): Promise<Plan> {
    for (const rule of this.rules) {
      const plan = await rule(card);
      if (plan) return plan;
    }
    const known = routeSoFar(card);
    if (known) return { route: known };
    const refusal = isAutomatic(card) || card.spec.depth ? undefined : screen(card.spec.body);
    return refusal ? { outcome: { end: 'block', ...refusal } } : this.route(card);
  }

  /** The ClusterAgents that a card of the Platform Agent is about. */
  fleetOf(card: KanbanCard): string[] {
    return clustersMeant(card, this.agents.all()).map(({ metadata }) => metadata.name);
  }

  private async route(card: KanbanCard): Promise<Plan> {
    const { role, ...routing } = await this.chooseRole(card);
    const profile = await this.profiles.find(role);
    if (!profile) {
      const message = `There is no role ${role}. The roles: ${this.profiles.names().join(', ')}.`;
      return { outcome: { end: 'block', reason: 'UnknownRole', message } };
    }
    const place = await chooseAssignee({ board: this.board, agents: this.agents }, card, profile);
    if ('end' in place) return { outcome: place };
    const reason = clip(`Role: ${routing.reason}. Assignee: ${place.reason}.`, 600);
    return { route: { assignee: place.assignee, role, routing: { ...routing, reason } } };
  }

  private async chooseRole(card: KanbanCard): Promise<Routing & { role: string }> {
    const { role, handoff, body } = card.spec;
    const reason = handoff ? `handed on by ${handoff.from}, as ${handoff.reason}` : 'given on the card';
    if (role) return { role, by: 'spec', confidence: 1, reason };
    const choice = chooseRole(body, await this.profiles.signs());
    const opinion = choice.confidence < SURE ? await this.secondOpinion?.(card) : undefined;
    return opinion ? { ...opinion, by: 'model' } : { ...choice, by: 'patterns' };
  }
}
