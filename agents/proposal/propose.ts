import type { Outcome } from '../../crds/card/outcome.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { Plan } from '../gitops/plan.ts';
import { Catalogue } from '../gitops/releases/catalogue.ts';
import { Charts } from '../gitops/render/charts.ts';
import { Renderer } from '../gitops/render/renderer.ts';
import { customRedaction } from '../redaction/custom.ts';
import { patchCommand } from '../report/fixes.ts';
import { blocks, fenced, plain } from '../report/markdown.ts';
import { download, fetchWholeWorkspace, type Workspace } from '../repository/fetch.ts';
import { Obstacle, unlessObstructed, type Obstructed } from '../repository/obstacle.ts';
import { isYaml } from '../repository/paths.ts';
import type { Procedure, WorkContext } from '../work/context.ts';
import type { Brief } from './contract.ts';
import { locate } from './locate.ts';
import { obstructedOutcome, submit } from './submit.ts';

const ALREADY =
  'Git already says what the fix says, so there is nothing to propose. If the cluster differs, it needs a sync.';
const CONFIRMED = 'A render confirmed that the edit makes this change and no other.';

async function proposeFixes(
  { broker, run, assignment }: WorkContext,
  { tasks, deployers, fleet, unread }: Brief,
  workspace: Workspace,
): Promise<Outcome> {
  const charts = new Charts((chart) => download(broker, '/repositories/chart', chart));
  const tools = { catalogue: new Catalogue(workspace, deployers, fleet), renderer: new Renderer(run, charts) };
  const newPlan = () => new Plan(tools, workspace, assignment.grant);
  if (assignment.spec.apply?.locate) return locate(tasks, newPlan);
  const plan = newPlan();
  for (const task of tasks) await plan.add(task);
  if (plan.files.edits.size === 0)
    return { end: 'complete', summary: ALREADY, result: blocks(ALREADY, plain([...plan.sources].join(' '))) };
  const unsure =
    unread.length > 0
      ? [`The GitOps objects of ${unread.join(', ')} could not be read, so the edit may reach further.`]
      : [];
  const large = workspace.skipped.filter(isYaml);
  if (large.length > 0) unsure.push(`Too large to read: ${large.join(', ')}.`);
  return submit(broker, workspace, plan.files, {
    reaches: [...plan.reaches],
    notes: [...plan.sources, CONFIRMED, ...unsure],
  });
}

/** Turns the fixes that a card is pinned to into a pull request, or says why not and gives the patches. */
export const propose: Procedure = async (context) => {
  let brief: Brief | undefined;
  let workspace: Workspace | undefined;
  try {
    brief = unlessObstructed(await context.broker.post<Brief | Obstructed>('/proposal/brief', {}));
    workspace = await fetchWholeWorkspace(context.broker);
    return await proposeFixes(context, brief, workspace);
  } catch (error) {
    const obstacle = error instanceof InvalidInput ? new Obstacle('NoSafeEdit', error.message) : error;
    if (!(obstacle instanceof Obstacle)) throw error;
    const patches = (brief?.tasks ?? []).map(({ cluster, fix }) =>
      blocks(plain(`${fix.title}, on ${cluster}:`), fenced(patchCommand(fix), 'sh')),
    );
    const message = (await customRedaction(workspace?.redact))(obstacle.message);
    return obstructedOutcome(
      { reason: obstacle.reason, isTransient: obstacle.isTransient, message },
      blocks(...patches),
    );
  }
};
