import assert from 'node:assert/strict';
import { startApiServer } from '../../hack/cluster/api-server.ts';
import { kubectl } from '../../hack/cluster/kubectl.ts';
import { applyChart } from '../../hack/install/chart.ts';

const MANAGER = 'system:serviceaccount:ops:deckhand';
const WORKER = 'system:serviceaccount:ops:deckhand-worker';

describe("the chart's access rules", () => {
  let server;
  before(async () => {
    server = await startApiServer();
    const roles = ['viewer', 'user', 'proposer', 'approver'];
    const access = Object.fromEntries(roles.map((role) => [role, [{ kind: 'User', name: role }]]));
    await applyChart(server, 'ops', { access });
    await applyChart(server, 'other', { access, crds: { install: false } });
  });
  after(() => server.stop());

  const as = (user, args, input?) => kubectl(server, ['--as', user, '-n', 'ops', ...args], input);
  const file = (user, spec, name = `card-${crypto.randomUUID()}`, metadata = {}) => {
    const card = { apiVersion: 'deckhand.dev/v1alpha1', kind: 'KanbanCard', metadata: { name, ...metadata } };
    return as(user, ['create', '-f-'], JSON.stringify({ ...card, spec: { body: 'Why?', ...spec } }));
  };

  /** Each line is `VERB GROUP RESOURCE[/SUBRESOURCE] NAMESPACE [NAME]`, with `core` for the group with no name. */
  async function allowed(user, lines) {
    const reviews = lines.map((line) => {
      const [verb, group, path, namespace, name] = line.split(' ');
      const [resource, subresource] = path.split('/');
      const resourceAttributes = { verb, group: group.replace(/^core$/, ''), resource, subresource, namespace, name };
      const spec = { user, groups: ['system:authenticated', 'system:serviceaccounts'], resourceAttributes };
      return JSON.stringify({ apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec });
    });
    const output = '-o=jsonpath={.status.allowed}{"\\n"}';
    const answers = (await kubectl(server, ['create', '--validate=false', '-f-', output], reviews.join('\n'))).split(
      '\n',
    );
    return lines.filter((_, index) => answers[index] === 'true');
  }

  const MANAGER_MAY = [
    'update deckhand.dev kanbancards/status ops',
    'create batch jobs ops',
    'update core secrets ops deckhand-ca',
    'get core pods/log shop',
    'list apps deployments shop',
  ];
  const MANAGER_MAY_NOT = [
    'get core secrets shop',
    'update core secrets ops model-key',
    'get core pods/exec shop',
    'create core pods/exec ops',
    'get core nodes/proxy shop',
    'get core services/proxy shop',
    'create core pods ops',
    'patch apps deployments shop',
    'create batch jobs other',
    'list deckhand.dev kanbancards other',
  ];

  it('lets the manager read the cluster but for Secrets, and write only in its own namespace', async () => {
    assert.deepEqual(await allowed(MANAGER, [...MANAGER_MAY, ...MANAGER_MAY_NOT]), MANAGER_MAY);
  });

  it('gives workers nothing', async () => {
    assert.deepEqual(await allowed(WORKER, [...MANAGER_MAY, ...MANAGER_MAY_NOT]), []);
  });

  it("adds one power with each of people's roles", async () => {
    const powers = [
      'list deckhand.dev kanbancards ops',
      'create deckhand.dev kanbancards ops',
      'propose deckhand.dev kanbancards ops',
      'approve deckhand.dev actionrequests ops',
      'update deckhand.dev kanbancards/status ops',
      'patch deckhand.dev platformagents ops',
      'get core secrets ops',
    ];
    for (const [index, role] of ['viewer', 'user', 'proposer', 'approver'].entries()) {
      assert.deepEqual(await allowed(role, powers), powers.slice(0, index + 1));
    }
  });

  const RESERVED = {
    alert: { objects: [], series: [] },
    parent: 'a',
    grant: { propose: true },
    depth: 1,
    handoff: { from: 'triage', reason: 'x' },
  };
  for (const [field, value] of Object.entries(RESERVED)) {
    it(`lets only the manager set spec.${field}`, async () => {
      await assert.rejects(file('approver', { [field]: value }), new RegExp(`manager may set spec.${field}`));
      await file(MANAGER, { [field]: value });
    });
  }

  const MARKS = {
    'a scheduled origin': { labels: { 'deckhand.dev/origin': 'schedule' } },
    "a schedule's label": { labels: { 'deckhand.dev/cron-card': 'security' } },
    'a time that it was due': { annotations: { 'deckhand.dev/scheduled-for': '9999-01-01T00:00:00.000Z' } },
    'a schedule as its owner': {
      ownerReferences: [{ apiVersion: 'deckhand.dev/v1alpha1', kind: 'CronCard', name: 'security', uid: 'a' }],
    },
  };
  for (const [mark, metadata] of Object.entries(MARKS)) {
    it(`lets no user give a card ${mark}`, async () => {
      await assert.rejects(file('approver', {}, undefined, metadata), /only the Deckhand manager may/);
      await file(MANAGER, {}, undefined, metadata);
    });
  }

  it('lets a user say which program filed a card, but not change that later', async () => {
    await file('user', {}, 'marked', { labels: { 'deckhand.dev/origin': 'mcp', team: 'shop' } });
    await as('user', ['label', 'kanbancard', 'marked', 'team-', 'tier=1']);
    for (const edit of ['deckhand.dev/origin-', 'deckhand.dev/origin=cli']) {
      await assert.rejects(as('user', ['label', 'kanbancard', 'marked', '--overwrite', edit]), /deckhand.dev\/origin/);
    }
  });

  it('holds a requester to their own name', async () => {
    await assert.rejects(file('user', { requester: 'approver' }), /must be your own user name, user/);
    await file('user', { requester: 'user' });
  });

  it('asks for the verb "propose"', async () => {
    await assert.rejects(file('user', { propose: true }), /needs the RBAC verb "propose"/);
    await file('user', { propose: false });
    await file('proposer', { propose: true });
  });

  it("lets a user cancel another's card, whatever was set on it", async () => {
    await file(MANAGER, { ...RESERVED, requester: 'someone', propose: true }, 'theirs');
    await as('user', ['patch', 'kanbancard', 'theirs', '--type=merge', '-p', '{"spec":{"cancel":true}}']);
    assert.equal(await as('viewer', ['get', 'kanbancard', 'theirs', '-o=jsonpath={.spec.cancel}']), 'true');
  });
});
