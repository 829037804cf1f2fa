import assert from 'node:assert/strict';
import fc from 'fast-check';
import { builtIn } from '../../agents/cluster/resources.ts';
import { Informer } from '../../controllers/kube/informer.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { clientOf } from '../support/clients.ts';
import { sharedApiServer } from '../support/crew.ts';

describe('a cache of labelled objects', () => {
  const watching = new AbortController();
  const labels = { cached: 'yes' };
  let api, cache;
  before(async () => {
    api = clientOf(await sharedApiServer()).api(builtIn.configMaps, 'default');
    cache = new Informer(api, { labelSelector: 'cached' });
    await cache.start(watching.signal);
  });
  after(() => watching.abort());

  it('takes an object back when its label comes back', async () => {
    cache.observe(await api.create({ metadata: { name: 'relabelled', labels } }));
    await api.patch('relabelled', { metadata: { labels: null } });
    await waitFor('it to go', () => !cache.get('relabelled'));
    await api.patch('relabelled', { metadata: { labels } });
    await waitFor('it to come back', () => cache.get('relabelled'), 20);
  });

  it('does not let a late answer bring back what was deleted', async () => {
    const late = cache.observe(await api.create({ metadata: { name: 'deleted', labels } }));
    await api.delete('deleted');
    await waitFor('it to go', () => !cache.get('deleted'));
    cache.observe(late);
    assert.equal(cache.get('deleted'), undefined);
  });

  it('keeps an index equal to a search, through any changes', () => {
    const letter = fc.constantFrom('a', 'b', 'c');
    const change = fc.record({ name: letter, keys: fc.option(fc.array(letter)) });
    const property = fc.property(fc.array(change), (changes) => {
      const indexed = new Informer(api);
      const lookUp = indexed.index(({ keys }) => keys);
      for (const [at, { name, keys }] of changes.entries()) {
        const object = { metadata: { name, uid: name, resourceVersion: String(at + 1) }, keys };
        if (keys) indexed.observe(object);
        else indexed.forget(object);
      }
      for (const key of 'abc')
        assert.deepEqual(new Set(lookUp(key)), new Set(indexed.all().filter(({ keys }) => keys.includes(key))));
    });
    fc.assert(property, { seed: 1 });
  });
});
