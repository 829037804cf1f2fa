import assert from 'node:assert/strict';
import { waitFor } from '../../hack/cluster/process.ts';
import { startGoogleChat } from '../stand-ins/google-chat.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import { cardsWhere, delivered, matching, posted } from './support.ts';

const QUESTION = 'what is running in kills?';
const ANSWER = /1 workload/;

/** A step is a write of a card or of one of our records, or a post. */
const isStep = ({ method = 'GET', path }) => method !== 'GET' && /\/configmaps|\/kanbancards$/.test(path);

describe('a manager that is killed between each two steps', function () {
  this.timeout(240_000);
  let crew;
  let slack;
  let chat;

  before(async () => {
    [slack, chat] = await Promise.all([startSlack(), startGoogleChat()]);
    const alerts = { events: false, channel: 'CPAGES', alertmanager: { tokenRef: { name: 'pager', key: 'token' } } };
    crew = await startCrew({ clouds: { google: chat.google.options }, platform: { alerts } });
    await Promise.all([plantDeployment(crew.admin, 'kills', 'checkout'), crew.secret('pager', { token: 'letmein' })]);
    await slack.connect(crew, { access: [{ users: ['UANA', 'ana@example.com'] }], messagesPerMinute: 1000 });
    await chat.connect(crew);
  });
  after(async () => {
    await crew.stop();
    slack.stop();
    chat.stop();
  });

  /** Skips the new leader's wait for a post that is on its way, as here none is. */
  async function restart() {
    await crew.restartManager();
    await waitFor('a leader', () => crew.manager.isLeading);
    crew.clockOffsetMs = 12_000;
  }

  /** Runs `scene` once for each of its steps, killing the manager when that step has taken effect but before it hears so. */
  async function killAtEachStep(scene) {
    for (let fatal = 1; ; fatal++) {
      let steps = 0;
      const restarts = [];
      const step = () => ++steps === fatal && restarts.push(restart());
      const { kube } = crew.manager;
      const call = Object.getPrototypeOf(kube).call.bind(kube);
      kube.call = async (request) => {
        const answer = await call(request);
        if (isStep(request) && step()) throw new Error('killed');
        return answer;
      };
      slack.onPost = chat.onPost = step;
      await scene(fatal);
      steps = Infinity;
      if (restarts.length === 0) return fatal - 1;
      await Promise.all(restarts);
      crew.clockOffsetMs = 0;
    }
  }

  async function answeredOnce(service, asked, id) {
    await posted(service, asked, ANSWER);
    const [card, ...others] = await cardsWhere(crew, ({ thread }) => thread?.id === id);
    await delivered(crew, card);
    await waitFor('the acknowledgement', () => slack.pending.size + chat.pubsub.unacknowledged.size === 0);
    assert.deepEqual([others, matching(service, asked, ANSWER).length], [[], 1]);
    assert.ok(matching(service, asked, /Card `chat-/).length <= 1);
  }

  it('answers a Slack message once', async () => {
    const steps = await killAtEachStep((run) => {
      const asked = slack.mention('UANA', QUESTION, { channel: `C${run}` });
      return answeredOnce(slack, asked, asked.ts);
    });
    assert.ok(steps >= 5);
  });

  it('answers a Google Chat message once', async () => {
    const steps = await killAtEachStep((run) => {
      const asked = chat.say('ana@example.com', QUESTION, { space: `spaces/S${run}` });
      return answeredOnce(chat, asked, asked.thread);
    });
    assert.ok(steps >= 5);
  });

  it('gives a page one alert, one card and one report', async () => {
    const steps = await killAtEachStep(async (run) => {
      const name = `Slow${run}x`;
      const body = JSON.stringify({ alerts: [{ status: 'firing', labels: { alertname: name, namespace: 'kills' } }] });
      const send = () =>
        fetch(`${crew.httpUrl}/webhooks/alertmanager`, {
          method: 'POST',
          body,
          headers: { authorization: 'Bearer letmein' },
        });
      await waitFor('the webhook', async () => (await send()).ok);
      const alert = await posted(slack, { channel: 'CPAGES' }, new RegExp(name));
      await posted(slack, alert, /Cause not found/);
      const [card, ...others] = await cardsWhere(crew, (spec) => spec.alert?.series[0].name === name);
      await delivered(crew, card);
      assert.deepEqual(
        [others, slack.thread(alert).length, matching(slack, { channel: 'CPAGES' }, new RegExp(name)).length],
        [[], 1, 1],
      );
    });
    assert.ok(steps >= 10);
  });
});
