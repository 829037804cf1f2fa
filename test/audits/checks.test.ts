import assert from 'node:assert/strict';
import fc from 'fast-check';
import { CHECK_BY_ID, CHECKS } from '../../agents/audits/catalogue.ts';
import { acrossFleet } from '../../agents/audits/fleet.ts';
import { runChecks } from '../../agents/audits/run.ts';
import { found } from '../../agents/cluster/reader.ts';
import { builtIn } from '../../agents/cluster/resources.ts';
import { CLOUD_READS } from '../../controllers/audits/cloud-reads.ts';
import { Google } from '../../controllers/clouds/google/google.ts';
import { metadataSchema } from '../../crds/card/status.ts';
import { validator } from '../../crds/schema/validate.ts';
import { startProject } from '../stand-ins/project.ts';
import { clientOf } from '../support/clients.ts';
import { sharedApiServer } from '../support/crew.ts';
import { CLOUD_CASES, DRIFT_CASES, GKE, healthyProject } from './cloud-cases.ts';
import { CLUSTER_CASES } from './cluster-cases.ts';
import { auditeeOf, healthyWorld, NOW, readerOf } from './world.ts';

const ALL = Object.values(CHECKS).flat();
const valid = validator('metadata', metadataSchema);
const causes = ({ findings }) => findings.map(({ cause }) => cause);

function changed(subject, change) {
  change?.(subject);
  return subject;
}

/** The findings and gaps of one check, run with the rest of its audit. */
const audit = async (world, id, options = {}) => {
  const checks = Object.values(CHECKS).find((all) => all.some((check) => check.id === id));
  const { findings, gaps, audit: totals } = valid(await runChecks(auditeeOf(world, options), checks));
  const notApplicable = totals.notApplicable.filter((other) => other === id);
  return { findings: findings.filter(({ cause }) => cause === id), gaps, audit: { notApplicable } };
};

