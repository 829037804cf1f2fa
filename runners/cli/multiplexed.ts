import { connect, type ClientHttp2Session, type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http2';
import { ACCEPT, type RawRead, type RawRequest, type RawResponse } from '../../agents/cluster/api-reader.ts';
import { bodyOf, GZIP, USER_AGENT, type KubeClient } from '../../controllers/kube/client.ts';
import { Silence } from '../../controllers/kube/errors.ts';

/** HTTP/2's own window would let a distant cluster send only 64 KiB in a round trip. */
const WINDOW_BYTES = 16 * 1024 * 1024;
const SESSION = { settings: { initialWindowSize: WINDOW_BYTES }, maxSessionMemory: 1024 };
const IDLE_MS = 5000;

function openSession(origin: string, tls: object): ClientHttp2Session {
  const session = connect(origin, { ...tls, ...SESSION }, () => session.setLocalWindowSize(WINDOW_BYTES));
  session.setTimeout(IDLE_MS, () => session.close());
  // Each of its streams gets the error too.
  return session.on('error', () => undefined);
}

/** Reads over one HTTP/2 connection: a diagnosis makes twenty at once, and a TLS handshake costs more than a read. */
export function multiplexed(client: KubeClient): RawRead {
  let session: ClientHttp2Session | undefined;
  let [inFlight, hasFailed] = [0, false];

  async function exchange({ path, accept }: RawRequest): Promise<RawResponse> {
    const { headers, agent: _forHttp1, ...tls } = await client.authenticate();
    const { origin, pathname, search } = new URL(client.server + path);
    if (!session || session.closed) session = openSession(origin, tls);
    session.ref();
    const own = { ...GZIP, ...USER_AGENT, accept: ACCEPT[accept], ':path': pathname + search };
    const stream = session.request({ ...(headers as OutgoingHttpHeaders), ...own });
    let answer: IncomingHttpHeaders | undefined;
    stream.once('response', (received) => (answer = received));
    stream.setTimeout(client.timeoutMs, () => stream.destroy(new Silence(client.server, client.timeoutMs)));
    const chunks = await stream.toArray();
    if (!answer || stream.rstCode) throw new Error('the stream was cut short');
    return { status: Number(answer[':status']), body: await bodyOf(chunks, answer) };
  }

  return async (request) => {
    if (hasFailed) return client.read(request);
    inFlight++;
    try {
      return await exchange(request);
    } catch (error) {
      if (error instanceof Silence) throw error;
      // A server may speak only HTTP/1.1, or send a connection away at any time. A read can be made again.
      hasFailed = true;
      return await client.read(request);
    } finally {
      if (--inFlight === 0) session?.unref();
    }
  };
}
