// For where Argo CD's own cluster cannot be read. Where it can, the Applications that it made are used instead.
import { posix } from 'node:path';
import { RE2JS } from 're2js';
import type { KubeObject } from '../../../crds/kube.ts';
import { isObject, type JsonObject } from '../../json.ts';
import { valueAt } from '../../patch/changes.ts';
import type { Workspace } from '../../repository/fetch.ts';
import { withinRepository } from '../../repository/paths.ts';
import type { Deployer } from '../deployers.ts';
import { Locator } from './release.ts';

interface Pattern {
  path: string;
  exclude?: boolean;
}

interface Generator {
  list?: { elements?: JsonObject[] };
  clusters?: { values?: JsonObject };
  git?: { repoURL?: string; directories?: Pattern[]; files?: Pattern[]; values?: JsonObject };
  matrix?: { generators?: Generator[] };
}

export interface ApplicationSetSpec {
  generators?: Generator[];
  template?: Pick<KubeObject, 'metadata'>;
}

type Surroundings = Pick<Workspace, 'checkouts' | 'files'> & { fleet: string[] };

const MAX_APPLICATIONS = 5000;
const GLOB = new Map(Object.entries({ '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' }));

const globOf = ({ path }: Pattern) =>
  RE2JS.compile(path.replaceAll(/\*\*\/?|\W/g, (sign) => GLOB.get(sign) ?? RE2JS.quote(sign)));

/** Both of Argo CD's template languages, as far as they name a parameter. */
function fill<T>(template: T, parameters: JsonObject): T {
  const valueOf = (placeholder: string, expression: string) => {
    const name = expression
      .trim()
      .replace(/^index \.path\.segments (\d+)$/, 'path[$1]')
      .replace(/^\./, '');
    const value = Object.hasOwn(parameters, name) ? parameters[name] : valueAt(parameters, name.split('.'));
    return typeof value === 'string' || typeof value === 'number' ? String(value) : placeholder;
  };
  const revive = (_key: string, value: unknown) =>
    typeof value === 'string' ? value.replaceAll(/\{\{([^{}]{1,200})\}\}/g, valueOf) : value;
  return JSON.parse(JSON.stringify(template), revive) as T;
}

function pathParameters(path: string): JsonObject {
  const basename = posix.basename(path);
  const segments = path.split('/').map((segment, at): [string, string] => [`path[${at}]`, segment]);
  const normalized = basename.toLowerCase().replaceAll(/[^a-z\d.-]/g, '-');
  return {
    path,
    'path.path': path,
    'path.basename': basename,
    'path.basenameNormalized': normalized,
    ...Object.fromEntries(segments),
  };
}

function fromGit(
  { repoURL, directories, files: filePatterns }: NonNullable<Generator['git']>,
  { checkouts, files }: Surroundings,
) {
  const root = new Locator(checkouts).pathOf(repoURL, undefined);
  const matching = (patterns: Pattern[], paths: string[]) => {
    const globs = patterns.map((pattern) => ({
      ...pattern,
      glob: globOf(pattern),
      start: pattern.path.split(/[*?]/)[0] ?? '',
    }));
    return paths.filter((path) => {
      const matched = globs.filter(({ glob, start }) => path.startsWith(start) && glob.matches(path));
      return matched.length > 0 && !matched.some(({ exclude }) => exclude);
    });
  };
  const paths = root ? files.under(root).map(withinRepository) : [];
  const foldersOf = (path: string) =>
    path
      .split('/')
      .slice(1)
      .map((_, at) => path.split('/', at + 1).join('/'));
  if (directories) return matching(directories, [...new Set(paths.flatMap(foldersOf))]).map(pathParameters);
  return matching(filePatterns ?? [], paths).flatMap((path) =>
    files
      .yamlIfValid(`${root}/${path}`)
      .flat()
      .filter(isObject)
      .map((fields) => ({ ...fields, ...pathParameters(posix.dirname(path)) })),
  );
}

/** As `flatMap`, but it stops at the limit: a matrix of matrices stands for billions. */
function firstOf<Item>(items: Item[], expand: (item: Item) => JsonObject[]): JsonObject[] {
  const sets: JsonObject[] = [];
  for (const item of items.slice(0, MAX_APPLICATIONS)) {
    sets.push(...expand(item).slice(0, MAX_APPLICATIONS - sets.length));
    if (sets.length === MAX_APPLICATIONS) break;
  }
  return sets;
}

function generate({ list, clusters, git, matrix }: Generator, around: Surroundings): JsonObject[] {
  const [outer, inner] = matrix?.generators ?? [];
  if (outer && inner) {
    return firstOf(generate(outer, around), (first) =>
      generate(fill(inner, first), around).map((second) => ({ ...second, ...first })),
    );
  }
  const byCluster = clusters && around.fleet.map((name) => ({ name, nameNormalized: name, server: name }));
  const sets: JsonObject[] = list?.elements ?? byCluster ?? (git ? fromGit(git, around) : []);
  const values = (clusters ?? git)?.values;
  return values ? sets.map((set) => ({ ...set, values: fill(values, set) })) : sets;
}

/** The Applications of the list, clusters, Git and matrix generators. */
export function applicationsOf({ object }: Deployer<ApplicationSetSpec>, around: Surroundings): Deployer[] {
  const { generators = [], template } = object.spec ?? {};
  if (!template) return [];
  return firstOf(generators, (generator) => generate(generator, around)).map((set) => ({
    object: { apiVersion: object.apiVersion, kind: 'Application', ...fill(template, set) },
    isGenerated: true,
  }));
}
