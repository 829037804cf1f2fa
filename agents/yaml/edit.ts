import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isScalar, visit, type Document, type Node } from 'yaml';
import type { Change, Step } from '../../crds/card/proposal.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { changesBetween, isInsertion, positionIn, valueAt, withChange } from '../patch/changes.ts';
import { lineBreakAt, startOf, styleOf, type Collection, type Entry, type Style } from './layout.ts';
import { parse, valueOf } from './parse.ts';
import { BYTE_ORDER_MARKS } from './read.ts';
import { CollectionEditor, type Splice } from './splice.ts';
import { inline, yamlOf } from './write.ts';

const MAX_SPLICES = 300;
const MAX_CHARACTERS = 2 * 1024 * 1024;

interface Parsed {
  text: string;
  document: Document;
  value: unknown;
  style: Style;
}

function entryFor(editor: CollectionEditor, current: unknown, step: Step): Entry | undefined {
  if (Array.isArray(current)) return editor.entries[positionIn(current, step)];
  return editor.entries.find(({ key }) => isScalar(key) && String(key.value) === step);
}

const inherits = (collection: Collection): boolean =>
  isMap(collection) && collection.items.some(({ key }) => isScalar(key) && key.source === '<<');

/** The splice for a change within a collection, or undefined where the collection must be written anew. */
function spliceIn(parsed: Parsed, collection: Collection, change: Change, depth: number): Splice | undefined {
  const [step = '', isLast] = [change.path[depth], depth === change.path.length - 1];
  const current = valueAt(parsed.value, change.path.slice(0, depth));
  const editor = new CollectionEditor(parsed.text, collection, parsed.style);
  const [first, last, entry] = [editor.entries[0], editor.entries.at(-1), entryFor(editor, current, step)];
  if (!first || !last) return undefined;
  if (isLast && isInsertion(change)) {
    const before = editor.entries[Number(step) - 1];
    return before ? editor.addAfter(before, [change.to]) : editor.addBefore(first, [change.to]);
  }
  if (isLast && change.to === undefined) {
    return entry && first !== last && !inherits(collection) ? editor.remove(entry) : undefined;
  }
  const inner = !isLast && isCollection(entry?.value) && spliceIn(parsed, entry.value, change, depth + 1);
  if (inner) return inner;
  const wanted = withChange(valueAt(current, [step]), change, depth + 1);
  return entry ? editor.replace(entry, wanted) : editor.addAfter(last, { [step as string]: wanted });
}

/** An alias must get its own copy of a value before the anchor goes. */
function unshare({ document, style }: Parsed, splice: Splice): Splice | undefined {
  const isSpliced = (at: number) => splice.start <= at && at < splice.end;
  let copy: Splice | undefined;
  const anchored = new Map<string | undefined, Node>();
  visit(document, {
    Value: (_, node) => void anchored.set(node.anchor, node),
    Alias(_, alias) {
      const source = anchored.get(alias.source);
      // An anchor stands before its value, so it outlives a splice that starts at the value.
      if (!source || !isSpliced(startOf(source) - 1) || isSpliced(startOf(alias))) return;
      copy ??= { start: startOf(alias), end: alias.range?.[1] ?? 0, text: inline(source.toJS(document), style) };
    },
  });
  return copy;
}

function spliceFor(parsed: Parsed, change: Change): Splice {
  const { text, document, value } = parsed;
  const root = document.contents;
  const inner = isCollection(root) && change.path.length > 0 && spliceIn(parsed, root, change, 0);
  if (inner) return unshare(parsed, inner) ?? inner;
  const [start, end] = root && value !== null ? (root.range ?? [0, 0]) : [text.length, text.length];
  const lead = start === 0 || text[start - 1] === '\n' ? '' : '\n';
  return { start, end, text: (lead + yamlOf(withChange(value, change))).replaceAll('\n', lineBreakAt(text, start)) };
}

/** One splice at a time, reading the result back after each, so that what comes out is known to mean `wanted`. */
function editDocument(original: string, wanted: unknown): string {
  let text = original;
  for (let splices = 0; splices < MAX_SPLICES; splices++) {
    const document = parse(text)[0];
    if (!document)
      return text + (/[^\n]$/.test(text) ? '\n' : '') + yamlOf(wanted).replaceAll('\n', lineBreakAt(text, 0));
    const value = valueOf(document);
    const [change] = changesBetween(value, wanted);
    if (!change) return text;
    const splice = spliceFor({ text, document, value, style: styleOf(text, document) }, change);
    text = text.slice(0, splice.start) + splice.text + text.slice(splice.end);
  }
  throw new InvalidInput(`it would take more than ${MAX_SPLICES} edits`);
}

/** The text of each document, with its value. What holds no document is null. */
function piecesOf(text: string): { text: string; value: unknown }[] {
  const documents = text === '\uFEFF' ? [] : parse(text);
  if (documents.length === 0) return [{ text, value: null }];
  const ends = [...documents.slice(1).map(({ range }) => range?.[0]), text.length];
  return documents.map((document, at) => ({ text: text.slice(ends[at - 1] ?? 0, ends[at]), value: valueOf(document) }));
}

/** `position` counts the documents that are not empty, as `readYaml` gives them. It leaves its argument as it is. */
export type DocumentEdit = (document: unknown, position: number) => unknown;

/**
 * Makes each document of a YAML or JSON text mean what `edit` gives for it. Comments, order, quotes, indentation, line
 * ends and byte-order marks stay. Throws InvalidInput where it cannot.
 */
export function editYaml(text: string, edit: DocumentEdit): string {
  if (text.length > MAX_CHARACTERS) throw new InvalidInput(`it has more than ${MAX_CHARACTERS} characters`);
  // Kubernetes ends a line there, and this parser does not.
  if (/\r(?!\n)/.test(text)) throw new InvalidInput('a line of it ends in CR alone: save it with LF or CRLF');
  const pieces = text.split(BYTE_ORDER_MARKS).flatMap(piecesOf);
  const filled = pieces.filter(({ value }) => value !== null);
  for (const [position, piece] of (filled.length > 0 ? filled : pieces.slice(-1)).entries()) {
    const wanted = edit(piece.value, position);
    if (!isDeepStrictEqual(piece.value, wanted)) piece.text = editDocument(piece.text, wanted);
  }
  return pieces.map((piece) => piece.text).join('');
}
