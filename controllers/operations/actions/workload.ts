// What the actions on workloads share.
import { builtIn } from '../../../agents/cluster/resources.ts';
import { isUnread } from '../../../agents/cluster/reader.ts';
import { objectLabel } from '../../../agents/report/objects.ts';
import { conditionIs, type Kind } from '../../../agents/snapshot/objects.ts';
import { hasRolledOut, isObserved, readyReplicas, wantedReplicas } from '../../../agents/snapshot/workloads.ts';
import type { Operation } from '../../../crds/action-request.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import type { KubeObject, Resource } from '../../../crds/kube.ts';
import { counted } from '../../../crds/text.ts';
import { given, type Effect, type Means, type Ready } from './action.ts';

type Deployment = Kind<'deployments'>;
export type Workload = KubeObject & {
  spec?: Deployment['spec'] & Pick<NonNullable<Kind<'statefulSets'>['spec']>, 'updateStrategy'>;
  status?: Deployment['status'] & Partial<Kind<'daemonSets'>['status']>;
};

const WORKLOADS: Resource[] = [builtIn.deployments, builtIn.statefulSets, builtIn.daemonSets];

export const labelOf = ({ object }: Operation): string => objectLabel(given(object, 'an object'));

export function kubectlTarget({ object }: Operation): string[] {
  const { kind, name, namespace = '' } = given(object, 'an object');
  return [`${kind.toLowerCase()}/${name}`, '-n', namespace];
}

function resourceOf(operation: Operation): Resource<Workload> {
  const resource = WORKLOADS.find(
    ({ kind, apiVersion }) => kind === operation.object?.kind && apiVersion === operation.object.apiVersion,
  );
  if (resource) return resource;
  throw new InvalidInput(
    `${labelOf(operation)} is not a Deployment, a StatefulSet or a DaemonSet. For one pod, say "delete pod NAME".`,
  );
}

/** Undefined if it is gone. A read that failed says nothing either way, so it rejects. */
export async function readIfThere<T extends KubeObject>(means: Means, resource: Resource<T>, operation: Operation) {
  const read = await (await means.reader()).get(resource, given(operation.object, 'an object'));
  if (isUnread(read)) throw new Error(`${labelOf(operation)} could not be read: ${read.reason}`);
  return read.outcome === 'found' ? read.value : undefined;
}

export async function readWorkload(means: Means, operation: Operation): Promise<Workload> {
  const workload = await readIfThere(means, resourceOf(operation), operation);
  if (!workload) throw new InvalidInput(`${labelOf(operation)} does not exist.`);
  return workload;
}

export const readiness = (workload: Workload): string =>
  `${readyReplicas(workload)} of ${counted(wantedReplicas(workload), 'pod')} ready`;

/** The pre-flight of a change to the pod template. */
export function replacing(workload: Workload): Pick<Ready, 'risk' | 'impact' | 'checks'> {
  const { paused, strategy, updateStrategy } = workload.spec ?? {};
  const { name } = workload.metadata;
  if (paused) throw new InvalidInput(`The rollout of ${name} is paused, so no pod would be replaced. Resume it first.`);
  if (updateStrategy?.type === 'OnDelete') throw new InvalidInput(`${name} replaces pods only when they are deleted.`);
  const pods = wantedReplicas(workload);
  const isOutage = strategy?.type === 'Recreate' || (pods === 1 && workload.kind !== 'Deployment');
  const how = isOutage ? 'and nothing serves until a new one is ready' : 'each as a rolling update replaces it';
  return {
    risk: isOutage ? 'high' : 'medium',
    impact: `${counted(pods, 'pod')} will be terminated, ${how}.`,
    checks: [`${name} has ${readiness(workload)}.`],
  };
}

/** A JSON Patch that fails if the workload was replaced or edited since `seen` was read. */
export async function patchGuarded(means: Means, operation: Operation, seen: Workload, steps: object[]): Promise<void> {
  const { name, namespace, uid, generation } = seen.metadata;
  const guards = [
    { op: 'test', path: '/metadata/uid', value: uid },
    { op: 'test', path: '/metadata/generation', value: generation },
  ];
  await (await means.client()).api(resourceOf(operation), namespace).patch(name, [...guards, ...steps], 'json');
}

/** How far a workload has come towards its spec, as `kubectl rollout status` would judge. */
export function rolloutEffect(workload: Workload): Effect {
  const message = `${workload.metadata.name} has ${readiness(workload)}`;
  if (!isObserved(workload)) return { stage: 'underway', message };
  const stuck = conditionIs(workload, 'Progressing', 'False');
  if (stuck) return { stage: 'failed', message: `${message}: ${stuck.message}` };
  return { stage: hasRolledOut(workload) ? 'worked' : 'underway', message };
}
