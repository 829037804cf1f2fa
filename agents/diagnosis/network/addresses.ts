import { unique } from '../../collections.ts';
import { commandLine, type Container } from '../../snapshot/workloads.ts';

export interface Address {
  host: string;
  port?: number;
}

const HOST = String.raw`[a-z\d][a-z\d.-]{0,200}`;
const URL_HOST = new RegExp(String.raw`\b([a-z]{2,12})://(?:[^\s/@]{0,300}@)?(${HOST})(?::(\d{1,5}))?`, 'g');
const HOST_AND_PORT = new RegExp(String.raw`(?<![\w./-])(${HOST}):(\d{2,5})\b`, 'g');
const NETCAT = new RegExp(String.raw`\b(?:nc|telnet)(?: -[a-z]{1,5}(?: ?\d{1,4})?){0,5} (${HOST}) (\d{2,5})\b`, 'g');
const TOOL_HOST = new RegExp(
  String.raw`\b(?:nslookup|getent hosts|--host|-h)[ =](${HOST})|\b(${HOST}\.svc[a-z.]{0,30})`,
  'g',
);
const SCHEME_PORTS: Record<string, number> = { http: 80, https: 443 };
const MAX_TEXT = 20_000;

export function addressesIn(whole: string): Address[] {
  const text = whole.slice(0, MAX_TEXT);
  return [
    ...[...text.matchAll(URL_HOST)].map(([, scheme = '', host = '', port]) => ({
      host,
      port: Number(port) || SCHEME_PORTS[scheme],
    })),
    ...[...text.matchAll(HOST_AND_PORT), ...text.matchAll(NETCAT)].map(([, host = '', port]) => ({
      host,
      port: Number(port),
    })),
    ...[...text.matchAll(TOOL_HOST)].map(([, asked, qualified]) => ({ host: asked ?? qualified ?? '' })),
  ];
}

/** The addresses in a container's variables, command and probes. */
export function configuredAddresses(container: Container): Address[] {
  const variables = new Map((container.env ?? []).map(({ name, value = '' }) => [name, value]));
  const hosts = [...variables]
    .filter(
      ([name, value]) =>
        /HOST(?:NAME)?$|ADDR(?:ESS)?$|SERVER$|ENDPOINT$/.test(name) &&
        !/BIND|LISTEN/.test(name) &&
        /^(?!true$|false$)[a-z\d.-]+$/.test(value),
    )
    .map(([name, host]) => ({ host, port: Number(variables.get(name.replace(/[A-Z]{1,8}$/, 'PORT'))) || undefined }));
  const probes = [container.readinessProbe, container.livenessProbe, container.startupProbe];
  const texts = [
    ...variables.values(),
    commandLine(container),
    ...probes.map((probe) => probe?.exec?.command?.join(' ')),
  ];
  return [...hosts, ...addressesIn(texts.join('\n'))];
}

/** The Service that a host would be if it were the cluster's. `isCertain` if it can be nothing else. */
export function serviceNamed(host: string, namespace: string) {
  const labels = host.replace(/\.$/, '').split('.');
  const svc = labels.indexOf('svc');
  if (svc >= 2) return { name: labels[svc - 2] ?? '', namespace: labels[svc - 1] ?? '', isCertain: true };
  const [name = '', second] = labels;
  if (labels.length > 2 || name === 'localhost' || !/^[a-z]/.test(name)) return undefined;
  return { name, namespace: second ?? namespace, isCertain: second === undefined };
}

/** The words that could be hosts. */
export const wordsOf = (text: string): string[] =>
  unique(text.slice(0, MAX_TEXT).match(/[a-z\d](?:[a-z\d.-]{0,200}[a-z\d])?/g) ?? []);
