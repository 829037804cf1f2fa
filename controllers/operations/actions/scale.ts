import { builtIn } from '../../../agents/cluster/resources.ts';
import { isUnread } from '../../../agents/cluster/reader.ts';
import { fixByEditing } from '../../../agents/patch/edit.ts';
import { wantedReplicas } from '../../../agents/snapshot/workloads.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { counted } from '../../../crds/text.ts';
import { given, type ActionKind, type Assessment, type Means } from './action.ts';
import { undoneByGitOps } from './self-heal.ts';
import {
  kubectlTarget,
  labelOf,
  patchGuarded,
  readiness,
  readWorkload,
  rolloutEffect,
  type Workload,
} from './workload.ts';

async function undoneByAutoscaler(means: Means, workload: Workload, count: number): Promise<Assessment | undefined> {
  const { kind, metadata } = workload;
  const read = await (await means.reader()).list(builtIn.autoscalers, { namespace: metadata.namespace });
  if (isUnread(read))
    throw new Error(`whether an autoscaler owns ${metadata.name} could not be checked: ${read.reason}`);
  const all = read.outcome === 'found' ? read.value : [];
  const autoscaler = all.find(
    ({ spec }) => spec?.scaleTargetRef.kind === kind && spec.scaleTargetRef.name === metadata.name,
  );
  // An autoscaler leaves a workload at zero alone, so no change of its bounds would bring that one back.
  const from = wantedReplicas(workload);
  if (!autoscaler?.spec || count === 0 || from === 0) return undefined;
  const { minReplicas = 1, maxReplicas } = autoscaler.spec;
  const isUp = count > from;
  const bounds = isUp
    ? { minReplicas: count, maxReplicas: Math.max(count, maxReplicas) }
    : { minReplicas: Math.min(count, minReplicas), maxReplicas: count };
  const title = `Let the autoscaler keep ${isUp ? 'at least' : 'at most'} ${counted(count, 'replica')}`;
  const fix = fixByEditing(autoscaler, { title }, ({ spec = {} }) => Object.assign(spec, bounds));
  const message = `The HorizontalPodAutoscaler ${autoscaler.metadata.name} sets its replicas, from ${minReplicas} to ${maxReplicas}, and would undo that.`;
  return { verdict: 'futile', message, fix };
}

function impactOf(from: number, to: number): string {
  if (to > from) return `${counted(to - from, 'pod')} will be added, making ${to}.`;
  return `${counted(from - to, 'pod')} will be terminated, leaving ${to === 0 ? 'none to serve' : to}.`;
}

export const scale: ActionKind = {
  title: (operation) => `Scale ${labelOf(operation)} to ${operation.count}`,
  command: (operation) => ['kubectl', 'scale', ...kubectlTarget(operation), `--replicas=${operation.count}`],
  async inspect(means, operation) {
    const count = given(operation.count, 'a number of replicas');
    const workload = await readWorkload(means, operation);
    if (workload.kind === 'DaemonSet')
      throw new InvalidInput('A DaemonSet runs a pod on each node, and cannot be scaled.');
    const from = wantedReplicas(workload);
    if (from === count)
      return { verdict: 'needless', message: `${labelOf(operation)} already has ${counted(count, 'replica')}.` };
    const fix = fixByEditing(workload, { title: scale.title(operation) }, ({ spec = {} }) =>
      Object.assign(spec, { replicas: count }),
    );
    const futile =
      (await undoneByAutoscaler(means, workload, count)) ?? (await undoneByGitOps(means, workload, 'replicas', fix));
    return (
      futile ?? {
        verdict: 'ready',
        operation,
        risk: count === 0 ? 'high' : count < from ? 'medium' : 'low',
        impact: impactOf(from, count),
        checks: [
          `${workload.metadata.name} has ${readiness(workload)}.`,
          from === 0
            ? 'No GitOps tool would undo it. Any autoscaler takes over from there.'
            : 'No autoscaler or GitOps tool would undo it.',
        ],
        state: workload.metadata.uid,
        fix,
        perform: () => patchGuarded(means, operation, workload, [{ op: 'add', path: '/spec/replicas', value: count }]),
      }
    );
  },
  async effect(means, operation) {
    const workload = await readWorkload(means, operation);
    const replicas = wantedReplicas(workload);
    return replicas === operation.count
      ? rolloutEffect(workload)
      : { stage: 'none', message: `it is set to ${counted(replicas, 'replica')}` };
  },
};
