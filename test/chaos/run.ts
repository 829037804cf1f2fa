import pLimit from 'p-limit';
import { Informer } from '../../controllers/kube/informer.ts';
import { phaseOf, reasonOf } from '../../crds/card/predicates.ts';
import { kanbanCards } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { diceFor } from './dice.ts';
import { planErrands } from './errands.ts';
import { cardBreaches, changeBreaches, deliveryBreaches, jobBreaches, pullRequestBreaches } from './promises.ts';
import { spoilServices, startServices } from './services.ts';
import { planStrikes } from './strikes.ts';

const ERRANDS_AT_ONCE = 16;
const CALM_SECONDS = 180;

function tallyOf(words) {
  const tally = {};
  for (const word of words.toSorted()) tally[word] = (tally[word] ?? 0) + 1;
  return tally;
}

/** Each strike comes as its errand starts, so a run has the same faults however fast the machine is. */
async function storm(run, errands, strikes, dice) {
  const due = strikes.map((strike, order) => ({
    ...strike,
    at: Math.floor((order * errands.length) / strikes.length),
  }));
  let striking = Promise.resolve();
  await pLimit(ERRANDS_AT_ONCE).map([...errands.entries()], async ([index, errand]) => {
    for (const { what, strike } of due.filter(({ at }) => at === index)) {
      striking = striking.then(async () => {
        run.log(`errand ${index} of ${errands.length}: ${what}`);
        await strike(run, dice);
        run.faults.push(what);
      });
    }
    // Or the errands would run ahead, and leave the last strikes nothing to hit.
    await striking;
    await errand.run(run, index).catch((error) => run.breaches.push(error.message));
  });
}

/** What is still amiss once the install has had time to catch up. */
async function aftermath({ stage, services, cards }, lingerMs) {
  let breaches = [];
  const isInOrder = async () => {
    const all = cards.all();
    breaches = [
      ...cardBreaches(all),
      ...deliveryBreaches(all, services.slack),
      ...pullRequestBreaches(all, services.repository),
      ...(await jobBreaches(all, stage, lingerMs)),
      ...(await stage.crashes()).map((name) => `${name} crashed by itself`),
    ];
    return breaches.length === 0;
  };
  return waitFor('order', isInOrder, CALM_SECONDS).then(
    () => [],
    (error) => [...breaches, error.message],
  );
}

/** Runs about `size` cards on a stage while things go wrong. The seed fixes the errands and the strikes' order. */
export async function runChaos(stage, { seed, size, lingerMs = 0, log = (_line) => undefined }) {
  const { errands, files } = await planErrands(size, diceFor(seed, 'errands'), stage.fleet);
  const services = await startServices(stage, files);
  const cards = new Informer(stage.admin.api(kanbanCards, stage.namespace));
  const run = { stage, services, cards, log, faults: [], breaches: [] };
  const watching = new AbortController();
  cards.onChange((_name, now, before) => run.breaches.push(...changeBreaches(cards, now, before)));
  await cards.start(watching.signal);

  let isStormy = true;
  const luck = diceFor(seed, 'requests');
  const fault = (what, share) => isStormy && luck.chance(share) && run.faults.push(what) > 0;
  spoilServices(services, fault);
  stage.relay.losesAnswer = () => fault('answer to a write lost', 0.005);
  await storm(run, errands, planStrikes(size, diceFor(seed, 'strikes')), diceFor(seed, 'victims'));
  isStormy = false;
  log('the storm is over');

  const breaches = [...(await aftermath(run, lingerMs)), ...run.breaches];
  watching.abort();
  for (const service of [services.model, services.slack, services.github]) service.stop();
  const attempts = cards.all().flatMap(({ status }) => status?.attempts ?? []);
  return {
    breaches,
    cards: tallyOf(cards.all().map((card) => `${phaseOf(card)}: ${reasonOf(card)}`)),
    attempts: tallyOf(attempts.map(({ outcome, error = '' }) => `${outcome} ${error.slice(0, 100)}`.trim())),
    faults: tallyOf(run.faults),
    posts: services.slack.messages.length,
    pullRequests: tallyOf(services.repository.pulls.map(({ merged_at }) => (merged_at ? 'merged' : 'closed'))),
  };
}
