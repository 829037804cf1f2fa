import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { descendant } from '../../controllers/board/filing.ts';
import { phaseOf, reasonOf } from '../../crds/card/predicates.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { agentProfiles } from '../../crds/resources.ts';
import { freePort } from '../../hack/cluster/api-server.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { kubeconfigOf } from '../support/clients.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';

describe('the crew, without a model', () => {
  let crew;
  before(async () => {
    crew = await startCrew({ local: false, platform: { tuning: { slots: 2 } } });
    await plantDeployment(crew.admin, 'east', 'checkout', { outOfMemory: true });
    await plantDeployment(crew.admin, 'west', 'catalog');
    await crew.addCluster('prod-east', crew.server, { namespaces: ['east'] });
    await crew.addCluster('prod-west', crew.server, { namespaces: ['west'] });
    await crew.addCluster('prod-down', { ...crew.server, url: `https://127.0.0.1:${await freePort()}` });
  });
  after(() => crew.stop());

  const childOn = async (parent, cluster) =>
    (await crew.cards.list({ fieldSelector: `spec.parent=${parent.metadata.name}` })).find(
      ({ spec }) => spec.assignee === cluster,
    );

  it('sends a question to the cluster that it names, and says why', async () => {
    const { status } = await crew.ask({ body: 'Why does checkout keep restarting on prod-east?' });
    assert.deepEqual([status.assignee, status.role, status.routing.by], ['prod-east', 'debugger', 'patterns']);
    assert.match(status.routing.reason, /"why".*named in the request/);
    assert.equal(status.metadata.findings[0].cause, 'OutOfMemory');
  });

  it('fans out where none is named, and gives one answer that names the cluster not reached', async () => {
    const card = await crew.ask({ body: 'Why does the checkout deployment keep restarting?' });
    const { assignee, summary, metadata, attempts, children } = card.status;
    assert.deepEqual([phaseOf(card), assignee, children.length], ['Done', 'platform', 3]);
    assert.match(summary, /No answer from prod-down\. OutOfMemory.*on prod-east/);
    assert.deepEqual(
      metadata.findings.map(({ cluster }) => cluster),
      ['prod-east'],
    );
    assert.deepEqual(
      attempts.map(({ outcome }) => outcome),
      ['Waited', 'Completed'],
    );
    assert.equal(reasonOf(await childOn(card, 'prod-down')), 'ClusterUnreachable');
    assert.match((await childOn(card, 'prod-west')).status.summary, /^Not here\./);
  });

  it('blocks a child whose cluster was named and lacks the target', async () => {
    const card = await crew.ask({ body: 'Why is deploy/checkout down in prod-east and prod-west?' });
    assert.equal(card.status.children.length, 2);
    assert.equal(reasonOf(await childOn(card, 'prod-west')), 'TargetNotFound');
  });

  it('does not answer from another cluster than the one asked about', async () => {
    assert.equal(reasonOf(await crew.ask({ body: 'Why is checkout down in cluster prod-north?' })), 'UnknownAssignee');
  });

  it('waits without a slot, cannot complete early, and stops a child that runs too long', async () => {
    const parent = await crew.takeOver({ body: 'why is it all broken?', assignee: 'platform' });
    const children = [{ key: 'slow', spec: { body: 'look', assignee: 'prod-east' } }];
    await crew.configure({ sandbox: { runtimeClassName: 'absent' } });
    await parent.link.post('/outcome', { end: 'delegate', children });
    await assert.rejects(parent.link.post('/outcome', { end: 'complete', summary: 'Filed', result: 'Filed' }));
    const [child] = (await crew.cards.get(parent.name)).status.children;
    const slow = crew.node.takeOver(child);
    await crew.configure({ sandbox: null });
    await slow;
    assert.equal(phaseOf(await crew.ask({ body: 'why is catalog slow on prod-west?' })), 'Done');
    assert.equal(phaseOf(await crew.cards.get(parent.name)), 'Waiting');
    await crew.configure({ tuning: { childTimeoutSeconds: 1 } });
    assert.match((await crew.until(parent.name)).status.summary, /No answer from prod-east\. Not finished/);
    await crew.configure({ tuning: { childTimeoutSeconds: null } });
  });

  it("does not count a child's wait for a slot against it", async () => {
    const parent = await crew.takeOver({ body: 'why is it all broken?', assignee: 'platform' });
    const first = await crew.takeOver({ body: 'why?', assignee: 'prod-east' });
    const next = crew.node.takeOver('ahead');
    await crew.file({ body: 'why?', assignee: 'prod-east' }, { name: 'ahead' });
    await crew.until('ahead', (card) => reasonOf(card) === 'Queued');
    const children = [{ key: 'late', spec: { body: 'why is it broken?', assignee: 'prod-west' } }];
    await parent.link.post('/outcome', { end: 'delegate', children });
    const second = await next;
    const [child] = (await crew.cards.get(parent.name)).status.children;
    await crew.configure({ tuning: { childTimeoutSeconds: 1 } });
    await sleep(2000);
    assert.equal(reasonOf(await crew.cards.get(child)), 'Queued');
    await crew.configure({ tuning: { childTimeoutSeconds: null } });
    for (const { link } of [first, second]) await link.post('/outcome', { end: 'complete', summary: '.', result: '.' });
    assert.equal(phaseOf(await crew.until(child)), 'Done');
    await crew.until(parent.name);
  });

  it("takes no stranger's card for a child", async () => {
    const { name, link } = await crew.takeOver({ body: 'why is it all broken?', assignee: 'platform' });
    const spec = { body: 'look', assignee: 'prod-east' };
    await crew.file({ ...spec, cancel: true }, { name: descendant(await crew.cards.get(name), 'key', spec).name });
    const delegation = link.post('/outcome', { end: 'delegate', children: [{ key: 'key', spec }] });
    await assert.rejects(delegation, /another card has the name/);
    await link.post('/outcome', { end: 'complete', summary: '.', result: '.' });
  });

  it('keeps a fan-out within the grant', async () => {
    const grant = { clusters: ['prod-west'] };
    await crew.manager.board.file({
      name: 'narrow',
      origin: 'chat',
      spec: { body: 'anything broken?', assignee: 'platform', grant },
    });
    const card = await crew.until('narrow');
    assert.equal(card.status.children.length, 1);
    assert.deepEqual((await childOn(card, 'prod-west')).spec.grant, grant);
    await crew.manager.board.file({
      name: 'beyond',
      origin: 'chat',
      spec: { body: 'why is prod-east broken?', assignee: 'prod-east', grant },
    });
    assert.doesNotMatch((await crew.until('beyond')).status.summary, /prod-down/);
  });

  it('counts for Triage, which hands a fault on to the Debugger with what it found', async () => {
    const triage = await crew.ask({ body: 'How many pods are running on prod-east?' });
    assert.match(triage.status.summary, /1 pod \(1 not ready\)\. 1 fault found/);
    const followUp = await crew.until(triage.status.handoff.card);
    assert.deepEqual(
      [followUp.status.role, followUp.spec.handoff.from, followUp.spec.depth],
      ['debugger', 'triage', 1],
    );
    assert.ok(followUp.status.fixes > 0);
    assert.equal(followUp.status.handoff, undefined);
  });

  it('drops a handoff that the role may not make', async () => {
    const { name, link } = await crew.takeOver({ body: 'status?', role: 'triage', assignee: 'prod-west' });
    await link.post('/outcome', { end: 'complete', summary: 'x', result: 'x', handoff: { role: 'iac', reason: 'x' } });
    assert.equal((await crew.until(name)).status.handoff, undefined);
  });

  it('gives a role no live operation through a child that it delegates to', async () => {
    const { name, link } = await crew.takeOver({ body: 'why is it slow?', role: 'debugger', assignee: 'prod-west' });
    const spec = { body: 'restart deployment catalog in west', role: 'operator' };
    await link.post('/outcome', { end: 'delegate', children: [{ key: 'order', spec }] });
    const [child] = (await crew.cards.get(name)).status.children;
    assert.match((await crew.until(child)).status.summary, /delegated by the role debugger/);
  });

  it('knows what a follow-up is about, and mentions earlier diagnoses of the workload', async () => {
    const first = await crew.ask({ body: 'Why is checkout crashing on prod-east?' });
    const { status } = await crew.ask({ body: 'Why does it restart?', follows: [first.metadata.name] });
    assert.deepEqual(
      [status.assignee, status.role, status.metadata.target.name],
      ['prod-east', 'debugger', 'checkout'],
    );
    assert.match(status.result, /## Seen before\n\n- .* card `.*`: `OutOfMemory`/);
  });

  it('turns away a request for a secret before any Job runs', async () => {
    const card = await crew.ask({ body: 'What is the database password in east?' });
    assert.deepEqual([reasonOf(card), card.status.attempts], ['SecretRequested', undefined]);
  });

  it('routes to a profile as soon as it is applied, and reports a bad pattern', async () => {
    const profiles = crew.api(agentProfiles);
    const ready = (status) =>
      waitFor('the profile', async () => conditionOf(await profiles.get('dba'), 'Ready')?.status === status);
    await profiles.create({ metadata: { name: 'dba' }, spec: { intents: [{ pattern: '\\bvacuum\\b', weight: 10 }] } });
    await ready('True');
    assert.equal((await crew.ask({ body: 'Why is VACUUM slow on prod-west?' })).status.role, 'dba');
    await profiles.patch('dba', { spec: { intents: [{ pattern: '(unclosed' }] } });
    await ready('False');
    assert.equal((await crew.ask({ body: 'Why is VACUUM slow on prod-west?' })).status.role, 'debugger');
  });

  it('asks the clusters again when a card that none answered is unblocked', async () => {
    const revoked = { ...crew.server, token: 'revoked' };
    for (const name of ['edge-a', 'edge-b']) await crew.addCluster(name, revoked, { namespaces: ['east'] });
    const { metadata, status } = await crew.ask({ body: 'Why is checkout crashing on edge-a and edge-b?' });
    assert.equal(reasonOf({ status }), 'NoClusterAnswered');
    for (const name of ['edge-a', 'edge-b']) await crew.secret(name, { kubeconfig: kubeconfigOf(crew.server) });
    await crew.cards.patch(metadata.name, { spec: { unblocks: 1 } });
    const again = await crew.until(metadata.name);
    assert.deepEqual(
      [phaseOf(again), again.status.children.length, again.status.metadata.findings.length],
      ['Done', 2, 2],
    );
  });
});
