import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import {
  BROKER_PORT,
  STOPPED_EXIT_CODE,
  WORKER_TOKEN_DIRECTORY,
  WORKER_TOKEN_FILE,
} from '../../crds/worker-contract.ts';
import { Link } from './link.ts';
import { serveOneCard } from './serve.ts';

const { DECKHAND_SERVICE_HOST: host, BROKER_CA: ca } = process.env;
if (!host || !ca)
  throw new Error('DECKHAND_SERVICE_HOST and BROKER_CA must be set: is there a Service named deckhand?');

// As PID 1, Node ignores a signal that has no handler.
process.on('SIGTERM', () => process.exit(STOPPED_EXIT_CODE));

const link = new Link({
  ca,
  origin: () => `https://${isIPv6(host) ? `[${host}]` : host}:${BROKER_PORT}`,
  token: () => readFileSync(`${WORKER_TOKEN_DIRECTORY}/${WORKER_TOKEN_FILE}`, 'utf8'),
});
void serveOneCard(link).then((line) => {
  console.log(line);
  process.exit();
});
