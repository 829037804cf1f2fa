import { randomBytes } from 'node:crypto';
import type { Job, Pod } from '../../agents/cluster/resources.ts';
import { hashOf } from '../../agents/hash.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { GROUP, LABELS } from '../../crds/names.ts';
import { BROKER_AUDIENCE, WORKER_TOKEN_DIRECTORY, WORKER_TOKEN_FILE } from '../../crds/worker-contract.ts';
import type { Draft } from '../kube/resource-api.ts';
import type { ManagerOptions } from '../manager/options.ts';
import type { Platform } from '../platform/platform.ts';

export const WORKER_ACCOUNT = 'deckhand-worker';
export const WORKER_SELECTOR = `${LABELS.component}=worker`;
const TEMPLATE_LABEL = `${GROUP}/template`;
const CARD_ANNOTATION = `${GROUP}/card`;
const UNCLAIMED = 'none';
const NON_ROOT_ID = 65532;
/** For Jobs that outlive the manager. While it runs, it removes them sooner. */
const FINISHED_TTL_SECONDS = 3600;

interface JobTemplate {
  worker: ManagerOptions['worker'];
  sandbox: Platform['sandbox'];
  trustedCas: string;
}

type PodSpec = NonNullable<Pod['spec']>;

function containerOf({ worker, sandbox, trustedCas }: JobTemplate): PodSpec['containers'][number] {
  return {
    name: 'worker',
    image: worker.image,
    imagePullPolicy: worker.pullPolicy,
    // The worker trusts the broker alone. This and the empty SSL_CERT_FILE spare it parsing Node's own CAs.
    command: ['node', '--use-openssl-ca', '/app/worker/main.js'],
    env: [
      { name: 'BROKER_CA', value: trustedCas },
      { name: 'SSL_CERT_FILE', value: '/dev/null' },
      { name: 'HOME', value: '/tmp' },
    ],
    resources: {
      requests: { cpu: sandbox.cpuRequest, memory: sandbox.memoryRequest },
      limits: { memory: sandbox.memoryLimit },
    },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: [
      { name: 'token', mountPath: WORKER_TOKEN_DIRECTORY, readOnly: true },
      { name: 'scratch', mountPath: '/tmp' },
    ],
  };
}

function podSpecOf(template: JobTemplate): PodSpec {
  const { worker, sandbox } = template;
  const token = { audience: BROKER_AUDIENCE, expirationSeconds: 3600, path: WORKER_TOKEN_FILE };
  return {
    restartPolicy: 'Never',
    runtimeClassName: sandbox.disabled ? undefined : sandbox.runtimeClassName,
    serviceAccountName: WORKER_ACCOUNT,
    automountServiceAccountToken: false,
    // The broker's address comes from these variables, as the worker may not reach DNS.
    enableServiceLinks: true,
    terminationGracePeriodSeconds: 5,
    nodeSelector: sandbox.nodeSelector,
    tolerations: sandbox.tolerations,
    imagePullSecrets: worker.pullSecrets.map((name) => ({ name })),
    securityContext: {
      runAsNonRoot: true,
      runAsUser: NON_ROOT_ID,
      runAsGroup: NON_ROOT_ID,
      seccompProfile: { type: 'RuntimeDefault' },
    },
    containers: [containerOf(template)],
    volumes: [
      { name: 'token', projected: { sources: [{ serviceAccountToken: token }] } },
      { name: 'scratch', emptyDir: { sizeLimit: '1Gi' } },
    ],
  };
}

const fingerprintOf = (template: JobTemplate): string => hashOf(podSpecOf(template), 16);

/** A Job for one attempt: of `card`, or of whichever card claims it. */
export function jobFrom(template: JobTemplate, card?: KanbanCard): Draft<Job> {
  const labels = { 'app.kubernetes.io/name': 'deckhand', [LABELS.component]: 'worker' };
  return {
    metadata: {
      // The name stands for the attempt, and generateName's five characters repeat within a few thousand Jobs.
      name: `deckhand-worker-${randomBytes(6).toString('hex')}`,
      labels: { ...labels, [TEMPLATE_LABEL]: fingerprintOf(template), [LABELS.card]: card?.metadata.uid ?? UNCLAIMED },
      annotations: { [CARD_ANNOTATION]: card?.metadata.name ?? '' },
    },
    spec: {
      backoffLimit: 0,
      ttlSecondsAfterFinished: FINISHED_TTL_SECONDS,
      template: {
        // A waiting worker holds nothing, so it must not keep a node from being scaled down.
        metadata: { labels, annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } },
        spec: podSpecOf(template),
      },
    },
  };
}

/** A JSON Patch that fails unless the Job is unclaimed. Its resourceVersion would not do: its status keeps changing. */
export function claimPatch({ metadata }: KanbanCard) {
  const label = `/metadata/labels/${LABELS.card.replace('/', '~1')}`;
  return [
    { op: 'test', path: label, value: UNCLAIMED },
    { op: 'replace', path: label, value: metadata.uid },
    { op: 'add', path: `/metadata/annotations/${CARD_ANNOTATION.replace('/', '~1')}`, value: metadata.name },
  ];
}

export function claimantOf(job: Job | undefined): string | undefined {
  return job?.metadata.annotations?.[CARD_ANNOTATION] || undefined;
}

export function madeFrom(template: JobTemplate): (job: Job) => boolean {
  const hash = fingerprintOf(template);
  return (job) => job.metadata.labels?.[TEMPLATE_LABEL] === hash;
}

export const hasFinished = (job: Job): boolean => Boolean(job.status?.failed ?? job.status?.succeeded);

export const jobOf = (pod: Pod): string | undefined =>
  pod.metadata.ownerReferences?.find(({ kind }) => kind === 'Job')?.name;
