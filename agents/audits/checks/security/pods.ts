import { listed } from '../../../../crds/text.ts';
import { present, sole } from '../../../collections.ts';
import { statusesOf, type Container, type PodSpec } from '../../../snapshot/workloads.ts';
import { onWorkloads, type Result } from '../../check.ts';
import { editEach, inContainers, type Workload } from '../../workloads.ts';

const privileged = onWorkloads({
  id: 'PrivilegedContainer',
  severity: 'critical',
  finds: 'A container that is privileged, or that adds SYS_ADMIN or every capability',
  rationale: 'Whoever takes over such a container has the node, and the secrets of every pod on it.',
  advice: 'Remove the privilege, and add only the capabilities that the program needs.',
  test: ({ containers }) =>
    inContainers(containers, 'securityContext.privileged is true', (one) => one.securityContext?.privileged) ||
    inContainers(containers, 'SYS_ADMIN is among the added capabilities', ({ securityContext }) =>
      securityContext?.capabilities?.add?.some((name) => /^(?:CAP_)?(?:SYS_ADMIN|ALL)$/i.test(name)),
    ),
});

const hostNamespaces = onWorkloads({
  id: 'HostNamespace',
  severity: 'critical',
  finds: 'hostPID or hostIPC; as a warning, hostNetwork alone',
  rationale: "The pod sees the node's processes or traffic, and NetworkPolicies do not hold on the node's network.",
  advice: 'Remove the setting. Publish ports through a Service.',
  test({ spec }) {
    const shared = (['hostPID', 'hostIPC', 'hostNetwork'] as const).filter((field) => spec[field]);
    const severity = shared[0] === 'hostNetwork' ? 'warning' : 'critical';
    return shared.length > 0 && { summary: `Its pods set ${shared.join(' and ')}.`, severity };
  },
});

const WAY_OUT = /^\/+$|^\/(?:etc|root|proc|(?:var\/)?run|var\/lib\/kubelet)\/?$|(?:docker|containerd|crio)\.sock$/;

const hostPaths = onWorkloads({
  id: 'HostPathVolume',
  severity: 'warning',
  finds: "A hostPath volume; critical for the node's root, /etc, the kubelet's files or a runtime's socket",
  rationale: "It reaches the node's own files, which is the usual way out of a container.",
  advice: 'Use an emptyDir, a claim or a CSI volume. Failing that, mount the narrowest path read-only.',
  test({ spec }) {
    const paths = (spec.volumes ?? []).flatMap(({ hostPath }) => hostPath?.path ?? []);
    const severity = paths.some((path) => WAY_OUT.test(path)) ? 'critical' : 'warning';
    return paths.length > 0 && { summary: `Its pods have the node's ${listed(paths)} as a hostPath volume.`, severity };
  },
});

function restrictedGaps({ securityContext: own = {} }: Container, { securityContext: pod = {} }: PodSpec) {
  const { runAsUser, runAsNonRoot, seccompProfile } = { ...pod, ...own };
  const seccomp = seccompProfile?.type;
  const escalates = own.privileged || own.allowPrivilegeEscalation;
  const added = own.capabilities?.add?.filter((name) => name !== 'NET_BIND_SERVICE') ?? [];
  return {
    // Only the program's author knows whether it can do without these.
    chosen: present([
      !(runAsUser ?? runAsNonRoot) && 'may run as root',
      added.length > 0 && `adds ${listed(added)}`,
      seccomp === 'Unconfined' && 'turns seccomp off',
      escalates && 'allows privilege escalation',
    ]),
    omitted: present([
      Boolean(runAsUser) && !runAsNonRoot && 'does not set runAsNonRoot',
      escalates === undefined && 'does not forbid privilege escalation',
      !own.capabilities?.drop?.includes('ALL') && 'does not drop ALL capabilities',
      !seccomp && 'has no seccomp profile',
    ]),
  };
}

const restricted = onWorkloads({
  id: 'PodSecurityGap',
  severity: 'warning',
  finds: "A container short of the restricted Pod Security Standard's user, capability, escalation or seccomp rules",
  rationale: 'Each of these turns a bug in the program into more power over its node.',
  advice:
    'Set runAsNonRoot, allowPrivilegeEscalation: false, capabilities.drop: [ALL] and seccompProfile RuntimeDefault.',
  fix: 'Adds the omitted settings, if it already runs as another user than root',
  test(workload) {
    const { spec, containers } = workload;
    const all = containers.map((container) => ({ container, ...restrictedGaps(container, spec) }));
    const short = all.filter(({ chosen, omitted }) => chosen.length + omitted.length > 0);
    if (short.length === 0 || spec.os?.name === 'windows') return undefined;
    const lines = short.map((one) => `Container ${one.container.name} ${[...one.chosen, ...one.omitted].join(', ')}.`);
    const words = { title: 'Meet the restricted Pod Security Standard', tradeoff: 'Setuid programs stop working.' };
    const fix =
      short.every(({ chosen }) => chosen.length === 0) &&
      editEach(workload, containers, words, (container) => {
        const own = (container.securityContext ??= {});
        if (!(own.runAsNonRoot ?? spec.securityContext?.runAsNonRoot)) own.runAsNonRoot = true;
        own.allowPrivilegeEscalation = false;
        own.capabilities = { ...own.capabilities, drop: ['ALL'] };
        if (!spec.securityContext?.seccompProfile) own.seccompProfile ??= { type: 'RuntimeDefault' };
      });
    return { summary: lines.join(' '), fix };
  },
});

const FLOATING_TAG = /^(?:latest|main|master|stable|edge|nightly|dev|develop)(?:$|-[a-z]+$)/;

function floats({ image = '' }: Container): boolean {
  const [, tag = 'latest'] = image.slice(image.lastIndexOf('/') + 1).split(':');
  return !image.includes('@') && FLOATING_TAG.test(tag);
}

/** The digest that all its pods run. */
function runningDigest({ pods }: Workload, { name }: Container): string | undefined {
  const ids = pods.map((pod) => statusesOf(pod).find((status) => status.name === name)?.imageID ?? '');
  return sole(ids.map((id) => /@(sha256:[\da-f]{64})$/.exec(id)?.[1]));
}

export function floatingImages(workload: Workload): Result {
  const floating = workload.containers.filter(floats);
  if (floating.length === 0) return undefined;
  const words = { title: 'Pin the images to the digests that run now', tradeoff: 'A new image then takes an edit.' };
  const fix =
    floating.every((container) => runningDigest(workload, container)) &&
    editEach(workload, floating, words, (one) => (one.image = `${one.image}@${runningDigest(workload, one)}`));
  return { summary: `It runs ${listed(floating.map(({ image = '' }) => image))}, by a tag that moves.`, fix };
}

export const FLOATING = {
  severity: 'warning',
  advice: 'Name a released version, or a digest.',
  fix: 'Pins the digest that its pods run',
} as const;

const floatingTag = onWorkloads({
  ...FLOATING,
  id: 'FloatingTag',
  finds: 'An image with no tag, or one such as latest or main, and no digest',
  rationale: 'Any restart can bring code that nobody reviewed, and a rollback has nothing to go back to.',
  test: floatingImages,
});

export const POD_CHECKS = [privileged, hostNamespaces, hostPaths, restricted, floatingTag];
