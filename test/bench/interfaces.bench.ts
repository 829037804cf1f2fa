// One question, and the list of cards, through each interface. The bundled manager and CLI on a bare API server, with
// real workers in this process and no model. Slack is the stand-in.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtIn } from '../../agents/cluster/resources.ts';
import { claimantOf } from '../../controllers/workers/job.ts';
import { hasSettled } from '../../crds/card/predicates.ts';
import { fillCluster, namespaceAt } from '../../hack/bench/fill.ts';
import { checkTarget, ms, printTable, race } from '../../hack/bench/measure.ts';
import { untilSeen } from '../../hack/bench/watching.ts';
import { bundle } from '../../hack/build/bundle.ts';
import { kubectl } from '../../hack/cluster/kubectl.ts';
import { run, waitFor } from '../../hack/cluster/process.ts';
import { launchBrowser, startConsole } from '../console/browser.ts';
import { startSlack, textOf } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { storeCards } from './simulated-work.ts';

const CAUSE = /OutOfMemory/;

const [crew, slack] = await Promise.all([startCrew({ platform: { alerts: { events: false } } }), startSlack()]);
await slack.connect(crew, { access: [{ users: ['UANA'] }], messagesPerMinute: 1000 });
await crew.operators.pop().shutDown();
await crew.spawnManager();

const flags = ['--kubeconfig', crew.server.kubeconfig, '--install-namespace', crew.namespace];
const cli = [await bundle('cli'), ...flags];
const deckhand = (...args) => run(process.execPath, [...cli, ...args]);
const kube = (...args) => kubectl(crew.server, ['-n', crew.namespace, ...args]);
const editor = new Client({ name: 'editor', version: '1' });
await editor.connect(new StdioClientTransport({ command: process.execPath, args: [...cli, 'mcp'] }));
const callTool = async (name, args) => (await editor.callTool({ name, arguments: args })).content[0].text;
const [browser, served] = await Promise.all([launchBrowser(), startConsole(flags)]);
const page = await browser.newPage();
await page.goto(await served.takeLink());
let asked = 0;

async function byApi(body) {
  const { name } = (await crew.file({ body })).metadata;
  return (await untilSeen(crew.cards, { fieldSelector: `metadata.name=${name}` }, hasSettled)).status.result;
}

async function byKubectl(body) {
  const metadata = { name: `kubectl-${++asked}`, namespace: crew.namespace };
  const card = { apiVersion: 'deckhand.dev/v1alpha1', kind: 'KanbanCard', metadata, spec: { body } };
  await kubectl(crew.server, ['create', '-f', '-'], JSON.stringify(card));
  return kube('wait', '--for=condition=Succeeded', `card/${metadata.name}`, '-o', 'jsonpath={.status.result}');
}

function bySlack(body) {
  const { ts } = slack.mention('UANA', body, { channel: `C${++asked}` });
  return new Promise((resolve) => {
    slack.onPost = (post) => post.thread_ts === ts && CAUSE.test(textOf(post)) && resolve(textOf(post));
  });
}

/** In the page, as driving it from outside would add the driver's own polling. */
const byConsole = (body) =>
  page.evaluate(`new Promise(async (resolve) => {
    const link = () => document.querySelector('.ask .onward')?.href;
    const [before, box] = [link(), document.querySelector('[aria-label=Question]')];
    box.value = ${JSON.stringify(body)};
    box.dispatchEvent(new Event('input'));
    await new Promise((done) => setTimeout(done));
    box.form.requestSubmit();
    const answered = () => link() && link() !== before && resolve(document.querySelector('.ask').textContent);
    new MutationObserver(answered).observe(document.body, { childList: true, subtree: true, attributes: true });
  })`);

async function poolIsWarm() {
  const idle = async () => (await crew.api(builtIn.jobs).list()).filter((job) => !claimantOf(job));
  await waitFor('the pool', async () => (await idle()).length >= 2);
  await sleep(200);
}

function timeAll(rounds, body, scope) {
  const answering = (ask) => async () => assert.match(await ask(body), CAUSE);
  const contenders = {
    'A question: the API itself': answering(byApi),
    '`kubectl create` and `kubectl wait`': answering(byKubectl),
    '`deckhand ask`': answering(() => deckhand('ask', body)),
    'MCP `ask`': answering((question) => callTool('ask', { question })),
    "The console's box": answering(byConsole),
    Slack: answering(bySlack),
    'A diagnosis: MCP `diagnose`': answering(() => callTool('diagnose', scope)),
    'The list: `kubectl get cards`': () => kube('get', 'cards'),
    '`deckhand show`': () => deckhand('show'),
    'MCP `list_cards`': () => callTool('list_cards', {}),
  };
  return race(rounds, contenders, poolIsWarm);
}

await fillCluster(crew.admin, 50);
const small = await timeAll(11, `Why is ${namespaceAt(0)} broken?`, { namespace: namespaceAt(0) });
await fillCluster(crew.admin, 5000, 50);
await storeCards(crew, 5000);
const large = await timeAll(5, 'Why are pods failing?', { allNamespaces: true });

printTable(
  ['Through', '50 pods, a new board', '5,000 pods, 5,000 cards'],
  Object.keys(small).map((name) => [name, ms(small[name]), ms(large[name])]),
);
checkTarget('Milliseconds that chat adds to a card', small.Slack - Object.values(small)[0], { atMost: 100 });

await Promise.all([editor.close(), browser.close(), served.stop(), crew.stop()]);
slack.stop();
await crew.server.stop();
process.exit();
