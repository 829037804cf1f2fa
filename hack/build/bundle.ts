// Bundles each program into dist/NAME/main.js. What a program loads with `import()` goes to a chunk of its own.
import { build, type BuildOptions } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CHECKOUT } from '../cluster/layout.ts';
import { run } from '../cluster/process.ts';
import { refuseLazyCommonJs } from './lazy-commonjs.ts';
import { buildForQuickStart } from './quick-start.ts';
import { slimKubernetesClient } from './slim.ts';

export const DIST = join(CHECKOUT, 'dist');

const ENTRY_POINTS = {
  manager: 'controllers/main.ts',
  worker: 'runners/worker/main.ts',
  cli: 'runners/cli/main.ts',
};
export type Program = keyof typeof ENTRY_POINTS;
export const PROGRAMS = Object.keys(ENTRY_POINTS) as Program[];

export const OPTIONS = {
  absWorkingDir: CHECKOUT,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  loader: { '.md': 'text', '.yaml': 'text' },
  // Names stay, so that a stack trace can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'eof',
  // CommonJS dependencies expect these three.
  banner: {
    js: 'import{createRequire as $createRequire}from"node:module";const require=$createRequire(import.meta.url);',
  },
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  plugins: [slimKubernetesClient, refuseLazyCommonJs],
  logLevel: 'error',
  write: false,
} satisfies BuildOptions;

/** The console's page, which the CLI serves from its own folder. */
const PAGE = {
  absWorkingDir: CHECKOUT,
  entryPoints: ['html', 'tsx', 'css', 'svg'].map((type) => `runners/console/web/console.${type}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  format: 'esm',
  minify: true,
  logLevel: 'error',
  write: false,
} satisfies BuildOptions;

/** Atomically, and only on change: other processes may be running the program. */
function replaceFile(path: string, contents: Uint8Array): void {
  if (existsSync(path) && readFileSync(path).equals(contents)) return;
  const partial = join(DIST, `.${process.pid}`);
  writeFileSync(partial, contents, { mode: basename(path) === 'main.js' ? 0o755 : 0o644 });
  renameSync(partial, path);
}

/** Resolves to the path of the program's `main.js`. */
export async function bundle(program: Program): Promise<string> {
  const outdir = join(DIST, program);
  const isModule = program === 'manager';
  const outputs = isModule
    ? (await build({ ...OPTIONS, entryPoints: { main: ENTRY_POINTS[program] }, outdir })).outputFiles
    : await buildForQuickStart(ENTRY_POINTS[program], { ...OPTIONS, outdir });
  if (program === 'cli') outputs.push(...(await build({ ...PAGE, outdir })).outputFiles);
  const files = new Map(outputs.map((file) => [file.path, file.contents]));
  files.set(join(outdir, 'package.json'), Buffer.from(`{"type":"${isModule ? 'module' : 'commonjs'}"}\n`));
  mkdirSync(outdir, { recursive: true });
  for (const [path, contents] of files) replaceFile(path, contents);
  for (const entry of readdirSync(outdir, { withFileTypes: true })) {
    if (entry.isFile() && !files.has(join(outdir, entry.name))) rmSync(join(outdir, entry.name), { force: true });
  }
  if (!isModule) await run(process.execPath, [join(outdir, 'compile.js')]);
  return join(outdir, 'main.js');
}
