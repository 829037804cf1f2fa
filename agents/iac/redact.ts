import { holdsCredential } from '../redaction/names.ts';
import { isHarmless, REDACTED, redactText } from '../redaction/text.ts';

const FIELD = /^([\s-]{0,200}["']?([\w./-]{1,253})["']? {0,80}[:=] {0,80})(.*)$/;
const OPENS_TEXT = /^(?:[|>][-+\d]{0,2}|<<-?\w+)\s*(?:#.*)?$/;
const MAX_LINE = 2000;

/** What the lines of one document are about. */
interface Subject {
  isSecret: boolean;
  /** The keys whose values are credentials there, whatever their names. */
  hiddenKeys: string[];
}

const depthOf = (line: string): number => /^(?:\s|- )*/.exec(line)?.[0].length ?? 0;
const fieldOf = (line = '') => FIELD.exec(line)?.slice(1) ?? [];
const isAside = (line: string): boolean => /^\s*(?:#|$)/.test(line);

const namesCredential = (line: string): boolean =>
  [...line.matchAll(/\bname["']?\s{0,80}[:=]\s{0,80}["']?([\w.-]+)/g)].some(([, name = '']) => holdsCredential(name));

/** Whether the `value` at this line stands beside the `name` of a credential, as in a container's env. */
function isNamedValue(lines: string[], at: number): boolean {
  const startsItem = (line = '') => /^\s*- /.test(line);
  const neighbours = [!startsItem(lines[at]) && lines[at - 1], !startsItem(lines[at + 1]) && lines[at + 1]];
  return neighbours.some((line) => line && fieldOf(line)[1] === 'name' && namesCredential(line));
}

/** Whether the line is a whole object or item, in flow style, that holds a credential. */
const isOneLiner = (line: string, isSecret: boolean): boolean =>
  (isSecret && /[{,] *["']?(?:data|stringData)["']?:/.test(line)) ||
  (/\bvalue["']?:/.test(line) && namesCredential(line));

/** One line without credentials, and whether the lines that are set deeper below it are one. */
function redactField(lines: string[], at: number, { isSecret, hiddenKeys }: Subject) {
  const line = lines[at] ?? '';
  const [lead = '', key = '', value = ''] = fieldOf(line);
  const isCredential = hiddenKeys.includes(key) || (key === 'value' && isNamedValue(lines, at));
  if (OPENS_TEXT.test(value)) return { text: redactText(line), hidesBelow: isCredential || holdsCredential(key) };
  if (isCredential) return { text: isHarmless(value) ? line : lead + REDACTED, hidesBelow: true };
  return { text: isOneLiner(line, isSecret) ? REDACTED : redactText(line), hidesBelow: false };
}

/** The keys that hide credentials in the block that a line at the margin opens. */
function keysHiddenUnder(heading: string): string[] {
  if (heading.startsWith('secretGenerator:')) return ['literals'];
  return holdsCredential(/^variable "([\w-]+)"/.exec(heading)?.[1] ?? '') ? ['default'] : [];
}

function redactDocument(all: string[]): string[] {
  const isSecret = all.some((line) => /\bkind["']?:\s*["']?Secret\b|^resource "kubernetes_secret/.test(line));
  // Comments and blank lines may stand anywhere, so they neither end a block nor part a name from its value.
  const lines = all.filter((line) => !isAside(line));
  const dataKeys = isSecret ? ['data', 'stringData'] : [];
  let [at, hiddenBelow, isInKey, hiddenKeys] = [-1, Infinity, false, dataKeys];
  return all.map((line) => {
    const isHidden = isInKey || depthOf(line) > hiddenBelow;
    isInKey = (isInKey || /-----BEGIN [A-Z ]{0,24}PRIVATE KEY/.test(line)) && !line.includes('-----END');
    if (!isAside(line)) at++;
    if (isHidden) return line.replace(/\S.*/s, REDACTED);
    // What is commented out is often an old credential.
    if (isAside(line))
      return hiddenBelow < Infinity || isOneLiner(line, isSecret)
        ? line.replace(/#.*/s, `# ${REDACTED}`)
        : redactText(line);
    if (/^\w/.test(line)) hiddenKeys = [...dataKeys, ...keysHiddenUnder(line)];
    const { text, hidesBelow } = redactField(lines, at, { isSecret, hiddenKeys });
    hiddenBelow = hidesBelow ? depthOf(line) : Infinity;
    return text;
  });
}

/** A file's lines without credentials, each still at its number. */
export function redactedLines(text: string): string[] {
  const documents = text.replace(/^\uFEFF/, '').split(/(?<=\n)(?=---\s|resource ")/);
  return documents.flatMap((document) =>
    redactDocument(
      document
        .replace(/\r?\n$/, '')
        .split(/\r?\n/)
        .map((line) => line.slice(0, MAX_LINE)),
    ),
  );
}
