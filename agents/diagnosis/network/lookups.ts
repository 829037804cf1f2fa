import { sole } from '../../collections.ts';
import type { ContainerCase } from '../pods/cases.ts';
import { parseLine } from '../pods/log-line.ts';
import { uptimeOf } from '../pods/probes.ts';
import { REACTION_SECONDS } from '../words.ts';
import { addressesIn, configuredAddresses, wordsOf } from './addresses.ts';
import { connectionTrouble } from './calls.ts';

const FROM_A_RESOLVER =
  /bad address|no such host|ENOTFOUND|EAI_AGAIN|NXDOMAIN|UnknownHost|name or service not known|name resolution|host not found|does not resolve|\*\* Can't find/i;
const CANNOT = String.raw`(?:could ?n[o']t|can(?:no|')t|unable to|failed to)`;
/** Programs also fail to find modules and to resolve placeholders, so a bare word counts only if it could be all of a host. */
const IN_PROSE = new RegExp(
  String.raw`${CANNOT} (?:(?:resolve|translate|find) (?:the )?(?:host|address|name\b|dns)|` +
    String.raw`resolve (?!dependenc)(?:["'][a-z\d]|[a-z\d]{1,63}(?:$|[.:,;-]| \(| (?:after|via|on|from) )))`,
  'i',
);
const ASKED =
  /(?:address|lookup|ENOTFOUND|EAI_AGAIN|UnknownHostException:|resolve(?: host:?)?|host(?: ?name|(?==))|find(?: host)?|upstream)[ =]["'`]?([a-z\d][a-z\d.-]{0,200}[a-z\d])/g;

/** As in status:503, which is no address. */
const FIELD_NAME = /^(?:status|code|errno|error|pid|id|line|port|size|offset|attempts?|retry|timeout|took|time)$/;
const NOT_REACHED =
  /connect|reach|refused|timed? ?out|waiting|unavailable|answer|respon|not (?:ready|available)|is down/i;

const isFailedLookup = (line: string): boolean => FROM_A_RESOLVER.test(line) || IN_PROSE.test(line);

const askedIn = (line: string): string | undefined =>
  [...line.matchAll(ASKED)]
    .map(([, host = '']) => host)
    .find((host) => !/^(?:host|name|address|the|server)$/.test(host));

/** The host in the line that the container was also told to use, or else the one that the error names. */
function hostIn(line: string, { container }: ContainerCase, isUnresolved: boolean): string | undefined {
  const words = wordsOf(line);
  const configured = configuredAddresses(container).map(({ host }) => host);
  const mentioned = configured.find((host) => words.includes(host));

  const asked = isUnresolved ? askedIn(line) : undefined;
  const address = addressesIn(line).find(({ host }) => !FIELD_NAME.test(host));
  const implied = isUnresolved || NOT_REACHED.test(line) ? sole(configured) : undefined;
  return mentioned ?? asked ?? address?.host ?? implied;
}

/** What a container says that it cannot resolve or, failing that, has been unable to reach for a while. */
export function soughtHost(subject: ContainerCase): { host?: string; isUnresolved: boolean } {
  const { pod, log, exit, isAiling } = subject;
  // A warning is not what ended a program that goes on to complain of something else.
  const [gravest = ''] = log.complaints;
  const counts = (written: string) => NOT_REACHED.test(gravest) || !parseLine(written).level?.startsWith('warn');
  const line = [...log.complaints, ...log.lines.slice(-3).filter(counts)].find(isFailedLookup);
  const isUnresolved = line !== undefined;
  const hasWaited = exit ?? (isAiling && uptimeOf(subject) > REACTION_SECONDS);
  const said = line ?? (hasWaited ? connectionTrouble(subject).join(' ') : '');
  const host = (said && hostIn(said, subject, isUnresolved)) ?? '';
  const needsNoDns = /^[\d.]*$/.test(host) || pod.spec?.hostAliases?.some(({ hostnames }) => hostnames?.includes(host));
  return { host: needsNoDns ? undefined : host, isUnresolved };
}

const DOES_WITHOUT = /\b(?:disabl(?:ed|ing)|optional|skipping|fall(?:ing)? ?back|continuing)\b/i;

/** A well program that looked for a host once and went on to other things, or says that it can, does not need it. */
export function doesWithout({ log: { lines, complaints } }: ContainerCase): boolean {
  const at = lines.findLastIndex(isFailedLookup);
  if (lines.slice(at, at + 2).some((line) => DOES_WITHOUT.test(line))) return true;
  const last = parseLine(lines.at(-1) ?? '').text;
  const hasMovedOn = at < lines.length - 1 && !complaints.includes(last) && !/retry|again|waiting/i.test(last);
  return hasMovedOn && lines.findIndex(isFailedLookup) === at;
}
