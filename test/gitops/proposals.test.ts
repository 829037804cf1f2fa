import assert from 'node:assert/strict';
import { builtIn } from '../../agents/cluster/resources.ts';
import { applyCard } from '../../agents/proposal/apply-card.ts';
import { ClusterUnavailable } from '../../controllers/clusters/route.ts';
import { followsPullRequest, hasSettled, phaseOf, reasonOf } from '../../crds/card/predicates.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { apply } from '../../hack/cluster/kubectl.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { UserBoard } from '../../runners/cli/cards/board.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { clientOf, tokenOf } from '../support/clients.ts';
import { startCrew } from '../support/crew.ts';
import { markRolledOut, plantDeployment, recover } from '../support/workloads.ts';
import { deployment, manifest } from './support.ts';

const because = (reason) => (card) => reasonOf(card) === reason;
const answered = (card) => hasSettled(card) || followsPullRequest(card);

describe('a fix as a pull request', () => {
  let crew, github, fleet, board;
  let faults = 0;
  before(async () => {
    [crew, github] = await Promise.all([startCrew(), startGitHub()]);
    fleet = github.addRepository('acme/fleet');
    await github.connect(crew, { repositories: [{ name: 'acme/fleet', paths: ['apps/'] }], settleSeconds: 60 });
    board = new UserBoard(crew.admin, crew.namespace);
  });
  after(async () => {
    await crew.stop();
    github.stop();
  });

  /** A workload that runs out of memory, declared in the repository. */
  async function fault(folder = 'apps') {
    const namespace = `proposal-${++faults}`;
    fleet.commit({ [`${folder}/${namespace}.yaml`]: deployment('checkout', namespace) });
    await plantDeployment(crew.admin, namespace, 'checkout', { outOfMemory: true });
    return namespace;
  }
  const report = async (namespace) =>
    (await crew.ask({ body: `why does checkout crash in ${namespace}?` })).metadata.name;
  const applied = async (source, check = answered) =>
    crew.until((await board.apply(source, [], 'cli')).metadata.name, check);
  const pullOf = ({ status }) => fleet.issue(status.pullRequest.number);
  let turns = 0;
  /** Any change to the settings makes the manager look at once. */
  const later = async (seconds, { metadata }, check) => {
    crew.clockOffsetMs += seconds * 1000;
    await crew.configure({ gitops: { followSeconds: 1000 + ++turns } });
    return crew.until(metadata.name, check);
  };
  const sync = (namespace, { status }) => {
    const [{ to: memory }] = status.pullRequest.expected[0].changes;
    const patch = {
      spec: { template: { spec: { containers: [{ name: 'app', resources: { limits: { memory } } }] } } },
    };
    return crew.admin.api(builtIn.deployments, namespace).patch('checkout', patch, 'strategic');
  };

  it('opens one pull request, waits for the merge and the sync, and says that the fix worked', async () => {
    const namespace = await fault();
    const [source, main] = [await report(namespace), fleet.sha('main')];
    const card = await applied(source);
    const pull = pullOf(card);
    assert.equal(card.status.summary, `Pull request open: ${pull.html_url}`);
    assert.deepEqual(card.status.pullRequest.reaches, ['local']);
    assert.equal(fleet.sha('main'), main);
    assert.match(
      fleet.changedLines('main', pull.head.ref).join('\n'),
      /^- +memory: 32Mi # measured in spring\n\+ +memory: \d+Mi # measured in spring$/,
    );
    assert.match(pull.body, /OutOfMemory.*Cause.*Evidence.*Reaches:\*\* local.*How to verify.*How to undo/s);
    assert.doesNotMatch(JSON.stringify([card, crew.logged]), /ghs_/);

    assert.equal((await applied(source)).metadata.uid, card.metadata.uid);
    assert.equal(pullOf(await applied(await report(namespace))), pull);

    fleet.mergePull(pull.number);
    assert.match(
      (await later(0, card, because('MergedNotSynced'))).status.summary,
      /^Merged, not synced: .*limits.memory/,
    );
    await sync(namespace, card);
    await later(0, card, because('Verifying'));
    await recover(crew.admin, namespace, 'checkout');
    assert.equal(phaseOf(await later(0, card, ({ status }) => status.pullRequest.healthySince)), 'Waiting');
    const done = await later(60, card, hasSettled);
    assert.deepEqual([done.status.phase, done.status.pullRequest.state], ['Done', 'Worked']);
    assert.match(fleet.commentsOn(pull.number)[0].body, /The fix worked/);
  });

  it('says that a fix did not work where the fault stays', async () => {
    const namespace = await fault();
    const card = await applied(await report(namespace));
    fleet.mergePull(pullOf(card).number);
    await sync(namespace, card);
    await later(0, card, because('Verifying'));
    const { status } = await later(900, card, because('FixDidNotWork'));
    assert.deepEqual(
      [status.phase, status.pullRequest.state, status.metadata.findings[0].cause],
      ['Blocked', 'DidNotWork', 'OutOfMemory'],
    );
  });

  describe('after the merge', () => {
    before(() => github.connect(crew, { settleSeconds: 60 }));
    const verdicts = (card) => fleet.commentsOn(pullOf(card).number).map(({ body }) => /The fix [\w ]+/.exec(body)[0]);
    const isWatched = ({ status }) => status.pullRequest.healthySince;
    /** A card whose fix is live and healthy, and needs only to stay so. */
    async function settling() {
      const namespace = await fault();
      const card = await applied(await report(namespace));
      fleet.mergePull(pullOf(card).number);
      await sync(namespace, card);
      await recover(crew.admin, namespace, 'checkout');
      return { namespace, card: await later(0, card, isWatched) };
    }

    for (const afterwards of [false, true]) {
      it(`gives its verdict once, through a restart and a 502 ${afterwards ? 'after' : 'before'} GitHub acts`, async () => {
        const { card } = await settling();
        github.fail(/POST .*comments/, { status: 502, afterwards });
        await later(60, card, (each) => hasSettled(each) || because('FORGE_UNREACHABLE')(each));
        await crew.restartManager();
        assert.equal((await crew.until(card.metadata.name)).status.pullRequest.state, 'Worked');
        assert.deepEqual(verdicts(card), ['The fix worked']);
      });
    }

    it('follows a pull request whose worker died after opening it', async () => {
      const namespace = await fault();
      const { name, link } = await crew.takeOver(applyCard(await crew.cards.get(await report(namespace))).spec);
      const before = deployment('checkout', namespace);
      const edits = [{ path: `apps/${namespace}.yaml`, before, after: before.replace('32Mi', '256Mi') }];
      await link.post('/proposal/publish', { repository: 'acme/fleet', edits, reaches: [], notes: [] });
      const pull = fleet.mergePull(fleet.pulls.at(-1).number);
      await link.post('/outcome', { end: 'fail', error: 'Killed' });
      assert.equal(pullOf(await crew.until(name, because('MergedNotSynced'))), pull);
    });

    it('keeps its verdict for after a pause', async () => {
      const { card } = await settling();
      await crew.configure({ paused: true });
      await later(60, card, (each) => hasSettled(each) || because('WritesPaused')(each));
      assert.deepEqual(verdicts(card), []);
      await crew.configure({ paused: false });
      await crew.until(card.metadata.name);
      assert.deepEqual(verdicts(card), ['The fix worked']);
    });

    it('corrects a verdict that was posted and never recorded', async () => {
      const namespace = await fault();
      const card = await applied(await report(namespace));
      fleet.mergePull(pullOf(card).number);
      await sync(namespace, card);
      await later(0, card, because('Verifying'));
      github.fail(/POST .*comments/, { status: 502, afterwards: true });
      await later(900, card, (each) => hasSettled(each) || because('FORGE_UNREACHABLE')(each));
      await recover(crew.admin, namespace, 'checkout');
      await later(0, card, (each) => hasSettled(each) || isWatched(each));
      await later(60, card, hasSettled);
      assert.deepEqual(verdicts(card), ['The fix did not work', 'The fix worked']);
    });

    const undoings = {
      reverted: async (namespace) => {
        await sync(namespace, { status: { pullRequest: { expected: [{ changes: [{ to: '32Mi' }] }] } } });
        await markRolledOut(crew.admin, namespace, 'checkout');
      },
      deleted: (namespace) => crew.admin.api(builtIn.deployments, namespace).delete('checkout'),
    };
    for (const [how, undo] of Object.entries(undoings)) {
      it(`does not say that a fix worked once it is ${how}`, async () => {
        const { namespace, card } = await settling();
        await undo(namespace);
        const { status } = await later(900, card, hasSettled);
        assert.equal(status.phase, 'Blocked');
        assert.match(status.summary, /did not work.*does not have the new .*memory|nothing tells.*is not there/);
      });
    }

    it('waits for a cluster that it cannot connect to, and verifies when unblocked', async () => {
      const { card } = await settling();
      const { route } = crew.manager.clusters;
      crew.manager.clusters.route = () => Promise.reject(new ClusterUnavailable('Stopped', 'It is stopped.'));
      try {
        const { status } = await later(0, card, (each) => each.status.summary.includes('It is stopped'));
        assert.equal(status.phase, 'Waiting');
        await later(900, card, because('FixUnverified'));
      } finally {
        crew.manager.clusters.route = route;
      }
      await board.unblock(card.metadata.name);
      await crew.until(card.metadata.name, (each) => phaseOf(each) === 'Done' || isWatched(each));
      assert.equal((await later(60, card, hasSettled)).status.pullRequest.state, 'Worked');
    });
  });

  it('blocks when the pull request is closed, and opens another when asked again', async () => {
    const source = await report(await fault());
    const card = await applied(source);
    fleet.updateIssue(pullOf(card).number, { state: 'closed' });
    await later(0, card, because('PullRequestClosed'));
    assert.equal(pullOf(await applied(source, followsPullRequest)).number, pullOf(card).number + 1);
  });

  it('starts again after a cancellation, with the pull request that is still open', async () => {
    const source = await report(await fault());
    const card = await applied(source);
    await board.cancel(card.metadata.name);
    const again = await applied(source);
    assert.notEqual(again.metadata.name, card.metadata.name);
    assert.equal(pullOf(again), pullOf(card));
  });

  it('keeps the stored line ends of a file that Git checks out with CRLF', async () => {
    fleet.commit({ 'apps/windows/.gitattributes': '*.yaml text eol=crlf\n' });
    const { head } = pullOf(await applied(await report(await fault('apps/windows'))));
    assert.equal(fleet.changedLines('main', head.ref).length, 2);
  });

  it('proposes a fix that was already made by hand', async () => {
    const namespace = await fault();
    const { metadata, status } = await crew.cards.get(await report(namespace));
    const { patch, patchType } = status.metadata.findings[0].fixes[0];
    await crew.admin.api(builtIn.deployments, namespace).patch('checkout', patch, patchType);
    assert.match(fleet.changedLines('main', pullOf(await applied(metadata.name)).head.ref)[0], /32Mi/);
  });

  it('makes one pull request through lost answers and a rate limit', async () => {
    const [source, before] = [await report(await fault()), fleet.pulls.length];
    github.fail(/POST .*git\/refs/, { status: 502, afterwards: true });
    github.fail(/POST .*pulls$/, { status: 502, afterwards: true });
    const card = await applied(source, because('FORGE_UNREACHABLE'));
    github.fail(/tarball/, { status: 429, headers: { 'retry-after': '30' } });
    await later(5, card, because('FORGE_RATE_LIMITED'));
    assert.equal(pullOf(await later(31, card, followsPullRequest)), fleet.pulls.at(-1));
    assert.equal(fleet.pulls.length, before + 1);
  });

  it('blocks at its tenth failed try, and has ten more when unblocked', async () => {
    const source = await report(await fault());
    github.fail(/tarball/, { status: 502, times: 11 });
    let card = await applied(source, because('FORGE_UNREACHABLE'));
    const triedAgain = ({ status }) => {
      const last = status.attempts.at(-1);
      return last.endedAt && last.job !== card.status.attempts.at(-1).job;
    };
    for (let tries = 1; tries < 10; tries++) card = await later(2400, card, triedAgain);
    await crew.until(card.metadata.name, hasSettled);
    await board.unblock(card.metadata.name);
    card = await crew.until(card.metadata.name, triedAgain);
    assert.ok(followsPullRequest(await later(5, card, answered)));
  });

  it('writes nothing while paused', async () => {
    const source = await report(await fault());
    await crew.configure({ paused: true });
    const card = await applied(source, because('WritesPaused'));
    await crew.configure({ paused: false });
    await crew.until(card.metadata.name, followsPullRequest);
  });

  it('gives the patch where the source is outside the allowed paths', async () => {
    const { status } = await applied(await report(await fault('infra')));
    assert.match(status.summary, /infra\/.* is outside the paths that are allowed/);
    assert.match(status.result, /kubectl -n proposal-\d+ patch deployment\/checkout/);
  });

  it('proposes for a card that asks for the fix, and for its follow-up, but only with propose', async () => {
    const namespace = await fault();
    const refused = await crew.ask({ body: `fix checkout in ${namespace}` });
    assert.match(refused.status.result, /No pull request was opened.*--propose/);
    assert.equal(refused.status.handoff, undefined);
    assert.equal(
      (await crew.ask({ body: `how do I fix checkout in ${namespace}?`, propose: true })).status.handoff,
      undefined,
    );
    const pulls = new Set();
    for (const spec of [
      { body: 'Open a PR for it', follows: [refused.metadata.name] },
      { body: `please fix checkout in ${namespace}` },
      { body: `open a pull request to fix checkout in ${namespace}` },
    ]) {
      const { status } = await crew.ask({ ...spec, propose: true });
      pulls.add(pullOf(await crew.until(status.handoff.card, answered)));
    }
    assert.equal(pulls.size, 1);
  });

  describe('its guards', () => {
    let namespace, spec;
    before(async () => {
      await github.connect(crew, { repositories: [{ name: 'acme/fleet', paths: ['apps'] }] });
      namespace = await fault();
      ({ spec } = applyCard(await crew.cards.get(await report(namespace))));
    });

    it('needs propose, and lets no apply be edited', async () => {
      await assert.rejects(crew.file({ ...spec, propose: false }), /spec.apply.*needs spec.propose/);
      const card = await crew.ask({
        ...spec,
        apply: { ...spec.apply, fixes: [{ option: 'A', digest: '0'.repeat(64) }] },
      });
      assert.equal(reasonOf(card), 'FixNotFound');
      await assert.rejects(crew.cards.patch(card.metadata.name, { spec: { apply: spec.apply } }), /immutable/);
    });

    it('lets only a proposer file an apply, or run one again', async () => {
      const subjects = [{ kind: 'ServiceAccount', name: 'asker', namespace: crew.namespace }];
      await apply(crew.server, [
        { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'asker', namespace: crew.namespace } },
        {
          apiVersion: 'rbac.authorization.k8s.io/v1',
          kind: 'RoleBinding',
          metadata: { name: 'asker', namespace: crew.namespace },
          subjects,
          roleRef: { kind: 'Role', name: 'deckhand-user' },
        },
      ]);
      const asker = new UserBoard(
        clientOf({ ...crew.server, token: await tokenOf(crew.admin, crew.namespace, 'asker') }),
        crew.namespace,
      );
      const { metadata } = await crew.ask({ ...spec, apply: { ...spec.apply, card: 'gone' } });
      await assert.rejects(asker.apply(spec.apply.card, [], 'cli'), /verb "propose"/);
      await assert.rejects(asker.unblock(metadata.name), /verb "propose"/);
      await asker.cancel(metadata.name);
      asker.client.close();
    });

    it("keeps to a grant's clusters and namespaces", async () => {
      for (const [name, grant] of Object.entries({
        clusters: { clusters: ['other'] },
        namespaces: { namespaces: ['other'] },
      })) {
        await crew.manager.board.file({ name, origin: 'chat', spec: { ...spec, grant: { ...grant, propose: true } } });
        assert.equal(reasonOf(await crew.until(name)), 'OutsideGrant');
      }
    });

    it("checks a worker's edits again", async () => {
      fleet.commit({ 'apps/link.yaml': { symlink: '../README.md' } });
      const [{ link }, before] = [await crew.takeOver(spec), fleet.pulls.length];
      const refusal = async (edit, repository = 'acme/fleet') =>
        (
          await link.post('/proposal/publish', {
            repository,
            edits: [{ after: 'a: 1\n', ...edit }],
            reaches: [],
            notes: [],
          })
        ).obstacle.reason;
      for (const path of [
        '.github/workflows/ci.yaml',
        'apps/../README.md',
        'apps/.github/x.yaml',
        'apps2/x.yaml',
        '/apps/x.yaml',
        'apps/link.yaml',
      ]) {
        assert.equal(await refusal({ path }), 'PathNotAllowed', path);
      }
      assert.equal(await refusal({ path: 'apps/x.yaml' }, 'acme/other'), 'NoRepository');
      assert.equal(await refusal({ path: 'apps/x.yaml', after: 'a: "[REDACTED]"' }), 'NoSafeEdit');
      assert.equal(await refusal({ path: `apps/${namespace}.yaml`, before: 'stale' }), 'SourceChanged');
      assert.equal(fleet.pulls.length, before);
    });

    it('gives a Cluster Agent neither the repositories nor the write path', async () => {
      const { link } = await crew.takeOver({ body: `why does checkout crash in ${namespace}?`, propose: true });
      for (const path of ['/repositories', '/repositories/archive', '/proposal/brief', '/proposal/publish']) {
        assert.equal((await link.post(path, {})).obstacle.reason, 'NotPermitted');
      }
    });
  });

  it('proposes a new cluster, and is done when it has its agent', async () => {
    const newClusters = { path: 'clusters', format: 'Terraform', project: 'acme-prod' };
    await crew.configure({ gitops: { repositories: [{ name: 'acme/fleet', newClusters }] } });
    assert.equal(reasonOf(await crew.ask({ body: 'create a cluster named shop-eu in europe-west1' })), 'NotPermitted');
    assert.equal(reasonOf(await crew.ask({ body: 'create a cluster named shop-eu', propose: true })), 'NeedsInput');
    const card = await crew.until(
      (await crew.file({ body: 'Create a new GKE cluster shop-eu in europe-west1', propose: true })).metadata.name,
      answered,
    );
    fleet.mergePull(pullOf(card).number);
    assert.match(
      fleet.read('clusters/shop-eu.tf'),
      /name += "shop-eu"\n +project += "acme-prod"\n +location += "europe-west1"/,
    );
    await later(0, card, because('MergedNotSynced'));
    const gke = { project: 'acme-prod', location: 'europe-west1', cluster: 'shop-eu' };
    await crew.manager.clusterAgents.api.create({ metadata: { name: 'found' }, spec: { gke } });
    await crew.probed('found');
    assert.match((await later(0, card, hasSettled)).status.summary, /has the ClusterAgent found/);
  });

  it('declares a cluster for Config Connector, or from a template', async () => {
    const declared = async (name, newClusters) => {
      await crew.configure({ gitops: { repositories: [{ name: 'acme/fleet', newClusters }] } });
      const body = `create a cluster named ${name} in us-east1 in project acme-dev`;
      const card = await crew.until((await crew.file({ body, propose: true })).metadata.name, answered);
      return card.status.pullRequest ? fleet.mergePull(pullOf(card).number) : reasonOf(card);
    };
    await declared('lab', { path: 'kcc', format: 'ConfigConnector' });
    const { kind, metadata, spec } = manifest(fleet.read('kcc/lab.yaml'));
    assert.deepEqual(
      [kind, metadata.name, metadata.annotations['cnrm.cloud.google.com/project-id'], spec.location],
      ['ContainerCluster', 'lab', 'acme-dev', 'us-east1'],
    );
    fleet.commit({ 'template/env/{{name}}.tfvars': 'id = "{{project}}/{{location}}/{{name}}"\n' });
    const fromTemplate = { path: 'clusters/{{name}}', template: 'template' };
    await declared('qa', fromTemplate);
    assert.equal(fleet.read('clusters/qa/env/qa.tfvars'), 'id = "acme-dev/us-east1/qa"\n');
    assert.equal(await declared('qa', fromTemplate), 'AlreadyDeclared');
  });

  it('proposes no cluster that only a worker asked for', async () => {
    const { name, link } = await crew.takeOver({ body: 'why is it slow?', assignee: 'platform', propose: true });
    const spec = { body: 'create a cluster named rogue in us-east1 in project acme-dev', role: 'iac' };
    await link.post('/outcome', { end: 'delegate', children: [{ key: 'new', spec }] });
    assert.equal(reasonOf(await crew.until((await crew.cards.get(name)).status.children[0], answered)), 'NotPermitted');
  });

  it('says on the PlatformAgent which repositories refuse, and why', async () => {
    const condition = (reason) =>
      waitFor(reason, () => conditionOf(crew.manager.platform.agent, 'GitOpsReady')?.reason === reason);
    await condition('Ready');
    await crew.configure({ gitops: { repositories: [{ name: 'acme/gone' }] } });
    await condition('TOKEN_MINT_FAILED');
    github.fail(/GET \/repos\/acme\/fleet$/, { status: 404 });
    await crew.configure({ gitops: { repositories: [{ name: 'acme/gone' }, { name: 'acme/fleet' }] } });
    await condition('REPO_UNREACHABLE');
  });
});
