import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { textOf } from '../../agents/tools/remote.ts';
import { LABELS } from '../../crds/names.ts';
import { bundle } from '../../hack/build/bundle.ts';
import { run } from '../../hack/cluster/process.ts';
import { PASSWORD, WHY, withModel } from './setup.ts';

const withoutTime = (body) => JSON.parse(JSON.stringify(body).replace(/Request, at \S+/, ''));

describe('the CLI, with a model and for an editor', () => {
  const world = withModel();
  let deckhand;
  let editor;
  before(async () => {
    const { server, namespace } = world.crew;
    deckhand = [await bundle('cli'), '--kubeconfig', server.kubeconfig, '--install-namespace', namespace];
    editor = new Client({ name: 'editor', version: '1' });
    await editor.connect(new StdioClientTransport({ command: process.execPath, args: [...deckhand, 'mcp'] }));
  });
  after(() => editor.close());
  const say = async (name, args, options?) =>
    textOf(await editor.callTool({ name, arguments: args }, undefined, options));

  it('prints with --show-prompt exactly what is then sent, and sends nothing', async () => {
    const { crew, model } = world;
    const show = () => run(process.execPath, [...deckhand, 'ask', WHY.body, '--show-prompt']);
    const shown = JSON.parse(await show());
    assert.deepEqual(model.requests, []);
    await crew.ask(WHY);
    assert.deepEqual(withoutTime(shown), withoutTime(model.requests[0].body));

    await crew.configure({ model: null });
    assert.match(JSON.parse(await show()).messages[1].content, /OutOfMemory/);
  });

  it('fails with --show-prompt as without it, where the card blocks', async () => {
    const show = run(process.execPath, [...deckhand, 'ask', WHY.body, '--show-prompt', '--role=nobody']);
    await assert.rejects(show, { code: 1, stderr: /-\w{5} would send nothing.*no role nobody/ });
  });

  it('offers diagnose, ask and the board to a real MCP client', async () => {
    const { tools } = await editor.listTools();
    assert.deepEqual(
      tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name),
      ['diagnose', 'list_cards', 'show_card'],
    );
    const diagnosis = await say('diagnose', { namespace: 'store', target: 'deploy/checkout' });
    assert.match(diagnosis, /OutOfMemory[^]*32Mi/);
    assert.doesNotMatch(diagnosis, new RegExp(PASSWORD));
    assert.match(await say('diagnose', { namespace: 'Not A Namespace' }), /namespace must match/);

    const news = [];
    const answer = await say('ask', { question: WHY.body }, { onprogress: ({ message }) => news.push(message) });
    const [, name] = /^# (\S+)/.exec(answer);
    assert.match(answer, /OutOfMemory[^]*Written by the model/);
    assert.ok(news.length > 0);
    assert.equal((await world.crew.cards.get(name)).metadata.labels[LABELS.origin], 'mcp');
    assert.match(await say('list_cards', {}), new RegExp(`${name} \\| Done`));
    assert.equal(await say('show_card', { name }), answer);
  });

  it('hands back a card that still runs, and cancels it', async () => {
    world.model.script('hang');
    const answer = await say('ask', { question: WHY.body, waitSeconds: 0 });
    const [, name] = /^# (\S+)/.exec(answer);
    assert.match(answer, /It runs on/);
    await say('cancel_card', { name });
    assert.match(await say('show_card', { name }), /Cancelled/);
  });

  it('unblocks no card that may make a change', async () => {
    const unblocked = async (spec) => {
      const { name } = (await world.crew.ask({ ...WHY, assignee: 'nowhere', ...spec })).metadata;
      await say('unblock_card', { name, waitSeconds: 0 });
      return (await world.crew.cards.get(name)).spec.unblocks;
    };
    assert.equal(await unblocked({}), 1);
    assert.equal(await unblocked({ propose: true }), undefined);
    assert.equal(await unblocked({ body: 'stop managing nowhere' }), undefined);
  });
});
