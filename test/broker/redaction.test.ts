import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Redactor } from '../../agents/redaction/redactor.ts';
import { redactText } from '../../agents/redaction/text.ts';
import { guardedRead } from '../../controllers/clusters/guarded-read.ts';

/** Ways in which a credential reaches a log, a flag or a file. */
const CARRIERS = [
  (secret) => `dsn=postgres://app:${secret}@db:5432/shop`,
  (secret) => `redis://:${secret}@cache`,
  (secret) => `connecting to app:${secret}@tcp(db:3306)/shop`,
  (secret) => `DB_PASSWORD=${secret}`,
  (secret) => `STRIPE_KEY=${secret}`,
  (secret) => `ADMIN_PW=${secret}`,
  (secret) => `export AWS_SECRET_ACCESS_KEY='${secret}'`,
  (secret) => `level=info msg="starting" api_key="${secret}" region=eu`,
  (secret) => `{"user":"app","clientSecret":"${secret}"}`,
  (secret) => JSON.stringify({ msg: JSON.stringify({ password: secret }) }),
  (secret) => `  password: ${secret}`,
  (secret) => `Server=db;User Id=app;Password=${secret};Encrypt=true`,
  (secret) => `Authorization: Bearer ${secret}`,
  (secret) => `authorization: token ${secret}`,
  (secret) => `x-api-key: ${secret}`,
  (secret) => `GET /v1/items?access_token=${secret}&page=2`,
  (secret) => `server --db-password ${secret} --port 80`,
  (secret) => `curl -sS -u deploy:${secret} https://example.com`,
  (secret) => `mysql -h db -uroot -p${secret}`,
  (secret) => `CREATE USER app IDENTIFIED BY '${secret}'`,
  (secret) => `login failed with password ${secret}`,
  (secret) => `using ghp_${secret}`,
  (secret) => `-----BEGIN RSA PRIVATE KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----`,
];

/** What on-call engineers need to read, though it mentions credentials. */
const INNOCENT = [
  'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found',
  "couldn't find key password in Secret shop/db-credentials",
  'fatal: DB_PASSWORD is not set',
  'password authentication failed for user "app"',
  'cannot refresh token: connection refused',
  'error: API_TOKEN: required',
  'Failed to pull image "registry.example.com/auth:1.4.2"',
  'dial tcp token-service:8080: i/o timeout',
  'secretName: web-tls',
  'PARTITION_KEY=tenant_id sort_key=created_at',
  'PASSWORD_FILE=/run/secrets/db',
  'max_tokens=4096 auth=true',
  'PASSWORD=$(DB_PASSWORD)',
  'GET http://api:8080/users/@me',
  'image pulled: example.com/app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08',
];

