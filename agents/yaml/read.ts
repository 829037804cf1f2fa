import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { InvalidInput } from '../../crds/errors.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { isModest, isObject, MAX_NESTING, own } from '../json.ts';

const mergeKey = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' });
const schema = CORE_SCHEMA.extend({ implicit: [mergeKey] });
/** Files that were joined into one each bring their own. */
export const BYTE_ORDER_MARKS = /(?<=^|\n)(\uFEFF)/g;
const MAX_VALUES = 2_000_000;

/** The documents of a YAML or JSON text. The error names the line, and quotes none of it. */
export function readYaml(text: string, name: string): unknown[] {
  try {
    const unmarked = text.replaceAll(BYTE_ORDER_MARKS, '');
    const documents = loadAll(unmarked, undefined, { schema, json: true }).filter((document) => document !== null);
    if (text.includes('*') && !isModest(documents, MAX_VALUES))
      throw new InvalidInput(`${name} holds more than ${MAX_VALUES} values, or nests more than ${MAX_NESTING} deep`);
    return documents;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new InvalidInput(`${name} is not valid YAML: ${error.reason} at line ${error.mark.line + 1}`);
  }
}

/** For a search among files that may be templates, or anything else. */
export function readYamlIfValid(text: string): unknown[] {
  try {
    return readYaml(text, '');
  } catch {
    return [];
  }
}

export const isManifest = (value: unknown): value is KubeObject =>
  typeof own(value, 'kind') === 'string' &&
  typeof own(value, 'apiVersion') === 'string' &&
  typeof own(own(value, 'metadata'), 'name') === 'string';

/** The items, if the document is a List or a bare array of manifests. */
function itemsOf(document: unknown): unknown[] | undefined {
  const items = String(own(document, 'kind')).endsWith('List') ? own(document, 'items') : document;
  return Array.isArray(items) ? items : undefined;
}

export const manifestsIn = (documents: unknown[]): KubeObject[] =>
  documents.flatMap((document) => itemsOf(document) ?? [document]).filter(isManifest);

/** The document, with `edit` made to each manifest in it. */
export function mapManifests(document: unknown, edit: (manifest: KubeObject) => unknown): unknown {
  const editOne = (item: unknown) => (isManifest(item) ? edit(item) : item);
  const items = itemsOf(document)?.map(editOne);
  if (!items) return editOne(document);
  return isObject(document) ? { ...document, items } : items;
}
