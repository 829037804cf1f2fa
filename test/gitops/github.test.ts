import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { commentOnce, marked, mayWrite } from '../../controllers/github/conversation.ts';
import { closePullRequest } from '../../controllers/github/pull-request.ts';
import { describeRepository } from '../../controllers/github/repository.ts';
import { PERSONAL_TOKEN, startGitHub } from '../stand-ins/github/github.ts';
import { startGoogle } from '../stand-ins/google.ts';
import { addKms } from '../stand-ins/kms.ts';
import { startCrew } from '../support/crew.ts';
import { selfSigned } from '../support/tls.ts';

const KEY_VERSION = 'projects/acme/locations/global/keyRings/ci/cryptoKeys/github/cryptoKeyVersions/1';

describe('the GitHub client', () => {
  let crew, github, google, fleet;
  before(async () => {
    [github, google] = await Promise.all([startGitHub(), startGoogle()]);
    addKms(google, KEY_VERSION, github.keys.privateKey);
    crew = await startCrew({ local: false, clouds: { google: google.options } });
    fleet = github.addRepository('acme/fleet');
    github.addRepository('acme/other');
    await github.connect(crew, { repositories: [] });
  });
  after(async () => {
    await crew.stop();
    github.stop();
    google.stop();
  });

  const repository = (name = 'acme/fleet') => crew.manager.github.repository(name);
  const look = (name?) => describeRepository(repository(name));
  const mints = () => github.requests.filter((request) => request.endsWith('/access_tokens')).length;
  const passMinutes = (minutes) => (crew.clockOffsetMs += minutes * 60_000);

  it('mints one token for calls at the same time, narrowed to the repository and without workflows', async () => {
    await Promise.all([look(), look(), look()]);
    assert.equal(mints(), 1);
    const { repositories, permissions } = [...github.tokens.values()].at(-1);
    assert.deepEqual(repositories, ['fleet']);
    assert.deepEqual(Object.keys(permissions).sort(), ['contents', 'issues', 'metadata', 'pull_requests']);
    const elsewhere = repository().call(({ rest }) => rest.repos.get({ owner: 'acme', repo: 'other' }));
    await assert.rejects(elsewhere, { code: 'FORGE_NOT_FOUND' });
  });

  it('keeps a token until shortly before it expires', async () => {
    const before = mints();
    passMinutes(50);
    await look();
    assert.equal(mints(), before);
    passMinutes(6);
    await look();
    assert.equal(mints(), before + 1);
  });

  it('tells a rejected token from a failed mint, and mints anew after one', async () => {
    github.tokens.delete([...github.tokens.keys()].at(-1));
    await assert.rejects(look(), { code: 'FORGE_UNAUTHENTICATED' });
    await look();
    await assert.rejects(look('acme/unknown'), { code: 'TOKEN_MINT_FAILED', message: /App installed/ });
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    await crew.secret('github', { key: privateKey.export({ type: 'pkcs8', format: 'pem' }) });
    await assert.rejects(look('acme/other'), { code: 'TOKEN_MINT_FAILED', message: /ID and key/ });
    await crew.secret('github', { key: 'not a key' });
    await assert.rejects(look('acme/other'), { code: 'TOKEN_MINT_FAILED', message: /could not be signed/ });
    await github.connect(crew, { repositories: [] });
  });

  it('makes no call while it is rate limited', async () => {
    github.fail(/GET/, { status: 403, message: 'API rate limit exceeded', headers: { 'retry-after': '120' } });
    await assert.rejects(look(), { code: 'FORGE_RATE_LIMITED' });
    const sent = github.requests.length;
    passMinutes(1);
    await assert.rejects(look(), { code: 'FORGE_RATE_LIMITED' });
    assert.equal(github.requests.length, sent);
    passMinutes(2);
    await look();
  });

  it('comments once, after a lost answer and despite a marker that an outsider typed', async () => {
    const { number } = fleet.openIssue('owner', { title: 'Help' });
    fleet.comment('stranger', number, marked('answer', 'Nothing to see'));
    github.fail(/POST .*comments/, { status: 502, afterwards: true });
    await assert.rejects(commentOnce(repository(), number, 'answer', 'Here'), { code: 'FORGE_UNREACHABLE' });
    await commentOnce(repository(), number, 'answer', 'Here');
    assert.deepEqual(
      fleet.commentsOn(number).map(({ user }) => user.login),
      ['stranger', 'deckhand[bot]'],
    );
    assert.deepEqual([await mayWrite(repository(), 'owner'), await mayWrite(repository(), 'stranger')], [true, false]);
  });

  it('closes a pull request, saying why', async () => {
    fleet.git(['branch', 'topic', 'main']);
    fleet.commit({ 'a.txt': 'a\n' }, 'topic');
    const pull = fleet.openPull('owner', { head: 'topic', base: 'main', title: 'Topic' });
    await closePullRequest(repository(), pull.number, 'No longer needed.');
    assert.equal(pull.state, 'closed');
    assert.match(fleet.commentsOn(pull.number)[0].body, /No longer needed/);
  });

  it('has Cloud KMS sign, and checks what comes back', async () => {
    await crew.configure({ gitops: { github: { app: { privateKeySecretRef: null, kmsKeyVersion: KEY_VERSION } } } });
    const damaged = Response.json({
      name: KEY_VERSION,
      signature: 'AAAA',
      signatureCrc32c: '1',
      verifiedDigestCrc32c: true,
    });
    google.fail(/asymmetricSign/, damaged, { times: 1 });
    await assert.rejects(look(), { code: 'TOKEN_MINT_FAILED', message: /damaged/, isTransient: true });
    google.fail(/asymmetricSign/, 403, { times: 1 });
    await assert.rejects(look(), { code: 'TOKEN_MINT_FAILED', message: /cloudkms.*403/, isTransient: false });
    assert.equal((await look()).defaultBranch, 'main');
  });

  it('reaches an Enterprise Server with a private CA', async () => {
    const tls = await selfSigned();
    const secure = await startGitHub('127.0.0.1', tls);
    secure.now = github.now;
    secure.addRepository('acme/fleet');
    await crew.configure({ gitops: { github: { apiUrl: secure.apiUrl } } });
    await assert.rejects(look(), { code: 'FORGE_UNREACHABLE', message: /self.signed/ });
    await crew.configure({ gitops: { github: { caBundle: tls.cert } } });
    assert.match((await look()).url, /^https:/);
    await crew.configure({ gitops: { github: { apiUrl: github.apiUrl } } });
    secure.stop();
  });

  it('takes a plain token', async () => {
    await crew.secret('token', { token: `${PERSONAL_TOKEN}\n` });
    await crew.configure({ gitops: { github: { app: null, tokenSecretRef: { name: 'token', key: 'token' } } } });
    assert.equal((await look('acme/other')).defaultBranch, 'main');
  });
});
