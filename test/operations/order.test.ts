import assert from 'node:assert/strict';
import { ordersIn } from '../../agents/operations/order.ts';

const read = (body) => ordersIn(body).map(({ clause: _clause, ...order }) => JSON.parse(JSON.stringify(order)));

describe('reading an order', () => {
  const ORDERS = {
    'Please restart checkout in shop': { action: 'restart' },
    'could you do a rolling restart of api?': { action: 'restart' },
    'checkout is stuck, bounce it': { action: 'restart' },
    'kubectl rollout restart deploy/web -n shop': { action: 'restart' },
    'Scale web-2 from 3 to 5 replicas': { action: 'scale', count: 5 },
    'scale the indexer down to zero': { action: 'scale', count: 0 },
    'scale worker-pool to 4': { action: 'scale', count: 4 },
    'roll back catalog': { action: 'rollback' },
    'Roll catalog back to revision 7.': { action: 'rollback', revision: 7 },
    'roll back catalog to the previous version': { action: 'rollback' },
    'roll back catalog to stop the errors': { action: 'rollback' },
    'roll back checkout due to 500 errors': { action: 'rollback' },
    'roll back web to fix the 502s': { action: 'rollback' },
    'roll back releases-api in namespace releases': { action: 'rollback' },
    'restart cluster-autoscaler': { action: 'restart' },
    'scale the cluster-dns deployment to 3': { action: 'scale', count: 3 },
    'delete pod cluster-agent-0': { action: 'delete-pod' },
    'delete pod web-5d9c7-abcde': { action: 'delete-pod' },
    'scale node pool batch to 6': { action: 'scale-node-pool', nodePool: 'batch', count: 6 },
    'resize the gpu-a100 node pool to 0 nodes': { action: 'scale-node-pool', nodePool: 'gpu-a100', count: 0 },
    'stop the staging cluster': { action: 'stop-cluster' },
    'start cluster dev': { action: 'start-cluster' },
  };
  for (const [body, order] of Object.entries(ORDERS)) it(body, () => assert.deepEqual(read(body), [order]));

  it('finds none in a question, a refusal, or what it would have to guess at', () => {
    const others = [
      'Why does it restart?',
      'should we scale web to 5?',
      "don't restart web",
      'scale web up',
      'scale web by 2',
      'bump the memory of web to 2',
      'scale web to 50%',
      'restart the cluster',
      'stop cluster-autoscaler',
      'stop the cluster autoscaler',
      'roll back web to v1.2',
      'roll back web to version 3',
      'roll back web to the image shop/web:1.4',
      'roll back web a couple of releases',
      'roll back web by two revisions',
    ];
    assert.deepEqual(others.flatMap(read), []);
  });
});
