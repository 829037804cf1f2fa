import { JSON_SCHEMA, loadAll, type LoadOptions } from 'js-yaml';
import { isObject } from '../../agents/json.ts';

/** Far more than a model is shown. */
const MAX_PARSED = 512 * 1024;
const MAX_NESTING = 3;
const LOOKS_STRUCTURED = /^\s{0,9}[[{]|^(?:- )?(?:apiVersion|kind): /m;

const TOO_LONG = `[Not shown: it has over ${MAX_PARSED} characters, too many to redact. Ask for less.]`;
const ALIASED = '[Not shown: it has YAML aliases, which are not redacted.]';

class Alias extends Error {}

const OPTIONS: LoadOptions = {
  schema: JSON_SCHEMA,
  json: true,
  // An alias can make a small text endless. It is the one node that has a value and no kind.
  listener(event, { kind, result }) {
    if (event === 'close' && !kind && result !== null) throw new Alias();
  },
};

function opened(text: string, depth: number): unknown {
  if (text.length > MAX_PARSED) return TOO_LONG;
  try {
    const documents = loadAll(text, null, OPTIONS);
    const isStructured = documents.length > 0 && documents.every((each) => typeof each === 'object');
    return isStructured ? unpacked(documents.length > 1 ? documents : documents[0], depth + 1) : text;
  } catch (error) {
    return error instanceof Alias ? ALIASED : text;
  }
}

/** A credential in an object is known by its field's name, so JSON and YAML are opened, also inside a string. */
export function unpacked(value: unknown, depth = 0): unknown {
  if (Array.isArray(value)) return value.map((item) => unpacked(item, depth));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, unpacked(each, depth)]));
  return typeof value === 'string' && depth < MAX_NESTING && LOOKS_STRUCTURED.test(value)
    ? opened(value, depth)
    : value;
}
