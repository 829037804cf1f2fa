import assert from 'node:assert/strict';
import { agentProfiles, clusterAgents } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startMcpServer } from '../stand-ins/mcp.ts';
import { call, calling } from '../stand-ins/model.ts';
import { editAgent, KEY, mcpAs, useModel, WHY, withModel } from './setup.ts';

const text = { type: 'string' };
const POD =
  'apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - env:\n    - name: DB_PASSWORD\n      value: correct-horse-9\n';
const ALIASES = Array.from({ length: 7 }, (_, at) => `"a${at + 1}": &a${at + 1} [${`*a${at},`.repeat(7)}]`);
const AWKWARD = {
  shell: `${POD}    command: [sh, -c, "migrate && serve"]\n`,
  long: POD + '# padding\n'.repeat(60_000),
  aliased: `{"a0": &a0 [x], ${ALIASES.join(', ')}}`,
};
const token = { name: 'model', key: 'key' };

describe("the broker's MCP endpoint", () => {
  const world = withModel();
  let upstream;
  let servers;
  before(async () => {
    upstream = await startMcpServer({
      get_cluster: { properties: { name: text } },
      get_k8s_resource: { properties: { parent: text, resourceType: text }, answer: JSON.stringify({ output: POD }) },
      list_clusters: { properties: { parent: text } },
      delete_cluster: { properties: { name: text } },
      search_documents: {
        properties: { query: { $ref: '#/$defs/query' } },
        $defs: { query: { anyOf: [{ type: 'null' }, { type: 'string', pattern: '.' }] } },
        answer: `You sent ${KEY}. ${'Facts. '.repeat(5000)}`,
      },
      ...Object.fromEntries(Object.entries(AWKWARD).map(([name, answer]) => [name, { answer }])),
      answer_query: { properties: { query: text } },
      'top.nodes': { properties: { context: text }, answer: 'no metrics', isError: true },
    });
    const { url } = upstream;
    servers = [
      { name: 'gke', type: 'GKE', url, token, tools: ['get_cluster', 'get_k8s_resource', 'list_clusters'] },
      {
        name: 'developer-knowledge',
        type: 'DeveloperKnowledge',
        url,
        token,
        header: 'X-Goog-Api-Key',
        tools: ['search_documents', 'answer_query'],
      },
      { name: 'ops', type: 'Cluster', url, tools: ['top.nodes', 'get_cluster'], clusterArgument: 'context' },
      { name: 'web-search', type: 'WebSearch', url: world.model.url, tools: ['search'] },
    ];
    const gke = { project: 'acme-prod', location: 'europe-west1', cluster: 'shop' };
    await world.crew.api(clusterAgents).updateStatus('local', ({ status }) => ({ ...status, gke }));
    await waitFor('its identity', () => world.crew.manager.clusterAgents.get('local').status.gke);
    await world.crew
      .api(agentProfiles)
      .create({ metadata: { name: 'ops' }, spec: { tools: ['ops/*', 'gke/get_cluster'] } });
  });
  beforeEach(async () => {
    upstream.calls.length = 0;
    await useModel(world, {}, servers);
  });
  after(() => upstream.stop());

  it("serves the board's tools, for the card and those that it follows", async () => {
    const { crew } = world;
    const [earlier, other] = await Promise.all([crew.ask(WHY), crew.ask(WHY)]);
    const card = await mcpAs(crew, { ...WHY, follows: [earlier.metadata.name] });
    assert.match(await card.say('show_card', { name: earlier.metadata.name }), /^Done on local: OutOfMemory/);
    assert.match(await card.say('show_card', { name: other.metadata.name }), /only a card that this one follows/);
    assert.match(await card.say('note_progress', {}), /required property 'note'/);
    await card.say('note_progress', { note: 'Half way' });
    assert.equal((await crew.cards.get(card.name)).status.progress[0].note, 'Half way');
    await card.end();
    await assert.rejects(card.say('note_progress', { note: 'Too late' }));
  });

  it('relays only what the PlatformAgent and the profile allow, and what can be pinned', async () => {
    const [debug, ops] = await Promise.all([mcpAs(world.crew), mcpAs(world.crew, { ...WHY, role: 'ops' })]);
    assert.deepEqual(debug.names, [
      'note_progress',
      'gke__get_cluster',
      'gke__get_k8s_resource',
      'developer-knowledge__search_documents',
    ]);
    assert.deepEqual(ops.names, ['gke__get_cluster', 'ops__top_nodes']);
    for (const name of [
      'gke__delete_cluster',
      'gke__list_clusters',
      'developer-knowledge__answer_query',
      'ops__top_nodes',
    ]) {
      assert.match(await debug.say(name, { name: 'x' }), /there is no tool/);
    }
    assert.deepEqual(upstream.calls, []);
    assert.equal(await ops.say('ops__top_nodes', { context: 'other', cluster: 'other' }), 'no metrics');
    assert.deepEqual(upstream.calls[0].args, { context: 'local' });
    await Promise.all([debug.end(), ops.end()]);
  });

  it('pins a call to its cluster, adds the credential, and redacts objects in the answer', async () => {
    const card = await mcpAs(world.crew);
    const answer = await card.say('gke__get_k8s_resource', {
      parent: 'projects/a/locations/b/clusters/c',
      resourceType: 'pods',
    });
    assert.match(answer, /"DB_PASSWORD","value":"\[REDACTED\]"/);
    for (const resourceType of ['Secrets', 'pods,secret', 'kanbancards']) {
      assert.match(await card.say('gke__get_k8s_resource', { resourceType }), /may not read Secrets or Deckhand's/);
    }
    const [{ args, headers }, ...others] = upstream.calls;
    assert.deepEqual(args, { resourceType: 'pods', parent: 'projects/acme-prod/locations/europe-west1/clusters/shop' });
    assert.deepEqual([headers.authorization, others], [`Bearer ${KEY}`, []]);
    await card.end();
  });

  it('redacts an object whatever its strings hold, and shows none that it cannot open', async () => {
    await useModel(world, {}, [
      { name: 'web-search', type: 'Knowledge', url: upstream.url, tools: Object.keys(AWKWARD) },
    ]);
    const card = await mcpAs(world.crew);
    const [shell, long, aliased] = await Promise.all(
      Object.keys(AWKWARD).map((name) => card.say(`web-search__${name}`)),
    );
    await card.end();
    assert.match(shell, /"DB_PASSWORD","value":"\[REDACTED\]".*migrate && serve/);
    assert.match(long, /^\[Not shown: .*Ask for less/);
    assert.match(aliased, /^\[Not shown: .*aliases/);
  });

  it("gives a model another server's tool in a schema that Gemini takes, redacted both ways and bounded", async () => {
    world.model.script(
      calling(call('developer-knowledge__search_documents', { query: 'why postgres://app:s3cr3t-pw@db/x' })),
    );
    await world.crew.ask(WHY);
    const { function: offered } = world.model.requests[0].body.tools.find((tool) =>
      tool.function.name.includes('search'),
    );
    assert.match(offered.description, /^Ask this first/);
    assert.deepEqual(offered.parameters, { type: 'object', properties: { query: text }, required: ['query'] });
    assert.deepEqual(
      [upstream.calls[0].args.query, upstream.calls[0].headers['x-goog-api-key']],
      ['why postgres://app:[REDACTED]@db/x', KEY],
    );
    assert.match(world.model.results[0], /^You sent \[REDACTED\]\. Facts[^]{5000,6100}were cut\]$/);
  });

  it('keeps servers that read clusters from a card that is limited, and all from a cluster that forbids models', async () => {
    const { crew } = world;
    const relayedWith = async (spec) => {
      await editAgent(crew, 'local', { namespaces: null, privacy: null });
      await editAgent(crew, 'local', spec);
      const card = await mcpAs(crew);
      await card.end();
      return card.names.filter((name) => name.includes('__')).map((name) => name.split('__')[0]);
    };
    assert.deepEqual(await relayedWith({ namespaces: ['store'] }), ['developer-knowledge']);
    assert.deepEqual(await relayedWith({ privacy: { logs: false } }), ['developer-knowledge']);
    assert.deepEqual(await relayedWith({ privacy: { model: false } }), []);
    await editAgent(crew, 'local', { privacy: null });
  });
});
