import assert from 'node:assert/strict';
import { applyCard } from '../../agents/proposal/apply-card.ts';
import { asksForFix, bareApply, clusterRequestOf, clusterWanted } from '../../agents/proposal/requests.ts';
import { MODEL_PROPOSAL } from '../../crds/card/proposed.ts';

describe('a request for a change', () => {
  it('tells an order to fix from a question about a fix', () => {
    const orders = [
      'fix checkout',
      'Could you please fix the cart?',
      'checkout is down, open a PR',
      'Find the cause and raise a pull request',
    ];
    const others = [
      'how do I fix checkout?',
      "don't open a PR",
      'did the fix work?',
      'fixed-price is crashing',
      'fix-worker is down',
      'why did my PR fail?',
      'fix is deployed, but it still crashes',
    ];
    assert.deepEqual([...orders, ...others].filter(asksForFix), orders);
  });

  it('reads the option of a bare apply', () => {
    const bodies = [
      'apply',
      'Apply option b.',
      '/apply AB',
      'fix it',
      'open a PR for it',
      'apply the manifests',
      'fix db',
    ];
    assert.deepEqual(bodies.map(bareApply), [[], ['B'], ['AB'], [], [], undefined, undefined]);
  });

  it('reads a new cluster', () => {
    const wanted = { name: 'us-east1-shop', location: 'europe-west1', project: 'acme' };
    assert.deepEqual(
      clusterRequestOf('Create a cluster called "us-east1-shop" in project acme, in europe-west1.'),
      wanted,
    );
    assert.equal(clusterRequestOf('create a cluster in europe-west1').name, undefined);
    for (const body of ['create a cluster role for CI', 'how do I create a cluster?'])
      assert.equal(clusterRequestOf(body), undefined);
  });

  it('takes a default only for what a new cluster leaves unsaid', () => {
    const repositories = [{ newClusters: { format: 'Terraform', project: 'usual', location: 'us-east1' } }];
    const wanted = (words) => Object.values(clusterWanted(`create a cluster ${words}`, repositories).cluster).join(' ');
    assert.equal(wanted('named eu'), 'eu us-east1 usual');
    assert.equal(wanted('named eu in project acme'), 'eu us-east1 acme');
    assert.equal(wanted('in europe-west1 named eu'), 'eu europe-west1 usual');
    assert.equal(wanted('named eu in the acme project in europe-west1'), 'eu europe-west1 acme');
    assert.equal(wanted('named eu in the acme project please'), 'eu us-east1 acme');
    assert.equal(wanted('named eu, location: europe-west1, project: acme'), 'eu europe-west1 acme');
    assert.equal(wanted('named new-project in europe-west1'), 'new-project europe-west1 usual');
    for (const place of ['in frankfurt', 'region eu-west-1', 'in project acme_prod', 'in europe-west1 in acme-prod'])
      assert.throws(() => wanted(`named eu ${place}`), { reason: 'NeedsInput' }, place);
  });

  describe('as an apply card', () => {
    const fix = (patch) => ({ title: 'Fix', object: { kind: 'Deployment', name: 'a' }, patchType: 'merge', patch });
    const report = (...findings) => ({
      metadata: { name: 'card', uid: '1' },
      status: { phase: 'Done', assignee: 'local', metadata: { findings } },
    });
    const fault = (...patches) => ({ cause: 'Crash', fixes: patches.map(fix) });

    it('is named by its exact patch, in whatever order the keys come', () => {
      const nameOf = (patch) => applyCard(report(fault(patch))).name;
      assert.equal(nameOf({ a: 1, b: 2 }), nameOf({ b: 2, a: 1 }));
      assert.notEqual(nameOf({ a: 1, b: 2 }), nameOf({ a: 1, b: 3 }));
    });

    it('makes no choice that is for a person to make', () => {
      assert.throws(() => applyCard(report(fault({}), fault({}))), /several faults. Name an option: A .*, B /);
      assert.throws(() => applyCard(report({ ...fault({}), cause: MODEL_PROPOSAL })), /only a model's patches/);
      assert.throws(() => applyCard(report(fault({}, {})), ['a', 'B']), /alternative/);
      assert.throws(() => applyCard(report(fault({})), ['C']), /no option C/);
      assert.throws(() => applyCard(report()), /offers no fix/);
    });
  });
});
