import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

export const PROGRAM_FOLDER = import.meta.dirname;

/** Bytecode suits only the Node that made it. A chunk's name holds a hash of its source. */
export const BYTECODE_FOLDER = `${PROGRAM_FOLDER}/bytecode/${process.version}-${process.arch}`;

/** A chunk as a CommonJS module's function. V8 compiles the source where it has no bytecode that it accepts. */
export function scriptOf(chunk: string, cachedData?: Buffer): Script {
  const filename = `${PROGRAM_FOLDER}/${chunk}`;
  const source = `(function(module,exports,require,__dirname,__filename){${readFileSync(filename, 'utf8')}\n})`;
  return new Script(source, { filename, cachedData });
}
