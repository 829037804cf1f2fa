import assert from 'node:assert/strict';
import { commandIn } from '../../controllers/chat/in/commands.ts';
import { resultPosts } from '../../controllers/chat/out/results.ts';
import {
  ago,
  crashing,
  diagnosed,
  ended,
  object,
  running,
  said,
  service,
  waiting,
  warning,
  workload,
} from './scene.ts';
import { applyCard } from '../../agents/proposal/apply-card.ts';

const app = (container, more = {}) => workload('web', { containers: [container], ...more });
const probe = (port) => ({ httpGet: { path: '/', port } });
const ports = (containerPort, name?) => [{ containerPort, name }];
const unready = running(600, false);
const unhealthy = (result) => warning('web-1-a', 'Unhealthy', `Readiness probe failed: ${result}`);
const finishedInit = { name: 'setup', status: { ready: true, state: ended(0) } };

describe('a crash', () => {
  for (const log of [
    "Error: Cannot find module 'express'",
    'Error: Could not find or load main class shop.Main',
    "java.lang.IllegalArgumentException: Could not resolve placeholder 'db.url'",
    "System.InvalidOperationException: Unable to resolve service for type 'Cart'",
    'fatal: upstream timed out',
    'java.sql.SQLException: connection is closed',
    'fatal: backend answered status:503',
    'error: backend worker pid:4312 crashed',
    'Error: ERR_INVALID_URL input is empty',
    'WARN lookup tracing on 10.0.0.10:53: no such host\nFATAL schema 9 is too new',
  ]) {
    it(`is only a crash with "${log}"`, async () =>
      assert.match(await said(app({ status: crashing }), log), /^Crash /));
  }

  for (const log of [
    'Error: getaddrinfo ENOTFOUND ledger',
    'fatal: could not translate host name "ledger" to address',
    'curl: (6) Could not resolve host: ledger',
    "nslookup: can't resolve 'ledger'",
    'fatal: cannot resolve ledger, giving up',
    "ConnectionError: HTTPConnectionPool(host='ledger', port=80): [Errno -2] Name or service not known",
    'WARN lookup ledger on 10.0.0.10:53: no such host\nFATAL could not connect',
    "** server can't find ledger: NXDOMAIN",
    'org.app.StartException: startup failed: java.net.UnknownHostException: ledger',
  ]) {
    it(`is a DNS fault with "${log}"`, async () =>
      assert.match(await said(app({ status: crashing }), log), /^UnknownHost .*Service ledger does not exist/));
  }

  it('is not blamed on an address that it only listens on, or does not complain of', async () => {
    const given = (name, value) => app({ status: crashing, env: [{ name, value }] });
    assert.match(await said(given('BIND_ADDRESS', 'any'), 'error: cannot connect'), /^Crash /);
    assert.match(
      await said(given('TRACING', 'http://tracing:4317'), 'FATAL database migration 12 is wrong'),
      /^Crash /,
    );
  });

  it('is not blamed on a Service for a name in hostAliases', async () => {
    const spec = { hostAliases: [{ ip: '192.0.2.1', hostnames: ['ledger'] }] };
    assert.match(await said(app({ status: crashing }, { spec }), 'fatal: ledger:5432 refused'), /^Crash /);
  });

  it("is not blamed on the container's user for a database's refusal", async () => {
    const web = app({ status: crashing, securityContext: { runAsUser: 1000 } });
    assert.match(await said(web, 'ERROR: permission denied for table orders'), /^Crash /);
    assert.match(await said(web, 'open /data/db: permission denied'), /^PermissionDenied /);
  });

  it('is not hidden by the proxy beside it, which it leaves unready', async () => {
    const containers = [{ name: 'proxy', readinessProbe: probe(80), status: unready }, { status: crashing }];
    assert.match(await said(workload('web', { containers }), 'fatal: bad schema'), /^Crash .*bad schema/);
  });

  it('on a segmentation fault is not blamed on the probe that then fails', async () => {
    const web = app({ livenessProbe: probe(80), status: { ...crashing, lastState: ended(139, 20) } });
    assert.match(
      await said([web, warning('web-1-a', 'Unhealthy', 'Liveness probe failed: connection refused')]),
      /^Crash .*SIGSEGV/,
    );
  });

  it('is not blamed on a hook or an eviction of long ago', async () => {
    const web = app({ lifecycle: { postStart: { exec: { command: ['true'] } } }, status: crashing });
    for (const reason of ['FailedPostStartHook', 'Evicted'])
      assert.match(await said([web, { ...warning('web-1-a', reason, reason), lastTimestamp: ago(3000) }]), /^Crash /);
  });

  it("is told from a node's restart, which is a fault only if the container stays down", async () => {
    const lost = (since) =>
      app({
        status: { ready: false, state: { terminated: { ...ended(255, 9000, since).terminated, reason: 'Unknown' } } },
      });
    assert.equal(await said(lost(20)), '');
    assert.match(await said(lost(900)), /was lost .* has not started again/);
  });

  it('is no loop when it happened once', async () => {
    const status = { ...running(15), restartCount: 1, lastState: ended(1, 86_000) };
    assert.match(await said(app({ status })), /^Crash .* crashed and restarted with exit code 1/);
  });

  it('on a port in use is not blamed on an init container that has finished', async () => {
    const web = app(
      { status: crashing, ports: ports(80) },
      { initContainers: [{ ...finishedInit, ports: ports(80) }] },
    );
    assert.match(await said(web, 'bind: address already in use'), /another process/);
  });
});

