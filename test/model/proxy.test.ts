import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pino } from 'pino';
import { Slack } from '../../controllers/chat/slack/slack.ts';
import { fetchFor } from '../../controllers/platform/outbound.ts';
import { listen } from '../stand-ins/listen.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { selfSigned } from '../support/tls.ts';

/** On loopback too, but not one of its names that go past a proxy. */
const FAR = '127.0.0.2';

describe("the manager's calls, behind a proxy", () => {
  const environment = process.env;
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(Number(url.split(':').at(-1)), FAR).on('error', () => {});
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  let tls, server;
  before(async () => {
    tls = await selfSigned();
    server = await listen(() => new Response('x'.repeat(100)), FAR, tls);
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  });
  beforeEach(() => {
    const url = `http://127.0.0.1:${proxy.address().port}`;
    process.env = { ...environment, https_proxy: url, http_proxy: url, no_proxy: '' };
    tunnels.length = 0;
  });
  afterEach(() => (process.env = environment));
  after(() => [server.stop(), proxy.close()]);

  const read = async (maxBytes) => (await fetchFor({ ca: tls.cert, maxBytes, headers: () => ({}) })(server.url)).text();

  it('go through it, with their private CA and their limit', async () => {
    assert.equal((await read(1000)).length, 100);
    assert.deepEqual(tunnels, [new URL(server.url).host]);
    await assert.rejects(read(10), ({ cause }) => /exceeded max size/.test(cause.message));
  });

  it('go past it to a host in NO_PROXY', async () => {
    process.env.no_proxy = FAR;
    assert.deepEqual([(await read(2000)).length, tunnels], [100, []]);
  });

  it('go past it to a sidecar, with no NO_PROXY', async () => {
    const sidecar = await listen(() => new Response('near'));
    const answer = await fetchFor({ maxBytes: 3000, headers: () => ({}) })(sidecar.url).finally(sidecar.stop);
    assert.deepEqual([answer.status, tunnels], [200, []]);
  });

  it("reach Slack's Web API and its socket", async () => {
    const slack = await startSlack(FAR);
    const access = { botToken: slack.tokens.bot, appToken: slack.tokens.app, apiUrl: `${slack.url}/slack.com/api/` };
    const over = new AbortController();
    await new Slack(access, pino({ enabled: false })).listen({ connected: () => over.abort() }, over.signal);
    const hosts = [new URL(slack.url).host, `${FAR}:${slack.sockets.address().port}`];
    slack.stop();
    assert.deepEqual(new Set(tunnels), new Set(hosts));
  });
});
