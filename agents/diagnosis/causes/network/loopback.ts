import { builtIn } from '../../../cluster/resources.ts';
import { named } from '../../../snapshot/objects.ts';
import { commandLine, lastingContainersOf } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { fromEvent } from '../../evidence.ts';
import { podsBehind, portNumber, targetOf, type Service } from '../../network/services.ts';
import type { ContainerCase } from '../../pods/cases.ts';
import { editContainer, replaceWord } from '../../pods/edits.ts';
import { loggedPorts } from '../../pods/ports.ts';
import { failingProbe, isRefused } from '../../pods/probes.ts';

const LOOPBACK = /(?:127\.0\.0\.1|localhost|\[::1\]):(\d{2,5})\b/;

/** The address that a container listens on, if only its own pod can reach that. */
function loopbackAddress({ container, log }: ContainerCase): RegExpExecArray | undefined {
  const told = /(?:\bhttpd [^;&|\n]{0,40}?-p|--(?:listen|bind)[\w-]{0,10})[ =]\S{1,30}/.exec(
    commandLine(container),
  )?.[0];
  const said = log.lines.filter((line) => loggedPorts([line]).length > 0);
  const addresses = [told, ...said].map((text) => LOOPBACK.exec(text ?? '') ?? undefined);
  return addresses[0] ?? (addresses.slice(1).every(Boolean) ? addresses[1] : undefined);
}

export default containerCause({
  name: 'ListensOnLoopback',
  finds: 'A server bound to 127.0.0.1, on a port that a probe or a Service needs.',
  fix: "Binds to all addresses, where the container's own settings give the address.",
  evenIfReady: true,
  detect(subject) {
    const { cluster, namespace, pod, container, who, isAiling } = subject;
    const [address, written] = loopbackAddress(subject) ?? [];
    if (!address) return undefined;
    const port = Number(written);
    const probe = failingProbe(subject);
    const isProbed = probe?.port === port && isRefused(probe.result);
    // A log may say localhost for any address, and a sidecar may forward to it.
    const isCertain =
      !isAiling && commandLine(container).includes(address) && lastingContainersOf(pod.spec).length === 1;
    const targetsIt = (service: Service) =>
      podsBehind(cluster, service).includes(pod) &&
      service.spec?.ports?.some((one) => portNumber(pod.spec, targetOf(one)) === port);
    const service = isCertain ? cluster.all(builtIn.services, namespace).find(targetsIt) : undefined;
    if (!isProbed && !service) return undefined;
    const words = { title: `Listen on 0.0.0.0:${port}`, tradeoff: 'Other pods can then reach it.' };
    return {
      summary: `${who} listens only on ${address} (loopback), so ${service ? named(service) : `its ${probe?.kind} probe`} gets connection refused on the pod's address.`,
      evidence: [fromEvent(probe?.event)],
      fixes: [editContainer(subject, words, (draft) => replaceWord(draft, address, `0.0.0.0:${port}`))],
    };
  },
});