describe('a container that is well', () => {
  it('may end itself every hour', async () =>
    assert.equal(await said(app({ status: { ...running(), restartCount: 20, lastState: ended(0, 3600, 3600) } })), ''));

  it('may run its init container again in an old pod, after its node restarts', async () => {
    const initContainers = [{ name: 'setup', status: running(5, false) }];
    assert.equal(await said(app({ status: waiting('PodInitializing') }, { initContainers })), '');
  });

  it('may fail its first probes again in an old pod', async () =>
    assert.equal(await said([app({ readinessProbe: probe(80), status: running(5, false) }), unhealthy('EOF')]), ''));
});

describe("a Service's target port", () => {
  const behind = (...containers) => said([workload('web', { containers }), service('web', 8080)]);
  const mesh = { name: 'mesh', injected: true, ports: ports(15090), readinessProbe: probe(15021) };

  it('need not be declared, whatever ports a mesh or an exporter declares', async () => {
    assert.equal(await behind({}, mesh), '');
    assert.equal(await behind({}, { name: 'redis-exporter', ports: ports(9121) }), '');
    assert.equal(await behind({ ports: ports(9090, 'metrics') }), '');
  });

  it('is not doubted for the port of a sidecar, or of the program behind a proxy', async () => {
    const sql = { name: 'sql', args: ['--port=5432'] };
    const inner = { env: [{ name: 'PORT', value: '3000' }] };
    assert.equal(await behind({ ports: ports(8080) }, sql), '');
    assert.equal(await behind({}, sql), '');
    assert.equal(await behind(inner, { name: 'front', ports: ports(8080) }), '');
    assert.equal(await behind(inner, { name: 'front', image: 'nginx:1' }), '');
    assert.match(await behind(inner, { name: 'logs' }), /^ServicePortMismatch /);
    assert.match(await behind({ name: 'logs' }, inner), /^ServicePortMismatch /);
  });

  it('is not doubted for a port that the program calls, or is only probed on', async () => {
    assert.equal(await behind({ args: ['--host', 'db', '--port', '5432'] }), '');
    assert.equal(await behind({ readinessProbe: probe(8081) }), '');
    assert.equal(await said([app({}), service('web', 8080)], 'Listening for events from kafka:9092'), '');
    assert.match(await behind({ args: ['--host', '0.0.0.0', '--port', '3000'] }), /^ServicePortMismatch /);
  });

  it("is compared with the program's own port", async () =>
    assert.match(await behind(mesh, { ports: ports(3000) }), /^ServicePortMismatch .*listen on port 3000\.$/));

  it('is out of reach on loopback, with an init container too', async () => {
    const web = app({ args: ['--listen=127.0.0.1:8080'] }, { initContainers: [finishedInit] });
    assert.match(await said([web, service('web', 8080)]), /^ListensOnLoopback /);
  });
});

