import { unique } from '../../collections.ts';
import { commandLine, type Container } from '../../snapshot/workloads.ts';

const LISTENING =
  /\b(?:listen\w{0,3}|serving|running on|started on|bound to)\b[^\n]{0,60}?(?::|\bport[ =:"]{1,3}|\bon )(\d{2,5})\b(?![.:]\d)/i;
/** Marks a port, a container or a log line as not the program's main business. */
export const SIDE_PORT = /metric|exporter|admin|debug|pprof|health|probe/i;
const OF_ANOTHER = /\b(?:upstream|connect(?:ed|ing)|from [\w.-]{1,200}:\d)/i;
/** Beside such a host, --port is the port to call. */
const REMOTE_HOST = /--host[ =](?!localhost)[a-z]/;
const PORT_ARGUMENT =
  /(?:--(?:http-|server\.)?port[ =]|\b(?:httpd|nc)\b[^;&|\n]{0,40}? -\w{0,3}p ?(?:[\d.]{7,15}:)?|http\.server |--(?:listen|bind|addr)[\w-]{0,10}[ =][\d.]{0,15}:)(\d{2,5})\b/g;

/** The ports on which a program's log says that it listens. */
export const loggedPorts = (lines: string[]): number[] =>
  unique(
    lines
      .filter((line) => !SIDE_PORT.test(line) && !OF_ANOTHER.test(line))
      .map((line) => Number(LISTENING.exec(line)?.[1])),
  ).filter(Boolean);

/** The ports on which its arguments or variables tell it to listen. */
export function configuredPorts(container: Container): number[] {
  const variables = (container.env ?? []).filter(({ name }) => /^(?:HTTP_|SERVER_|LISTEN_)?PORT$/.test(name));
  const command = commandLine(container);
  const isClient = REMOTE_HOST.test(command);
  const written = [...command.matchAll(PORT_ARGUMENT)].map(([flag, port]) =>
    isClient && flag.startsWith('--port') ? undefined : port,
  );
  return unique([...written, ...variables.map(({ value }) => value)].map(Number)).filter(Boolean);
}

export const declaredPorts = ({ ports = [] }: Container): number[] => ports.map(({ containerPort }) => containerPort);

/** A program may listen on a port that it never declares, so any mention of the number clears it. */
export const mentionsPort = (container: Container, port: number): boolean =>
  new RegExp(`(?<![\\d.])${port}(?!\\d)`).test(
    [commandLine(container), ...(container.env ?? []).map(({ value }) => value)].join(' '),
  );
