// The worker and the CLI start for each card or command, so they are built to start quickly: as CommonJS, which spares
// Node its loader for ES modules, behind a launcher that runs them from bytecode.
import { build, transform, type BuildOptions, type OutputFile } from 'esbuild';
import { basename } from 'node:path';

type Output = Pick<OutputFile, 'path' | 'contents'>;

const COMMONJS = {
  format: 'cjs',
  define: { 'import.meta.dirname': '__dirname' },
  logOverride: { 'empty-import-meta': 'error' },
} as const;

/** esbuild splits only ES modules into chunks, so each is converted afterwards. */
async function converted({ path, text }: OutputFile, options: BuildOptions): Promise<Output> {
  const { platform, target, minifyWhitespace, lineLimit, legalComments } = options;
  const same = { platform, target, minifyWhitespace, lineLimit, legalComments };
  const settings = { ...same, ...COMMONJS, banner: '"use strict";', supported: { 'dynamic-import': false } };
  return { path, contents: Buffer.from((await transform(text, settings)).code) };
}

/** Gives the chunks, `main.js`, and the `compile.js` that makes their bytecode. */
export async function buildForQuickStart(entryPoint: string, given: BuildOptions): Promise<Output[]> {
  const options = { ...given, banner: {}, define: {}, write: false } as const;
  const chunks = (await build({ ...options, entryPoints: [entryPoint], entryNames: 'first-[hash]' })).outputFiles;
  const first = chunks.map(({ path }) => basename(path)).find((name) => name.startsWith('first-'));
  const launcher = await build({
    ...options,
    ...COMMONJS,
    splitting: false,
    entryPoints: ['hack/build/launcher/main.ts', 'hack/build/launcher/compile.ts'],
    define: { ...COMMONJS.define, FIRST_CHUNK: JSON.stringify(first) },
  });
  return [...(await Promise.all(chunks.map((chunk) => converted(chunk, options)))), ...launcher.outputFiles];
}