describe('a probe of a port that is not declared', () => {
  const failing = (readinessProbe, result) =>
    said([app({ readinessProbe, ports: ports(8080), status: unready }), unhealthy(result)]);

  it('has the right port if something answers there', async () =>
    assert.match(
      await failing({ grpc: { port: 9000 } }, 'service unhealthy (responded with "NOT_SERVING")'),
      /^ProbeFailure /,
    ));

  it('is not wrong where a mesh has pointed it at its proxy', async () =>
    assert.match(
      await failing({ httpGet: { path: '/app-health/app/readyz', port: 15020 } }, 'connection refused'),
      /^ProbeFailure /,
    ));

  it('has the wrong port if gRPC cannot connect', async () => {
    const result = 'timeout: failed to connect service "10.0.0.1:9000" within 1s: context deadline exceeded';
    assert.match(await failing({ grpc: { port: 9000 } }, result), /^ProbeWrongPort /);
  });
});

describe('other shapes', () => {
  const clusterWide = { namespace: undefined };

  it('blames the cordon, not the taint of the control plane', async () => {
    const node = (name, spec) => object('v1', 'Node', name, { metadata: clusterWide, spec });
    const taint = (key) => [{ key, effect: 'NoSchedule' }];
    const message = '0/2 nodes are available: 1 node(s) had untolerated taint(s), 1 node(s) were unschedulable.';
    const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }];
    const objects = [
      node('control', { taints: taint('node-role.kubernetes.io/control-plane') }),
      node('a', { unschedulable: true, taints: taint('node.kubernetes.io/unschedulable') }),
      app({}, { spec: { nodeName: undefined }, status: { phase: 'Pending', conditions, containerStatuses: [] } }),
    ];
    assert.match(await said(objects), /^NodesCordoned .*cordoned \(a\)/);
  });

  it("does not take a repository's name, or the step that failed, for a registry's answer", async () => {
    for (const error of [
      'Head "https://r.example/v2/certificates/manifests/1": dial tcp 192.0.2.1:443: i/o timeout',
      'failed to authorize: failed to fetch anonymous token: dial tcp 192.0.2.1:443: i/o timeout',
    ]) {
      const web = app({ image: 'r.example/certificates:1', status: waiting('ErrImagePull', error) });
      assert.match(await said(web), /the registry is unreachable/);
    }
  });

  it('reads a schedule such as 0/5', async () =>
    assert.match(
      await said([object('batch/v1', 'CronJob', 'sync', { spec: { schedule: '0/5 * * * *' } })]),
      /^CronJobNotRunning /,
    ));

  it('misses a StorageClass that was deleted after it had provisioned volumes', async () => {
    const metadata = { ...clusterWide, annotations: { 'pv.kubernetes.io/provisioned-by': 'disk.example' } };
    const spec = { storageClassName: 'fast' };
    const objects = [
      object('v1', 'PersistentVolume', 'old', { metadata, spec, status: { phase: 'Bound' } }),
      object('v1', 'PersistentVolumeClaim', 'data', { spec, status: { phase: 'Pending' } }),
    ];
    assert.match(await said(objects), /^StorageClassMissing /);
  });

  it("counts a native sidecar in an autoscaler's requests", async () => {
    const spec = {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      metrics: [{ resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 70 } } }],
    };
    const initContainers = [finishedInit, { name: 'logs', restartPolicy: 'Always' }];
    const web = app({ resources: { requests: { cpu: '1' } } }, { initContainers });
    assert.match(
      await said([web, object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', { spec })]),
      /from container logs \(/,
    );
  });

  it('finds DNS blocked by a policy that opens only some other namespace', async () => {
    const opening = (name) => {
      const egress = [{ to: [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } }] }];
      const spec = { podSelector: {}, policyTypes: ['Egress'], egress };
      const policy = object('networking.k8s.io/v1', 'NetworkPolicy', 'out', { spec });
      return said([app({ status: crashing }), policy], 'Error: getaddrinfo EAI_AGAIN api.example.com');
    };
    assert.match(await opening('data'), /^NetworkPolicyBlocksDns /);
    assert.match(await opening('kube-system'), /^UnknownHost /);
  });

  it("reads a static pod's events, which name it by its file's hash", async () => {
    const [, , pod] = app({ readinessProbe: probe(80), status: unready });
    Object.assign(pod.metadata, {
      uid: 'mirror',
      ownerReferences: [],
      annotations: { 'kubernetes.io/config.mirror': 'hash' },
    });
    assert.match(
      await said([pod, warning('web-1-a', 'Unhealthy', 'Readiness probe failed: disk check', { uid: 'hash' })]),
      /disk check/,
    );
  });

  it('keeps its findings when a template is malformed', async () => {
    const objects = app({ status: crashing });
    objects[0].spec.template.spec.volumes = 7;
    for (const target of [{ namespace: 'shop' }, { namespace: 'shop', kind: 'deploy', name: 'web' }]) {
      const { findings, gaps } = await diagnosed(objects, { target });
      assert.deepEqual([findings.map(({ cause }) => cause), gaps.length], [['Crash'], 1]);
    }
  });
});

