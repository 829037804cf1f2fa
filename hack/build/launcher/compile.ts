// Compiles the program beside it to bytecode for the Node that runs this.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { BYTECODE_FOLDER, PROGRAM_FOLDER, scriptOf } from './chunks.ts';

const chunks = readdirSync(PROGRAM_FOLDER).filter((name) => /-\w{8}\.js$/.test(name));
mkdirSync(BYTECODE_FOLDER, { recursive: true });
for (const name of readdirSync(BYTECODE_FOLDER)) {
  if (name.endsWith('.js') && !chunks.includes(name)) rmSync(`${BYTECODE_FOLDER}/${name}`, { force: true });
}

for (const chunk of chunks.filter((name) => !existsSync(`${BYTECODE_FOLDER}/${name}`))) {
  // Every function, and not only those that run at once. Bytecode records the flags, so they are then put back.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(chunk);
  setFlagsFromString('--lazy');
  // Another process may be running the program.
  const partial = `${BYTECODE_FOLDER}/${process.pid}`;
  writeFileSync(partial, script.createCachedData());
  renameSync(partial, `${BYTECODE_FOLDER}/${chunk}`);
}
