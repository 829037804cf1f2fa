import assert from 'node:assert/strict';
import { startBareStage } from './bare-stage.ts';
import { runChaos } from './run.ts';

/** A used Job stays for a minute. The full run waits for that. */
const LINGER_MS = 61_000;

describe('a short chaos run', function () {
  this.timeout(900_000);
  let stage;
  before(async () => (stage = await startBareStage()));
  after(() => stage?.stop());

  it('gives each card one result, one delivery and at most one pull request, and leaves no Job', async () => {
    const report = await runChaos(stage, { seed: 1, size: 100, lingerMs: LINGER_MS });
    assert.deepEqual(report.breaches, []);
    assert.ok(report.cards['Done: Completed'] >= 90 && report.pullRequests.merged > 0, JSON.stringify(report));
  });
});
