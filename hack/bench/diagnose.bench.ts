// `deckhand diagnose` beside `k8sgpt analyze` (where it is on PATH) and `kubectl get`, on one bare API server.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '../../runners/cli/connect.ts';
import { bundle } from '../build/bundle.ts';
import { startApiServer } from '../cluster/api-server.ts';
import { run, succeeds } from '../cluster/process.ts';
import { tool } from '../cluster/tools.ts';
import { failingWorkloads, fillCluster, fillNamespace, namespaceAt } from './fill.ts';
import { checkTarget, ms, printTable, race, timed } from './measure.ts';

const KINDS = 'pods,deploy,rs,sts,ds,jobs,cronjobs,svc,endpointslices,ingresses,pvc,configmaps,events,nodes';
const ONE_REQUEST = 'require("https").get(process.env.SERVER, { ca: process.env.CA }, (answer) => answer.resume())';
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const cli = await bundle('cli');
const server = await startApiServer();
const { client } = connect(server);
// An empty home: k8sgpt runs with its defaults, and knows of no other cluster and no model.
const home = mkdtempSync(join(tmpdir(), 'deckhand-bench-'));
const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: server.kubeconfig };
const hasRival = await succeeds(run('k8sgpt', ['version'], { env }));

const node = (...args: string[]) => run(process.execPath, args, { env });
const kubectl = (...scope: string[]) => run(tool('kubectl'), ['get', KINDS, ...scope, '-o', 'json'], { env });
const k8sgpt = (...scope: string[]) =>
  run('k8sgpt', ['analyze', '--kubeconfig', server.kubeconfig, ...scope, '-o', 'json'], { env });

async function diagnose(wanted: number, ...scope: string[]): Promise<void> {
  const { findings } = JSON.parse(await node(cli, 'diagnose', ...scope, '-o', 'json')) as { findings: unknown[] };
  assert.equal(findings.length, wanted, `wanted ${wanted} findings: ${JSON.stringify(findings)}`);
}

/** Over all namespaces k8sgpt takes minutes, nearly all spent waiting on its own rate limit, so it is timed once. */
async function compare(label: string, faults: number, namespace?: string) {
  const scope = namespace ? ['-n', namespace] : ['-A'];
  const times = await race(namespace ? 9 : 5, {
    deckhand: () => diagnose(faults, ...scope),
    kubectl: () => kubectl(...scope),
    k8sgpt: () => hasRival && namespace && k8sgpt(...scope),
  });
  if (hasRival && !namespace) times.k8sgpt = await timed(k8sgpt);
  const speedUp = times.k8sgpt / times.deckhand;
  const rival = hasRival ? [ms(times.k8sgpt), speedUp.toFixed(2)] : ['not on PATH', ''];
  return { time: times.deckhand, speedUp, row: [label, ms(times.deckhand), ms(times.kubectl), ...rival] };
}

async function peakMiB(...args: string[]): Promise<number> {
  const output = await node('--import', PEAK_MEMORY, cli, 'diagnose', ...args);
  return Number(output.trimEnd().split('\n').at(-1)) / 1024;
}

try {
  const start = await race(30, { node: () => node('-e', ''), help: () => node(cli, '--help') });
  await fillCluster(client, 500);
  const floor = await race(9, {
    request: () => run(process.execPath, ['-e', ONE_REQUEST], { env: { SERVER: server.url, CA: server.ca } }),
  });
  const healthy = await compare('`-n`, 50 healthy pods', 0, namespaceAt(1));
  const failing = await compare('`-n`, 50 pods with a fault', 1, namespaceAt(0));
  const small = await compare('`-A`, 500 pods', failingWorkloads(500));
  await fillCluster(client, 5000, 500);
  const large = await compare('`-A`, 5,000 pods', failingWorkloads(5000));
  const dump = join(home, 'dump.json');
  writeFileSync(dump, await kubectl('-A'));
  const fromDump = await timed(() => diagnose(failingWorkloads(5000), '--from', dump));

  const alone = async (label: string, faults: number, name: string, numbers: number[]) => {
    await fillNamespace(client, name, numbers);
    return compare(label, faults, name);
  };
  const empty = await alone('`-n`, an empty namespace', 0, 'empty', []);
  const oneWell = await alone('`-n`, 10 healthy pods', 0, 'one-well', [1]);
  const oneFailing = await alone('`-n`, 10 pods with a fault', 1, 'one-failing', [50]);
  const namespaces = [oneWell, oneFailing, healthy, failing];

  const header = ['Scope', 'deckhand diagnose', 'kubectl get', 'k8sgpt analyze', 'k8sgpt ÷ deckhand'];
  printTable(
    header,
    [empty, ...namespaces, small, large].map(({ row }) => row),
  );
  console.log(`- The 5,000 pods from ${Math.round(readFileSync(dump).length / 2 ** 20)} MiB of JSON: ${ms(fromDump)}`);
  console.log(`- The floor for a Node program, which is to start and make one HTTPS request: ${ms(floor.request)}`);
  checkTarget(`--help (${ms(start.help)}) ÷ Node's start (${ms(start.node)})`, start.help / start.node, { atMost: 2 });
  checkTarget('Time at 5,000 pods ÷ time at 500', large.time / small.time, { atMost: 10 });
  checkTarget('Peak MiB at 5,000 pods', await peakMiB('-A'), { atMost: 400 });
  if (hasRival) {
    checkTarget('k8sgpt ÷ deckhand at 5,000 pods', large.speedUp, { atLeast: 2 });
    for (const { row, speedUp } of namespaces) checkTarget(`k8sgpt ÷ deckhand, ${row[0]}`, speedUp, { atLeast: 1 });
  }
} finally {
  client.close();
  await server.stop();
  rmSync(home, { recursive: true });
}