function assertFails(result, id) {
  assert.deepEqual([[...new Set(causes(result))], result.gaps], [[id], []]);
  assert.doesNotMatch(JSON.stringify(result.findings), /undefined|NaN|\[object/);
}

function assertPasses({ findings, gaps, audit: { notApplicable } }) {
  assert.deepEqual([findings, gaps, notApplicable], [[], [], []]);
}

describe('the checks', () => {
  let admin, google, cloud;
  before(async () => {
    admin = clientOf(await sharedApiServer());
    google = await startProject(GKE);
    const client = new Google({ ...google.options, readRetries: 0 });
    cloud = (read, item) =>
      CLOUD_READS[read]({ ...item, google: client, gke: GKE }).then(found, ({ message }) => ({
        outcome: 'failed',
        reason: message,
      }));
  });
  beforeEach(() => (google.project = healthyProject(NOW)));
  after(() => {
    admin.close();
    google.stop();
  });

  /** Has a real API server make the patch, and puts what it stored in the world. */
  async function applyOnServer(world, { object: ref, patch, patchType }, namespace) {
    const object = world.objects.find(({ kind, metadata }) => kind === ref.kind && metadata.name === ref.name);
    await admin.api(builtIn.namespaces).create({ metadata: { name: namespace } });
    const api = admin.api(
      Object.values(builtIn).find(({ kind }) => kind === ref.kind),
      namespace,
    );
    await api.create({ ...object, metadata: { name: namespace } });
    const patched = await api.patch(namespace, patch, patchType);
    world.objects[world.objects.indexOf(object)] = { ...patched, metadata: object.metadata, status: object.status };
    await api.delete(namespace);
  }

  it('each have a name of their own, and a case', () => {
    const cases = Object.keys({ ...CLUSTER_CASES, ...CLOUD_CASES, ...DRIFT_CASES, FleetVersionSpread: true });
    assert.deepEqual(ALL.map(({ id }): string => id).sort(), cases.sort());
  });

  it('find nothing in a healthy cluster and project', async () => {
    const { findings, gaps } = await runChecks(auditeeOf(healthyWorld(), { cloud }), ALL);
    assert.deepEqual([findings, gaps], [[], []]);
  });

  for (const [id, [failing, passing]] of Object.entries(CLUSTER_CASES)) {
    it(id, async () => {
      assertPasses(await audit(changed(healthyWorld(), passing), id));
      const world = changed(healthyWorld(), failing);
      const result = await audit(world, id);
      assertFails(result, id);
      const [fix] = result.findings[0].fixes;
      assert.equal(Boolean(fix), Boolean(CHECK_BY_ID.get(id).fix), 'it offers a fix if it says that it does');
      if (!fix) return;
      await applyOnServer(world, fix, `fix-${id.toLowerCase()}`);
      assertPasses(await audit(world, id));
    });
  }

  for (const [id, [failing, passing]] of Object.entries(CLOUD_CASES)) {
    it(id, async () => {
      const world = healthyWorld();
      world.remove(...world.pods);
      failing(google.project);
      assertFails(await audit(world, id, { cloud }), id);
      google.project = changed(healthyProject(NOW), passing);
      assertPasses(await audit(world, id, { cloud }));
    });
  }

  /** A fleet of the healthy cluster with each of these fields. */
  async function fleet(name, ...clusters) {
    const children = [];
    for (const [at, { version = 'v1.31.4', ...fields }] of clusters.entries()) {
      google.project = changed(healthyProject(NOW), ({ cluster }) => Object.assign(cluster, fields));
      const agent = { name: `c${at}` };
      const metadata = await runChecks(auditeeOf({ ...healthyWorld(), version }, { cloud }), CHECKS[name], {
        agent,
        inFleet: true,
      });
      children.push({ assignee: agent.name, phase: 'Done', metadata });
    }
    return valid(acrossFleet(CHECKS[name], children));
  }
  const places = ({ findings }, id) => findings.filter(({ cause }) => cause === id).map(({ cluster }) => cluster);

  for (const [id, fields] of Object.entries(DRIFT_CASES)) {
    it(id, async () => {
      assert.deepEqual(places(await fleet('consistency', {}, fields, {}), id), ['c1']);
      assertPasses(await fleet('consistency', fields, fields, fields));
    });
  }

  it('compares only three peers or more, of which two thirds agree', async () => {
    const odd = DRIFT_CASES.ReleaseChannelDrift;
    assertPasses(await fleet('consistency', {}, odd));
    assertPasses(await fleet('consistency', {}, {}, {}, odd, odd));
    assertPasses(await fleet('consistency', {}, {}, { ...odd, resourceLabels: { environment: 'dev' } }));
  });

  it('FleetVersionSpread', async () => {
    const result = await fleet(
      'upgrades',
      { version: 'v1.31.4' },
      { version: 'v1.30.1' },
      { version: 'v1.29.8-eks-1' },
    );
    assert.deepEqual(places(result, 'FleetVersionSpread'), ['c2']);
  });

  it('takes a list that lacks a zone, or an API that refuses, for a gap of the checks that need it', async () => {
    google.unreachables = ['zones/europe-west1-d'];
    google.fail(/artifactregistry/, 403);
    const { gaps } = await runChecks(auditeeOf(healthyWorld(), { cloud }), CHECKS.waste);
    google.unreachables = undefined;
    google.heal();
    assert.deepEqual(gaps.flatMap(({ checks = [] }) => checks).sort(), [
      'IdleAddress',
      'NoRegistryCleanUp',
      'OrphanLoadBalancer',
      'UnattachedDisk',
    ]);
  });
});

describe('an audit', () => {
  const run = (world, options = {}, checks = CHECKS.security) => runChecks(auditeeOf(world, options), checks);
  const exposed = () => changed(healthyWorld(), ({ spec }) => (spec.hostPID = true));
  const refusing = (world, kind) => {
    const reader = readerOf(world);
    const list = async (resource, query) =>
      resource === kind ? { outcome: 'forbidden', reason: 'no' } : reader.list(resource, query);
    return { reader: { ...reader, list } };
  };

  it('reports a kind that it may not read as a gap, and neither passes nor fails the checks that need it', async () => {
    const world = healthyWorld();
    const { findings, gaps } = await run(world, refusing(world, builtIn.disruptionBudgets), CHECKS.reliability);
    const checks = ['BlockingDisruptionBudget', 'NoDisruptionBudget', 'OverlappingDisruptionBudgets'];
    assert.deepEqual(
      [findings, gaps],
      [[], [{ subject: 'poddisruptionbudgets', outcome: 'forbidden', reason: 'no', checks }]],
    );
  });

  it('does not pass deprecated writers when it cannot tell the version', async () => {
    const world = changed(healthyWorld(), CLUSTER_CASES.DeprecatedApi[0]);
    const reader = { ...readerOf(world), version: async () => ({ outcome: 'failed', reason: 'timed out' }) };
    assert.ok(
      (await run(world, { reader }, CHECKS.upgrades)).gaps.some(({ checks }) => checks.includes('DeprecatedApi')),
    );
  });

  it('does not say that a container with a user of its own may run as root, and has a patch for it', async () => {
    const world = changed(healthyWorld(), ({ spec }) =>
      Object.assign(spec.securityContext, { runAsNonRoot: undefined, runAsUser: 1000 }),
    );
    const [{ summary, fixes }] = (await run(world)).findings;
    assert.equal(summary, 'Container app does not set runAsNonRoot.');
    assert.match(JSON.stringify(fixes[0].patch), /"runAsNonRoot":true/);
  });

  it('leaves the token of an account that has a role as every account does, unless Kubernetes gave that', async () => {
    for (const [name, found] of [
      ['view', []],
      ['system:service-account-issuer-discovery', ['UnboundAccountMounted']],
    ]) {
      const world = changed(healthyWorld(), ({ spec }) => delete spec.automountServiceAccountToken);
      const fields = {
        roleRef: { kind: 'ClusterRole', name },
        subjects: [{ kind: 'Group', name: 'system:serviceaccounts' }],
      };
      world.add('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', 'all', fields, '');
      assert.deepEqual(causes(await run(world)), found);
    }
  });

  it("takes a namespace's default ComputeClass for selected, while nothing runs there", async () => {
    const world = healthyWorld();
    world.add('cloud.google.com/v1', 'ComputeClass', 'batch', { spec: world.computeClass.spec }, '');
    world.add(
      'v1',
      'Namespace',
      'nightly',
      { metadata: { labels: { 'cloud.google.com/default-compute-class': 'batch' } } },
      '',
    );
    assert.deepEqual(causes(await run(world, {}, CHECKS.reliability)), []);
  });

  it('does not take a failure to read the version for a cluster that is not GKE', async () => {
    const world = healthyWorld();
    const reader = { ...readerOf(world), version: async () => ({ outcome: 'failed', reason: 'timed out' }) };
    assert.ok((await run(world, { reader })).gaps.some(({ checks }) => checks.includes('WorkloadIdentityOff')));
  });

  it('judges a dump that lacks a kind with less confidence, where a cluster would get only the gap', async () => {
    const world = changed(healthyWorld(), ({ container }) => delete container.resources.requests);
    const outcomes = [];
    for (const isDump of [false, true]) {
      const { findings, gaps } = await run(
        world,
        { ...refusing(world, builtIn.limitRanges), isDump },
        CHECKS.reliability,
      );
      outcomes.push([findings.map(({ confidence }) => confidence), gaps.length]);
    }
    assert.deepEqual(outcomes, [
      [[], 1],
      [['medium'], 1],
    ]);
  });

  it('takes cloud checks for a gap on GKE, and for not applying elsewhere', async () => {
    const [elsewhere, onGke] = [
      await run(healthyWorld()),
      await run({ ...healthyWorld(), version: 'v1.31.4-gke.1200' }),
    ];
    assert.deepEqual(elsewhere.gaps, []);
    assert.ok(elsewhere.audit.notApplicable.includes('WorkloadIdentityOff'));
    assert.ok(onGke.gaps[0].checks.includes('WorkloadIdentityOff'));
  });

  it('exempts by an annotation with a reason, on the object, its pods or its namespace', async () => {
    for (const pick of [
      (world) => world.deployment,
      (world) => world.deployment.spec.template,
      (world) => world.namespace,
    ]) {
      for (const [reason, left] of [
        ['It profiles the node', 0],
        [' ', 1],
        ['true', 1],
      ]) {
        const world = exposed();
        pick(world).metadata.annotations = { 'exempt.deckhand.dev/HostNamespace': reason };
        const { findings, audit: totals } = await run(world);
        assert.deepEqual([findings.length, totals.exempt], [left, 1 - left]);
      }
    }
  });

  it('leaves managed namespaces out, unless they are asked for', async () => {
    const world = exposed();
    for (const { metadata } of world.objects) metadata.namespace &&= 'kube-system';
    assert.deepEqual(causes(await run(world)), []);
    assert.deepEqual(causes(await run(world, { namespace: 'kube-system' })), ['HostNamespace']);
    assert.deepEqual(causes(await run(world, { includeManaged: true })), ['HostNamespace']);
  });

  it("names an operator's pods once, by their owner, and offers no patch that it would undo", async () => {
    const world = changed(healthyWorld(), ({ container }) => delete container.securityContext);
    world.remove(world.deployment, world.replicaSet);
    for (const pod of world.pods)
      pod.metadata.ownerReferences = [{ apiVersion: 'example.com/v1', kind: 'Database', name: 'db' }];
    const { findings } = await run(world);
    assert.deepEqual(
      findings.map(({ object, fixes }) => [object.kind, object.name, fixes]),
      [['Database', 'db', []]],
    );
  });

  it('goes on past a malformed object, and says so', async () => {
    const world = exposed();
    world.add('rbac.authorization.k8s.io/v1', 'RoleBinding', 'broken');
    world.add('apps/v1', 'Deployment', 'odd', { spec: { template: { spec: { containers: 7 } } } });
    const result = await run(world);
    assert.deepEqual(causes(result), ['HostNamespace']);
    assert.deepEqual(
      result.gaps.map(({ subject }) => subject),
      ['Deployment shop/odd', 'RoleBinding shop/broken'],
    );
  });

  it('gives the same findings and ids in whatever order the objects come', async () => {
    const world = exposed();
    for (const id of ['ClusterAdminBinding', 'OverlappingDisruptionBudgets', 'UnusedClaim', 'FloatingTag'])
      CLUSTER_CASES[id][0](world);
    const ids = async (objects) => (await run({ ...world, objects }, {}, ALL)).findings.map(({ id }) => id);
    const wanted = await ids(world.objects);
    const orders = fc.shuffledSubarray(world.objects, { minLength: world.objects.length });
    await fc.assert(
      fc.asyncProperty(orders, async (objects) => assert.deepEqual(await ids(objects), wanted)),
      { seed: 7, numRuns: 15 },
    );
    assert.equal(wanted.length, 5);
  });
});
