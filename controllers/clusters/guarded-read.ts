import type { CoreV1Event, EventsV1Event } from '@kubernetes/client-node';
import type { RawRead, RawRequest, RawResponse } from '../../agents/cluster/api-reader.ts';
import { builtIn, type Pod } from '../../agents/cluster/resources.ts';
import { customRedaction } from '../../agents/redaction/custom.ts';
import { quotesCommand, Redactor } from '../../agents/redaction/redactor.ts';
import { secretMetadata } from '../../agents/redaction/secrets.ts';
import { containersOf, statusesOf } from '../../agents/snapshot/workloads.ts';
import { allows } from '../../crds/card/grant.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { GROUP, MANAGER_LOGGER } from '../../crds/names.ts';
import type { KubeClient } from '../kube/client.ts';
import { describeApi } from './api-descriptions.ts';
import { allowedRead, type AllowedRead } from './read-path.ts';

interface ReadPolicy {
  namespaces?: string[];
  logs: boolean;
  redactor: Redactor;
}

type ObjectRead = Extract<AllowedRead, { plural: string }>;
type Item = KubeObject & Partial<Pick<CoreV1Event, 'involvedObject' | 'reason'> & Pick<EventsV1Event, 'regarding'>>;

/** Nobody edits these by hand, and their managedFields are half their size. */
const MACHINE_MADE = new Set(['pods', 'events', 'endpointslices', 'replicasets', 'nodes', 'leases']);

const MAX_QUOTED_PODS = 100;

const refusal = (message: string): RawResponse => ({ status: 403, body: { message } });
const isSecrets = ({ group, plural }: ObjectRead): boolean => group === '' && plural === 'secrets';

export async function redactorFor(agent: ClusterAgent | undefined): Promise<Redactor> {
  return new Redactor(await customRedaction(agent?.spec.privacy?.redact));
}

/** Deckhand's own records hold what was found in other clusters, and for other people. */
function isOurRecord(read: ObjectRead, { metadata, involvedObject, regarding }: Item): boolean {
  if (read.plural === 'events') return (involvedObject ?? regarding)?.apiVersion?.startsWith(`${GROUP}/`) ?? false;
  return read.plural === 'configmaps' && Object.keys(metadata.labels ?? {}).some((key) => key.startsWith(`${GROUP}/`));
}

function isVisible(read: ObjectRead, item: Item, { namespaces }: ReadPolicy): boolean {
  const namespace = read.plural === 'namespaces' ? item.metadata.name : item.metadata.namespace;
  return (!namespace || allows(namespaces, namespace)) && !isOurRecord(read, item);
}

/** With FallbackToLogsOnError, the kubelet copies the end of a container's log into the pod's status. */
function dropLogTails(pod: Pod): void {
  const copying = containersOf(pod.spec).filter((each) => each.terminationMessagePolicy === 'FallbackToLogsOnError');
  const runs = statusesOf(pod)
    .filter((status) => copying.some(({ name }) => name === status.name))
    .flatMap(({ state, lastState }) => [state?.terminated, lastState?.terminated]);
  // One that never started has no log, and its message is the runtime's.
  for (const run of runs) if (run && run.reason !== 'StartError') run.message = undefined;
}

function cleaned(read: ObjectRead, item: Item, { logs, redactor }: ReadPolicy): unknown {
  if (!logs && read.group === '' && read.plural === 'pods') dropLogTails(item as Pod);
  if (isSecrets(read)) return { metadata: secretMetadata(item.metadata) };
  if (MACHINE_MADE.has(read.plural)) item.metadata.managedFields = undefined;
  return redactor.value(item);
}

/** A probe may print its pod's credentials into an event, which can be read before the pod is. */
async function meetQuotedPods(client: KubeClient, read: ObjectRead, items: Item[], { redactor }: ReadPolicy) {
  if (read.plural !== 'events') return;
  const quoted = items.filter(quotesCommand).map(({ involvedObject, regarding }) => involvedObject ?? regarding);
  const paths = quoted.flatMap((ref) =>
    ref?.kind === 'Pod' && ref.namespace && ref.name ? [client.api(builtIn.pods, ref.namespace).path(ref.name)] : [],
  );
  const meet = async (path: string) => redactor.value((await client.read({ path, accept: 'json' })).body);
  await Promise.all([...new Set(paths)].slice(0, MAX_QUOTED_PODS).map(meet));
}

async function readObjects(client: KubeClient, read: ObjectRead, accept: RawRequest['accept'], policy: ReadPolicy) {
  const metadataOnly = isSecrets(read) || accept === 'metadata' || accept === 'metadataList';
  const asMetadata = read.name ? 'metadata' : 'metadataList';
  const { status, body } = await client.read({ path: read.path, accept: metadataOnly ? asMetadata : 'json' });
  if (status !== 200) return { status, body: policy.redactor.value(body) };
  if (read.name) {
    const item = body as Item;
    if (!isVisible(read, item, policy)) return refusal(`${read.name} is outside what this card may read`);
    await meetQuotedPods(client, read, [item], policy);
    return { status, body: cleaned(read, item, policy) };
  }
  const { items, metadata } = body as { items?: Item[] | null; metadata?: unknown };
  const visible = (items ?? []).filter((item) => isVisible(read, item, policy));
  await meetQuotedPods(client, read, visible, policy);
  return { status, body: { metadata, items: visible.map((item) => cleaned(read, item, policy)) } };
}

/** The manager's log names other cards, their requesters and what they read. */
export function withoutOurLines(log: string): string {
  const lines = log.split('\n');
  return lines.filter((line) => !line.includes(`"name":"${MANAGER_LOGGER}"`)).join('\n');
}

async function readLogs(client: KubeClient, { path, namespace, name }: ObjectRead, { logs, redactor }: ReadPolicy) {
  if (!logs) return refusal('the ClusterAgent forbids reading logs (spec.privacy.logs)');
  const [pod, { status, body }] = await Promise.all([
    client.read({ path: client.api(builtIn.pods, namespace).path(name), accept: 'json' }),
    client.read({ path, accept: 'text' }),
  ]);
  // The card may never have read this pod, or have met many other credentials since.
  redactor.value(pod.body);
  return { status, body: typeof body === 'string' ? redactor.log(withoutOurLines(body)) : redactor.value(body) };
}

/** The only way from a cluster to a worker, a model or a report: allow-listed reads, redacted. */
export function guardedRead(client: KubeClient, policy: ReadPolicy): RawRead {
  return async ({ path, accept }) => {
    const read = allowedRead(path);
    if (!read) return refusal('only objects and pod logs may be read');
    if (!('plural' in read)) return describeApi(client, read);
    if (read.group === GROUP) return refusal("Deckhand's own objects may not be read");
    if (read.namespace && !allows(policy.namespaces, read.namespace)) {
      return refusal(`the namespace ${read.namespace} is outside what this card may read`);
    }
    return read.of === 'logs' ? readLogs(client, read, policy) : readObjects(client, read, accept, policy);
  };
}
