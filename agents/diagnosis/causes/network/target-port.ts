import { listed } from '../../../../crds/text.ts';
import { builtIn, type Pod } from '../../../cluster/resources.ts';
import { present } from '../../../collections.ts';
import { fixByEditing } from '../../../patch/edit.ts';
import { named } from '../../../snapshot/objects.ts';
import { containersOf, isReady } from '../../../snapshot/workloads.ts';
import { objectCause } from '../../cause.ts';
import { fromSpec } from '../../evidence.ts';
import { podsBehind, portNumber, targetOf, type Service } from '../../network/services.ts';
import { portsInstead } from '../../network/listeners.ts';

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
      const real = await portsInstead(cluster, pod, port);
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
