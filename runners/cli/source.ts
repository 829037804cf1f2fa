import { InvalidArgumentError, type Command } from 'commander';
import type { ClusterReader } from '../../agents/cluster/reader.ts';
import type { Gap } from '../../crds/card/finding.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { repeated, type GlobalFlags } from './flags.ts';

export interface SourceFlags extends GlobalFlags {
  allNamespaces?: boolean;
  from?: string[];
  asOf?: Date;
}

/** What a command examines: a live cluster, or a dump of one. */
export interface Source {
  reader: ClusterReader;
  /** Left out: all. */
  namespace?: string;
  /** When a dump was taken. */
  now?: Date;
  /** The parts of a dump that could not be read. */
  gaps: Gap[];
}

function moment(text: string): Date {
  if (text === 'now') return new Date();
  if (/^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(text) && Date.parse(text)) return new Date(text);
  throw new InvalidArgumentError('Give "now", or a time with its zone, such as 2026-03-01T14:05:00Z.');
}

export const addSourceFlags = (command: Command): Command =>
  command
    .option('-A, --all-namespaces', 'every namespace; the default for a dump')
    .option('--from <dump>', "a file or folder of kubectl's output, or - for standard input; may be repeated", repeated)
    .option('--as-of <time>', 'when the dump was taken, or "now" (default: the latest time in it)', moment);

export async function openSource(flags: SourceFlags): Promise<Source> {
  const chosen = flags.allNamespaces ? undefined : flags.namespace;
  if (flags.from) return (await import('./dump/source.ts')).dumpSource(flags.from, chosen, flags.asOf);
  if (flags.asOf) throw new InvalidInput('--as-of needs --from');
  const { reader, namespace } = await (await import('./live-source.ts')).liveSource(flags);
  return { reader, namespace: flags.allNamespaces ? undefined : (chosen ?? namespace), gaps: [] };
}
