import type { Command } from 'commander';
import { InvalidInput } from '../../../crds/errors.ts';
import { addAttendFlags, attend, openBoard, untilStopped, type AttendFlags } from '../cards/attend.ts';
import { showPrompts } from '../cards/prompts.ts';
import { flagsOf, repeated } from '../flags.ts';
import { parseTarget } from '../target.ts';
import { note, printAs } from '../terminal/output.ts';

interface AskFlags extends AttendFlags {
  assignee?: string;
  role?: string;
  target?: string;
  follows?: string[];
  priority?: number;
  propose?: boolean;
  showPrompt?: boolean;
  allNamespaces?: boolean;
  wait: boolean;
}

async function ask(words: string[], flags: AskFlags): Promise<void> {
  const { assignee, role, follows, priority, propose, showPrompt } = flags;
  if (Number.isNaN(priority)) throw new InvalidInput('--priority takes a number from -100 to 100');
  const namespace = flags.allNamespaces ? undefined : flags.namespace;
  const target = namespace || flags.target ? { namespace, ...parseTarget(flags.target) } : undefined;
  const board = openBoard({ ...flags, namespace: undefined });
  const card = await board.file(
    { body: words.join(' '), assignee, role, target, follows, priority, propose, showPrompt },
    'cli',
  );
  if (!flags.wait) return printAs(flags.output, card, () => card.metadata.name);
  note(`Filed ${card.metadata.name}`);
  if (!showPrompt) return attend(board, card, flags);
  await untilStopped(card, flags, (signal) => showPrompts(board, card, signal));
}

export function define(command: Command): void {
  command
    .argument('<question...>', 'in plain words; -n names the namespace that it is about')
    .option('-A, --all-namespaces', 'read the namespace from the question, as without -n')
    .option('--assignee <name>', 'a ClusterAgent, or "platform"')
    .option('--role <name>', 'the specialist, such as debugger')
    .option('--target <kind/name>', 'the object that it is about')
    .option('--follows <card>', 'an earlier card whose answer this one knows; may be repeated', repeated)
    .option('--priority <number>', 'from -100 to 100', Number)
    .option('--propose', 'let the card propose a change')
    .option('--show-prompt', 'print what would be sent to a model, and send nothing')
    .option('--no-wait', "print the card's name and return");
  addAttendFlags(command).action((words: string[]) => ask(words, flagsOf<AskFlags>(command)));
}
