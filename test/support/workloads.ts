import { builtIn } from '../../agents/cluster/resources.ts';
import { ownedBy } from '../../controllers/kube/ownership.ts';

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

const OUT_OF_MEMORY = {
  ready: false,
  restartCount: 6,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: {
    terminated: { reason: 'OOMKilled', exitCode: 137, startedAt: minutesAgo(1), finishedAt: minutesAgo(1) },
  },
};
const RUNNING = { ready: true, restartCount: 0, state: { running: { startedAt: minutesAgo(60) } } };

/** Writes a Deployment, its ReplicaSet and its pod on a bare API server, as their controllers and a kubelet would. */
export async function plantDeployment(
  admin,
  namespace,
  name,
  { outOfMemory = false, env = [], image = `example.com/${name}:1` } = {},
) {
  await admin.api(builtIn.namespaces).ensure({ metadata: { name: namespace } });
  const create = async (resource, draft, status) => {
    const api = admin.api(resource, namespace);
    return api.writeStatus(await api.create(draft), status);
  };
  const labels = { app: name };
  const container = { name: 'app', image, env, resources: { limits: { memory: '32Mi' } } };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  const spec = { replicas: 1, selector: { matchLabels: labels }, template };
  const ready = Number(!outOfMemory);
  const counts = { observedGeneration: 1, replicas: 1, readyReplicas: ready, availableReplicas: ready };
  const deployment = await create(builtIn.deployments, { metadata: { name }, spec }, { ...counts, updatedReplicas: 1 });
  const set = await create(
    builtIn.replicaSets,
    { metadata: { name: `${name}-7c9d`, labels, ownerReferences: ownedBy(deployment) }, spec },
    counts,
  );
  await create(
    builtIn.pods,
    { metadata: { name: `${name}-7c9d-x2k4p`, labels, ownerReferences: ownedBy(set) }, spec: template.spec },
    {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: outOfMemory ? 'False' : 'True', lastTransitionTime: minutesAgo(10) }],
      containerStatuses: [
        { name: 'app', image: container.image, imageID: '', ...(outOfMemory ? OUT_OF_MEMORY : RUNNING) },
      ],
    },
  );
  return deployment;
}

export function markRolledOut(admin, namespace, name) {
  const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
  const deployments = admin.api(builtIn.deployments, namespace);
  return deployments.updateStatus(name, ({ metadata }) => ({ ...counts, observedGeneration: metadata.generation }));
}

/** The failing pod of a planted Deployment goes, and the Deployment is ready. */
export async function recover(admin, namespace, name) {
  await admin.api(builtIn.pods, namespace).delete(`${name}-7c9d-x2k4p`);
  await admin.api(builtIn.replicaSets, namespace).delete(`${name}-7c9d`);
  return markRolledOut(admin, namespace, name);
}
