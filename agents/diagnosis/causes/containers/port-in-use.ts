import { lastingContainersOf, type Container } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { complaint, logSays } from '../../pods/cases.ts';
import { configuredPorts, declaredPorts } from '../../pods/ports.ts';

export default containerCause({
  name: 'PortInUse',
  finds: 'A crash on binding a port that another container of the pod, or the node, already has.',
  detect(subject) {
    const { exit, container, pod, who } = subject;
    const line = exit && complaint(subject, /address (?:already )?in use|EADDRINUSE/i)?.input;
    if (!line) return undefined;
    const portsOf = (one: Container) => [...configuredPorts(one), ...declaredPorts(one)];
    const wanted = [Number(/:(\d{2,5})\b/.exec(line)?.[1]), ...portsOf(container)].filter(Boolean);
    const rival = lastingContainersOf(pod.spec).find(
      (other) => other !== container && portsOf(other).some((port) => wanted.includes(port)),
    );
    const port = wanted.find((one) => !rival || portsOf(rival).includes(one));
    const holder = rival
      ? `container ${rival.name} of the same pod`
      : pod.spec?.hostNetwork
        ? 'a process on its node'
        : 'another process';
    return {
      summary: `${who} crashes because ${holder} already listens on ${port ? `port ${port}` : 'its port'}.${logSays(subject)}`,
      advice: "A pod's containers share one network namespace. Give each its own port.",
    };
  },
});
