import { execFile, execFileSync, type ExecFileOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** A failure whose message already tells the user what to do, so that no stack trace is shown. */
export class SetupError extends Error {}

type RunOptions = Pick<ExecFileOptions, 'cwd' | 'env'> & { input?: string };

/** Resolves to what the program printed. Rejects with its error output if it fails. */
export function run(program: string, args: string[], { input, ...options }: RunOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { ...options, maxBuffer: MAX_OUTPUT_BYTES }, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve(stdout),
    );
    // A program may exit without reading its input; its exit code tells the story.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function runSync(program: string, args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: MAX_OUTPUT_BYTES });
}

export const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );

/** Polls until `check` gives something truthy. An error counts as "not yet", and the last one is reported. */
export async function waitFor<T>(what: string, check: () => T | Promise<T>, seconds = 120): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  let failure = '';
  for (let pauseMs = 50; Date.now() < deadline; pauseMs = Math.min(pauseMs * 1.3, 500)) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      if (error instanceof SetupError) throw error;
      failure = `: ${String(error)}`;
    }
    await sleep(pauseMs);
  }
  throw new Error(`waited ${seconds} s for ${what}${failure}`);
}

/** `{a: 'b'}` as `--a=b`. */
export const asFlags = (values: Record<string, string | number | boolean>): string[] =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

export async function inTemporaryFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'deckhand-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a script's body. A SetupError ends it with its message alone. */
export async function script(body: () => Promise<unknown>): Promise<void> {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    process.exitCode = 1;
  }
}
