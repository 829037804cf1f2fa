import type { Gap } from '../../../crds/card/finding.ts';
import type { ObjectRef } from '../../../crds/kube.ts';
import { oneLine } from '../../../crds/text.ts';
import type { ClusterReader } from '../../cluster/reader.ts';
import { readObject } from '../../patch/check.ts';
import { safeEvidence, safeText } from '../evidence.ts';
import { Inquiry, redactorFor } from '../inquiry.ts';
import { CORE_KINDS } from '../scope.ts';
import { judgeEdits, type LoadBearing } from './judge.ts';

/** The load-bearing check on its own. Undefined where the object cannot be read. */
export async function checkLoadBearing(
  reader: ClusterReader,
  ref: ObjectRef,
  now?: Date,
): Promise<(LoadBearing & { gaps: Gap[] }) | undefined> {
  const cluster = new Inquiry(reader, { namespace: ref.namespace, now });
  const [read] = await Promise.all([readObject(reader, ref), cluster.load(ref.namespace ? CORE_KINDS : [])]);
  if (read.outcome !== 'found') return undefined;
  const object = cluster.workloadOf(read.value);
  const redactor = redactorFor(object);
  const { answer, summary, evidence } = await judgeEdits(cluster, object);
  return {
    answer,
    summary: safeText(redactor, oneLine(summary), 400),
    evidence: safeEvidence(redactor, evidence),
    gaps: cluster.gaps,
  };
}
