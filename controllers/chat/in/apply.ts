import { applyCard, offersOf, type Offer } from '../../../agents/proposal/apply-card.ts';
import { blocks, bullets, code, plain } from '../../../agents/report/markdown.ts';
import { objectLabel } from '../../../agents/report/objects.ts';
import { covers } from '../../../crds/card/grant.ts';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { grantOf, phaseOf } from '../../../crds/card/predicates.ts';
import { clip } from '../../../crds/text.ts';
import { applyButton, hasOneSureFix, MAX_BUTTONS, offersFixes } from '../offers.ts';
import type { Command } from './commands.ts';
import { cameFrom, fileFor, refusal, type Reply, type Turn } from './turn.ts';

type ApplyCommand = Extract<Command, { verb: 'apply' }>;

const MAX_REPORTS = 10;

/** What the reply could mean in one report. With no option named, that is every fix. */
const meantIn = (report: KanbanCard, options: string[]): Offer[] =>
  offersOf(report).filter(({ letter }) => options.length === 0 || options.includes(letter));

function whichOne(reports: KanbanCard[], options: string[]): Reply {
  const choices = reports.flatMap((report) =>
    meantIn(report, options).map(({ letter, fix }) => {
      const what = `${objectLabel(fix.object)}: ${fix.title}`;
      const button = applyButton(report, [letter], clip(`${letter}: ${fix.title}`, 70));
      return {
        button,
        line: `${code(reports.length > 1 ? button.reply : `apply Option ${letter}`)} for ${plain(what)}`,
      };
    }),
  );
  const shown = choices.slice(0, 2 * MAX_BUTTONS);
  const more = choices.length > shown.length && `There are ${choices.length - shown.length} more above.`;
  const markdown = blocks('Which one? Reply:', bullets(shown.map(({ line }) => line)), more);
  return { markdown, buttons: shown.slice(0, MAX_BUTTONS).map(({ button }) => button) };
}

async function propose(turn: Turn, report: KanbanCard, options: string[]): Promise<Reply> {
  const { manager, access, message } = turn;
  const entry = access.find((each) => each.propose && covers(each, grantOf(report)));
  if (!entry) return refusal(manager, 'You may not propose a change from this report.');
  const { name, spec } = applyCard(report, options);
  const card = await fileFor(turn, entry, name, spec);
  if (cameFrom(card, message)) return undefined;
  if (phaseOf(card) === 'Blocked' && card.spec.thread) {
    await manager.board.cards.api.patch(name, { spec: { unblocks: (card.spec.unblocks ?? 0) + 1 } });
    return { markdown: 'Trying that again.' };
  }
  const { url } = card.status?.pullRequest ?? {};
  return { markdown: `That has been asked for already, in the card ${code(name)}${url ? `: <${url}>` : '.'}` };
}

/** Resolves `apply` to the fixes of one report in the thread, and asks where it could mean more than one thing. */
export async function apply(turn: Turn, { options, card: named }: ApplyCommand): Promise<Reply> {
  const withFixes = turn.cards.filter((card) => offersFixes(card) && (!named || card.metadata.name === named));
  if (withFixes.length === 0) {
    const where = named
      ? `${code(named)} is no report with a fix in this thread.`
      : 'No report in this thread offers a fix.';
    return { markdown: `${where} Reply in the thread of the report that you mean, or ask again if it has expired.` };
  }
  // Even the list of options is not for someone whose grant does not cover the report.
  const permitted = withFixes.filter((card) =>
    turn.access.some((entry) => entry.propose && covers(entry, grantOf(card))),
  );
  const isHidingTheLatest = permitted.at(-1) !== withFixes.at(-1);
  const reading = permitted.slice(-MAX_REPORTS).map(({ metadata }) => turn.manager.board.readWhole(metadata.name));
  const reports = (await Promise.all(reading)).filter((card) => card !== undefined).reverse();
  const [latest] = reports;
  if (!latest || isHidingTheLatest) return refusal(turn.manager, 'You may not propose a change from this report.');
  // A follow-up often repeats a report, and then it does not matter which is meant.
  const meaningOf = (report: KanbanCard) =>
    meantIn(report, options)
      .map(({ digest }) => digest)
      .join();
  const candidates = reports.filter(
    (report, at) => meaningOf(report) && reports.findIndex((other) => meaningOf(other) === meaningOf(report)) === at,
  );
  const [only = latest] = candidates;
  const isAmbiguous = candidates.length > 1 || (options.length === 0 && !hasOneSureFix(only));
  return isAmbiguous ? whichOne(candidates, options) : propose(turn, only, options);
}
