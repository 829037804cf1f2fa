// A storm of warnings, with one real fault among them. The bundled manager on a bare API server, and the Slack stand-in.
import pLimit from 'p-limit';
import { builtIn } from '../../agents/cluster/resources.ts';
import { range } from '../../hack/bench/fill.ts';
import { checkTarget, ms, timed } from '../../hack/bench/measure.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { plantFault, posted } from '../chat/support.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';

const EVENTS = 50_000;
const NAMESPACES = 20;

const [crew, slack] = await Promise.all([
  startCrew({ platform: { alerts: { channel: 'CALERTS', waitSeconds: 20 } } }),
  startSlack(),
]);
await slack.connect(crew, { access: [{ users: ['UANA'] }], messagesPerMinute: 1000 });
await crew.operators.pop().shutDown();
let manager = await crew.spawnManager();

const metrics = async () => (await fetch(`http://127.0.0.1:${manager.ports.http}/metrics`)).text();
const total = async (name) =>
  Number(new RegExp(`^deckhand_${name}_total\\S* (\\d+)`, 'm').exec(await metrics())?.[1] ?? 0);
const triaged = async () => {
  await waitFor('every event to be seen', async () => (await total('warning_events')) >= EVENTS, 300);
  const rounds = await total('triage_rounds');
  await waitFor('a round of triage', async () => (await total('triage_rounds')) > rounds, 300);
};

// Each about another workload, so that none can be passed over as a repeat.
function warning(index) {
  const [namespace, name] = [`storm-${index % NAMESPACES}`, `app${index}a-7c9d-x2k4p`];
  return crew.admin.api(builtIn.events, namespace).create({
    metadata: { name: `${name}.1` },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name },
    type: 'Warning',
    reason: 'Unhealthy',
    message: `Readiness probe failed: Get "http://10.0.${index % 250}.7:8080/ready": context deadline exceeded`,
    lastTimestamp: new Date().toISOString(),
  });
}

for (const index of range(0, NAMESPACES)) await plantDeployment(crew.admin, `storm-${index}`, 'steady');
await plantFault(crew.admin, 'storm-9', 'ledger');
const written = await timed(() => pLimit(32).map(range(0, EVENTS), warning));
await triaged();
await posted(slack, { channel: 'CALERTS' }, /ledger/);
console.log(`- ${EVENTS} warnings, as fast as the API server took them: ${ms(written)}`);
checkTarget('Peak memory while watching and triaging them, MiB', manager.memory('VmHWM'), { atMost: 300 });

// A small machine may not write them within a minute. A new leader's list brings them all at once.
await manager.stop();
manager = await crew.spawnManager();
console.log(`- A new leader had listed and triaged them all after ${ms(await timed(triaged))}`);
checkTarget('Its peak memory, MiB', manager.memory('VmHWM'), { atMost: 300 });
checkTarget('Alerts for the one fault among them', slack.thread({ channel: 'CALERTS' }).length, { atMost: 1 });

await manager.stop();
await crew.stop();
slack.stop();
await crew.server.stop();
process.exit();
