import { clip } from '../../crds/text.ts';
import { isObject, listOf, own, type JsonObject } from '../json.ts';

/** It also ends a schema that refers to itself. */
const MAX_DEPTH = 5;
const MAX_NODES = 300;
const MAX_DESCRIPTION = 300;
const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'];

/** A node with its reference, or the first of its alternatives, in its place. */
function resolved(node: unknown, root: JsonObject, hops = 0): JsonObject {
  if (!isObject(node)) return {};
  const { $ref, anyOf, oneOf, allOf, ...rest } = node;
  const path = typeof $ref === 'string' ? $ref.split('/').slice(1) : undefined;
  const next =
    path?.reduce<unknown>(own, root) ??
    listOf(anyOf ?? oneOf ?? allOf).find((option) => isObject(option) && option.type !== 'null');
  return next && hops < MAX_DEPTH ? { ...resolved(next, root, hops + 1), ...rest } : rest;
}

function typeOf({ type, properties, ...node }: JsonObject): string {
  const [sample] = 'const' in node ? [node.const] : listOf(node.enum);
  const implied = properties ? 'object' : typeof sample;
  return TYPES.find((each) => [type ?? implied].flat().includes(each)) ?? 'string';
}

/**
 * The part of JSON Schema that every model server accepts; Gemini refuses most of the rest. It holds no pattern, so
 * validating against another server's schema takes linear time.
 */
export function portableSchema(schema: object): JsonObject {
  let nodes = 0;
  function portable(given: unknown, depth: number): JsonObject {
    const node = resolved(given, schema as JsonObject);
    const type = depth === 0 ? 'object' : typeOf(node);
    const described = typeof node.description === 'string' && { description: clip(node.description, MAX_DESCRIPTION) };
    const isLeaf = ++nodes > MAX_NODES || depth >= MAX_DEPTH;
    if (type === 'array') return { type, ...described, items: portable(isLeaf ? {} : node.items, depth + 1) };
    if (type === 'object') {
      const fields = isObject(node.properties) && !isLeaf ? Object.entries(node.properties).slice(0, MAX_NODES) : [];
      const properties = Object.fromEntries(fields.map(([name, field]) => [name, portable(field, depth + 1)]));
      const required = Object.keys(properties).filter((name) => listOf(node.required).includes(name));
      return { type, ...described, properties, ...(required.length > 0 && { required }) };
    }
    const values = ('const' in node ? [node.const] : listOf(node.enum)).filter((value) => typeof value === 'string');
    return { type, ...described, ...(type === 'string' && values.length > 0 && { enum: values }) };
  }
  return portable(schema, 0);
}
