import { builtIn } from '../../cluster/resources.ts';
import { present } from '../../collections.ts';
import { referencesOf, type Container } from '../../snapshot/workloads.ts';
import type { Inquiry } from '../inquiry.ts';
import type { ContainerCase } from '../pods/cases.ts';
import { addressesIn, configuredAddresses, serviceNamed, wordsOf, type Address } from './addresses.ts';
import { fetchService, type Service } from './services.ts';

/** An address that is one of the cluster's Services. */
export interface Call extends Address {
  service: Service;
}

const MAX_ADDRESSES = 20;

const CONNECTION_TROUBLE =
  /connect|refused|unreachable|\breach|unavailable|timed? ?out|no route|dial |reset by peer|waiting (?:for|on)|not (?:ready|available|responding)|is down|upstream|database|dependency|backend|(?:not|no|never) (?:answer|respon)|\b50[234]\b|bad address|resolve|no such host|ENOTFOUND|NXDOMAIN/i;

const OUTSIDE = /\.(?:com|org|net|io|dev|local|internal|go|py|js|ts|rs|rb|java|yaml|json|conf)$/;

async function serviceAt(cluster: Inquiry, namespace: string, host: string): Promise<Service | undefined> {
  if (/^[\d.]+$/.test(host))
    return cluster.all(builtIn.services, namespace).find(({ spec }) => spec?.clusterIP === host);
  const place = serviceNamed(host, namespace);
  if (!place || !cluster.canSee(place.namespace) || (!place.isCertain && OUTSIDE.test(host))) return undefined;
  // As in db-0.db: one pod behind a headless Service.
  const headless = place.isCertain ? undefined : cluster.get(builtIn.services, namespace, place.namespace);
  if (headless?.spec?.clusterIP === 'None' && /-\d+$/.test(place.name)) return headless;
  const read = await fetchService(cluster, place.namespace, place.name);
  return read.outcome === 'found' ? read.value : undefined;
}

async function callsTo(cluster: Inquiry, namespace: string, addresses: Address[]): Promise<Call[]> {
  const distinct = new Map(addresses.map((address) => [`${address.host}:${address.port}`, address]));
  const calls = [...distinct.values()].slice(0, MAX_ADDRESSES).map(async (address) => {
    const service = await serviceAt(cluster, namespace, address.host);
    return service && { ...address, service };
  });
  return present(await Promise.all(calls));
}

/** A container with the variables that it takes from ConfigMaps written out. */
async function withConfig(cluster: Inquiry, namespace: string, container: Container): Promise<Container> {
  const references = referencesOf({ containers: [container] }).filter(({ kind }) => kind === 'ConfigMap');
  const taken = references.map(async ({ name, key, variable }) => {
    const read = await cluster.fetch(builtIn.configMaps, namespace, name);
    const entries = Object.entries(read.outcome === 'found' ? (read.value.data ?? {}) : {});
    const wanted = entries.filter(([one]) => one === (key ?? one));
    return wanted.map(([one, value]) => ({ name: variable ?? one, value }));
  });
  return { ...container, env: [...(container.env ?? []), ...(await Promise.all(taken)).flat()] };
}

/** The Services that a container is set up to call. In a large scope, only a failing one's ConfigMaps are worth reading. */
export async function configuredCalls(
  cluster: Inquiry,
  namespace: string,
  container: Container,
  isFailing = false,
): Promise<Call[]> {
  const whole = isFailing || cluster.readsWellPods ? await withConfig(cluster, namespace, container) : container;
  return callsTo(cluster, namespace, configuredAddresses(whole));
}

/** What a container last said about not reaching something. */
export const connectionTrouble = ({ log }: ContainerCase): string[] =>
  [...log.complaints, ...log.lines.slice(-1)].filter((line) => CONNECTION_TROUBLE.test(line));

/** The Services that a container's log says it cannot reach or, where it names none, those it is set up to call. */
export async function failingCalls(subject: ContainerCase): Promise<Call[]> {
  const { cluster, namespace, container, log, isAiling } = subject;
  const namesService = (line: string) => wordsOf(line).some((word) => cluster.get(builtIn.services, namespace, word));
  const trouble = [...connectionTrouble(subject), ...log.complaints.filter(namesService)].join('\n');
  if (!trouble && (log.complaints.length > 0 || !isAiling)) return [];
  const configured = await configuredCalls(cluster, namespace, container, true);
  const addresses = addressesIn(trouble);
  const isLocal = (host: string) => /^[\d.]+$/.test(host) || cluster.get(builtIn.services, namespace, host);
  const bare = wordsOf(trouble).filter((host) => isLocal(host) && !addresses.some((address) => address.host === host));
  const logged = (await callsTo(cluster, namespace, [...addresses, ...bare.map((host) => ({ host }))])).map((call) =>
    call.port ? call : (configured.find(({ service }) => service === call.service) ?? call),
  );
  return logged.length > 0 || addresses.length > 0 ? logged : configured;
}

export const blamedServices = async (subject: ContainerCase): Promise<Service[]> =>
  (await failingCalls(subject)).map(({ service }) => service);
