import { builtIn } from '../../../agents/cluster/resources.ts';
import type { ClusterAgent } from '../../../crds/cluster-agent.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { gkeOf } from '../../../crds/fleet/identity.ts';
import { counted } from '../../../crds/text.ts';
import type { Power, Progress } from '../../clouds/states.ts';
import { given, type ActionKind, type Effect, type Means } from './action.ts';

const STAGES: Record<Progress, Effect['stage']> = { settled: 'worked', changing: 'underway', failed: 'failed' };

function mustBeSettled(what: string, { progress, state }: { progress: Progress; state: string }): void {
  if (progress === 'changing') throw new InvalidInput(`${what} is ${state}: wait for that change to end.`);
}

function aksFlags({ metadata, spec: { aks } }: ClusterAgent, nameFlag: string): string[] {
  if (!aks) throw new InvalidInput(`${metadata.name} is not known to be a cluster that its cloud can do this to.`);
  return ['--subscription', aks.subscription, '--resource-group', aks.resourceGroup, nameFlag, aks.cluster];
}

export const scaleNodePool: ActionKind = {
  title: ({ nodePool, count }) => `Scale the node pool ${nodePool} to ${count}`,
  command({ nodePool = '', count }, agent) {
    const gke = gkeOf(agent);
    const resize = gke
      ? ['gcloud', 'container', 'clusters', 'resize', gke.cluster, '--project', gke.project, '--location', gke.location]
      : ['az', 'aks', 'nodepool', 'scale', ...aksFlags(agent, '--cluster-name')];
    return [...resize, gke ? '--node-pool' : '--name', nodePool, gke ? '--num-nodes' : '--node-count', `${count}`];
  },
  async inspect(means, operation) {
    const [name, count] = [given(operation.nodePool, 'a node pool'), given(operation.count, 'a number of nodes')];
    const pool = await means.nodePools().read(name);
    if (pool.count === count)
      return { verdict: 'needless', message: `The node pool ${name} is already set to ${count}.` };
    if (pool.autoscaling) {
      const { min, max } = pool.autoscaling;
      return {
        verdict: 'futile',
        message: `The cluster autoscaler sizes ${name}, from ${min} to ${max} nodes, and would undo that. Change its bounds.`,
      };
    }
    if (count < pool.minimum)
      throw new InvalidInput(`The node pool ${name} must keep ${counted(pool.minimum, 'node')}.`);
    mustBeSettled(`The node pool ${name}`, pool);
    const nodes = count * pool.zones;
    const change = nodes > pool.nodes ? 'added, and billed' : 'drained and deleted, terminating their pods';
    const zones = pool.zones > 1 ? `: ${count} in each of ${pool.zones} zones` : '';
    return {
      verdict: 'ready',
      operation,
      risk: 'high',
      impact: `${counted(Math.abs(nodes - pool.nodes), 'node')} will be ${change}. The pool will have ${nodes}${zones}.`,
      checks: [`${name} has ${counted(pool.nodes, 'node')} and is ${pool.state}.`, 'No autoscaler would undo it.'],
      state: pool.nodes,
      perform: () => means.nodePools().resize(name, count),
    };
  },
  async effect(means, { nodePool = '', count }) {
    const pool = await means.nodePools().read(nodePool);
    const stage = pool.count === count || pool.progress !== 'settled' ? STAGES[pool.progress] : 'none';
    return { stage, message: `${nodePool} has ${counted(pool.nodes, 'node')} and is ${pool.state}` };
  },
};

async function podsRunning(means: Means): Promise<string[]> {
  const reader = await means.reader().catch(() => undefined);
  const pods = await reader?.list(builtIn.pods, { fieldSelector: 'status.phase=Running', metadataOnly: true });
  if (pods?.outcome !== 'found') return ['Its pods could not be counted.'];
  const bare = pods.value.filter(({ metadata }) => !metadata.ownerReferences?.length).length;
  return [
    `${counted(pods.value.length, 'pod')} will be terminated; ${bare} of them have no controller and will not come back.`,
  ];
}

function switchTo(power: Power['power'], verb: 'start' | 'stop'): ActionKind {
  return {
    title: () => `${verb === 'start' ? 'Start' : 'Stop'} the cluster`,
    command: (_operation, agent) => ['az', 'aks', verb, ...aksFlags(agent, '--name')],
    async inspect(means, operation) {
      if (means.agent.spec.inCluster)
        throw new InvalidInput('Deckhand runs in that cluster, and could not start it again.');
      const now = await means.power().readPower();
      mustBeSettled('The cluster', now);
      if (now.power === power)
        return { verdict: 'needless', message: `The cluster is already ${power.toLowerCase()}.` };
      const nodes = counted(now.nodes, 'node');
      return {
        verdict: 'ready',
        operation,
        risk: 'high',
        impact:
          verb === 'start'
            ? `The control plane and ${nodes} will start, and be billed.`
            : `The control plane and ${nodes} will stop, and with them every pod.`,
        checks: [`The cluster is ${now.power.toLowerCase()}.`, ...(verb === 'stop' ? await podsRunning(means) : [])],
        state: now.power,
        perform: () => means.power().setPower(power),
      };
    },
    async effect(means) {
      const now = await means.power().readPower();
      const stage = now.power === power || now.progress !== 'settled' ? STAGES[now.progress] : 'none';
      return { stage, message: `the cluster is ${now.power.toLowerCase()} (${now.state})` };
    },
  };
}

export const stopCluster = switchTo('Stopped', 'stop');
export const startCluster = switchTo('Running', 'start');
