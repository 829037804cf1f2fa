// The bundled manager alone: a bare API server, no Job controller, and workers that answer at once.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { builtIn } from '../../agents/cluster/resources.ts';
import { range } from '../../hack/bench/fill.ts';
import { checkTarget, ms, timed } from '../../hack/bench/measure.ts';
import { untilSeen } from '../../hack/bench/watching.ts';
import { startApiServer } from '../../hack/cluster/api-server.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startCrew } from '../support/crew.ts';
import { answerAtOnce, fileCards, runCards, storeCards } from './simulated-work.ts';

const BURST = 1000;
/** Nine audits of 500 clusters. */
const BACKLOG = 4500;
const STORED = 10_000;
const CLUSTERS = 100;

const crew = await startCrew({ platform: { tuning: { slots: 32 } } });
crew.node.serve = answerAtOnce;

/** Writes to etcd for cards, Jobs and Events. Pods are the simulated node's. */
async function storedWrites() {
  const metrics = await crew.admin.call({ path: '/metrics', accept: '*/*' });
  const writes =
    /^etcd_requests_total\{.*operation="(?:create|update|delete)".*"(?:[\w./]*\/)?(?:kanbancards|jobs|events)\b.*\} (\d+)$/gm;
  return [...metrics.matchAll(writes)].reduce((sum, [, value]) => sum + Number(value), 0);
}

async function failover(leader, signal) {
  const next = await crew.spawnManager();
  const time = await timed(async () => {
    void leader.stop(signal);
    const { name } = (await crew.file({ body: 'why?', assignee: 'local' })).metadata;
    await untilSeen(
      crew.cards,
      { fieldSelector: `metadata.name=${name}` },
      (card) => card.status?.attempts?.length > 0,
    );
  });
  return { next, time };
}

await crew.operators.pop().shutDown();
const first = await crew.spawnManager();
await sleep(15_000);
checkTarget('Idle memory, MiB', first.memory(), { atMost: 100 });

const writesBefore = await storedWrites();
const elapsed = await runCards(crew, BURST);
checkTarget(`Cards a second, over ${BURST}`, BURST / (elapsed / 1000), { atLeast: 40 });
await waitFor('the used Jobs to be deleted', async () => (await crew.api(builtIn.jobs).list()).length <= 2, 300);
checkTarget('Stored writes a card', ((await storedWrites()) - writesBefore) / BURST, { atMost: 8 });

const graceful = await failover(first, 'SIGTERM');
checkTarget('Seconds to the next card after a graceful stop', graceful.time / 1000, { atMost: 2 });
const killed = await failover(graceful.next, 'SIGKILL');
checkTarget('Seconds to the next card after a kill', killed.time / 1000, { atMost: 20 });
await killed.next.stop();

const backlog = await fileCards(crew, BACKLOG);
const drainer = await crew.spawnManager();
const drained = await timed(backlog.untilDone);
checkTarget(`Cards a second, from a backlog of ${BACKLOG}`, BACKLOG / (drained / 1000), { atLeast: 40 });
await drainer.stop();

await storeCards(crew, STORED - BURST - BACKLOG);
// Apart from the manager's own API server, or each cluster would list the Events of all these cards.
const fleet = await startApiServer();
await crew.startManager();
await pLimit(8).map(range(0, CLUSTERS - 1), (index) => crew.addCluster(`cluster-${index}`, fleet));
await crew.operators.pop().shutDown();
const loaded = await crew.spawnManager();
const firstCard = await runCards(crew, 1);
console.log(`- With ${STORED} cards of 8 KiB: ready in ${ms(loaded.startMs)}, and a card Done ${ms(firstCard)} later`);
checkTarget('Seconds from a restart to serving', (loaded.startMs + firstCard) / 1000, { atMost: 10 });
await runCards(crew, 200);
checkTarget(`Peak memory with ${STORED} cards and ${CLUSTERS} clusters, MiB`, loaded.memory('VmHWM'), { atMost: 400 });
await Promise.all([crew.stop(), fleet.stop()]);
process.exit();
