import { listed } from '../../../../crds/text.ts';
import { builtIn, type Pod } from '../../../cluster/resources.ts';
import { present, unique } from '../../../collections.ts';
import { fixByEditing } from '../../../patch/edit.ts';
import { named } from '../../../snapshot/objects.ts';
import { containersOf, isReady, lastingContainersOf, templateOf, type Container } from '../../../snapshot/workloads.ts';
import { objectCause } from '../../cause.ts';
import { fromSpec } from '../../evidence.ts';
import type { Inquiry } from '../../inquiry.ts';
import { podsBehind, portNumber, targetOf, type Service, type ServicePort } from '../../network/services.ts';
import { readLog } from '../../pods/log.ts';
import { configuredPorts, declaredPorts, loggedPorts, mentionsPort, SIDE_PORT } from '../../pods/ports.ts';
import { probesOf, socketOf } from '../../pods/probes.ts';

async function listeningPorts(cluster: Inquiry, pod: Pod, container: Container): Promise<number[]> {
  const logged = loggedPorts(readLog(await cluster.log(pod, container.name, 'well')).lines);
  return unique([...configuredPorts(container), ...logged]);
}

/** Where the Service's port may have been meant to lead: not to an injected proxy nor, unless it says so, to metrics. */
function likelyServers(cluster: Inquiry, pod: Pod, { name = '' }: ServicePort): Container[] {
  const isLikely = (part: { name?: string }) => SIDE_PORT.test(name) || !SIDE_PORT.test(part.name ?? '');
  const written = lastingContainersOf(templateOf(cluster.holderOf(pod))?.spec ?? pod.spec);
  return written.filter(isLikely).map((container) => ({ ...container, ports: container.ports?.filter(isLikely) }));
}

/** The ports that a pod may really serve, if the target is not among them. */
async function otherPorts(
  cluster: Inquiry,
  pod: Pod,
  port: ServicePort,
): Promise<{ ports: number[]; isObserved: boolean } | undefined> {
  const target = Number(targetOf(port));
  const containers = lastingContainersOf(pod.spec);
  const probedIn = (some: Container[]) =>
    present(some.flatMap(probesOf).map((probe) => portNumber(pod.spec, socketOf(probe)?.port ?? '')));
  if (probedIn(containers).includes(target) || containers.some((one) => mentionsPort(one, target))) return undefined;
  const declared = containers.flatMap(declaredPorts);
  const servers = likelyServers(cluster, pod, port);
  // A declared port stands, unless the program is told to listen on one that is not declared.
  if (declared.includes(target) && (declared.length > 1 || servers.flatMap(configuredPorts).length === 0))
    return undefined;
  const observed = (await Promise.all(servers.map((container) => listeningPorts(cluster, pod, container)))).flat();
  const ports = unique([...observed, ...servers.flatMap(declaredPorts), ...probedIn(servers)]).filter(
    (one) => one !== target,
  );
  return observed.includes(target) ? undefined : { ports, isObserved: observed.length > 0 };
}

function namedPorts({ spec }: Pod): string {
  const ports = containersOf(spec).flatMap((container) => container.ports ?? []);
  return listed(present(ports.map(({ name, containerPort }) => name && `${name} (${containerPort})`)));
}

/** Clients of a headless Service connect to the pods' own ports, and a name need only be on one pod. */
const isExempt = ({ spec }: Service, pods: Pod[], target: number | string): boolean =>
  typeof target === 'string' ? pods.some((pod) => portNumber(pod.spec, target)) : spec?.clusterIP === 'None';

export default objectCause({
  name: 'ServicePortMismatch',
  finds: 'A Service whose target port its pods do not name, or do not listen on.',
  fix: 'Targets the port that they do listen on.',
  kinds: [builtIn.services],
  async detect(service, cluster) {
    const pods = podsBehind(cluster, service);
    const pod = pods.find(isReady);
    if (!pod) return undefined;
    const all = service.spec?.ports ?? [];
    const served = all.map((port) => portNumber(pod.spec, targetOf(port)));
    for (const [at, port] of all.entries()) {
      const target = targetOf(port);
      const isNamed = typeof target === 'string';
      if (isExempt(service, pods, target)) continue;
      const real = await otherPorts(cluster, pod, port);
      const spare = real?.ports.filter((number) => !served.includes(number)) ?? [];
      if (spare.length === 0 && !(isNamed && all.length === 1)) continue;
      const problem = isNamed
        ? `no container port has that name. Their named ports: ${namedPorts(pod)}`
        : `they listen on port ${listed(spare)}`;
      const [meant] = spare;
      return {
        summary: `${named(service)} sends port ${port.port} to targetPort ${target} of the pods of ${named(cluster.holderOf(pod))}, but ${problem}.`,
        severity: all.length === 1 ? 'critical' : 'warning',
        confidence: isNamed || real?.isObserved ? 'high' : 'medium',
        evidence: [
          fromSpec(service, `port ${port.port} has targetPort ${target}`),
          fromSpec(pod, `its ports are ${listed(real?.ports ?? [])}`),
        ],
        fixes: [
          meant !== undefined &&
            fixByEditing(service, { title: `Target port ${meant}` }, ({ spec }) =>
              Object.assign(spec?.ports?.[at] ?? {}, { targetPort: meant }),
            ),
        ],
      };
    }
    return undefined;
  },
});
