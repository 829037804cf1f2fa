import { builtIn } from '../../agents/cluster/resources.ts';
import { apiReader } from '../../agents/cluster/api-reader.ts';
import { condensedLog } from '../../agents/tools/condense.ts';
import { defineTool, word } from '../../agents/tools/tool.ts';
import { allows } from '../../crds/card/grant.ts';
import { optional } from '../../crds/schema/fields.ts';
import { forbidden, type Caller } from '../broker/caller.ts';
import { guardedRead, withoutOurLines } from '../clusters/guarded-read.ts';
import type { Desk } from './desk.ts';
import { minutesField } from './prometheus.ts';

interface Stream {
  stream: Record<string, string>;
  values: [nanoseconds: string, line: string][];
}

const MAX_LINES = 1000;
const DEFAULT_MINUTES = 60;

const nameField = (description?: string) => ({ ...word(description, 253), pattern: '^[a-z0-9][a-z0-9.-]*$' });
const sourceOf = ({ cluster }: Caller) =>
  cluster?.spec.privacy?.logs === false ? undefined : cluster?.spec.telemetry?.loki;

/** The redactor takes out of a log the credentials that it has met in objects. */
async function meetPods({ manager, caller: { cluster, redactor } }: Desk, namespace: string): Promise<void> {
  const client = cluster && (await manager.clusters.client(cluster));
  if (client) await apiReader(guardedRead(client, { logs: false, redactor })).list(builtIn.pods, { namespace });
}

/** The broker writes the LogQL itself, so that a query stays within the card's cluster and namespaces. */
export const queryLoki = defineTool({
  name: 'query_loki',
  description: 'Stored logs, also of pods that are gone.',
  fields: {
    namespace: nameField(),
    pod: optional(nameField('The start of its name')),
    container: optional(nameField()),
    contains: optional(word('Only lines with this text')),
    minutes: minutesField(`How far back. Default ${DEFAULT_MINUTES}`),
  },
  applies: ({ caller }: Desk) => sourceOf(caller) !== undefined,
  async run({ namespace, pod, container, contains, minutes = DEFAULT_MINUTES }, desk) {
    const { manager, caller } = desk;
    const source = sourceOf(caller);
    if (!source || !allows(caller.grant.namespaces, namespace)) {
      throw forbidden(`the namespace ${namespace} is outside what this card may read`);
    }
    const labels = Object.entries({ ...(container && { container }), namespace, ...source.labels });
    const matchers = labels.map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    if (pod) matchers.push(`pod=~"${pod.replaceAll('.', '[.]')}.*"`);
    const logql = `{${matchers.join(',')}}${contains ? ` |= ${JSON.stringify(contains)}` : ''}`;
    const end = manager.now();
    const start = new Date(end.getTime() - minutes * 60_000);
    const parameters = { query: logql, start: start.toISOString(), end: end.toISOString(), limit: MAX_LINES };
    const [{ query }] = await Promise.all([import('./telemetry-query.ts'), meetPods(desk, namespace)]);
    const { result } = await query<{ result: Stream[] }>(
      source,
      manager.secrets,
      'loki/api/v1/query_range',
      parameters,
    );
    const lines = result
      .flatMap(({ stream, values }) => values.map(([at, line]) => ({ at: Number(at) / 1e6, pod: stream.pod, line })))
      .sort((first, second) => first.at - second.at)
      .map((each) => `${new Date(each.at).toISOString().slice(5, 19)} ${each.pod ?? ''} ${each.line}`);
    // A filter on the stored text would let a redacted value be guessed a letter at a time.
    const redacted = caller.redactor.log(withoutOurLines(lines.join('\n'))).split('\n');
    return condensedLog(redacted.filter((line) => line.includes(contains ?? '')).join('\n'));
  },
});
