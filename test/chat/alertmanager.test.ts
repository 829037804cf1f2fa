import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { builtIn } from '../../agents/cluster/resources.ts';
import { ownedBy } from '../../controllers/kube/ownership.ts';
import { freePort } from '../../hack/cluster/api-server.ts';
import { asFlags, waitFor } from '../../hack/cluster/process.ts';
import { tool } from '../../hack/cluster/tools.ts';
import { startSlack, textOf } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import { alertCards, eventWith, matching, plantFault, posted, running, setContainer } from './support.ts';

const TOKEN = 'the-webhook-token';
const CHANNEL = { channel: 'CPAGES' };

/** Debian's Alertmanager on loopback, with the receiver that the docs give. */
async function startAlertmanager(url) {
  const folder = mkdtempSync(join(tmpdir(), 'deckhand-alertmanager-'));
  const { receivers } = parse(/```yaml\n(route:[^`]*)```/.exec(readFileSync('docs/alerts.md', 'utf8'))[1]);
  const [webhook] = receivers.find(({ name }) => name === 'deckhand').webhook_configs;
  webhook.url = url + new URL(webhook.url).pathname;
  webhook.http_config.authorization.credentials_file = join(folder, 'token');
  const route = { receiver: 'deckhand', group_by: ['alertname'], group_wait: '500ms', group_interval: '200ms' };
  writeFileSync(join(folder, 'token'), TOKEN);
  writeFileSync(join(folder, 'config.yaml'), stringify({ route, receivers }));
  const address = `127.0.0.1:${await freePort()}`;
  const flags = {
    'config.file': join(folder, 'config.yaml'),
    'storage.path': folder,
    'web.listen-address': address,
    'cluster.listen-address': '',
  };
  const child = spawn(tool('alertmanager'), asFlags(flags), { stdio: 'ignore' });
  process.once('exit', () => child.kill('SIGKILL'));
  await waitFor('Alertmanager', async () => (await fetch(`http://${address}/-/ready`)).ok);
  const send = async (alerts) => {
    const answer = await fetch(`http://${address}/api/v2/alerts`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(alerts),
    });
    assert.equal(answer.status, 200);
  };
  return {
    fire: (...alerts) => send(alerts),
    resolve: (alert) => send([{ ...alert, endsAt: new Date().toISOString() }]),
    stop() {
      child.kill('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

describe('Alertmanager', () => {
  let crew;
  let slack;
  let alertmanager;
  const post = (body, token = TOKEN) =>
    fetch(`${crew.httpUrl}/webhooks/alertmanager`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });

  before(async () => {
    const labels = { clusterLabel: 'k8s', clusters: { production: 'local' }, workloadLabels: ['app'] };
    const alerts = {
      waitSeconds: 1,
      ...CHANNEL,
      alertmanager: { tokenRef: { name: 'pager', key: 'token' }, ...labels },
    };
    const local = { inCluster: {}, namespaces: ['green', 'both', 'many'] };
    [crew, slack] = await Promise.all([startCrew({ platform: { alerts }, local }), startSlack()]);
    await crew.secret('pager', { token: `${TOKEN}\n` });
    [alertmanager] = await Promise.all([startAlertmanager(crew.httpUrl), slack.connect(crew)]);
  });
  after(async () => {
    alertmanager.stop();
    await crew.stop();
    slack.stop();
  });

  it("reports the series, the runbook and the last hour's changes while every pod is green, and then the recovery", async () => {
    const deployment = await plantDeployment(crew.admin, 'green', 'checkout');
    const spec = structuredClone(deployment.spec);
    spec.template.spec.containers[0].image = 'example.com/checkout:2';
    const annotations = { 'deployment.kubernetes.io/revision': '2' };
    await crew.admin.api(builtIn.replicaSets, 'green').create({
      metadata: { name: 'checkout-5f6b', annotations, ownerReferences: ownedBy(deployment) },
      spec: { replicas: 0, selector: spec.selector, template: spec.template },
    });
    await crew.admin.api(builtIn.configMaps, 'green').create({ metadata: { name: 'feature-flags' } });
    const page = {
      labels: {
        alertname: 'HighErrorRate',
        severity: 'critical',
        k8s: 'production',
        namespace: 'green',
        app: 'checkout',
      },
      annotations: {
        summary: '9% fail <!channel> with token=abcd1234efgh5678. Restart deployment checkout.',
        runbook_url: 'https://runbooks.example.com/errors?a=1&b=2',
      },
    };
    await alertmanager.fire(page, { labels: { alertname: 'Watchdog', severity: 'none' } });
    const alert = await posted(slack, CHANNEL, /Critical: \*HighErrorRate\* in `Deployment green\/checkout`/);
    const report = textOf(await posted(slack, alert, /Cause not found/));
    assert.match(report, /HighErrorRate\{app="checkout", k8s="production"/);
    assert.match(report, /Runbook: <https:\/\/runbooks.example.com\/errors\?a=1&amp;b=2>/);
    assert.match(report, /revision 2: .*from example.com\/checkout:1 to example.com\/checkout:2/);
    assert.match(report, /ConfigMap green\/feature-flags was created/);
    assert.doesNotMatch(report + textOf(alert), /healthy|No fault|<!channel|abcd1234/i);
    const [{ spec: card, status }] = await alertCards(crew, 'green');
    assert.deepEqual([card.grant, status.handoff], [{ clusters: ['local'] }, undefined]);
    await alertmanager.resolve(page);
    await posted(slack, alert, /Recovered/);
    assert.equal(slack.thread(CHANNEL).length, 1);
  });

  it('puts the events and the pages of one fault in one thread, which recovers when both have', async () => {
    await plantFault(crew.admin, 'both', 'cart');
    const alert = await posted(slack, CHANNEL, /OutOfMemory.*both\/cart/);
    const page = { labels: { alertname: 'KubePodCrashLooping', namespace: 'both', pod: 'cart-7c9d-x2k4p' } };
    await alertmanager.fire(page);
    await posted(slack, alert, /Alertmanager reports it too, as `KubePodCrashLooping`/);
    await setContainer(crew.admin, 'both', 'cart', running());
    await waitFor('the cause to go', async () =>
      JSON.stringify(await crew.api(builtIn.configMaps).list()).includes('isCauseGone'),
    );
    assert.deepEqual(matching(slack, alert, /Recovered/), []);
    await alertmanager.resolve(page);
    await posted(slack, alert, /Recovered/);
    assert.deepEqual([matching(slack, CHANNEL, /both\/cart/).length, (await alertCards(crew, 'both')).length], [1, 1]);
  });

  it('folds one alert on many workloads', async () => {
    await alertmanager.fire(
      ...Array.from({ length: 100 }, (_, at) => ({
        labels: { alertname: 'SlowDisk', namespace: 'many', app: `db-${at}` },
      })),
    );
    await posted(slack, CHANNEL, /SlowDisk\* in .* and at least 99 more/);
    assert.equal(matching(slack, CHANNEL, /SlowDisk/).length, 1);
  });

  it('refuses a wrong token, what is malformed or too large, and a cluster that it does not know', async () => {
    const firing = (labels) => ({ alerts: [{ status: 'firing', labels }] });
    assert.equal((await post(firing({ alertname: 'A' }), 'guess')).status, 401);
    for (const body of ['{', 'null', { alerts: [{ status: 'firing', labels: { alertname: 1 } }] }])
      assert.equal((await post(body)).status, 400);
    assert.ok(
      crew.logged.some(({ msg, service }) => msg === 'malformed message dropped' && service === 'Alertmanager'),
    );
    const tooMany = await post({ alerts: Array.from({ length: 5001 }, () => firing({}).alerts[0]) });
    assert.match(await tooMany.text(), /more than 5000/);
    const unknown = await post(firing({ alertname: 'A', k8s: 'staging' }));
    assert.deepEqual([unknown.status, /"staging"/.test(await unknown.text())], [422, true]);
    await eventWith(crew, 'UnknownCluster');
    assert.deepEqual(matching(slack, CHANNEL, /\*A\*/), []);
  });
});
