// Small clusters with written statuses, for shapes that differ from a recorded case in one detail.
import assert from 'node:assert/strict';
import { diagnose } from '../../agents/diagnosis/diagnose.ts';
import { readerOver } from './recording.ts';

const now = new Date('2030-01-01T12:00:00Z');
export const ago = (seconds: number) => new Date(now.getTime() - seconds * 1000).toISOString();

export const object = (apiVersion, kind, name, { metadata = {}, ...rest } = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', creationTimestamp: ago(86_400), ...metadata },
  ...rest,
});

export const running = (seconds = 3600, ready = true) => ({
  ready,
  started: true,
  state: { running: { startedAt: ago(seconds) } },
});
export const waiting = (reason, message?) => ({ ready: false, state: { waiting: { reason, message } } });
export const ended = (exitCode, ran = 1, since = 20) => ({
  terminated: {
    exitCode,
    reason: exitCode ? 'Error' : 'Completed',
    startedAt: ago(since + ran),
    finishedAt: ago(since),
  },
});
export const crashing = { ...waiting('CrashLoopBackOff'), restartCount: 5, lastState: ended(1) };

/** A Deployment with one pod. A container has its `status`, and `injected` if only the pod has it. */
export function workload(name, { containers = [{}], initContainers = [], spec = {}, status = {} } = {}) {
  const [main, init] = [containers, initContainers].map((all) => all.map((one) => ({ name: 'app', ...one })));
  const specsOf = (all) => all.map(({ status: _status, injected: _injected, ...one }) => ({ image: 'app:1', ...one }));
  const statusesOf = (all) => all.map((one) => ({ name: one.name, restartCount: 0, ...(one.status ?? running()) }));
  const specWith = (all) => ({
    restartPolicy: 'Always',
    ...spec,
    containers: specsOf(all),
    initContainers: specsOf(init),
  });
  const labels = { app: name };
  const ownedBy = (kind, owner) => ({ labels, ownerReferences: [{ apiVersion: 'apps/v1', kind, name: owner }] });
  const template = { metadata: { labels }, spec: specWith(main.filter(({ injected }) => !injected)) };
  const isReady = statusesOf(main).every(({ ready }) => ready);
  return [
    object('apps/v1', 'Deployment', name, { spec: { selector: { matchLabels: labels }, template } }),
    object('apps/v1', 'ReplicaSet', `${name}-1`, { metadata: ownedBy('Deployment', name), spec: { template } }),
    object('v1', 'Pod', `${name}-1-a`, {
      metadata: ownedBy('ReplicaSet', `${name}-1`),
      spec: { nodeName: 'a', ...specWith(main) },
      status: {
        phase: 'Running',
        conditions: [{ type: 'Ready', status: isReady ? 'True' : 'False', lastTransitionTime: ago(600) }],
        containerStatuses: statusesOf(main),
        initContainerStatuses: statusesOf(init),
        ...status,
      },
    }),
  ];
}

export const service = (name, targetPort) =>
  object('v1', 'Service', name, { spec: { selector: { app: name }, ports: [{ port: 80, targetPort }] } });

export const warning = (pod, reason, message, involved = {}) =>
  object('v1', 'Event', `${pod}.${reason}`, {
    involvedObject: { kind: 'Pod', namespace: 'shop', name: pod, ...involved },
    type: 'Warning',
    reason,
    message,
    count: 9,
    lastTimestamp: ago(2),
  });

/** `log` is that of every container called app. Reads of the `refused` kind are forbidden. */
export function diagnosed(objects, { log = '', refused = '', target = { namespace: 'shop' } } = {}) {
  const whole = readerOver(objects.flat());
  const guard = (read) => async (resource, query) =>
    resource.kind === refused ? { outcome: 'forbidden', reason: 'not for you' } : read(resource, query);
  const logs = async ({ container }) => ({ outcome: 'found', value: container === 'app' ? log : '' });
  const reader = { ...whole, logs, list: guard(whole.list.bind(whole)), get: guard(whole.get.bind(whole)) };
  return diagnose(reader, { target, now });
}

/** Each finding's cause and summary, a line each. */
export async function said(objects, log = '') {
  const { findings, gaps } = await diagnosed(objects, { log });
  assert.deepEqual(gaps, []);
  return findings.map(({ cause, summary }) => `${cause} ${summary}`).join('\n');
}
