import type { Command } from 'commander';
import type { KanbanCard } from '../../../crds/card/kanban-card.ts';
import { hasSettled, phaseOf } from '../../../crds/card/predicates.ts';
import { connect } from '../connect.ts';
import { duration, outputFlag, type GlobalFlags, type OutputFormat } from '../flags.ts';
import { note, printAs } from '../terminal/output.ts';
import { UserBoard } from './board.ts';
import { followHandoffs } from './follow.ts';
import { cardCommand, renderAnswer } from './render.ts';

export interface AttendFlags extends GlobalFlags {
  output: OutputFormat;
  timeout?: number;
}

export function openBoard(flags: GlobalFlags): UserBoard {
  const { client, namespace } = connect(flags);
  return new UserBoard(client, namespace);
}

export const addAttendFlags = (command: Command): Command =>
  command
    .option('--timeout <duration>', 'stop waiting after this long; the card runs on', duration)
    .addOption(outputFlag());

/** Gives `wait` a signal for Ctrl-C and --timeout, whose reason says how to go on following the card. */
export async function untilStopped(
  start: KanbanCard,
  flags: AttendFlags,
  wait: (signal: AbortSignal) => Promise<void>,
) {
  const waiting = new AbortController();
  const stop = (why: string) => () =>
    waiting.abort(new Error(`${why}. The card runs on: ${cardCommand('show', start, flags)} --follow`));
  const interrupted = stop('interrupted');
  process.once('SIGINT', interrupted);
  if (flags.timeout) setTimeout(stop('timed out'), flags.timeout).unref();
  await wait(waiting.signal).finally(() => process.off('SIGINT', interrupted));
}

/** Shows a card's progress and then its answer. The exit code is 1 if it is Blocked or Cancelled. */
export const attend = (board: UserBoard, start: KanbanCard, flags: AttendFlags, { outwaitsPeople = false } = {}) =>
  untilStopped(start, flags, async (signal) => {
    const options = { outwaitsPeople, signal, onNews: (line: string) => note(`  ${line}`) };
    for await (const card of followHandoffs(board, start, options)) {
      if (hasSettled(card) && phaseOf(card) !== 'Done') process.exitCode = 1;
      note('');
      await printAs(flags.output, card, () => renderAnswer(card, flags));
      // A program gets one document, whose status names the follow-up.
      if (flags.output === 'json' || flags.output === 'yaml') break;
    }
  });
