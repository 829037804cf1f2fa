import MiniSearch from 'minisearch';
import { InvalidInput } from '../../crds/errors.ts';
import type { Files } from '../repository/files.ts';
import { withinRepository } from '../repository/paths.ts';
import { redactedLines } from './redact.ts';
import { shortlist } from './shortlist.ts';
import { aboutPath, queryTerms, termOf, tokensOf } from './terms.ts';

export interface Passage {
  /** OWNER/NAME/PATH. */
  path: string;
  /** The line that matches best. Lines count from 1. */
  line: number;
  firstLine: number;
  lines: string[];
}

/** Files that hold little but secrets, or nothing that people wrote. */
const UNREAD =
  /\.(?:tfstate(?:\.backup)?|pem|key|p12|pfx|jks|lock|lock\.hcl)$|kubeconfig[^/]{0,255}$|(?:^|\/)(?:id_\w+|\.netrc|\.htpasswd)$/i;
const MAX_SEARCHED_BYTES = 1024 * 1024;
const PASSAGE_LINES = 12;
/** The line that names what the lines below it belong to. */
const HEADING = /^(?:kind:|[ ]{0,4}name:|(?:resource|module|variable|data|output) ")/;

function passagesOf(path: string, lines: string[]) {
  let heading: string[] = [];
  return lines.flatMap((line, at) => {
    if (/^(?:---|\})/.test(line)) heading = [];
    if (HEADING.test(line) && heading.length < 2) heading.push(line);
    // Each overlaps the next by half, so that no key is parted from its value.
    if (at % (PASSAGE_LINES / 2) !== 0) return [];
    const text = lines.slice(at, at + PASSAGE_LINES).join('\n');
    return [
      { id: `${at}:${path}`, path, at, text, about: `${aboutPath(withinRepository(path))} ${heading.join(' ')}` },
    ];
  });
}

function passageAround(path: string, all: string[], start: number, worth: Map<string, number>): Passage {
  const scoreOf = (line: string) =>
    [...worth].reduce((sum, [term, value]) => sum + (line.toLowerCase().includes(term) ? value : 0), 0);
  const scores = all.slice(start, start + PASSAGE_LINES).map(scoreOf);
  const best = start + scores.indexOf(Math.max(...scores));
  const first = Math.max(best - 3, 0);
  return { path, line: best + 1, firstLine: first + 1, lines: all.slice(first, first + PASSAGE_LINES) };
}

/** Searches and reads the repositories. All that it gives is redacted, and only redacted text is matched. */
export class RepositoryReader {
  private readonly paths: string[];

  constructor(
    private readonly files: Files,
    private readonly redact: (line: string) => string = (line) => line,
  ) {
    this.paths = files.paths.filter((path) => files.real(path) === path && this.isReadable(path));
  }

  get size(): number {
    return this.paths.length;
  }

  lines(path: string): string[] {
    if (!this.isReadable(path))
      throw new InvalidInput(`${path} is not read: it is binary, over 1 MiB, or of a kind that holds secrets`);
    return redactedLines(this.files.text(path)).map(this.redact);
  }

  /** The best passage of each of the best files. */
  search(query: string, limit: number): Passage[] {
    const terms = queryTerms(query);
    const { paths, weigh } = shortlist(this.files, this.paths, terms);
    const texts = new Map(paths.map((path) => [path, this.lines(path)]));
    const index = new MiniSearch({
      fields: ['text', 'about'],
      storeFields: ['path', 'at'],
      tokenize: tokensOf,
      processTerm: termOf,
    });
    for (const [path, lines] of texts) index.addAll(passagesOf(path, lines));
    // The index knows only the shortlist, in which a word that is rare in the repositories is common.
    const hits = index
      .search(terms.join(' '), { prefix: (term) => term.length > 3, boost: { about: 2 } })
      .map(({ path, at, score, queryTerms: matched }) => ({
        path: path as string,
        at: at as number,
        score,
        weight: weigh(matched),
      }))
      .sort((first, second) => second.weight - first.weight || second.score - first.score);
    const seen = new Set<string>();
    return hits
      .filter(({ path, weight }) => weight >= (hits[0]?.weight ?? 0) / 2 && !seen.has(path) && seen.add(path))
      .slice(0, limit)
      .map(({ path, at }) => {
        // The words that the path answers for say little about which line is meant.
        const inPath = aboutPath(path).toLowerCase();
        const worth = (term: string) => weigh([term]) / (inPath.includes(term) ? 100 : 1);
        return passageAround(path, texts.get(path) ?? [], at, new Map(terms.map((term) => [term, worth(term)])));
      });
  }

  private isReadable(path: string): boolean {
    const bytes = this.files.bytes(path);
    return (
      !UNREAD.test(this.files.real(path)) && bytes.length <= MAX_SEARCHED_BYTES && !bytes.subarray(0, 8000).includes(0)
    );
  }
}
