import type { Finding } from '../../crds/card/finding.ts';
import type { Expectation } from '../../crds/card/proposal.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { isUnread, type ClusterReader, type Read } from '../cluster/reader.ts';
import { diagnose } from '../diagnosis/diagnose.ts';
import { hasStoredChange } from '../patch/agreement.ts';
import { pathLabel } from '../patch/changes.ts';
import { readObject } from '../patch/check.ts';
import { objectLabel } from '../report/objects.ts';
import { hasRolledOut } from '../snapshot/workloads.ts';

interface Health {
  /** The fault that was to go, and any grave one. */
  faults: Finding[];
  /** What is not ready yet, or no longer has the change. */
  pending?: string;
  /** Why there is no telling. */
  unknown?: string;
}

function lackIn(read: Read<KubeObject>, { object, changes, cluster }: Expectation): string | undefined {
  const label = `${objectLabel(object)} on ${cluster}`;
  if (read.outcome !== 'found')
    return isUnread(read) ? `${label} could not be read: ${read.reason}` : `${label} is not there`;
  const missing = changes.find((change) => !hasStoredChange(read.value, change));
  return missing && `${label} does not have the new ${pathLabel(missing.path)}`;
}

/** What the cluster lacks of the change, if anything. */
export const whyNotSynced = async (reader: ClusterReader, expected: Expectation): Promise<string | undefined> =>
  lackIn(await readObject(reader, expected.object), expected);

const isRollingOut = (workload: KubeObject): boolean =>
  ['Deployment', 'StatefulSet', 'DaemonSet'].includes(workload.kind) && !hasRolledOut(workload);

/** Diagnoses again both the object that had the fault and the one that changed. */
export async function healthOf(reader: ClusterReader, expected: Expectation, now: Date): Promise<Health> {
  const { subject, object, cause, cluster } = expected;
  const health: Health = { faults: [] };
  for (const [label, ref] of new Map([subject, object].map((each) => [objectLabel(each), each]))) {
    const { namespace, kind, name } = ref;
    const [read, { findings, gaps }] = await Promise.all([
      readObject(reader, ref),
      diagnose(reader, { target: { namespace, kind, name }, now }),
    ]);
    const faults = findings.filter((finding) => finding.cause === cause || finding.severity === 'critical');
    if (health.faults.length === 0) health.faults = faults.map((finding) => ({ ...finding, cluster }));
    // The change may have been reverted since it was seen, or its object deleted.
    if (ref === object) health[read.outcome === 'found' ? 'pending' : 'unknown'] ??= lackIn(read, expected);
    const unread = isUnread(read) ? read : gaps.find(({ outcome }) => outcome === 'failed');
    health.unknown ??= unread && `not everything could be read: ${unread.reason}`;
    if (read.outcome === 'found' && isRollingOut(read.value)) health.pending = `${label} has not finished its rollout`;
  }
  return health;
}
