#!/usr/bin/env node
// Runs a program from its bytecode. V8 reads the clock several times for each function that it compiles, and in a
// gVisor sandbox's first second each reading is a system call.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { remembered } from '../../../agents/collections.ts';
import { BYTECODE_FOLDER, PROGRAM_FOLDER, scriptOf } from './chunks.ts';

/** Filled in by the build. */
declare const FIRST_CHUNK: string;

const requireFromNode = createRequire(`${PROGRAM_FOLDER}/`);
const loaded = new Map<string, unknown>();

function run(chunk: string): unknown {
  const bytecode = `${BYTECODE_FOLDER}/${chunk}`;
  const script = scriptOf(chunk, existsSync(bytecode) ? readFileSync(bytecode) : undefined);
  const module = { exports: {} };
  const define = script.runInThisContext() as (...scope: unknown[]) => void;
  define(module, module.exports, load, PROGRAM_FOLDER, `${PROGRAM_FOLDER}/${chunk}`);
  return module.exports;
}

function load(name: string): unknown {
  return name.startsWith('./') ? remembered(loaded, name, () => run(name.slice(2))) : requireFromNode(name);
}

run(FIRST_CHUNK);
