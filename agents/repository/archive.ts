import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Parser, type ReadEntry } from 'tar';
import { InvalidInput } from '../../crds/errors.ts';
import { Files, type Contents } from './files.ts';
import { isWithin, pathFrom } from './paths.ts';

const MIB = 1024 * 1024;
const MAX_FILE_BYTES = 8 * MIB;
const MAX_TOTAL_BYTES = 256 * MIB;
const MAX_FILES = 200_000;
const MAX_LINK_DEPTH = 3;

/** Unpacks archives into memory. No link is ever made on a disk, and nothing leaves the root that it is given. */
export class Unpacker {
  private readonly contents: Contents = { files: new Map(), aliases: new Map() };
  private readonly links = new Map<string, string>();
  private bytes = 0;
  /** The files that were left out for their size. */
  readonly skipped: string[] = [];

  /** A tar archive's one top folder becomes `root`, which has the form OWNER/NAME. */
  async add(root: string, archive: AsyncIterable<Uint8Array>): Promise<void> {
    const parser = new Parser({ strict: true });
    parser.on('entry', (entry: ReadEntry) => {
      this.take(root, entry);
      if (this.bytes <= MAX_TOTAL_BYTES && this.contents.files.size + this.links.size <= MAX_FILES) return;
      parser.abort(
        new InvalidInput(`the repositories hold more than ${MAX_FILES} files or ${MAX_TOTAL_BYTES / MIB} MiB`),
      );
    });
    await pipeline(
      Readable.from(archive).map((chunk: Uint8Array) => Buffer.from(chunk)),
      parser,
    ).catch((error: unknown) => {
      // A part of a repository would pass for the whole.
      for (const taken of [this.contents.files, this.links])
        for (const path of taken.keys()) if (isWithin(root, path)) taken.delete(path);
      throw error;
    });
  }

  /** A symlink stands for the files that it leads to. One that leads out of its repository stands for none. */
  files(): Files {
    const { aliases } = this.contents;
    for (let depth = 0; depth < MAX_LINK_DEPTH && this.links.size > 0; depth++) {
      const known = new Files(this.contents);
      for (const [link, target] of this.links) {
        const reached = known.has(target) ? [target] : known.under(target);
        for (const path of reached) aliases.set(link + path.slice(target.length), known.real(path));
        if (aliases.size > MAX_FILES) throw new InvalidInput(`symlinks lead to more than ${MAX_FILES} files`);
      }
    }
    return new Files(this.contents);
  }

  private take(root: string, entry: ReadEntry): void {
    const path = pathFrom(root, entry.path.slice(entry.path.indexOf('/') + 1));
    const target = path && entry.type === 'SymbolicLink' && pathFrom(posix.dirname(path), entry.linkpath ?? '');
    if (target && !isWithin(target, path)) this.links.set(path, target);
    if (path && entry.size > MAX_FILE_BYTES) this.skipped.push(path);
    else if (path && entry.type === 'File') {
      const chunks: Buffer[] = [];
      this.bytes += entry.size;
      entry.on('end', () => this.contents.files.set(path, Buffer.concat(chunks)));
      entry.on('data', (chunk) => chunks.push(chunk));
    }
    entry.resume();
  }
}
