// Cuts a dump into pieces that can be parsed alone, as it is often several outputs run together.
import { withoutColour } from '../../../agents/report/markdown.ts';
import { InvalidInput } from '../../../crds/errors.ts';

export interface Piece {
  text: string;
  /** Where it starts, from 1. */
  line: number;
  isJson: boolean;
}

interface LogSection {
  container: string;
  namespace: string;
  pod: string;
  text: string;
}

const MAX_LINES = 12_000_000;
const LOG_START = /^==== START logs for container (\S+) of pod ([^\s/]+)\/(\S+) ====/;
const JSON_START = /^(\{|\[\s*(\{|$))/;
/** `key: value` as Kubernetes writes it. Prompts, warnings and code fences look otherwise. */
const TOP_KEY = /^"?([a-z][A-Za-z\d]*)"?:(?:\s|$)/;
const YAML_CONTINUES = /^(\s|$|#|-( |$))/;

/** Follows the brackets along a line of JSON, and stops after the one that closes the last. */
function scan(line: string, open: number): { depth: number; column: number } {
  let [depth, inString] = [open, false];
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (character === '"') inString = !inString;
    else if (character === '\\') at++;
    else if (!inString && (character === '{' || character === '[')) depth++;
    else if (!inString && (character === '}' || character === ']') && --depth === 0) return { depth, column: at + 1 };
  }
  return { depth, column: line.length };
}

/** `rest` is what follows the value on its last line. */
function jsonAt(lines: string[], start: number): { end: number; text: string; rest: string } {
  // Where an output was cut short, the next one starts at the margin.
  const startsNext = (at: number, line = '') =>
    LOG_START.test(line) || (line.startsWith('{') && !/[[,]$/.test(lines[at - 1]?.trimEnd() ?? ''));
  let end = start;
  let state = { depth: 0, column: 0 };
  do state = scan(lines[end++] ?? '', state.depth);
  while (state.depth > 0 && end < lines.length && !startsNext(end, lines[end]));
  const last = lines[end - 1] ?? '';
  const text = [...lines.slice(start, end - 1), last.slice(0, state.column)].join('\n');
  return { end, text, rest: last.slice(state.column).trimStart() };
}

function endOfYaml(lines: string[], start: number): number {
  const keys = new Set<string>();
  for (let end = start; end < lines.length; end++) {
    const line = lines[end] ?? '';
    const key = TOP_KEY.exec(line)?.[1];
    // A key seen before starts the next output: `>>` puts no `---` between them.
    if (key ? keys.has(key) : !YAML_CONTINUES.test(line)) return end;
    if (key) keys.add(key);
  }
  return lines.length;
}

function logAt(lines: string[], start: number): { end: number; section: LogSection } | undefined {
  const [opening, container = '', namespace = '', pod = ''] = LOG_START.exec(lines[start] ?? '') ?? [];
  if (!opening) return undefined;
  // It follows on the same line when the log has no final newline.
  const closing = opening.replace('START', 'END');
  let end = start + 1;
  // Where the closing line was lost, the next log must not be lost with it.
  const isPast = (at: number) => lines[at - 1]?.trimEnd().endsWith(closing) || LOG_START.test(lines[at] ?? '');
  while (end < lines.length && !isPast(end)) end++;
  const text = lines
    .slice(start + 1, end)
    .join('\n')
    .replace(closing, '');
  return { end, section: { container, namespace, pod, text } };
}

/** A dump that was pasted from a ticket or a chat may be indented as a whole. */
function linesOf(text: string): string[] {
  const lines = withoutColour(text).split(/\r\n?|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new InvalidInput(`a file of the dump has over ${MAX_LINES} lines`);
  const margin = /^\s*/.exec(lines.find((line) => line.trim()) ?? '')?.[0] ?? '';
  return margin ? lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)) : lines;
}

/** Lines that belong to no piece, such as a shell prompt or kubectl's warnings, are skipped. */
export function* piecesOf(text: string): Generator<Piece | LogSection> {
  const lines = linesOf(text);
  for (let at = 0; at < lines.length;) {
    const opening = lines[at] ?? '';
    const log = logAt(lines, at);
    if (log) {
      yield log.section;
      at = log.end;
    } else if (JSON_START.test(opening)) {
      const { end, text: json, rest } = jsonAt(lines, at);
      yield { text: json, line: at + 1, isJson: true };
      at = end - 1;
      lines[at] = rest;
    } else if (TOP_KEY.test(opening) || /^- [a-z]\w*:/.test(opening)) {
      const end = endOfYaml(lines, at);
      yield { text: `${lines.slice(at, end).join('\n')}\n`, line: at + 1, isJson: false };
      at = end;
    } else at++;
  }
}

/** A list that does not parse as a whole, as one piece for each item. Empty if it is no list. */
export function itemsOf({ text, line, isJson }: Piece): Piece[] {
  const lines = text.split('\n');
  const first = lines.findIndex((one) => /^[ \t]*("items": ?\[|items:)$|^\[$/.test(one)) + 1;
  const [marker] = (first > 0 && /^[ \t]*[{-]/.exec(lines[first] ?? '')) || [];
  if (!marker) return [];
  const isInside = (one: string) =>
    one.slice(0, marker.length).trim() === '' || one.startsWith(marker.replace('{', '}'));
  const items: Piece[] = [];
  for (const [offset, one] of lines.slice(first).entries()) {
    const item = items.at(-1);
    if (one.startsWith(marker)) items.push({ text: one, line: line + first + offset, isJson });
    else if (item && isInside(one)) item.text += `\n${one}`;
    else if (!isJson && TOP_KEY.test(one)) break;
  }
  return items.map((item) => ({ ...item, text: isJson ? item.text.trimEnd().replace(/,$/, '') : item.text }));
}
