import type { Command } from 'commander';
import { addAttendFlags, attend, openBoard, type AttendFlags } from '../cards/attend.ts';
import { renderCard, renderCardList } from '../cards/render.ts';
import { flagsOf } from '../flags.ts';
import { printAs } from '../terminal/output.ts';

async function show(name: string | undefined, flags: AttendFlags & { follow?: boolean }): Promise<void> {
  const board = openBoard(flags);
  if (name === undefined) {
    const items = await board.list();
    return printAs(flags.output, { apiVersion: 'v1', kind: 'List', items }, () => renderCardList(items));
  }
  if (flags.follow) return attend(board, await board.get(name), flags, { outwaitsPeople: true });
  const card = await board.whole(await board.get(name));
  await printAs(flags.output, card, () => renderCard(card, flags));
}

export function define(command: Command): void {
  command.argument('[card]', 'left out, the cards are listed').option('-f, --follow', 'wait for its answer');
  addAttendFlags(command).action((name?: string) => show(name, flagsOf<AttendFlags>(command)));
}
