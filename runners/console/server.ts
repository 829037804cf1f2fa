import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { Hono, type Context, type Handler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { hasStatus } from '../../controllers/kube/errors.ts';
import { InvalidInput } from '../../crds/errors.ts';
import type { UserBoard } from '../cli/cards/board.ts';
import { apiRoutes } from './api.ts';
import { Feed } from './feed.ts';
import { ownPageOnly, Sessions } from './guard.ts';

interface ConsoleOptions {
  context: string;
  /** 0 for any that is free. */
  port: number;
  /** Called with the first link, and with a fresh one each time the last is used. */
  onLink(link: string): void;
}

const MAX_BODY_BYTES = 128 * 1024;
const SELF = ["'self'"];
const NONE = ["'none'"];
const POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: SELF,
  connectSrc: SELF,
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
};

/** The build puts the page's files beside this program's. */
function asset(name: string, type: string): Handler {
  const text = readFileSync(join(import.meta.dirname, name), 'utf8');
  return (call) => call.body(text, 200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-cache' });
}

function statusOf(error: Error): 400 | 403 | 502 {
  if (error instanceof InvalidInput || error instanceof SyntaxError || hasStatus(error, 409, 422)) return 400;
  return hasStatus(error, 403) ? 403 : 502;
}

/** Serves the board on loopback until the process ends. */
export async function serveConsole(board: UserBoard, options: ConsoleOptions): Promise<void> {
  const sessions = new Sessions();
  const watching = new AbortController();
  const invite = () =>
    options.onLink(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#token=${sessions.invite()}`);
  const tooLarge = (call: Context) => call.json({ error: `The request is over ${MAX_BODY_BYTES} bytes.` }, 413);

  const app = new Hono()
    .use(
      ownPageOnly,
      secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false, referrerPolicy: 'same-origin' }),
    )
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))
    .get('/', asset('console.html', 'text/html'))
    .get('/console.js', asset('console.js', 'text/javascript'))
    .get('/console.css', asset('console.css', 'text/css'))
    .get('/console.svg', asset('console.svg', 'image/svg+xml'))
    .post('/api/session', async (call) => {
      const session = sessions.redeem(String((await call.req.json<{ token?: string }>()).token));
      if (!session) return call.json({ error: 'This link has been used. The terminal shows a fresh one.' }, 401);
      invite();
      return call.json({ session });
    })
    .use('/api/*', sessions.required)
    .route('/api', apiRoutes(board, new Feed(board.client, board.namespace, watching.signal), options.context))
    .onError((error, call) => call.json({ error: error.message }, statusOf(error)));

  const server = createAdaptorServer(app).listen(options.port, '127.0.0.1');
  server.once('error', () => watching.abort());
  await once(server, 'listening');
  invite();
}
