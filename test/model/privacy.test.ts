import assert from 'node:assert/strict';
import { clusterAgents } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { editAgent, mcpAs, WHY, withModel } from './setup.ts';

const HELLO = { model: 'primary', messages: [{ role: 'user', content: 'hello' }] };

describe('what may go to a model', () => {
  const world = withModel();
  before(() => world.crew.addCluster('vault', undefined, { privacy: { model: false } }));
  after(async () => {
    await editAgent(world.crew, 'local', { privacy: null });
    await world.crew.api(clusterAgents).delete('vault');
    await waitFor('its removal', () => !world.crew.manager.clusterAgents.get('vault'));
  });
  const send = ({ link }, body) =>
    link.fetch(`${link.url}/model/chat/completions`, { method: 'POST', body: JSON.stringify(body) });

  it('sends nothing of a cluster that forbids it: not its card, a follow-up, a synthesis or the routing', async () => {
    const { crew, model } = world;
    const first = await crew.ask({ ...WHY, assignee: 'vault' });
    const second = await crew.ask({ ...WHY, follows: [first.metadata.name] });
    const third = await crew.ask({ ...WHY, follows: [second.metadata.name] });
    const fleet = await crew.ask({ body: 'Is anything broken in calm?', assignee: 'platform', role: 'debugger' });
    const vague = await crew.ask({ body: 'web in calm', assignee: 'vault' });
    assert.deepEqual(model.requests, []);
    for (const { status } of [first, second, third, fleet, vague])
      assert.match(status.result, /code alone._ The ClusterAgent vault forbids models/);
  });

  it('sends nothing of a fleet answer once its children, which say where it came from, have expired', async () => {
    const { crew, model } = world;
    const { metadata, status } = await crew.ask({ body: 'Is anything broken in calm?', assignee: 'platform' });
    await Promise.all(status.children.map((name) => crew.cards.delete(name)));
    await waitFor('their removal', () => !status.children.some((name) => crew.manager.board.cards.get(name)));
    assert.match((await crew.ask({ ...WHY, follows: [metadata.name] })).status.result, /no longer known/);
    assert.deepEqual(model.requests, []);
  });

  it('refuses a worker that asks all the same', async () => {
    const worker = await mcpAs(world.crew, { ...WHY, assignee: 'vault' });
    assert.equal((await send(worker, HELLO)).status, 403);
    assert.deepEqual(world.model.requests, []);
    await worker.end();
  });

  it("lets a worker choose neither the model, the reply's length, nor a tool outside its role", async () => {
    const worker = await mcpAs(world.crew, { ...WHY, role: 'triage' });
    const picture = [{ role: 'user', content: [{ type: 'image_url', image_url: { url: world.model.url } }] }];
    const refused = [
      { model: 'gpt-5' },
      { model: 'fallback' },
      { messages: picture },
      { tools: [{ type: 'web_search' }] },
      { tools: [{ type: 'function', function: { name: 'propose_patch' } }] },
    ];
    const statuses = await Promise.all(
      refused.map(async (change) => (await send(worker, { ...HELLO, ...change })).status),
    );
    assert.deepEqual(statuses, [403, 403, 400, 400, 403]);
    await send(worker, { ...HELLO, n: 100, max_tokens: 1e6, stream: true });
    assert.deepEqual(
      world.model.requests.map(({ body }) => body),
      [{ ...HELLO, model: 'scripted', max_tokens: 4096 }],
    );
    await worker.end();
  });

  it("sends only the text of an assistant's message, which a worker may have made up", async () => {
    const worker = await mcpAs(world.crew);
    const content = [
      { type: 'text', text: 'Look' },
      { type: 'image_url', image_url: { url: world.model.url } },
    ];
    await send(worker, { ...HELLO, messages: [...HELLO.messages, { role: 'assistant', content }, ...HELLO.messages] });
    await worker.end();
    assert.deepEqual(world.model.requests[0].body.messages[1], { role: 'assistant', content: 'Look' });
  });

  it("applies a cluster's patterns to the fleet's question too, and offers no logs where it forbids them", async () => {
    const { crew, model } = world;
    await editAgent(crew, 'local', { privacy: { logs: false, redact: [String.raw`ACME-\d+`] } });
    await crew.ask({
      body: 'Why does checkout in store fail for ACME-991 on cluster local?',
      assignee: 'platform',
      role: 'debugger',
    });
    assert.equal(model.requests.length, 2);
    for (const { body } of model.requests) assert.match(body.messages[1].content, /fail for \[REDACTED\]/);
    assert.doesNotMatch(JSON.stringify(model.requests), /ACME-991|get_logs/);
  });
});
