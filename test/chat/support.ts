import { builtIn } from '../../agents/cluster/resources.ts';
import { threadName } from '../../controllers/chat/threads.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { textOf } from '../stand-ins/slack.ts';
import { plantDeployment } from '../support/workloads.ts';

/** Resolves to the first of the thread's messages that matches. */
export async function posted(service, thread, pattern) {
  const find = () => service.thread(thread).find((message) => pattern.test(textOf(message)));
  return waitFor(`a post that matches ${pattern}`, find, 45).catch((error) => {
    throw new Error(`${error.message}; the thread has ${JSON.stringify(service.thread(thread).map(textOf))}`);
  });
}

/** Resolves once the manager has recorded that all of a settled card has been posted, so that nothing more will be. */
export const delivered = (crew, { metadata, spec }) =>
  waitFor(`the delivery of ${metadata.name}`, async () => {
    const { data } = await crew.api(builtIn.configMaps).get(threadName(spec.thread));
    return JSON.parse(data['record.json']).topics[`card/${metadata.name}`].version;
  });

export const matching = (service, thread, pattern) =>
  service.thread(thread).filter((message) => pattern.test(textOf(message)));

export const labelsOf = (message) =>
  message.blocks.flatMap(({ elements = [] }) => elements).map(({ text }) => text.text);

export const cardsWhere = async (crew, isWanted) => (await crew.cards.list()).filter(({ spec }) => isWanted(spec));

export const conditionBecomes = (crew, type, status) =>
  waitFor(`${type} to be ${status}`, () => {
    const condition = conditionOf(crew.manager.platform.agent, type);
    return condition?.status === status && condition;
  });

export const eventWith = (crew, reason) =>
  waitFor(
    `the Event ${reason}`,
    async () => (await crew.api(builtIn.events).list({ fieldSelector: `reason=${reason}` }))[0],
  );

export const metricsOf = async (crew) => (await fetch(`${crew.httpUrl}/metrics`)).text();

/** A warning about a pod of `plantDeployment`, as a kubelet would record it. */
export function warn(
  admin,
  namespace,
  deployment,
  { reason = 'BackOff', message = 'Back-off restarting failed container' } = {},
) {
  const name = `${deployment}-7c9d-x2k4p`;
  const now = new Date().toISOString();
  return admin.api(builtIn.events, namespace).create({
    metadata: { generateName: `${name}.` },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name },
    type: 'Warning',
    reason,
    message,
    firstTimestamp: now,
    lastTimestamp: now,
  });
}

/** A finished report with these fixes for one Deployment's memory limit, for a test that acts as the worker. */
export function reportWithFixes(namespace, name, limits) {
  const object = { apiVersion: 'apps/v1', kind: 'Deployment', namespace, name };
  const fixes = limits.map((memory) => ({
    title: `Raise the limit to ${memory}`,
    object,
    patchType: 'strategic',
    patch: { spec: { template: { spec: { containers: [{ name: 'app', resources: { limits: { memory } } }] } } } },
  }));
  const finding = {
    cause: 'OutOfMemory',
    severity: 'critical',
    confidence: 'high',
    object,
    summary: 'Killed.',
    evidence: [],
    fixes,
  };
  return {
    end: 'complete',
    summary: 'Out of memory',
    result: `${name} is out of memory.`,
    metadata: { findings: [finding] },
  };
}

const minuteAgo = () => new Date(Date.now() - 60_000).toISOString();

export const crashLooping = () => ({
  ready: false,
  restartCount: 6,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated: { reason: 'OOMKilled', exitCode: 137, startedAt: minuteAgo(), finishedAt: minuteAgo() } },
});

export const running = () => ({
  ready: true,
  restartCount: 0,
  lastState: {},
  state: { running: { startedAt: minuteAgo() } },
});

/** Changes the state of the one container of a planted Deployment, and the counts that follow from it. */
export async function setContainer(admin, namespace, deployment, state) {
  await admin.api(builtIn.pods, namespace).updateStatus(`${deployment}-7c9d-x2k4p`, ({ status }) => ({
    ...status,
    conditions: [{ ...status.conditions[0], status: state.ready ? 'True' : 'False' }],
    containerStatuses: [{ ...status.containerStatuses[0], ...state }],
  }));
  const counts = ({ status }) => ({
    ...status,
    readyReplicas: Number(state.ready),
    availableReplicas: Number(state.ready),
  });
  await admin.api(builtIn.deployments, namespace).updateStatus(deployment, counts);
}

export async function plantFault(admin, namespace, deployment) {
  await plantDeployment(admin, namespace, deployment, { outOfMemory: true });
  await warn(admin, namespace, deployment);
}

export const alertCards = (crew, namespace) =>
  cardsWhere(crew, ({ alert }) => alert?.objects[0]?.namespace === namespace);

/** Resolves once triage has ended this many more rounds. `nudge` is called once, to set them off. */
export async function rounds(crew, count, nudge = () => Promise.resolve()) {
  const total = async () => Number(/^deckhand_triage_rounds_total\S* (\d+)/m.exec(await metricsOf(crew))?.[1] ?? 0);
  const wanted = (await total()) + count;
  await nudge();
  await waitFor(`${count} rounds of triage`, async () => (await total()) >= wanted);
}
