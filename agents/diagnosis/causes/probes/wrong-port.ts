import { listed } from '../../../../crds/text.ts';
import { present } from '../../../collections.ts';
import type { Container } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { fromEvent, fromSpec } from '../../evidence.ts';
import { portNumber } from '../../network/services.ts';
import type { ContainerCase } from '../../pods/cases.ts';
import { editContainer } from '../../pods/edits.ts';
import { configuredPorts, declaredPorts, loggedPorts, mentionsPort } from '../../pods/ports.ts';
import {
  failingProbe,
  hasHadItsTime,
  isRefused,
  probesOf,
  socketOf,
  uptimeOf,
  type FailingProbe,
} from '../../pods/probes.ts';

function realPorts(subject: ContainerCase, failing: FailingProbe): { ports: number[]; isObserved: boolean } {
  const { container, log, pod } = subject;
  const logged = loggedPorts(log.lines);
  if (logged.length > 0) return { ports: [...logged, ...configuredPorts(container)], isObserved: true };
  const passing = probesOf(container)
    .filter((probe) => probe !== failing.probe)
    .map((probe) => portNumber(pod.spec, socketOf(probe)?.port ?? ''));
  const configured = configuredPorts(container);
  const ports = configured.length > 0 ? configured : declaredPorts(container);
  return { ports: ports.length > 0 ? ports : present(passing), isObserved: false };
}

/** Any result but a refusal shows that something listens there. */
const isAnswered = ({ port, result }: FailingProbe): boolean => Boolean(port && result) && !isRefused(result);

/** Istio points a pod's probes at its own proxy. */
const isThroughMesh = ({ probe }: FailingProbe): boolean => probe.httpGet?.path?.startsWith('/app-health/') ?? false;

export default containerCause({
  name: 'ProbeWrongPort',
  finds: 'A probe aimed at a port on which the container does not listen.',
  fix: 'Points the probes at the port that it does listen on.',
  rank: 'first',
  detect(subject) {
    const failing = failingProbe(subject);
    const written = failing && socketOf(failing.probe)?.port;
    if (!failing || !written || isAnswered(failing) || isThroughMesh(failing)) return undefined;
    const { container, pod, exit } = subject;
    const { ports, isObserved } = realPorts(subject, failing);
    const { port } = failing;
    if (port && (ports.length === 0 || ports.includes(port) || mentionsPort(container, port))) return undefined;
    // A second port may open late, so without more to go on the probe gets its time.
    const isSettled = !port || exit || (isObserved && uptimeOf(subject) > 15) || hasHadItsTime(subject, failing);
    if (!isSettled) return undefined;
    const [real] = ports;
    const repoint = (draft: Container) => {
      const byName = draft.ports?.find(({ name }) => name === written);
      if (byName && real) byName.containerPort = real;
      else for (const socket of probesOf(draft).map(socketOf)) if (socket?.port === written && real) socket.port = real;
    };
    const why = port ? `nothing listens on port ${port} (connection refused)` : `no container port is named ${written}`;
    return {
      summary: `${failing.subject} fails, ${failing.effect}: ${why}. The container ${isObserved ? 'listens on' : 'is set up for'} port ${listed(ports)}.`,
      confidence: isObserved || !port ? 'high' : 'medium',
      evidence: [
        fromEvent(failing.event),
        fromSpec(pod, `${container.name} declares these ports: ${listed(declaredPorts(container))}`),
      ],
      fixes: [editContainer(subject, { title: `Probe port ${real} in place of ${written}` }, repoint)],
    };
  },
});
