import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { builtIn } from '../../agents/cluster/resources.ts';
import { REMEDIATION_LABEL } from '../../controllers/audits/ledger/ledger.ts';
import { isSilent, reasonOf } from '../../crds/card/predicates.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { clusterAgents } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { kubeconfigOf } from '../support/clients.ts';
import { startCrew } from '../support/crew.ts';
import { healthyWorld, RBAC } from './world.ts';

/** One critical finding of the security audit, with a fix. */
const openBinding = (namespace, name) => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'RoleBinding',
  metadata: { name, namespace },
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'view' },
  subjects: [
    { apiGroup: RBAC, kind: 'Group', name: 'developers' },
    { apiGroup: RBAC, kind: 'User', name: 'system:anonymous' },
  ],
});
const MANY = ['a', 'b', 'c', 'd', 'e', 'f'];

describe('a ledger', () => {
  let crew, github, repo;
  before(async () => {
    [crew, github] = await Promise.all([
      startCrew({ local: { inCluster: {}, namespaces: ['ledger'] } }),
      startGitHub(),
    ]);
    for (const name of ['ledger', 'ledger-edge'])
      await crew.admin.api(builtIn.namespaces).create({ metadata: { name } });
    await crew.addCluster('edge', crew.server, { namespaces: ['ledger-edge'] });
    repo = github.addRepository(
      'acme/fleet',
      Object.fromEntries(MANY.map((name) => [`local/${name}.yaml`, stringify(openBinding('ledger', name))])),
    );
    const repositories = [{ name: repo.name, clusters: [{ name: 'local', path: 'local' }], watch: { enabled: false } }];
    await github.connect(crew, { repositories, followSeconds: 1 });
  });
  after(async () => {
    await crew.stop();
    github.stop();
  });

  const bindings = (namespace) => crew.admin.api(builtIn.roleBindings, namespace);
  const plant = (namespace, name) => bindings(namespace).create(openBinding(namespace, name));
  const issues = () => repo.issues.filter((issue) => !issue.pull_request);
  const comments = () => repo.commentsOn(1).map(({ body }) => body);
  const section = (title) =>
    issues()[0]
      .body.split('\n## ')
      .find((part) => part.startsWith(title)) ?? '';
  const because = (reason) =>
    waitFor(reason, () => conditionOf(crew.manager.platform.agent, 'AuditLedger')?.reason === reason);
  const reachEdge = (token) => crew.secret('edge', { kubeconfig: kubeconfigOf({ ...crew.server, token }) });
  const proposals = async () =>
    (await crew.cards.list({ labelSelector: REMEDIATION_LABEL })).filter(({ spec }) => !spec.apply.locate);
  let runs = 0;

  async function run(origin = 'schedule', spec = {}) {
    const name = `run-${++runs}`;
    await crew.manager.board.file({ name, origin, spec: { body: 'Audit', audit: 'security', ...spec } });
    return crew.until(name);
  }

  async function published(origin = 'schedule') {
    const card = await run(origin);
    const state = async () => (await crew.api(builtIn.configMaps).get('deckhand-ledger-security')).data['record.json'];
    await waitFor('the ledger', async () => JSON.parse(await state()).announced === card.metadata.name);
    return card;
  }

  it('is the card alone until a repository is named, and refuses a public one', async () => {
    await Promise.all([plant('ledger', 'a'), plant('ledger-edge', 'far')]);
    const { status } = await run();
    assert.match(status.summary, /^Security audit of 2 clusters: 2 critical\. 2 new\.$/);
    repo.isPrivate = false;
    await crew.configure({ audits: { ledger: { repository: repo.name } } });
    await because('PublicRepository');
    assert.equal(issues().length, 0);
  });

  it('is opened once, though the answer to that is lost', async () => {
    github.fail(/POST .*issues$/, { status: 502, afterwards: true });
    await crew.configure({ audits: { ledger: { allowPublic: true } } });
    await because('Ready');
    assert.deepEqual(
      issues().map(({ title, state }) => [title, state]),
      [['Security audit', 'open']],
    );
    assert.match(section('New (2)'), /RoleBinding ledger-edge\/far on edge[^]*RoleBinding ledger\/a on local/);
  });

  it('is rewritten in silence when nothing has changed, across a restart', async () => {
    await crew.restartManager();
    assert.ok(isSilent(await published()));
    assert.deepEqual([issues().length, comments(), section('New')], [1, [], '']);
    assert.match(section('Still open (2)'), /ledger\/a/);
  });

  it('takes no notice of a run over part of the fleet', async () => {
    const { status } = await run('cli', { grant: { clusters: ['local'] } });
    assert.deepEqual([status.metadata.audit.critical, status.metadata.audit.resolved], [1, undefined]);
    assert.doesNotMatch(status.result, /on edge/);
  });

  it('lets no narrow run be edited into one over the fleet', async () => {
    const { metadata } = await run('cli', { assignee: 'local', target: { namespace: 'ledger' } });
    for (const spec of [{ assignee: null }, { target: null }])
      await assert.rejects(crew.cards.patch(metadata.name, { spec }), /immutable on an audit/);
  });

  it('runs an audit whatever its body says', async () => {
    const { status } = await run('cli', { body: 'stop managing edge', editFleet: true, assignee: 'local' });
    assert.equal(status.metadata.audit.critical, 1);
  });

  it('resolves nothing that a partial run missed, and tells of its gaps once unless a person asks', async () => {
    await reachEdge('revoked');
    await bindings('ledger-edge').delete('far');
    assert.ok(!isSilent(await published()));
    assert.match(section('Not checked (1)'), /everything on edge/);
    assert.match(section('Found earlier, and not checked'), /ledger-edge\/far/);
    assert.deepEqual([section('Resolved'), comments().length], ['', 1]);
    assert.ok(isSilent(await published()));
    assert.equal(comments().length, 1);
    assert.ok(!isSilent(await published('cli')));
    assert.match(comments()[1], /everything on edge/);
  });

  it('says what was resolved', async () => {
    await reachEdge(crew.server.token);
    assert.match((await published()).status.summary, /1 critical\. 1 resolved\.$/);
    assert.match(section('Resolved (1)'), /ledger-edge\/far/);
    assert.deepEqual([issues()[0].state, section('Not checked'), comments().length], ['open', '', 3]);
  });

  it('is closed in silence by a clean run, and opened again by a finding', async () => {
    await bindings('ledger').delete('a');
    assert.ok(isSilent(await published()));
    assert.deepEqual([issues()[0].state, issues()[0].state_reason, comments().length], ['closed', 'completed', 3]);
    await Promise.all(MANY.map((name) => plant('ledger', name)));
    await published();
    assert.deepEqual([issues().map(({ state }) => state), await proposals()], [['open'], []]);
  });

  const pullFor = (name) => repo.pulls.findLast(({ body }) => body.includes(`ledger/${name}`));
  const idOf = (name) => new RegExp(`ledger/${name} on local.*\`(AnonymousBinding-\\w+)\``).exec(issues()[0].body)[1];

  it('proposes five critical fixes a run once that is turned on, and nothing while paused', async () => {
    await crew.configure({ paused: true, audits: { ledger: { autoRemediate: true } } });
    await run('cli');
    assert.deepEqual(await proposals(), []);
    await crew.configure({ paused: false });
    await waitFor('the links', () => issues()[0].body.match(/acme\/fleet#\d+: Open/g)?.length === 5);
    assert.deepEqual([(await proposals()).length, repo.pulls.length], [5, 5]);
    assert.match(pullFor('a').body, /acme\/fleet#1\b/);
  });

  it('closes a pull request whose finding is gone, and leaves closed one that a person closed', async () => {
    repo.updateIssue(pullFor('b').number, { state: 'closed' });
    await waitFor('the closing to be seen', () => issues()[0].body.includes(': Closed'));
    await bindings('ledger').delete('a');
    await published();
    await waitFor('the sixth, and the closing', () => pullFor('f') && pullFor('a').state === 'closed');
    assert.deepEqual([(await proposals()).length, pullFor('b').state], [6, 'closed']);
  });

  it('proposes a fix again on /remediate, from someone who may write', async () => {
    repo.comment('stranger', 1, `/remediate ${idOf('b')}`);
    repo.comment('owner', 1, `Please\r\n/remediate \`${idOf('b')}\`, ${idOf('c')} HostPath-0123456789`);
    await crew.configure({ gitops: { watchSeconds: 1 } });
    await waitFor('a new pull request', () => pullFor('b').state === 'open');
    const replies = comments().filter((body) => body.includes('deckhand:remediate'));
    assert.equal(replies.length, 1);
    assert.match(
      replies[0],
      /card `remediate-b-.*\n.*card `remediate-c-.*\n.*HostPath-0123456789` is not an open finding/,
    );
    assert.equal((await proposals()).length, 7);
  });

  it('shares one pull request among the findings on one object, over clusters that share its file', async () => {
    const { deployment, container } = healthyWorld();
    deployment.metadata = { name: 'web', namespace: 'ledger' };
    delete container.securityContext;
    repo.commit({ 'local/web.yaml': stringify(deployment, { aliasDuplicateObjects: false }) });
    await crew.admin.api(builtIn.deployments, 'ledger').create(deployment);
    await crew.addCluster('twin', crew.server, { namespaces: ['ledger'] });
    const clusters = ['local', 'twin'].map((name) => ({ name, path: 'local' }));
    await crew.configure({
      gitops: { repositories: [{ name: repo.name, clusters }] },
      audits: { ledger: { autoRemediate: false } },
    });
    await published();
    const before = repo.pulls.length;
    repo.comment(
      'owner',
      1,
      `/remediate ${issues()[0]
        .body.match(/PodSecurityGap-\w+/g)
        .join(' ')}`,
    );
    await waitFor(
      'the pull request',
      () => issues()[0].body.match(/PodSecurityGap-\w+` \(acme\/fleet#\d+: Open/g)?.length === 2,
    );
    assert.equal(repo.pulls.length, before + 1);
  });

  it('shares a pull request by the file that it changes, whatever the objects are called', async () => {
    const manifests = (...names) => names.map((name) => stringify(openBinding('ledger', name))).join('---\n');
    repo.commit({
      'local/team.yaml': manifests('one', 'two'),
      'edge/one.yaml': stringify(openBinding('ledger-edge', 'one')),
    });
    await Promise.all([
      ...['one', 'two', 'not-in-git', 'deleted'].map((name) => plant('ledger', name)),
      plant('ledger-edge', 'one'),
    ]);
    const clusters = [
      { name: 'local', path: 'local' },
      { name: 'edge', path: 'edge' },
    ];
    await crew.configure({ gitops: { repositories: [{ name: repo.name, clusters }] } });
    await published();
    await bindings('ledger').delete('deleted');
    const before = repo.pulls.length;
    const onEdge = /ledger-edge\/one on edge.*`(AnonymousBinding-\w+)`/.exec(issues()[0].body)[1];
    repo.comment('owner', 1, `/remediate ${['deleted', 'one', 'not-in-git', 'two'].map(idOf).join(' ')} ${onEdge}`);
    const stateOf = (place) =>
      new RegExp(`${place}.*\\((acme/fleet#\\d+|no pull request):`).exec(issues()[0].body)?.[1];
    const places = [
      'ledger/one on local',
      'ledger/two on local',
      'edge/one on edge',
      'not-in-git on local',
      'deleted on local',
    ];
    await waitFor('every outcome', () => places.every(stateOf));
    const [one, two, edge, ...others] = places.map(stateOf);
    assert.deepEqual([one === two, one === edge, others], [true, false, ['no pull request', 'no pull request']]);
    assert.equal(repo.pulls.length, before + 2);
    assert.equal((await published()).status.metadata.audit.resolved, 2);
  });

  it("keeps /remediate within the repository's grant", async () => {
    const ask = async (watch) => {
      await crew.configure({ gitops: { repositories: [{ name: repo.name, watch }] } });
      repo.comment('owner', 1, `/remediate ${idOf('d')}`);
    };
    repo.updateIssue(pullFor('d').number, { state: 'closed' });
    await waitFor('the closing to be seen', () => /ledger\/d on local.*: Closed/.test(issues()[0].body));
    await ask({ propose: false });
    await waitFor('the refusal', () => comments().at(-1).includes('may not propose'));
    await ask({ clusters: ['edge'] });
    await waitFor('the block', async () => (await proposals()).some((card) => reasonOf(card) === 'OutsideGrant'));
    assert.equal(pullFor('d').state, 'closed');
  });

  it('does not call an exempted finding resolved', async () => {
    const annotations = { 'exempt.deckhand.dev/AnonymousBinding': 'The status page is public' };
    await bindings('ledger').patch('e', { metadata: { annotations } });
    await crew.api(clusterAgents).patch('twin', { metadata: { annotations } });
    await waitFor('the annotation', () => crew.manager.clusterAgents.get('twin').metadata.annotations);
    assert.equal((await published()).status.metadata.audit.resolved, 0);
    assert.equal(section('Resolved'), '');
    assert.match(section('Exempted, and not fixed (9)'), /ledger\/e on local[^]*ledger\/b on twin/);
  });
});