describe("an Ingress's TLS Secret, where Secrets cannot be read", () => {
  const ingress = object('networking.k8s.io/v1', 'Ingress', 'web', { spec: { tls: [{ secretName: 'web-tls' }] } });

  it('is a gap that says how to check', async () => {
    const { findings, gaps } = await diagnosed([ingress], { refused: 'Secret' });
    assert.deepEqual([findings, gaps.length], [[], 1]);
    assert.match(`${gaps[0].subject}: ${gaps[0].reason}`, /web-tls.*deckhand diagnose -n shop/);
  });

  it('is vouched for by a Certificate that is ready', async () => {
    const status = { conditions: [{ type: 'Ready', status: 'True' }], notAfter: ago(-86_400) };
    const certificate = object('cert-manager.io/v1', 'Certificate', 'web', { spec: { secretName: 'web-tls' }, status });
    assert.deepEqual((await diagnosed([ingress, certificate], { refused: 'Secret' })).gaps, []);
  });
});

describe('workloads that share a fault', () => {
  const needing = (name) =>
    workload(name, {
      containers: [
        {
          envFrom: [{ configMapRef: { name: 'setings' } }],
          status: waiting('CreateContainerConfigError', 'configmap "setings" not found'),
        },
      ],
    });
  const findingFor = async (names) => {
    const { findings } = await diagnosed([...names.flatMap(needing), object('v1', 'ConfigMap', 'settings')]);
    assert.equal(findings.length, 1);
    return findings[0];
  };

  it('each get a patch', async () => {
    const { fixes } = await findingFor(['cart', 'till']);
    assert.deepEqual(
      fixes.map((fix) => [fix.object.name, fix.oneOfSeveral]),
      [
        ['cart', true],
        ['till', true],
      ],
    );
    assert.match(fixes[1].title, /^Deployment till: Refer to ConfigMap settings/);
  });

  it('are mended by one pull request, which takes no alternative beside a patch', async () => {
    const finding = await findingFor(['cart', 'till']);
    finding.fixes.push({ ...finding.fixes[0], patch: {}, oneOfSeveral: undefined });
    const card = { metadata: { name: 'card' }, status: { phase: 'Done', metadata: { findings: [finding] } } };
    const optionsOf = (letters?) =>
      applyCard(card, letters)
        .spec.apply.fixes.map(({ option }) => option)
        .join('');
    assert.deepEqual([optionsOf(), optionsOf(['B', 'C'])], ['AB', 'BC']);
    assert.throws(() => optionsOf(['A', 'B', 'C']), /alternative/);
  });

  it('have one button in chat, which applies every patch', async () => {
    const findings = [await findingFor(['cart', 'till'])];
    const card = { metadata: { name: 'card-1' }, spec: {}, status: { phase: 'Done', fixes: 2 } };
    const [{ buttons }] = resultPosts(card, { result: '.', metadata: { findings } });
    const commands = buttons.map(({ reply }) => commandIn(reply));
    assert.deepEqual(commands, [{ verb: 'apply', options: ['A', 'B'], card: 'card-1' }]);
  });

  it('are named where a finding has no room for their patches', async () => {
    const { fixes, advice } = await findingFor('abcdefg'.split(''));
    assert.equal(fixes.length, 5);
    assert.match(advice, /Deployment f, Deployment g/);
  });
});
