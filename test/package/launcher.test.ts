import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle } from '../../hack/build/bundle.ts';
import { CHECKOUT } from '../../hack/cluster/layout.ts';
import { inTemporaryFolder, run } from '../../hack/cluster/process.ts';

const DIAGNOSE = ['diagnose', '--from', join(CHECKOUT, 'config/samples/dump')];

describe('the launcher', () => {
  /** Runs a copy of the CLI, after `change` has had its folder. */
  const runAfter = (change, args, flags = []) =>
    inTemporaryFolder(async (folder) => {
      cpSync(dirname(await bundle('cli')), folder, { recursive: true });
      change(folder);
      return run(process.execPath, [...flags, join(folder, 'main.js'), ...args]);
    });

  it('runs the bytecode, and compiles no source', async () => {
    const blankSources = (folder) => {
      for (const name of readdirSync(folder).filter((each) => /^(first|chunk)-/.test(each))) {
        writeFileSync(join(folder, name), ' '.repeat(readFileSync(join(folder, name), 'utf8').length));
      }
    };
    assert.match(await runAfter(blankSources, ['--help']), /Usage: deckhand/);
  });

  it('gives the same report where the bytecode is missing or refused', async () => {
    const report = await runAfter(() => undefined, DIAGNOSE);
    assert.match(report, /3 faults/);
    assert.equal(await runAfter((folder) => rmSync(join(folder, 'bytecode'), { recursive: true }), DIAGNOSE), report);
    assert.equal(await runAfter(() => undefined, DIAGNOSE, ['--no-opt']), report);
  });
});