describe('redaction', () => {
  const secret = fc.stringMatching(/^[A-Z][a-z]{3}\d{2}[A-Za-z0-9_-]{8,24}$/);

  it('removes a credential however it is carried, and is stable when repeated', () => {
    const around = fc.constantFrom('', 'INFO ready', 'password reset requested');
    const property = fc.property(fc.constantFrom(...CARRIERS), secret, around, (carry, value, line) => {
      const redacted = redactText(`${line}\n${carry(value)}\n${line}`);
      assert.ok(!redacted.includes(value.slice(-8)), redacted);
      assert.ok(redacted.startsWith(line) && redacted.endsWith(line));
      assert.equal(redactText(redacted), redacted);
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });

  it('leaves alone what only mentions one', () => {
    assert.deepEqual(INNOCENT.map(redactText), INNOCENT);
  });

  it('redacts objects by field, keeps references and labels, and knows the value again in a log', () => {
    const property = fc.property(secret, (value) => {
      const reference = { name: 'API_TOKEN', valueFrom: { secretKeyRef: { name: 'api-token', key: 'token' } } };
      const container = { env: [{ name: 'DB_PASS', value }, reference], args: ['--token', value, '--port', '80'] };
      const applied = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(container) };
      const object = {
        metadata: { labels: { auth: 'enabled' }, annotations: applied },
        container,
        data: { 'smtp.password': value },
      };
      const redactor = new Redactor();
      const redacted = redactor.value(object);
      assert.ok(!JSON.stringify(redacted).includes(value));
      assert.deepEqual([redacted.container.env[1], redacted.metadata.labels], [reference, object.metadata.labels]);
      assert.equal(redactor.log(`rejected ${value} twice`), 'rejected [REDACTED] twice');
    });
    fc.assert(property, { seed: 6, numRuns: 100 });
  });

  it('hides in a log what a pod takes from Secrets, though their values are never seen', () => {
    const redactor = new Redactor();
    redactor.value({ env: [{ name: 'PSP', valueFrom: { secretKeyRef: { name: 'psp', key: 'id' } } }] });
    const log = 'PSP=opensesame\nkey Zk41-not-real was rejected by OAuth2Client';
    assert.equal(redactor.log(log), 'PSP=[REDACTED]\nkey [REDACTED] was rejected by OAuth2Client');
  });

  it('tells a key in lower case from a generated name or a digest', () => {
    const redactor = new Redactor();
    redactor.value({ envFrom: [{ secretRef: { name: 'psp' } }] });
    const hex = '9f86d081884c7d659a2feaa0c55ad015';
    assert.equal(redactor.log(`as tr0ub4dor-and-3 with ${hex}`), 'as [REDACTED] with [REDACTED]');
    const innocent = `pod web-5d4f8c7b9x-x2k4p of app:${hex} on x86_64 uses log4j2-core`;
    assert.equal(redactor.log(innocent), innocent);
  });

  it("knows a URL's password again in a termination message", () => {
    const pod = {
      env: [{ name: 'BUS', value: 'amqp://app:made-up-1@bus' }],
      exit: { exitCode: 1, message: 'bad made-up-1' },
    };
    assert.equal(new Redactor().value(pod).exit.message, 'bad [REDACTED]');
  });

  const afterMeeting = (value, log) => {
    const redactor = new Redactor();
    redactor.value(value);
    return redactor.log(log);
  };
  const password = (value) => ({ name: 'DB_PASSWORD', value });

  for (const [form, met, printed] of [
    ['a plain word', password('swordfish'), 'swordfish'],
    ['a short one', password('x9!q'), 'x9!q'],
    ['a plain word in a URL', { name: 'BUS', value: 'amqp://app:swordfish@bus' }, 'swordfish'],
    ['one saved with a final newline', { data: { password: 'open sesame now\n' } }, 'open sesame now'],
    ["a URL's, decoded", { name: 'BUS', value: 'amqp://app:made%40up%2F1@bus' }, 'made@up/1'],
    ['one encoded for a URL', password('made@up/1'), 'made%40up%2F1'],
    ['one escaped for JSON', password('made"up\\1'), String.raw`made\"up\\1`],
    ['one that starts as another does', [password('made-up'), password('made-up-and-longer')], 'made-up-and-longer'],
    ['the last of very many', Array.from({ length: 900 }, (_, at) => password(`made-up-${at}-x`)), 'made-up-899-x'],
  ] as [string, unknown, string][]) {
    it(`knows a password again in a log: ${form}`, () =>
      assert.equal(afterMeeting(met, `rejected ${printed}.`), 'rejected [REDACTED].'));
  }

  it("hides a pod's credential in its log, even if the pod was never read", async () => {
    const client = {
      api: () => ({ path: (name) => name }),
      read: async ({ accept }) => ({
        status: 200,
        body: accept === 'text' ? 'rejected swordfish' : { env: [password('swordfish')] },
      }),
    };
    const read = guardedRead(client, { logs: true, redactor: new Redactor() });
    const { body } = await read({ path: '/api/v1/namespaces/shop/pods/web/log', accept: 'text' });
    assert.equal(body, 'rejected [REDACTED]');
  });

  it('leaves a word that is also a name, a default or part of another word', () => {
    const env = [password('orders'), { name: 'DB_HOST', value: 'orders' }, password('postgres'), password('fish')];
    const log = 'cannot reach postgres at orders:5432 for the fisheries database';
    assert.equal(afterMeeting([...env, { name: 'AUTH_BACKEND', value: 'database' }], log), log);
  });

  it('reads a field whose name is coloured, and a value of any length', () => {
    assert.equal(new Redactor().log('\u001B[36mpassword\u001B[0m=opensesame'), 'password=[REDACTED]');
    assert.equal(redactText(`token=${'a1'.repeat(9000)} next`), 'token=[REDACTED] next');
  });

  it('hides a variable from a Secret in quotes and in JSON', () => {
    const env = [{ name: 'PSP', valueFrom: { secretKeyRef: { name: 'psp', key: 'id' } } }];
    assert.doesNotMatch(afterMeeting(env, 'PSP="open sesame" {"PSP": "open sesame"} env=PSP=sesame'), /sesame/);
  });

  // Quadratic time on a megabyte would run far past the test's timeout.
  it('gets through hostile text', () => {
    const pieces = [
      'a',
      'token',
      'password=',
      'token: ',
      '://a:',
      'Bearer ',
      '-----BEGIN PRIVATE KEY-----',
      'curl ',
      'eyJ',
      '"',
      ' a:',
      'secret="\\',
    ];
    for (const piece of pieces) assert.equal(typeof redactText(piece.repeat(1_000_000 / piece.length)), 'string');
  });
});
