import { isScalar, parseAllDocuments, visit, type Document } from 'yaml';
import { InvalidInput } from '../../crds/errors.ts';
import { messageOf } from '../../crds/text.ts';
import { startOf } from './layout.ts';

/** The library looks for each one's anchor from the start of the document. */
const MAX_ALIASES = 10_000;

const invalid = (code: string, line?: number) => new InvalidInput(`it is not valid YAML: ${code} at line ${line}`);

function check(text: string, document: Document): void {
  const [error] = document.errors;
  if (error) throw invalid(error.code, error.linePos?.[0].line);
  let aliases = 0;
  visit(document, {
    Alias() {
      if (++aliases > MAX_ALIASES) throw new InvalidInput(`it has more than ${MAX_ALIASES} aliases`);
    },
    // The library's own check compares each key with every other.
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) throw invalid('DUPLICATE_KEY', text.slice(0, startOf(key)).split('\n').length);
        seen.add(key.value);
      }
    },
  });
}

/** The documents of a text, with the positions that an edit needs. The error quotes none of it. */
export function parse(text: string): Document[] {
  const options = { keepSourceTokens: true, merge: true, uniqueKeys: false, logLevel: 'silent' } as const;
  const documents = [...parseAllDocuments(text, options)];
  for (const document of documents) check(text, document);
  return documents;
}

export function valueOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw new InvalidInput(`its aliases cannot be expanded: ${messageOf(error)}`);
  }
}
