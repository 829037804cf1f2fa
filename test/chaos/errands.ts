// What people ask for during a run. Each errand ends when its cards have settled.
import { builtIn } from '../../agents/cluster/resources.ts';
import { followsPullRequest, hasSettled, phaseOf } from '../../crds/card/predicates.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { UserBoard } from '../../runners/cli/cards/board.ts';
import { deployment } from '../gitops/support.ts';
import { plantDeployment, recover } from '../support/workloads.ts';
import { CLUSTERS, PERSON } from './services.ts';

const PATIENCE_SECONDS = 420;
const CHANNELS = 8;
const FAN_OUT = 'Why does checkout crash in shop, on all clusters?';

const question = (index, namespace = 'shop') =>
  `Why does checkout crash in ${namespace} on ${CLUSTERS[index % CLUSTERS.length]}?`;
const namespaceToFix = (index) => `fix-${index}`;

const until = ({ cards }, what, isIt, check = hasSettled) =>
  waitFor(what, () => cards.all().find((card) => isIt(card) && check(card)), PATIENCE_SECONDS);

const named = (name) => (card) => card.metadata.name === name;

async function apply(run, index, body) {
  const name = `card-${index}`;
  await waitFor(`the filing of ${name}`, () => run.cards.api.ensure({ metadata: { name }, spec: { body } }));
  return until(run, name, named(name));
}

function say(run, index, text) {
  const asked = run.services.slack.mention(PERSON, text, { channel: `C${index % CHANNELS}` });
  return until(run, `the card of errand ${index}`, ({ spec }) => spec.thread?.id === asked.ts && !spec.parent);
}

/** Every other pull request is closed, which blocks its card. The rest are merged, and then synced and rolled out. */
async function review({ stage, services: { repository } }, report, { number }) {
  if (number % 2 === 0) return repository.updateIssue(number, { state: 'closed' });
  repository.mergePull(number);
  const [{ object, patch, patchType }] = report.status.metadata.findings[0].fixes;
  const { admin } = stage.fleet;
  await waitFor('the sync', async () => {
    await admin.api(builtIn.deployments, object.namespace).patch(object.name, patch, patchType);
    return recover(admin, object.namespace, object.name);
  });
}

/** `propose` asks for the report's fix. */
async function fix(run, report, propose) {
  if (phaseOf(report) !== 'Done') return;
  await propose();
  const what = `the proposal of ${report.metadata.name}`;
  const isProposal = ({ spec }) => spec.apply?.card === report.metadata.name;
  const { status } = await until(run, what, isProposal, (card) => followsPullRequest(card) || hasSettled(card));
  if (status.pullRequest) await review(run, report, status.pullRequest);
  await until(run, `the end of ${what}`, isProposal);
}

/** `cards` is how many each makes, and `share` its part of all cards. */
const KINDS = [
  { cards: 1, share: 0.3, run: (run, index) => apply(run, index, question(index)) },
  { cards: 1, share: 0.24, run: (run, index) => say(run, index, question(index)) },
  { cards: 4, share: 0.16, run: (run, index) => apply(run, index, FAN_OUT) },
  { cards: 4, share: 0.16, run: (run, index) => say(run, index, FAN_OUT) },
  // Triage finds the fault, and hands it on.
  { cards: 2, share: 0.06, run: (run, index) => apply(run, index, 'Give me the status of shop on east') },
  {
    cards: 2,
    share: 0.04,
    fixes: true,
    async run(run, index) {
      const report = await apply(run, index, question(index, namespaceToFix(index)));
      const board = new UserBoard(run.stage.admin, run.stage.namespace);
      await fix(run, report, () => waitFor('the proposal', () => board.apply(report.metadata.name, ['A'], 'cli')));
    },
  },
  {
    cards: 2,
    share: 0.04,
    fixes: true,
    async run(run, index) {
      const report = await say(run, index, question(index, namespaceToFix(index)));
      const { channel, id: thread_ts } = report.spec.thread;
      await fix(run, report, () => run.services.slack.mention(PERSON, 'apply Option A', { channel, thread_ts }));
    },
  },
];

/** Errands that make at least `size` cards, with the workloads that they ask about and the files that declare those. */
export async function planErrands(size, dice, fleet) {
  const errands = dice.shuffled(KINDS.flatMap((kind) => Array(Math.ceil((size * kind.share) / kind.cards)).fill(kind)));
  const namespaces = ['shop', ...errands.flatMap(({ fixes }, index) => (fixes ? namespaceToFix(index) : []))];
  for (const namespace of namespaces) await plantDeployment(fleet.admin, namespace, 'checkout', { outOfMemory: true });
  const files = Object.fromEntries(namespaces.map((each) => [`apps/${each}.yaml`, deployment('checkout', each)]));
  return { errands, files };
}
