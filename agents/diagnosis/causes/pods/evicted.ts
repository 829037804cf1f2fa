import type { Fix } from '../../../../crds/card/finding.ts';
import { lastSeen, named } from '../../../snapshot/objects.ts';
import { formatBytes, parseQuantity } from '../../../snapshot/quantity.ts';
import { containersOf, hasEnded } from '../../../snapshot/workloads.ts';
import { podCause } from '../../cause.ts';
import { eventFor, fromStatus } from '../../evidence.ts';
import type { PodCase } from '../../pods/cases.ts';
import { editPods, setResource } from '../../pods/edits.ts';
import { brokeOwnLimit, wasEvicted } from '../../pods/health.ts';
import { nodeOf } from '../../pods/nodes.ts';
import { MINUTE } from '../../words.ts';

const LEAST_NEW_LIMIT = 2 ** 30;

const raised = (limit?: string): string => formatBytes(Math.max(LEAST_NEW_LIMIT, 2 * (parseQuantity(limit) ?? 0)));

function raiseLimit(subject: PodCase, message: string): Fix | undefined {
  const volume = /EmptyDir volume "([^"]+)"/.exec(message)?.[1];
  const words = {
    title: volume ? `Raise the sizeLimit of volume ${volume}` : 'Raise the ephemeral-storage limit',
    tradeoff: 'Files that grow without end will reach any limit.',
  };
  return editPods(subject, words, (spec) => {
    const emptyDir = spec.volumes?.find(({ name }) => name === volume)?.emptyDir;
    if (emptyDir) emptyDir.sizeLimit = raised(emptyDir.sizeLimit);
    for (const container of volume ? [] : containersOf(spec)) {
      const limit = container.resources?.limits?.['ephemeral-storage'];
      if (limit) setResource(container, 'limits', 'ephemeral-storage', raised(limit));
    }
  });
}

export default podCause({
  name: 'Evicted',
  finds: "A pod evicted for its own ephemeral storage, or by its node's pressure and not replaced.",
  fix: 'Raises the storage limit that it broke.',
  rank: 'first',
  async detect(subject) {
    const { cluster, pod, workload, events } = subject;
    const event = pod.metadata.deletionTimestamp ? undefined : eventFor(events, ['Evicted']);
    // The event comes before the status, but an old one on a pod that still runs is no eviction.
    const isAnnounced = event && (hasEnded(pod) || cluster.secondsSince(lastSeen(event)) < 5 * MINUTE);
    if (!wasEvicted(pod) && !isAnnounced) return undefined;
    const message = (pod.status?.message ?? event?.message ?? '').trim();
    const isOwnLimit = brokeOwnLimit(message);
    return {
      summary: `${named(workload)} was evicted from node ${pod.spec?.nodeName}${isOwnLimit ? ' for its use of ephemeral storage' : ''}: ${message}`,
      evidence: [fromStatus(pod, `Evicted: ${message}`)],
      because: [!isOwnLimit && (await nodeOf(cluster, pod))],
      fixes: [isOwnLimit && raiseLimit(subject, message)],
      advice: isOwnLimit
        ? undefined
        : 'Pods that use more than they request are evicted first. Set requests that cover real use.',
    };
  },
});
