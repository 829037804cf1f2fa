import type { Fix } from '../../../crds/card/finding.ts';
import type { KubeObject } from '../../../crds/kube.ts';
import { builtIn, type Pod } from '../../cluster/resources.ts';
import { present } from '../../collections.ts';
import { applyFix } from '../../patch/apply.ts';
import { fixByEditing } from '../../patch/edit.ts';
import { Redactor } from '../../redaction/redactor.ts';
import { isKind, namespaceOf, objectKey, refKey } from '../../snapshot/objects.ts';
import { historyOf, type PastTemplate } from '../../snapshot/revisions.ts';
import { isActive, templateOf } from '../../snapshot/workloads.ts';
import type { Verdict } from '../cause.ts';
import { describeChange, differences, type Difference } from '../changes.ts';
import { fromChange, type Event } from '../evidence.ts';
import type { Inquiry } from '../inquiry.ts';
import { asSentence, HOUR, namesOf } from '../words.ts';
import { isAilingPod } from './health.ts';
import { revisionOf } from './suspects.ts';

/** Its template is redacted. */
export interface Revision extends PastTemplate {
  pods: Pod[];
}

/** Newest first. */
export async function revisionsOf(cluster: Inquiry, workload: KubeObject): Promise<Revision[]> {
  const podsOf = (keeper: KubeObject) =>
    isKind(keeper, builtIn.replicaSets)
      ? cluster.podsOf(keeper)
      : cluster.podsOf(workload).filter((pod) => keeper.metadata.name.endsWith(revisionOf(pod) ?? '/'));
  const history = await historyOf(cluster, workload);
  return history.map((past) => ({ ...past, template: new Redactor().value(past.template), pods: podsOf(past.object) }));
}

export const isServing = (cluster: Inquiry, { pods }: Revision): boolean =>
  pods.some((pod) => isActive(pod) && !isAilingPod(cluster, pod));

/** A warning that a revision's pods got while it ran. Events outlive the pods that they are about. */
export function failureOf(cluster: Inquiry, { object, pods }: Revision): Event | undefined {
  const isItsPod = (name = '') => name.startsWith(`${object.metadata.name}-`) || namesOf(pods).includes(name);
  return cluster
    .all(builtIn.events, namespaceOf(object))
    .filter(({ involvedObject: { name } }) => name === object.metadata.name || isItsPod(name))
    .find(
      (event) =>
        /^(?:BackOff|Failed|FailedCreate|Evicted|InspectFailed|ErrImageNeverPull)$/.test(event.reason ?? '') ||
        /failed \w+ probe/.test(event.message ?? ''),
    );
}

/** With no pod left to vouch for the earlier revision, a change counts only if it touches what the cause would mend. */
function touchesFault(workload: KubeObject, changes: Difference[], fixes: Fix[]): boolean {
  const fieldOf = ({ path }: Difference) => path.slice(0, /containers$/i.test(path[1] ?? '') ? 4 : 2).join('.');
  const mended = fixes
    .filter(({ object }) => refKey(object) === objectKey(workload))
    .flatMap((fix) => differences(templateOf(workload), templateOf(applyFix(workload, fix))).map(fieldOf));
  return mended.length === 0 || changes.some((change) => mended.includes(fieldOf(change)));
}

const isRestart = ({ path }: Difference): boolean => path.at(-1) === 'kubectl.kubernetes.io/restartedAt';

function rollback(workload: KubeObject, good: Revision, isProven: boolean) {
  const words = {
    title: `Roll back to the pod template of revision ${good.number}`,
    tradeoff: `It undoes the whole of the last change${isProven ? '' : ', and no pod is left to show that the earlier revision still works'}.`,
  };
  return fixByEditing(new Redactor().value(workload), words, (draft) => {
    const template = templateOf(draft) ?? {};
    template.metadata = { ...template.metadata, ...good.template.metadata };
    template.spec = good.template.spec;
  });
}

/** The revision that still serves or, soon after a rollout, the one that it replaced. */
function lastGood(cluster: Inquiry, current: Revision, earlier: Revision[]): Revision | undefined {
  const isRecent = cluster.secondsSince(current.object.metadata.creationTimestamp) < 24 * HOUR;
  const [previous] = earlier;
  const replaced =
    isRecent && previous && !previous.pods.some(isActive) && !failureOf(cluster, previous) ? previous : undefined;
  return earlier.find((revision) => isServing(cluster, revision)) ?? replaced;
}

const stuckPodAdvice = (workload: KubeObject, pod?: Pod) =>
  isKind(workload, builtIn.statefulSets) &&
  pod &&
  `A StatefulSet does not replace a pod that is not ready: after the fix, delete pod ${pod.metadata.name}.`;

/** Adds what changed since the last good revision, and the way back, to a verdict on the newest. */
export async function withRollout(
  cluster: Inquiry,
  workload: KubeObject,
  verdict: Verdict,
  pod?: Pod,
): Promise<Verdict> {
  if (verdict.standing || (workload.metadata.generation ?? 2) < 2) return verdict;
  const [current, ...earlier] = await revisionsOf(cluster, workload);
  if (!current || (pod && !current.pods.includes(pod)) || isServing(cluster, current)) return verdict;
  const good = lastGood(cluster, current, earlier);
  const changes = differences(good?.template, current.template).filter((change) => !isRestart(change));
  if (!good || changes.length === 0) return verdict;

  const own = present(verdict.fixes);
  const isProven = isServing(cluster, good);
  if (!isProven && !touchesFault(workload, changes, own)) return verdict;
  const back = rollback(workload, good, isProven);
  const liesElsewhere = verdict.root && cluster.find(verdict.root);
  const what = changes.map(describeChange);

  return {
    ...verdict,
    sharedBy: changes.some(({ path }) => path.at(-1) === 'image') ? undefined : verdict.sharedBy,
    summary: `${asSentence(verdict.summary)} The rollout of revision ${current.number} changed ${what.join('; ')}.`,
    evidence: [...(verdict.evidence ?? []), fromChange(workload, `Since revision ${good.number}:\n${what.join('\n')}`)],
    fixes: changes.length === 1 && !liesElsewhere ? [back, ...own] : [...own, back],
    advice: present([verdict.advice, stuckPodAdvice(workload, pod)]).join(' '),
  };
}
