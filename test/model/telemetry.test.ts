import assert from 'node:assert/strict';
import { MANAGER_LOGGER } from '../../crds/names.ts';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { call, calling } from '../stand-ins/model.ts';
import { startPrometheus } from '../support/prometheus.ts';
import { editAgent, KEY, mcpAs, PASSWORD, WHY, withModel } from './setup.ts';

/** Twenty minutes in which one pod's memory climbs. */
function climbingMemory() {
  const now = Math.floor(Date.now() / 1000);
  const samples = (pod, step) =>
    Array.from(
      { length: 20 },
      (_, at) => `memory_bytes{pod="${pod}",owner="team-4711"} ${1000 + at * step} ${now - (20 - at) * 60}`,
    );
  const pods = Array.from({ length: 100 }, (_, at) => samples(`web-${at}`, 0));
  return [...pods.flat(), ...samples('checkout', 100)];
}

/** Answers any query with the same lines. */
async function startLoki() {
  const requests = [];
  const values = [
    'fatal: no route to db',
    `connecting with ${PASSWORD}`,
    JSON.stringify({ name: MANAGER_LOGGER, requester: 'ana' }),
  ].map((line, at) => [`${Date.now() - at}000000`, line]);
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url: new URL(url, 'http://loki'), headers });
    response.end(
      JSON.stringify({
        status: 'success',
        data: { resultType: 'streams', result: [{ stream: { pod: 'checkout-old' }, values }] },
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}

describe('metrics and stored logs', () => {
  const world = withModel();
  let prometheus;
  let loki;
  before(async () => {
    [prometheus, loki] = await Promise.all([startPrometheus(climbingMemory()), startLoki()]);
    const login = { username: 'me', token: { name: 'model', key: 'key' }, tenant: 'shop' };
    const telemetry = {
      prometheus: { url: prometheus.url },
      loki: { url: loki.url, ...login, labels: { cluster: 'eu' } },
    };
    await editAgent(world.crew, 'local', { telemetry, privacy: { redact: [String.raw`team-\d+`] } });
  });
  after(async () => {
    await editAgent(world.crew, 'local', { telemetry: null, privacy: null, namespaces: null });
    loki.server.close().closeAllConnections();
    await prometheus.stop();
  });

  it('lets a model query a real Prometheus, condensed and redacted', async () => {
    const queries = [
      { query: 'memory_bytes' },
      { query: 'max(memory_bytes)', minutes: 30 },
      { query: '1+1' },
      { query: 'sum(' },
    ];
    world.model.script(calling(...queries.map((args) => call('query_prometheus', args))));
    await world.crew.ask(WHY);
    const [instant, range, scalar, broken] = world.model.results;
    assert.match(instant, /^101 series.*\n\{__name__=memory_bytes,owner=\[REDACTED\],pod=checkout\} 2900\n/);
    assert.equal(instant.split('\n').length, 41);
    assert.match(range, /peak 2900; \S+=1\d00 .*=2900$/);
    assert.match(scalar, /\{\} 2$/);
    assert.match(broken, /^Error: the query failed: 400 .*parse error/);
  });

  it('gives code every series', async () => {
    const card = await mcpAs(world.crew);
    assert.equal((await card.link.post('/metrics', { query: 'memory_bytes' })).length, 101);
    await card.end();
  });

  it("keeps a Loki query to the card's cluster and namespaces, and Prometheus from a limited card", async () => {
    await editAgent(world.crew, 'local', { namespaces: ['store'] });
    const card = await mcpAs(world.crew);
    assert.match(
      await card.say('query_loki', { namespace: 'store' }),
      /connecting with \[REDACTED\]\n.* checkout-old fatal: no route/,
    );
    assert.equal(await card.say('query_loki', { namespace: 'store', contains: 'hunter2' }), '0 of 0 lines:');
    assert.doesNotMatch(await card.say('query_loki', { namespace: 'store' }), /requester/);
    await card.say('query_loki', { namespace: 'store', pod: 'checkout', contains: '" or "' });
    const { url, headers } = loki.requests.at(-1);
    assert.equal(
      url.searchParams.get('query'),
      String.raw`{namespace="store",cluster="eu",pod=~"checkout.*"} |= "\" or \""`,
    );
    assert.deepEqual([headers.authorization, headers['x-scope-orgid']], [`Basic ${btoa(`me:${KEY}`)}`, 'shop']);
    assert.match(await card.say('query_loki', { namespace: 'calm' }), /outside what this card may read/);
    assert.match(await card.say('query_loki', { namespace: 'store', pod: 'a"}' }), /must match pattern/);
    assert.match(await card.say('query_prometheus', { query: 'up' }), /there is no tool/);
    await assert.rejects(card.link.post('/metrics', { query: 'up' }), /kept to some namespaces/);
    await card.end();
  });
});
