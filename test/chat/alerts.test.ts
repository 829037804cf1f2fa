import assert from 'node:assert/strict';
import { builtIn } from '../../agents/cluster/resources.ts';
import { LABELS } from '../../crds/names.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startSlack, textOf } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import {
  alertCards,
  conditionBecomes,
  crashLooping,
  eventWith,
  matching,
  plantFault,
  posted,
  rounds,
  running,
  setContainer,
  warn,
} from './support.ts';

const ROUTES = {
  CSHOP: ['oom'],
  CFLEET: ['reg-1', 'reg-2', 'reg-3'],
  CBLIP: ['blip', 'blip-2'],
  CFLAP: ['flap'],
  CLIMIT: ['limit'],
  CSTALL: ['stall'],
  CCLOSED: ['closed'],
  CLEFT: ['left'],
  CRIGHT: ['right'],
};
const NAMESPACES = [...Object.values(ROUTES).flat(), 'unrouted'];

const pullFailure = (image) => ({
  ready: false,
  restartCount: 0,
  lastState: {},
  state: {
    waiting: { reason: 'ErrImagePull', message: `failed to pull ${image}: dial tcp 192.0.2.7:443: connection refused` },
  },
});

describe('event triage', () => {
  let crew;
  let slack;
  const alertsIn = (channel) => slack.thread({ channel });
  const alerted = (channel, pattern) => posted(slack, { channel }, pattern);

  async function breakRegistry(registry, namespace, name) {
    const image = `${registry}/${name}:1`;
    await plantDeployment(crew.admin, namespace, name, { image });
    await setContainer(crew.admin, namespace, name, pullFailure(image));
    await warn(crew.admin, namespace, name, {
      reason: 'Failed',
      message: `Failed to pull image "${image}": dial tcp: connection refused`,
    });
  }

  before(async () => {
    const routes = Object.entries(ROUTES).map(([channel, namespaces]) => ({ channel, namespaces }));
    const settings = {
      platform: { alerts: { waitSeconds: 1, routes } },
      local: { inCluster: {}, namespaces: NAMESPACES },
    };
    [crew, slack] = await Promise.all([startCrew(settings), startSlack()]);
    await slack.connect(crew, { access: [{ users: ['UANA'], propose: true, namespaces: ['oom', 'flap'] }] });
    // It lasts, so that triage always has a next round.
    await plantFault(crew.admin, 'unrouted', 'ledger');
  });
  after(async () => {
    await crew.stop();
    slack.stop();
  });

  it('raises one alert and one card, repeats neither after a restart, and says when it has recovered', async () => {
    await plantFault(crew.admin, 'oom', 'checkout');
    const alert = await alerted('CSHOP', /Critical: \*OutOfMemory\* in `Deployment oom\/checkout` on `local`/);
    await posted(slack, alert, /Root cause[^]*reply `apply/);
    const [card] = await alertCards(crew, 'oom');
    assert.equal(card.metadata.labels[LABELS.origin], 'alert');
    assert.deepEqual([card.spec.assignee, card.spec.grant], ['local', { clusters: ['local'], namespaces: ['oom'] }]);

    await crew.restartManager();
    await warn(crew.admin, 'oom', 'checkout', { reason: 'Unhealthy' });
    await rounds(crew, 3);
    slack.say('UANA', 'apply option a', { channel: 'CSHOP', thread_ts: alert.ts });
    await waitFor('the apply card', async () =>
      (await crew.cards.list()).some(({ spec }) => spec.apply?.card === card.metadata.name),
    );
    await setContainer(crew.admin, 'oom', 'checkout', running());
    await posted(slack, alert, /Recovered/);
    await waitFor('the edit', () => textOf(alert).startsWith('✅'));
    assert.deepEqual(
      [alertsIn('CSHOP').length, (await alertCards(crew, 'oom')).length, matching(slack, alert, /Root cause/).length],
      [1, 1, 1],
    );
  });

  it('files the card without chat', async () => {
    const [{ metadata, spec }] = await waitFor(
      'the card',
      async () => (await alertCards(crew, 'unrouted')).length > 0 && alertCards(crew, 'unrouted'),
    );
    assert.equal(spec.thread, undefined);
    assert.equal((await crew.until(metadata.name)).status.metadata.findings[0].cause, 'OutOfMemory');
  });

  it('gives one alert for one bad registry behind 60 workloads', async () => {
    const workloads = Array.from({ length: 60 }, (_, at) => [ROUTES.CFLEET[at % 3], `app-${at}`]);
    // The first alone, so that the rest must join an alert that is already out.
    await breakRegistry('registry.example.com', ...workloads[0]);
    const alert = await alerted('CFLEET', /ImagePullFailure/);
    await Promise.all(workloads.slice(1).map((workload) => breakRegistry('registry.example.com', ...workload)));
    await alerted('CFLEET', /and at least 59 more/);
    await posted(slack, alert, /registry is unreachable/);
    assert.equal(alertsIn('CFLEET').length, 1);
    assert.equal((await crew.cards.list()).filter(({ spec }) => spec.thread?.channel === 'CFLEET').length, 1);
    await Promise.all(
      ROUTES.CFLEET.map((namespace) =>
        crew.admin.call({ method: 'DELETE', path: `/apis/apps/v1/namespaces/${namespace}/deployments` }),
      ),
    );
  });

  it("tells each team's channel of its own share of a fault", async () => {
    await Promise.all([
      breakRegistry('quay.example.com', 'left', 'port'),
      breakRegistry('quay.example.com', 'right', 'starboard'),
    ]);
    const [left, right] = [await alerted('CLEFT', /left\/port/), await alerted('CRIGHT', /right\/starboard/)];
    await Promise.all([left, right].map((alert) => posted(slack, alert, /Root cause/)));
    assert.doesNotMatch(JSON.stringify(slack.messages.filter(({ channel }) => channel === 'CLEFT')), /starboard/);
  });

  it('keeps an alert for a channel that the app is not in, says so, and posts it once the app is invited', async () => {
    slack.closed.add('CCLOSED');
    await plantFault(crew.admin, 'closed', 'vault');
    assert.match((await conditionBecomes(crew, 'ChatDelivering', 'False')).message, /CCLOSED.*invite the app/);
    slack.closed.clear();
    await posted(slack, await alerted('CCLOSED', /closed\/vault/), /Root cause/);
    await conditionBecomes(crew, 'Ready', 'True');
  });

  it('waits out what is transient, and passes over warnings with no fault and those of its own workers', async () => {
    await plantDeployment(crew.admin, 'blip', 'steady');
    await warn(crew.admin, 'blip', 'steady', { reason: 'Unhealthy' });
    const { pods } = builtIn;
    const worker = await crew.admin.api(pods, 'blip').create({
      metadata: { name: 'deckhand-worker-7c9d-x2k4p' },
      spec: { containers: [{ name: 'app', image: 'a' }] },
    });
    await crew.admin.api(pods, 'blip').writeStatus(worker, {
      phase: 'Running',
      containerStatuses: [{ name: 'app', image: 'a', imageID: '', ...crashLooping() }],
    });
    await warn(crew.admin, 'blip', 'deckhand-worker');

    // Time stands still for triage, except where the test moves it.
    await crew.configure({ alerts: { waitSeconds: 600 } });
    const nextRound = async () => {
      await rounds(crew, 1, async () => {
        crew.clockOffsetMs += 301_000;
        await crew.configure({ alerts: { stallWatchMinutes: 0, dailyLimit: 21 + crew.clockOffsetMs / 301_000 } });
      });
    };
    // So that no round from before is still under way.
    await nextRound();
    await plantFault(crew.admin, 'blip-2', 'brief');
    await nextRound();
    await setContainer(crew.admin, 'blip-2', 'brief', running());
    await nextRound();
    await crew.configure({ alerts: { waitSeconds: 1 } });
    await rounds(crew, 2);
    assert.deepEqual(
      [alertsIn('CBLIP'), await alertCards(crew, 'blip'), await alertCards(crew, 'blip-2')],
      [[], [], []],
    );
  });

  it('keeps a fault that returns in its thread, and says nothing of it until its snooze expires', async () => {
    await plantFault(crew.admin, 'flap', 'cart');
    const alert = await alerted('CFLAP', /OutOfMemory/);
    const flap = async (reason) => {
      await setContainer(crew.admin, 'flap', 'cart', running());
      await alerted('CFLAP', /^✅/);
      await setContainer(crew.admin, 'flap', 'cart', crashLooping());
      await warn(crew.admin, 'flap', 'cart', { reason });
      await alerted('CFLAP', /^🔴/);
    };
    await flap('Again');
    await posted(slack, alert, /It is back/);
    slack.press('UANA', alert, 'Snooze 1h');
    await posted(slack, alert, /Snoozed until/);
    await flap('YetAgain');
    crew.clockOffsetMs += 3_601_000;
    await crew.configure({ alerts: { dailyLimit: 20 } });
    await posted(slack, alert, /snooze is over.*not recovered/);
    assert.deepEqual([alertsIn('CFLAP').length, matching(slack, alert, /It is back|\*Recovered/).length], [1, 2]);
  });

  it('holds back what is over the daily limit in a digest, with an allowance for what is critical', async () => {
    await crew.configure({ alerts: { dailyLimit: 0, criticalDailyLimit: 1 } });
    await plantFault(crew.admin, 'limit', 'first');
    await alerted('CLIMIT', /Critical.*limit\/first/);
    await plantFault(crew.admin, 'limit', 'second');
    await alerted('CLIMIT', /held back 1 alert[^]*limit\/second/);
    await eventWith(crew, 'AlertHeldBack');
    assert.equal((await alertCards(crew, 'limit')).length, 1);
    crew.clockOffsetMs += 24 * 3_600_000;
    await crew.configure({ alerts: { dailyLimit: 20 } });
    await alerted('CLIMIT', /Critical.*limit\/second/);
    await alerted('CLIMIT', /held back 1 alert[^]*raised since/);
  });

  it('finds a stall that no event announces, when the stall watch is due and not while paused', async () => {
    await crew.configure({ alerts: { stallWatchMinutes: 30 } });
    await rounds(crew, 2);
    await crew.admin.api(builtIn.namespaces).ensure({ metadata: { name: 'stall' } });
    const configMaps = crew.admin.api(builtIn.configMaps, 'stall');
    await configMaps.create({ metadata: { name: 'held', finalizers: ['example.com/cleanup'] } });
    await configMaps.delete('held');

    await rounds(crew, 2);
    await crew.configure({ paused: true });
    crew.clockOffsetMs += 31 * 60_000;
    await crew.configure({ alerts: { criticalDailyLimit: 20 } });
    assert.deepEqual(alertsIn('CSTALL'), []);
    await crew.configure({ paused: false });
    const alert = await alerted('CSTALL', /StuckFinalizer.*stall\/held[^]*example.com\/cleanup/);
    // The worker's clock has not moved, so to it the deletion is seconds old and no fault yet.
    await posted(slack, alert, /Cause not found for StuckFinalizer/);
  });
});
