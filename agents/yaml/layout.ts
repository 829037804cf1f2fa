// Where the parts of a parsed document stand in its text, and how its author writes.
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isSeq,
  visit,
  type Document,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';

export type Collection = YAMLMap | YAMLSeq;

/** A field of a map, or an item of a list. */
export interface Entry {
  /** Of its key or its dash. */
  start: number;
  /** Just after its colon or its dash. */
  valueStart: number;
  /** Just after its last character, so before any comment. */
  end: number;
  key?: unknown;
  value?: Node;
}

export interface Style {
  indent: number;
  indentSeq: boolean;
  isJson: boolean;
}

export const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);

export const columnOf = (text: string, at: number): number => at - lineStart(text, at);

export const startsLine = (text: string, at: number): boolean => !text.slice(lineStart(text, at), at).trim();

/** Before the line's CR or LF. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end - Number(text[end - 1] === '\r');
}

/** That of the line at this place, or else of the one before it. */
export function lineBreakAt(text: string, at: number): string {
  const next = text.indexOf('\n', at);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

export const isBlock = (node: unknown): node is Collection => isCollection(node) && !node.flow;

export const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;

function endOf(text: string, node: Node | undefined): number {
  if (isBlock(node)) return entriesOf(text, node).at(-1)?.end ?? 0;
  const [start = 0, end = 0] = node?.range ?? [];
  return start === end ? 0 : start + text.slice(start, end).trimEnd().length;
}

export function entriesOf(text: string, collection: Collection): Entry[] {
  const token = collection.srcToken;
  const starts = token?.type === 'block-seq' ? token.items.flatMap(({ start }) => start) : [];
  const dashes = starts.filter(({ type }) => type === 'seq-item-ind');
  return collection.items.map((item, at) => {
    const [key, inside] = isPair(item) ? [item.key, item.value] : [undefined, item];
    const value = isNode(inside) ? inside : undefined;
    const indicator = isPair(item) ? item.srcToken?.sep?.find(({ type }) => type === 'map-value-ind') : dashes[at];
    const start = key ? startOf(key) : (indicator?.offset ?? startOf(value));
    const valueStart = indicator ? indicator.offset + 1 : start;
    return { start, valueStart, end: Math.max(valueStart, endOf(text, value)), key, value };
  });
}

export function styleOf(text: string, document: Document): Style {
  const steps: { map?: number; seq?: number } = {};
  visit(document, {
    Pair(_, { key, value }) {
      if (!isBlock(value)) return;
      const step = columnOf(text, startOf(value)) - columnOf(text, startOf(key));
      if (isMap(value)) steps.map ??= step;
      if (isSeq(value)) steps.seq ??= step;
    },
  });
  const isJson = /^[[{\s]+"/.test(text.slice(startOf(document.contents)));
  return { indent: Math.max(steps.map ?? 2, 1), indentSeq: steps.seq !== 0, isJson };
}
