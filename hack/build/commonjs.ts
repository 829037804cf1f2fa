import { build, transform, type BuildOptions, type OutputFile } from 'esbuild';

/**
 * Node starts a CommonJS program sooner: its loader for ES modules reads through threads, and wakes every lazy part of
 * each built-in module. esbuild splits only ES modules into chunks, so each chunk is converted afterwards.
 */
export async function buildCommonJs(options: BuildOptions): Promise<Pick<OutputFile, 'path' | 'contents'>[]> {
  const { platform, target, minifyWhitespace, lineLimit, legalComments } = options;
  const { outputFiles } = await build({ ...options, banner: {}, define: {}, write: false });
  const converted = outputFiles.map(async ({ path, text }) => {
    const { code } = await transform(text, {
      platform,
      target,
      minifyWhitespace,
      lineLimit,
      legalComments,
      format: 'cjs',
      banner: '"use strict";',
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
      logOverride: { 'empty-import-meta': 'error' },
    });
    return { path, contents: Buffer.from(code) };
  });
  return Promise.all(converted);
}
