import { Type } from '@sinclair/typebox';
import { InvalidInput } from '../../crds/errors.ts';
import type { KubeObject, Resource } from '../../crds/kube.ts';
import { optional } from '../../crds/schema/fields.ts';
import { isUnread, type ClusterReader, type Read } from '../cluster/reader.ts';
import { builtIn } from '../cluster/resources.ts';
import { tailOf } from '../cluster/tail.ts';
import { diagnose } from '../diagnosis/diagnose.ts';
import { isObject } from '../json.ts';
import { renderDiagnosis } from '../report/diagnosis.ts';
import { objectLabel } from '../report/objects.ts';
import { unwellFirst } from '../roles/inventory.ts';
import { lastSeen, timesSeen } from '../snapshot/objects.ts';
import { resolveKind } from '../target/kinds.ts';
import type { WorkContext } from '../work/context.ts';
import { condensedLog, condensedObject } from './condense.ts';
import { defineTool, word } from './tool.ts';

const namespace = optional(word());

const hasCluster = ({ assignment }: WorkContext): boolean => assignment.cluster !== undefined;

function valueOf<T>(read: Read<T>, what: string): T {
  if (isUnread(read)) throw new InvalidInput(`${what} could not be read, so its state is unknown: ${read.reason}`);
  if (read.outcome === 'absent') throw new InvalidInput(`${what} does not exist`);
  return read.value;
}

const kindOf = async (cluster: ClusterReader, kind: string): Promise<Resource> =>
  valueOf(await resolveKind(cluster, kind), `the kind ${kind}`);

export async function objectAt(cluster: ClusterReader, where: { kind: string; namespace?: string; name: string }) {
  const resource = await kindOf(cluster, where.kind);
  if (resource.namespaced && !where.namespace) throw new InvalidInput(`a ${resource.kind} needs a namespace`);
  return valueOf(await cluster.get(resource, where), objectLabel(where));
}

const getObject = defineTool({
  name: 'get_object',
  description: 'Read one object of any kind.',
  fields: { kind: word(), namespace, name: word(), field: optional(word('Only this part, such as spec.template')) },
  applies: hasCluster,
  async run({ field, ...where }, { cluster }: WorkContext) {
    const whole: unknown = await objectAt(cluster, where);
    const path = field?.split(/[.[\]]/).filter(Boolean) ?? [];
    const part = path.reduce((at, key) => (isObject(at) ? at[key] : Array.isArray(at) ? at[Number(key)] : null), whole);
    return condensedObject(part ?? `it has no ${field}`);
  },
});

function listing(objects: KubeObject[]): string {
  const lines = unwellFirst(objects).map(
    ({ object: { metadata }, state }) =>
      `${objectLabel({ namespace: metadata.namespace, name: metadata.name })} ${state}`,
  );
  return [`${objects.length} found`, ...lines].join('\n');
}

const listObjects = defineTool({
  name: 'list_objects',
  description: 'List objects with their state, the unwell first.',
  fields: { kind: word(), namespace, labelSelector: optional(word()) },
  applies: hasCluster,
  async run({ kind, namespace: within, labelSelector }, { cluster }: WorkContext) {
    const read = await cluster.list(await kindOf(cluster, kind), { namespace: within, labelSelector });
    return listing(valueOf(read, `the list of ${kind}`));
  },
});

const getEvents = defineTool({
  name: 'get_events',
  description: 'Events, warnings and the newest first.',
  fields: { namespace, name: optional(word("The start of an object's name")) },
  applies: hasCluster,
  async run({ namespace: within, name = '' }, { cluster }: WorkContext) {
    const events = valueOf(await cluster.list(builtIn.events, { namespace: within }), 'events')
      .filter(({ involvedObject }) => involvedObject.name?.startsWith(name))
      .map((event) => ({ ...event, rank: `${event.type} ${lastSeen(event)}` }))
      .sort((first, second) => (first.rank < second.rank ? 1 : -1));
    const lines = events.map(
      (event) =>
        `${event.rank} x${timesSeen(event)} ${objectLabel(event.involvedObject)} ${event.reason}: ${event.message}`,
    );
    return [`${events.length} found`, ...lines].join('\n');
  },
});

const getLogs = defineTool({
  name: 'get_logs',
  description: "The end of a pod's log, condensed.",
  fields: {
    namespace: word(),
    pod: word(),
    container: optional(word()),
    previous: optional(Type.Boolean({ description: 'The run before the last restart' })),
    contains: optional(word('Only lines with this text')),
  },
  applies: (context: WorkContext) => hasCluster(context) && context.assignment.cluster?.spec.privacy?.logs !== false,
  async run({ contains = '', namespace: within, pod, container, previous }, { cluster }) {
    // The broker takes out of a log the credentials that it has met in objects, so it must meet the pod first.
    await objectAt(cluster, { kind: 'Pod', namespace: within, name: pod });
    const log = valueOf(await tailOf(cluster, { namespace: within, pod, container, previous }), `the log of ${pod}`);
    const wanted = contains.toLowerCase();
    return condensedLog(
      log
        .split('\n')
        .filter((line) => line.toLowerCase().includes(wanted))
        .join('\n'),
    );
  },
});

const diagnoseElsewhere = defineTool({
  name: 'diagnose',
  description: "Run code's checks on another namespace or object.",
  fields: { namespace: word(), kind: optional(word()), name: optional(word()) },
  applies: hasCluster,
  async run({ namespace: within, kind, name }, { cluster, now }: WorkContext) {
    const target = { namespace: within, ...(kind && name && { kind: (await kindOf(cluster, kind)).kind, name }) };
    const { findings, gaps, targetMissing } = await diagnose(cluster, { target, now: now() });
    if (targetMissing) throw new InvalidInput(`${objectLabel(target)} does not exist`);
    // Their letters would clash with those of the card's own options.
    const withoutFixes = findings.map((finding) => ({ ...finding, fixes: [] }));
    return renderDiagnosis({ target, findings: withoutFixes, gaps }).result;
  },
});

export const clusterTools = [getObject, listObjects, getEvents, getLogs, diagnoseElsewhere];
