import { builtIn } from '../../../cluster/resources.ts';
import { sole } from '../../../collections.ts';
import { namespaceOf } from '../../../snapshot/objects.ts';
import { containerCause } from '../../cause.ts';
import { refTo } from '../../evidence.ts';
import { serviceNamed } from '../../network/addresses.ts';
import { dnsServices } from '../../network/dns.ts';
import { logSays, type ContainerCase } from '../../pods/cases.ts';
import { editContainer, replaceWord } from '../../pods/edits.ts';
import { likelyMeant, namesOf } from '../../words.ts';
import { doesWithout, soughtHost } from '../../network/lookups.ts';

async function likelyHost(
  { cluster, namespace }: ContainerCase,
  host: string,
  place: { name: string; namespace: string },
) {
  const near = likelyMeant(place.name, namesOf(await cluster.list(builtIn.services, place.namespace)));
  if (near) return host.replace(place.name, near);
  if (cluster.get(builtIn.services, namespace, place.name)) return place.name;
  const anywhere = await cluster.reader.list(builtIn.services, { fieldSelector: `metadata.name=${place.name}` });
  const elsewhere =
    anywhere.outcome === 'found'
      ? sole(anywhere.value.filter(({ metadata }) => metadata.name === place.name))
      : undefined;
  return elsewhere && `${place.name}.${namespaceOf(elsewhere)}.svc`;
}

export default containerCause({
  name: 'UnknownHost',
  finds:
    'A container that cannot resolve a name: a Service that does not exist, one in another namespace, or an outside host.',
  fix: 'Uses the Service with nearly that name.',
  evenIfReady: true,
  async detect(subject) {
    const { cluster, namespace, who, exit } = subject;
    const { host, isUnresolved } = soughtHost(subject);
    if (!host || (!subject.isAiling && doesWithout(subject))) return undefined;
    const place = serviceNamed(host, namespace);
    const read = place && (await cluster.fetch(builtIn.services, place.namespace, place.name));
    if (!place?.isCertain && read?.outcome !== 'found' && isUnresolved && exit) {
      return {
        summary: `${who} fails because DNS cannot resolve the host ${host}.${logSays(subject)}`,
        because: await dnsServices(cluster),
      };
    }
    if (!place?.isCertain || read?.outcome !== 'absent') return undefined;
    const meant = await likelyHost(subject, host, place);
    return {
      root: refTo(builtIn.services, place.namespace, place.name),
      summary: `${who} cannot resolve ${host} (DNS): Service ${place.name} does not exist in namespace ${place.namespace}.${meant ? ` There is ${meant}.` : ''}${logSays(subject)}`,
      confidence: isUnresolved ? 'high' : 'medium',
      fixes: [
        meant &&
          editContainer(subject, { title: `Connect to ${meant} in place of ${host}` }, (draft) =>
            replaceWord(draft, host, meant),
          ),
      ],
      advice: meant ? undefined : `Create Service ${place.name}, or correct the address.`,
    };
  },
});
