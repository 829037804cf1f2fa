import type { Pod } from '../../cluster/resources.ts';
import { unique } from '../../collections.ts';
import { lastingContainersOf, templateOf, type Container } from '../../snapshot/workloads.ts';
import type { Inquiry } from '../inquiry.ts';
import { readLog } from '../pods/log.ts';
import { configuredPorts, declaredPorts, loggedPorts, mentionsPort, SIDE_PORT } from '../pods/ports.ts';
import { probesOf, socketOf } from '../pods/probes.ts';
import { portNumber, targetOf, type ServicePort } from './services.ts';

const FRONT_PROXY = /nginx|envoy|haproxy|caddy|oauth2|httpd/;
const HELPER = /\b(?:logs?|logger|fluent\w*|shipper|agent|sidecar|sync|reloader)\b/;

/** Where the Service's port may have been meant to lead: not to an injected proxy nor, unless it says so, to metrics. */
function likelyServers(cluster: Inquiry, pod: Pod, { name = '' }: ServicePort): Container[] {
  const isLikely = (part: { name?: string }) => SIDE_PORT.test(name) || !SIDE_PORT.test(part.name ?? '');
  const written = lastingContainersOf(templateOf(cluster.holderOf(pod))?.spec ?? pod.spec);
  return written.filter(isLikely).map((container) => ({ ...container, ports: container.ports?.filter(isLikely) }));
}

function vouchesFor(pod: Pod, container: Container, port: number): boolean {
  const isProbed = probesOf(container).some((probe) => portNumber(pod.spec, socketOf(probe)?.port ?? '') === port);
  const declared = declaredPorts(container);
  // A declared port stands, unless the program is told to listen on one that is not declared.
  const isDeclared = declared.includes(port) && (declared.length > 1 || configuredPorts(container).length === 0);
  return isProbed || isDeclared || mentionsPort(container, port);
}

/** The ports that a pod serves in place of a Service's target. Undefined where it may well serve that. */
export async function portsInstead(cluster: Inquiry, pod: Pod, port: ServicePort) {
  // NaN for a name, which the caller has found on no pod.
  const target = Number(targetOf(port));
  if (lastingContainersOf(pod.spec).some((container) => vouchesFor(pod, container, target))) return undefined;
  const servers = await Promise.all(
    likelyServers(cluster, pod, port).map(async (container) => {
      const logged = loggedPorts(readLog(await cluster.log(pod, container.name, 'well')).lines);
      return { container, observed: [...configuredPorts(container), ...logged], declared: declaredPorts(container) };
    }),
  );
  // The main program, or a proxy in front of it, may listen anywhere if it names no port.
  const mayServeUnseen = servers.some(
    ({ container: { name, image }, ...known }, at) =>
      known.observed.length + known.declared.length === 0 &&
      (FRONT_PROXY.test(`${name} ${image}`) || (at === 0 && !HELPER.test(name))),
  );
  const observed = servers.flatMap((server) => server.observed);
  if (observed.includes(target) || (mayServeUnseen && target)) return undefined;
  const ports = unique([...observed, ...servers.flatMap(({ declared }) => declared)]);
  return { ports: ports.filter((one) => one !== target), isObserved: observed.length > 0 };
}
