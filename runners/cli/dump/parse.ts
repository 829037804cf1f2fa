import { CORE_SCHEMA, load, YAMLException } from 'js-yaml';
import { logKey, type Dump } from '../../../agents/dump/dump.ts';
import { isModest, listOf, MAX_NESTING } from '../../../agents/json.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import type { KubeObject } from '../../../crds/kube.ts';
import { itemsOf, piecesOf, type Piece } from './split.ts';

interface Document {
  apiVersion?: unknown;
  kind?: unknown;
  metadata?: { name?: unknown; namespace?: unknown };
  items?: unknown;
}

/** Where a value stood, and the type that its list gives it. */
interface Origin {
  place: string;
  type?: Document;
}

const NAME_SHAPES = {
  apiVersion: /^([a-z\d.-]{1,253}\/)?[a-z\d]+$/,
  kind: /^[A-Z][A-Za-z\d]*$/,
  name: /^[^/]+$/,
  namespace: /^[a-z\d-]+$/,
};

function parse({ text, isJson }: Piece): unknown {
  // The core schema leaves times as the strings that an API server sends.
  const document: unknown = isJson ? JSON.parse(text) : load(text, { schema: CORE_SCHEMA });
  if (!isModest(document, text.length * 2)) throw new RangeError('too large');
  return document;
}

/** Never the parser's whole message, which quotes the text and so perhaps a Secret. */
function faultOf(error: unknown, { line }: Piece): string {
  if (error instanceof RangeError) return `it nests more than ${MAX_NESTING} deep, or its aliases expand too far`;
  if (error instanceof YAMLException) return `it is not valid YAML at line ${line + error.mark.line}`;
  return 'it is not valid JSON, and may be cut short';
}

function addList(dump: Dump, { apiVersion, kind, items }: Document, place: string): void {
  // kubectl writes `kind` after the items.
  if (!kind) dump.addGap(place, 'the list has no end, so it may be cut short');
  const itemKind = typeof kind === 'string' ? kind.replace(/List$/, '') : '';
  const type = itemKind && typeof apiVersion === 'string' ? { apiVersion, kind: itemKind } : undefined;
  if (type) dump.addKind(type);
  for (const [index, item] of listOf(items).entries()) {
    addValue(dump, item, { place: `${place}, item ${index + 1}`, type });
  }
}

function addValue(dump: Dump, value: unknown, { place, type }: Origin): void {
  if (Array.isArray(value)) return addList(dump, { kind: 'List', items: value }, place);
  const object: Document = { ...type, ...(typeof value === 'object' ? value : {}) };
  const { apiVersion, kind, metadata } = object;
  if ('items' in object && !metadata?.name) return addList(dump, object, place);
  const names = { apiVersion, kind, name: metadata?.name, namespace: metadata?.namespace ?? 'none' };
  const wrong = Object.entries(NAME_SHAPES).find(([field, shape]) => {
    const name = names[field as keyof typeof names];
    return typeof name !== 'string' || !shape.test(name);
  });
  if (wrong) dump.addGap(place, `it is not a Kubernetes object: its ${wrong[0]} is missing or invalid`);
  else dump.add(object as KubeObject);
}

/** The type of the items of a list that does not parse, such as a PodList, whose items name none. */
function itemTypeOf({ text }: Piece): Document {
  const field = (key: string) => new RegExp(`^(?: {2,4}"|)${key}"?: "?([\\w./-]+)`, 'm').exec(text)?.[1];
  return { apiVersion: field('apiVersion'), kind: field('kind')?.replace(/List$/, '') };
}

/** `type` is given for an item that was cut out of a list. In YAML, that parses as a list of one. */
function addPiece(dump: Dump, piece: Piece, source: string, type?: Document): void {
  const place = `${source} from line ${piece.line}`;
  try {
    const value = parse(piece);
    addValue(dump, type && Array.isArray(value) ? value[0] : value, { place, type });
  } catch (error) {
    if (error instanceof InvalidInput) throw error;
    const items = type || error instanceof RangeError ? [] : itemsOf(piece);
    const [itemType, gapsBefore] = [itemTypeOf(piece), dump.gaps.length];
    for (const item of items) addPiece(dump, item, source, itemType);
    // Unless an item took the blame.
    if (dump.gaps.length === gapsBefore) dump.addGap(place, faultOf(error, piece));
  }
}

/** Adds what can be read of a text. What cannot becomes a gap, and costs only itself. */
export function addText(dump: Dump, text: string, source: string): void {
  for (const piece of piecesOf(text)) {
    if ('isJson' in piece) addPiece(dump, piece, source);
    else if (!piece.text.startsWith('Request log error'))
      dump.logs.set(logKey(piece.namespace, piece.pod, piece.container), piece.text);
  }
}
