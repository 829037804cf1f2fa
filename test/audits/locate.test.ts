import assert from 'node:assert/strict';
import { locate } from '../../agents/proposal/locate.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';

describe('locating fixes', () => {
  it('joins those that share a file through another, keeps their order, and leaves out one with no edit', async () => {
    const edits = { A: ['x'], B: ['alone'], C: [], D: ['y'], E: ['x', 'y'] };
    const newPlan = () => {
      const files = { edits: new Map() };
      return { files, add: async ({ letter }) => edits[letter].forEach((path) => files.edits.set(path, '')) };
    };
    const { metadata } = await locate(
      Object.keys(edits).map((letter) => ({ letter })),
      newPlan,
    );
    assert.deepEqual(metadata.byFile, [['A', 'D', 'E'], ['B']]);
  });

  it('does not take an outage for a fix with no edit', async () => {
    const meeting = (isTransient) =>
      locate([{ letter: 'A' }], () => ({
        add: () => Promise.reject(new Obstacle('ChartUnavailable', 'no', isTransient)),
      }));
    assert.deepEqual((await meeting(false)).metadata.byFile, []);
    await assert.rejects(meeting(true), { isTransient: true });
  });
});
