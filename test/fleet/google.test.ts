import assert from 'node:assert/strict';
import { NoCredential, unlessGone } from '../../controllers/clouds/errors.ts';
import { Google } from '../../controllers/clouds/google/google.ts';
import { MANAGER_ACCOUNT, startGoogle } from '../stand-ins/google.ts';

describe("Google's REST APIs", () => {
  let standIn, google;
  const whoami = { service: 'example', path: '/v1/whoami' };

  beforeEach(async () => {
    standIn = await startGoogle();
    standIn
      .service('example')
      .all('/v1/whoami', (c) => c.json(c.var.caller))
      .get('/v1/things', (c) =>
        c.json(c.req.query('pageToken') ? { things: [3] } : { things: [1, 2], nextPageToken: 'b' }),
      );
    google = new Google(standIn.options);
  });
  afterEach(() => standIn.stop());

  it('asks for one token for each identity, and only when first called', async () => {
    assert.equal(google.clients.size, 0);
    standIn.impersonable.add('operator@shop.iam.gserviceaccount.com');
    const [own] = await Promise.all([google.call(whoami), google.call(whoami)]);
    assert.equal(own.account, MANAGER_ACCOUNT);
    assert.equal(standIn.count(/token$/), 1);
    assert.deepEqual((await google.call({ ...whoami, scopes: ['chat'] })).scopes, ['chat']);
    const other = await google.call({ ...whoami, impersonate: 'operator@shop.iam.gserviceaccount.com' });
    assert.equal(other.account, 'operator@shop.iam.gserviceaccount.com');
    await assert.rejects(google.call({ ...whoami, impersonate: 'owner@shop.iam.gserviceaccount.com' }), NoCredential);
  });

  it('retries a read and never a write', async () => {
    standIn.fail(/GET .*whoami/, 503, { times: 1 });
    standIn.fail(/POST .*whoami/, 503, { times: 1 });
    await google.call(whoami);
    await assert.rejects(google.call({ ...whoami, method: 'POST', body: {} }), { status: 503, code: 'UNAVAILABLE' });
    assert.equal(standIn.count(/POST .*whoami/), 1);
  });

  it('gives up on a server that hangs', async () => {
    google = new Google({ ...standIn.options, timeoutMs: 500, readRetries: 0 });
    standIn.fail(/whoami/, 'hang');
    await assert.rejects(google.call(whoami), /did not answer|no token/);
  });

  it('lists every page', async () => {
    assert.deepEqual(await google.list({ service: 'example', path: '/v1/things' }, 'things'), [1, 2, 3]);
  });

  it("takes only the service's own NOT_FOUND for absence", async () => {
    const get = () => unlessGone(['NOT_FOUND'], google.call(whoami));
    standIn.fail(/token$/, 404, { times: 1 });
    await assert.rejects(get(), NoCredential);
    standIn.fail(/whoami/, new Response('no route', { status: 404 }), { times: 1 });
    await assert.rejects(get(), { status: 404 });
    standIn.fail(/whoami/, new Response('<html>Sign in</html>'), { times: 1 });
    await assert.rejects(get(), /not JSON/);
    standIn.fail(/whoami/, 404, { times: 1 });
    assert.equal(await get(), undefined);
  });
});
