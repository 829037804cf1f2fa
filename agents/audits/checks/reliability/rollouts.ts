import { builtIn } from '../../../cluster/resources.ts';
import { editPods } from '../../../diagnosis/pods/edits.ts';
import { fixByEditing } from '../../../patch/edit.ts';
import { isKind, type Kind } from '../../../snapshot/objects.ts';
import type { Container } from '../../../snapshot/workloads.ts';
import { onWorkloads } from '../../check.ts';
import { claimNames, claimsOf, servicesOf, usersOf } from '../../relations.ts';
import { containerNames, editEach, replicasOf, type Workload } from '../../workloads.ts';
import { podsIn } from './budgets.ts';

const DRAIN_SECONDS = 5;
const graceOf = ({ spec }: Workload): number => spec.terminationGracePeriodSeconds ?? 30;

const dropsTraffic = onWorkloads({
  id: 'RolloutDropsTraffic',
  severity: 'info',
  finds: 'Pods behind a Service with no preStop hook; a warning behind a load balancer',
  rationale: 'A pod is told to stop while proxies still send it requests, and those requests fail.',
  advice: 'Sleep for a few seconds in preStop. If the program keeps serving after SIGTERM, exempt it.',
  fix: `Adds a preStop sleep of ${DRAIN_SECONDS} s, and as much to the grace period`,
  needs: [builtIn.services],
  test(workload, cluster) {
    const services = servicesOf(cluster, workload).filter(({ spec }) => spec?.clusterIP !== 'None');
    const containers = workload.spec.containers;
    if (!workload.staysUp || !services[0] || containers.some(({ lifecycle }) => lifecycle?.preStop)) return undefined;
    const words = {
      title: `Keep serving for ${DRAIN_SECONDS} s before stopping`,
      tradeoff: 'It needs Kubernetes 1.30.',
    };
    const fix = editEach(workload, containers, words, (container, spec) => {
      container.lifecycle = { ...container.lifecycle, preStop: { sleep: { seconds: DRAIN_SECONDS } } };
      spec.terminationGracePeriodSeconds = graceOf(workload) + DRAIN_SECONDS;
    });
    return {
      summary: `No preStop hook in ${containerNames(containers)}, behind Service ${services[0].metadata.name}.`,
      severity: services.some(({ spec }) => spec?.type === 'LoadBalancer') ? 'warning' : 'info',
      confidence: 'medium',
      fix,
    };
  },
});

const downtime = onWorkloads({
  id: 'StrategyWithDowntime',
  severity: 'warning',
  finds: 'A Deployment that may stop all its pods to update them, unless it has one replica and a claim',
  rationale: 'Every release is an outage, and a bad one leaves nothing running.',
  advice: 'Use RollingUpdate with maxUnavailable: 0.',
  fix: 'Starts a new pod before an old one stops, where it already rolls its updates',
  test(workload) {
    const { object, replicas } = workload;
    const hasClaim = claimNames(workload).length > 0;
    if (!isKind(object, builtIn.deployments) || replicas === 0 || (replicas === 1 && hasClaim)) return undefined;
    const { type, rollingUpdate: { maxUnavailable = '25%' } = {} } = object.spec?.strategy ?? {};
    // Recreate may be there because two versions must never run together, so it gets no patch.
    if (type === 'Recreate') return `Its strategy is Recreate, which stops its ${replicasOf(workload)} first.`;
    if (podsIn(maxUnavailable, replicas, Math.floor) < replicas) return undefined;
    const words = { title: 'Start a new pod before an old one stops', tradeoff: 'It needs room for one more pod.' };
    const strategy = { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } };
    const fix = !hasClaim && fixByEditing(object, words, ({ spec }) => spec && (spec.strategy = strategy));
    return {
      summary: `With maxUnavailable ${maxUnavailable}, an update may stop its ${replicasOf(workload)} at once.`,
      fix,
    };
  },
});

function preStopSeconds({ lifecycle }: Container): number {
  const { sleep, exec } = lifecycle?.preStop ?? {};
  const sleeps = [...(exec?.command ?? []).join(' ').matchAll(/\bsleep (\d{1,6})(m?)/g)];
  return sleep?.seconds ?? sleeps.reduce((sum, [, count, minutes]) => sum + Number(count) * (minutes ? 60 : 1), 0);
}

const longPreStop = onWorkloads({
  id: 'PreStopOutlastsGrace',
  severity: 'warning',
  finds: 'A preStop hook that sleeps for the whole grace period, or longer',
  rationale: 'The hook counts against the grace period, so the program is killed with no time to shut down.',
  advice: 'Make terminationGracePeriodSeconds cover the hook and the shutdown.',
  fix: 'Lengthens the grace period',
  test(workload) {
    const seconds = Math.max(...workload.running.map(preStopSeconds));
    if (seconds <= 0 || seconds < graceOf(workload)) return undefined;
    const words = { title: `Allow ${seconds + 30} s to stop` };
    const fix = editPods(
      { workload: workload.object },
      words,
      (spec) => (spec.terminationGracePeriodSeconds = seconds + 30),
    );
    return { summary: `A preStop hook sleeps for ${seconds} s of a grace period of ${graceOf(workload)} s.`, fix };
  },
});

const isExclusive = ({ spec }: Kind<'claims'>): boolean =>
  spec?.accessModes?.every((mode) => mode.startsWith('ReadWriteOnce')) ?? false;

function surges({ object }: Workload): boolean {
  const strategy = isKind(object, builtIn.deployments) ? (object.spec?.strategy ?? {}) : { type: 'Recreate' };
  return strategy.type !== 'Recreate' && podsIn(strategy.rollingUpdate?.maxUnavailable ?? '25%', 1, Math.floor) === 0;
}

const contendedClaim = onWorkloads({
  id: 'ContendedClaim',
  severity: 'warning',
  finds: 'A ReadWriteOnce claim that several replicas or workloads mount, or that a rolling update needs twice',
  rationale: 'It attaches to one node, so a pod on any other waits for ever.',
  advice: 'Give each pod a claim with a StatefulSet, use ReadWriteMany, or run one replica with strategy Recreate.',
  needs: [builtIn.claims],
  test(workload, cluster) {
    if (!workload.staysUp || workload.replicas === 0) return undefined;
    const reasons = claimsOf(cluster, workload)
      .filter(isExclusive)
      .map((claim) => {
        const other = usersOf(cluster, claim).find((user) => user !== workload);
        const it = `the ReadWriteOnce claim ${claim.metadata.name}`;
        if (workload.replicas > 1) return `Its ${replicasOf(workload)} share ${it}.`;
        if (other) return `It shares ${it} with ${other.ref.kind} ${other.ref.name}.`;
        return surges(workload) && `An update starts its new pod while the old one still holds ${it}.`;
      });
    return reasons.find(Boolean);
  },
});

export const ROLLOUT_CHECKS = [dropsTraffic, downtime, longPreStop, contendedClaim];
