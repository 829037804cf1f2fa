import type { Outcome } from '../../crds/card/outcome.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { counted } from '../../crds/text.ts';
import type { Plan } from '../gitops/plan.ts';
import { blocks, bullets } from '../report/markdown.ts';
import { isLasting } from '../repository/obstacle.ts';
import type { Brief } from './contract.ts';

/** None for a fix that has no edit. Why it has none is for the card that proposes it to say. */
async function filesOf(plan: Plan, task: Brief['tasks'][number]): Promise<string[]> {
  try {
    await plan.add(task);
    return [...plan.files.edits.keys()];
  } catch (error) {
    if (error instanceof InvalidInput || isLasting(error)) return [];
    throw error;
  }
}

/** Tries each fix on its own, and groups those that edit a file in common, directly or through another. */
export async function locate(tasks: Brief['tasks'], newPlan: () => Plan): Promise<Outcome> {
  let groups: { letters: string[]; files: string[] }[] = [];
  // From the last, so that each group ends up in the place of its first fix.
  for (const task of tasks.toReversed()) {
    const own = { letters: [task.letter], files: await filesOf(newPlan(), task) };
    if (own.files.length === 0) continue;
    const joined = [own, ...groups.filter(({ files }) => files.some((file) => own.files.includes(file)))];
    const group = { letters: joined.flatMap(({ letters }) => letters), files: joined.flatMap(({ files }) => files) };
    groups = [group, ...groups.filter((other) => !joined.includes(other))];
  }
  const byFile = groups.map(({ letters }) => letters);
  const summary = `The fixes that have an edit take ${counted(byFile.length, 'pull request')}.`;
  const result = blocks(summary, bullets(byFile.map((letters) => `Option ${letters.join(', ')}`)));
  return { end: 'complete', summary, result, metadata: { byFile } };
}
