import assert from 'node:assert/strict';
import { changesBetween, withChange } from '../../agents/patch/changes.ts';
import { hasRolledOut } from '../../agents/snapshot/workloads.ts';
import { object } from './scene.ts';

describe('a rollout', () => {
  const set = (status, partition = 0) =>
    object('apps/v1', 'StatefulSet', 'db', {
      metadata: { generation: 2 },
      spec: { replicas: 3, updateStrategy: { rollingUpdate: { partition } } },
      status: { observedGeneration: 2, replicas: 3, readyReplicas: 3, updatedReplicas: 3, ...status },
    });

  it('has finished once it has been seen, and its pods are all there, updated and ready', () => {
    const short = [{ observedGeneration: 1 }, { replicas: 4 }, { readyReplicas: 2 }, { updatedReplicas: 2 }];
    assert.deepEqual(
      [{}, ...short].map((status) => hasRolledOut(set(status))),
      [true, false, false, false, false],
    );
  });

  it('need not update the pods below a partition', () => assert.ok(hasRolledOut(set({ updatedReplicas: 1 }, 2))));

  // Quadratic time would run far past the test's timeout.
  it('is told apart from the last, however many arguments it changes', () => {
    const args = (letter) => Array.from({ length: 60_000 }, (_, at) => letter + at);
    const changes = [...changesBetween(args('a'), args('b'))];
    assert.equal(changes.length, 60_000);
    assert.equal(withChange(args('a'), changes[7])[7], 'b7');
  });
});
