import assert from 'node:assert/strict';
import { conditionOf } from '../../crds/conditions.ts';
import { gkeId } from '../../crds/fleet/identity.ts';
import { clusterAgents, platformAgents } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startGke } from '../stand-ins/gke.ts';
import { startCrew } from '../support/crew.ts';
import { agentNames, gkeApiServer, HOME, ref, sweep, sweptAfter, untilReason } from './support.ts';

const nameOf = ({ project, cluster, location }) => `cluster-${project}-${cluster}-${location}`;

describe('discovery', () => {
  const [tools, prod, test, deep] = [
    ref('management', 'tools'),
    ref('shop', 'prod'),
    ref('shop', 'test'),
    ref('bank', 'deep'),
  ];
  let gke, crew, agents;
  const scope = (spec) => sweptAfter(crew, () => crew.configure({ scope: spec }));
  const platform = () => crew.api(platformAgents).get('deckhand');
  const outcomes = async () =>
    Object.fromEntries((await platform()).status.projects.map(({ name, outcome }) => [name, outcome]));

  before(async () => {
    gke = await startGke();
    for (const each of [HOME, tools, test, deep]) gke.addCluster(each);
    gke.addCluster(prod, { resourceLabels: { env: 'prod' } });
    crew = await startCrew({ server: await gkeApiServer(), clouds: { google: { ...gke.options, readRetries: 0 } } });
    agents = crew.api(clusterAgents);
  });
  after(async () => {
    await crew.stop();
    gke.stop();
  });

  it('makes no cloud client in a fresh install, even on GKE', async () => {
    assert.equal((await crew.ask({ body: 'How many pods are there?' })).status.phase, 'Done');
    assert.deepEqual((await agents.get('local')).status.gke, HOME);
    assert.deepEqual([crew.manager.google.clients.size, crew.manager.azure.credentials.size, gke.requests], [0, 0, []]);
  });

  it('starts with the management project, whose own cluster already has an agent', async () => {
    await scope({});
    assert.deepEqual(await agentNames(crew), [nameOf(tools), 'local']);
    assert.equal(conditionOf(await platform(), 'Discovery').message, 'Found 2 clusters in 1 project.');
    await untilReason(crew, nameOf(tools), 'Provisioning');
  });

  it('walks an organization through pages and folders, past projects that do not use GKE', async () => {
    gke.folders.set('folders/1', 'organizations/9').set('folders/2', 'folders/1');
    for (const id of ['web', 'mail', 'secret', 'shop']) gke.addProject(id, { parent: 'organizations/9' });
    gke.addProject('mail', { isDisabled: true });
    gke.addProject('bank', { parent: 'folders/2' });
    gke.addCluster(ref('secret', 'vault'));
    await scope({ organizations: ['9'], exclude: { projects: ['secret'] } });
    assert.deepEqual(await agentNames(crew), [...[deep, tools, prod, test].map(nameOf), 'local']);
    assert.deepEqual(await outcomes(), {
      bank: 'Listed',
      management: 'Listed',
      shop: 'Listed',
      web: 'Listed',
      mail: 'Disabled',
    });
    assert.equal(gke.count(/secret/), 0);
  });

  it('gives agents the settings of each selector that matches, and keeps what a person added', async () => {
    const telemetry = { prometheus: { url: 'http://prometheus.invalid' } };
    await agents.patch(nameOf(prod), { spec: { telemetry } });
    await scope({
      agents: [
        { privacy: { logs: true, redact: ['a+'] } },
        { selector: { matchLabels: { env: 'prod' } }, namespaces: ['shop'], privacy: { logs: false, redact: ['b+'] } },
        {
          selector: { matchExpressions: [{ key: 'deckhand.dev/project', operator: 'In', values: ['bank'] }] },
          instructions: 'PCI',
        },
      ],
    });
    const privacy = { logs: false, redact: ['a+', 'b+'] };
    assert.deepEqual((await agents.get(nameOf(prod))).spec, { gke: prod, namespaces: ['shop'], privacy, telemetry });
    assert.equal((await agents.get(nameOf(deep))).spec.instructions, 'PCI');
    await scope({ agents: null });
    assert.deepEqual((await agents.get(nameOf(prod))).spec, { gke: prod, telemetry });
  });

  it('writes nothing when nothing has changed', async () => {
    const versions = async () =>
      [await platform(), ...(await agents.list())].map(({ metadata }) => metadata.resourceVersion);
    for (const name of await agentNames(crew)) await crew.probed(name);
    const before = await versions();
    await sweep(crew);
    assert.deepEqual(await versions(), before);
  });

  it('keeps every agent through failures, and says which project failed', async () => {
    gke.clusters.delete(gkeId(test));
    gke.addProject('shop', { missingZones: ['us-east1-b'] });
    gke.fail(/projects\/bank/, 403);
    await sweep(crew);
    assert.equal((await agentNames(crew)).length, 5);
    const { bank, shop } = await outcomes();
    assert.deepEqual([bank, shop], ['Failed', 'Partial']);
    assert.match(conditionOf(await platform(), 'Discovery').message, /^bank: .*403/);
  });

  it('prunes a cluster that is gone, and ends its open card with the reason', async () => {
    const { name } = await crew.takeOver({ body: 'Why is it slow?', assignee: nameOf(test) });
    gke.heal();
    gke.addProject('shop', { missingZones: undefined });
    await sweep(crew);
    assert.equal(await agents.get(nameOf(test)), undefined);
    const { status } = await crew.until(name);
    assert.equal(status.phase, 'Cancelled');
    assert.match(status.summary, /was removed: its cluster no longer exists/);
  });

  it('tells apart clusters whose names read alike or are too long', async () => {
    const alike = [
      ref('shop-a', 'b'),
      ref('shop', 'a-b'),
      ref('shop', `${'x'.repeat(39)}1`),
      ref('shop', `${'x'.repeat(39)}2`),
    ];
    for (const each of alike) gke.addCluster(each);
    await scope({ projects: ['shop-a'] });
    const all = await agents.list();
    for (const each of alike)
      assert.equal(all.filter(({ spec }) => spec.gke && gkeId(spec.gke) === gkeId(each)).length, 1);
    for (const each of alike) gke.clusters.delete(gkeId(each));
    await scope({ projects: null });
    await sweep(crew);
    assert.equal((await agentNames(crew)).length, 4);
  });

  it("gives way to a person's agent, and never changes or prunes one", async () => {
    await agents.create({ metadata: { name: 'mine' }, spec: { gke: prod, namespaces: ['shop'] } });
    await waitFor('the duplicate to go', async () => !(await agents.get(nameOf(prod))));
    await agents.patch(nameOf(deep), { spec: { privacy: { logs: false } } });
    await agents.patch(nameOf(tools), {
      metadata: {
        labels: { 'kustomize.toolkit.fluxcd.io/name': 'fleet', 'kustomize.toolkit.fluxcd.io/namespace': 'flux-system' },
      },
    });
    const specs = async () => (await agents.list()).map(({ spec }) => spec);
    const before = await specs();
    await scope({ agents: [{ instructions: 'New' }] });
    gke.clusters.delete(gkeId(prod));
    await scope({ exclude: { clusters: [deep, tools] } });
    assert.deepEqual(await specs(), before);
  });

  it('removes an excluded cluster at once, and a project that left the scope at the second sweep', async () => {
    const [one, two] = [gke.addCluster(ref('web', 'one')), gke.addCluster(ref('web', 'two'))];
    await sweep(crew);
    await scope({ exclude: { clusters: [one] }, organizations: null });
    assert.deepEqual(
      (await agentNames(crew)).filter((name) => name.includes('web')),
      [nameOf(two)],
    );
    assert.equal((await outcomes()).web, 'Retiring');
    await sweep(crew);
    assert.equal(await agents.get(nameOf(two)), undefined);
  });

  it('does nothing while paused, and does not wait for a project that hangs', async () => {
    await crew.configure({ paused: true });
    const asked = gke.count(/-\/clusters$/);
    const late = gke.addCluster(ref('late', 'one'));
    await crew.configure({ scope: { projects: ['bank', 'late'] } });
    assert.equal(gke.count(/-\/clusters$/), asked);
    gke.fail(/projects\/bank/, 'hang');
    await crew.configure({ paused: false });
    await waitFor('the agent', () => agents.get(nameOf(late)));
    assert.equal((await outcomes()).late, undefined);
    await scope({ projects: ['late'] });
    assert.equal((await outcomes()).late, 'Listed');
  });

  it('retires its agents over two sweeps when the scope is removed, without asking Google', async () => {
    const late = nameOf(ref('late', 'one'));
    await crew.probed(late);
    const asked = gke.count(/-\/clusters$/);
    await scope(null);
    assert.ok(await agents.get(late));
    await sweep(crew);
    assert.equal(await agents.get(late), undefined);
    assert.equal(gke.count(/-\/clusters$/), asked);
    assert.equal(conditionOf(await platform(), 'Discovery'), undefined);
  });

  it('gives the management cluster a discovered agent in an install that starts with a scope', async () => {
    const other = await startCrew({ server: crew.server, platform: { scope: {} }, clouds: { google: gke.options } });
    try {
      assert.equal((await untilReason(other, nameOf(HOME), 'Reachable')).status.endpoint.type, 'InCluster');
      assert.equal(await other.api(clusterAgents).get('local'), undefined);
    } finally {
      await other.stop();
    }
  });
});
