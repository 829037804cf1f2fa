import assert from 'node:assert/strict';
import { once } from 'node:events';
import { constants, createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { multiplexed } from '../../runners/cli/multiplexed.ts';
import { KubeClient } from '../../controllers/kube/client.ts';
import { clientOf } from '../support/clients.ts';
import { selfSigned } from '../support/tls.ts';
import { sharedServer } from './support.ts';

const LOG = { path: '/log', accept: 'text' } as const;

describe("the CLI's reads", () => {
  const servers = [];
  after(() => servers.map((server) => server.close()));

  /** Reads from a front, such as a load balancer, that answers as `handle` does. */
  async function through(create, handle, timeoutMs?) {
    const { key, cert } = await selfSigned();
    const server = create({ key, cert, allowHTTP1: true }, handle);
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { config } = clientOf({ url: `https://127.0.0.1:${server.address().port}/base`, ca: cert, token: 'mine' });
    return multiplexed(new KubeClient(config, { timeoutMs }));
  }

  it('gives what the plain client gives, on a real API server', async () => {
    const client = clientOf(await sharedServer());
    const requests = ['/openapi/v3/api/v1', '/api/v1/namespaces/none'].map((path) => ({ path, accept: 'json' }));
    const expected = await Promise.all(requests.map(client.read));
    client.read = () => assert.fail('it fell back');
    assert.deepEqual(await Promise.all(requests.map(multiplexed(client))), expected);
  });

  it("shares one connection, with the user's token and the server's path", async () => {
    const ports = new Set();
    const read = await through(createSecureServer, ({ socket, headers, url }, response) => {
      ports.add(socket.remotePort);
      response.end(`${headers.authorization} ${url}`);
    });
    const answers = await Promise.all(Array.from({ length: 300 }, () => read(LOG)));
    assert.deepEqual([ports.size, answers.at(-1)], [1, { status: 200, body: 'Bearer mine /base/log' }]);
  });

  it('reads from a server that speaks only HTTP/1.1', async () => {
    const read = await through(createServer, (_, response) => response.end('whole'));
    assert.equal((await read(LOG)).body, 'whole');
  });

  const cuts = {
    'is refused': (stream) => stream.on('error', () => {}).close(constants.NGHTTP2_REFUSED_STREAM),
    'ends with no answer': (stream) => stream.close(),
    'is cancelled halfway': (stream) => {
      stream.respond();
      stream.write('wh', () => stream.session.destroy(undefined, constants.NGHTTP2_CANCEL));
    },
    'loses its connection halfway': (stream) => {
      stream.respond();
      stream.write('wh', () => stream.session.destroy());
    },
  };
  for (const [how, cut] of Object.entries(cuts)) {
    it(`makes a read again that ${how}`, async () => {
      const read = await through(createSecureServer, ({ stream }, response) =>
        stream ? cut(stream) : response.end('whole'),
      );
      assert.equal((await read(LOG)).body, 'whole');
    });
  }

  it('gives a silent server its time once', async () => {
    const asked = [];
    const read = await through(createSecureServer, ({ httpVersion }) => asked.push(httpVersion), 2000);
    await assert.rejects(read(LOG), /did not answer in 2 s/);
    assert.deepEqual(asked, ['2.0']);
  });
});
