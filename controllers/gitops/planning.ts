import { PROPOSER } from '../../agents/proposal/apply-card.ts';
import { bareApply, clusterRequestOf } from '../../agents/proposal/requests.ts';
import { openOutcome } from '../../agents/proposal/submit.ts';
import { renderDiagnosis } from '../../agents/report/diagnosis.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import type { Outcome } from '../../crds/card/outcome.ts';
import { grantOf, UNJUDGED } from '../../crds/card/predicates.ts';
import { HOW_TO_PROPOSE } from '../board/proposals.ts';
import type { Manager } from '../manager/manager.ts';
import type { Plan } from '../planning/planner.ts';
import { PAUSED } from './obstacles.ts';

const routeFor = (reason: string) => ({ ...PROPOSER, routing: { by: 'spec' as const, confidence: 1, reason } });

/** What settles a proposal with no need of a worker. */
function withoutWorker({ platform }: Manager, card: KanbanCard): Outcome | undefined {
  const { pullRequest } = card.status ?? {};
  if (!grantOf(card).propose) return { end: 'block', reason: 'NotPermitted', message: HOW_TO_PROPOSE };
  if (card.spec.showPrompt)
    return { end: 'block', reason: 'InvalidRequest', message: 'A card that only shows its prompt proposes nothing.' };
  // Its worker died after the pull request was opened, or it was unblocked before the fix was judged.
  if (pullRequest && UNJUDGED.includes(pullRequest.state)) return openOutcome(pullRequest.url);
  return platform.settings.paused ? { end: 'wait', ...PAUSED } : undefined;
}

/** "Open a PR for it" takes over the findings of the card that it follows, so that it is those that are proposed. */
async function takenOver({ board }: Manager, card: KanbanCard): Promise<Plan | undefined> {
  const earlier = await board.digests(card.spec.follows ?? [], card);
  const source = earlier.findLast(({ metadata }) => metadata?.findings?.some(({ fixes }) => fixes.length > 0));
  if (!source) return undefined;
  const findings = source.metadata?.findings?.map((finding) => ({
    ...finding,
    cluster: finding.cluster ?? source.assignee,
  }));
  const metadata = { target: source.metadata?.target, findings };
  return {
    route: routeFor(`It asks for the fix that ${source.name} found.`),
    outcome: { end: 'complete', ...renderDiagnosis(metadata), metadata },
  };
}

export function planProposals(manager: Manager): void {
  manager.planner.rules.push((card) => {
    const { apply, body, role = PROPOSER.role, audit, parent } = card.spec;
    if (apply)
      return {
        route: routeFor('It applies a fix, which only the Platform Agent does.'),
        outcome: withoutWorker(manager, card),
      };
    if (audit || parent || role !== PROPOSER.role) return undefined;
    if (clusterRequestOf(body))
      return { route: routeFor('It asks for a new cluster.'), outcome: withoutWorker(manager, card) };
    return bareApply(body) && takenOver(manager, card);
  });
}
