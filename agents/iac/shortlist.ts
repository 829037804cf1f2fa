import type { Files } from '../repository/files.ts';
import { withinRepository } from '../repository/paths.ts';
import { aboutPath } from './terms.ts';

const MAX_FILES = 150;
const MAX_BYTES = 1024 * 1024;

/**
 * The files most likely to answer, and how much a set of terms says, by their rarity.
 * A worker serves one card, so one pass over all files and an index of these is faster than an index of all.
 */
export function shortlist(files: Files, all: string[], terms: string[]) {
  const counts = new Map<string, number>();
  const matches = all.map((path) => {
    const text = `${aboutPath(withinRepository(path))} ${files.bytes(path).toString()}`.toLowerCase();
    const found = terms.filter((term) => text.includes(term));
    for (const term of found) counts.set(term, (counts.get(term) ?? 0) + 1);
    return { path, found };
  });
  const weigh = (found: string[]) =>
    found.reduce((sum, term) => sum + Math.log(1 + all.length / (counts.get(term) ?? 1)), 0);
  const sizeOf = (path: string) => files.bytes(path).length;
  let room = MAX_BYTES;
  const fits = (path: string) => sizeOf(path) <= room && (room -= sizeOf(path)) >= 0;
  const paths = matches
    .filter(({ found }) => found.length > 0)
    .map(({ path, found }) => ({ path, score: weigh(found) + weigh(found.filter((term) => path.includes(term))) / 5 }))
    // A vendored bundle holds every word by chance, and must not crowd out the files that people wrote.
    .sort((first, second) => second.score - first.score || sizeOf(first.path) - sizeOf(second.path))
    .map(({ path }) => path)
    .filter(fits)
    .slice(0, MAX_FILES);
  return { paths, weigh };
}
