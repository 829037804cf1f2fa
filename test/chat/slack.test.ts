import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtIn } from '../../agents/cluster/resources.ts';
import { threadName } from '../../controllers/chat/threads.ts';
import { derivedName } from '../../controllers/board/filing.ts';
import { LABELS } from '../../crds/names.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { startSlack, textOf } from '../stand-ins/slack.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import { cardsWhere, conditionBecomes, delivered, eventWith, matching, metricsOf, posted } from './support.ts';

const QUESTION = 'what is running in talk?';
const ANSWER = /1 workload/;

describe('Slack', () => {
  let crew;
  let slack;
  let channels = 0;
  const ask = (text = QUESTION, user = 'UANA') => slack.mention(user, text, { channel: `C${++channels}` });
  const cardsOf = ({ ts }) => cardsWhere(crew, ({ thread }) => thread?.id === ts);
  const acknowledged = () => waitFor('every acknowledgement', () => slack.pending.size === 0);

  /** Asks, and resolves to the message and to the worker of its card, for the test to play. */
  async function askAndTakeOver(text = QUESTION) {
    const asked = ask(text);
    const name = derivedName('chat', asked.channel, asked.ts);
    return { asked, name, ...(await crew.node.takeOver(name)) };
  }

  before(async () => {
    [crew, slack] = await Promise.all([startCrew({ platform: { alerts: { events: false } } }), startSlack()]);
    await plantDeployment(crew.admin, 'talk', 'checkout');
    slack.groups.set('SSHOP', ['UBO']);
    const access = [
      { users: ['UANA', 'UEAGER'] },
      { groups: ['SSHOP', 'SGONE'], clusters: ['local'], namespaces: ['talk'] },
    ];
    await slack.connect(crew, { access, contact: 'the platform team', messagesPerMinute: 1000 });
  });
  afterEach(() => slack.heal());
  after(async () => {
    await crew.stop();
    slack.stop();
  });

  it('makes one card of a mention, marks it received, and answers in its thread', async () => {
    const asked = ask();
    await posted(slack, asked, ANSWER);
    const [card, ...others] = await cardsOf(asked);
    assert.deepEqual(others, []);
    const { body, requester, grant, thread } = card.spec;
    assert.deepEqual([body, requester, grant], [QUESTION, 'slack:UANA', { propose: false }]);
    assert.deepEqual(thread, { service: 'Slack', channel: asked.channel, id: asked.ts });
    assert.equal(card.metadata.labels[LABELS.origin], 'chat');
    await waitFor('the reaction', () => slack.reactions.some(({ timestamp }) => timestamp === asked.ts));
    await conditionBecomes(crew, 'SlackConnected', 'True');
  });

  it('answers a direct message as typed, and ignores talk that is not for it', async () => {
    const idle = slack.say('UANA', 'lunch?', { channel: 'CIDLE' });
    slack.say('UANA', 'what is running?', { channel: 'CIDLE', thread_ts: idle.ts });
    const direct = slack.say(
      'UANA',
      `${QUESTION} it calls <http://ledger.shop|ledger.shop> &amp; password=hunter2hunter2`,
      { channel: 'DANA' },
    );
    await posted(slack, direct, /workload/);
    assert.equal((await cardsOf(direct))[0].spec.body, `${QUESTION} it calls ledger.shop & password=[REDACTED]`);
    await acknowledged();
    assert.deepEqual(await cardsOf(idle), []);
  });

  it('gives the members of a group its grant, and tells anyone else whom to ask', async () => {
    const [member, stranger] = [ask(QUESTION, 'UBO'), ask(QUESTION, 'UEVE')];
    await posted(slack, member, ANSWER);
    assert.deepEqual((await cardsOf(member))[0].spec.grant, {
      clusters: ['local'],
      namespaces: ['talk'],
      propose: false,
    });
    await posted(slack, stranger, /UEVE.*ask the platform team/);
    await acknowledged();
    assert.deepEqual(await cardsOf(stranger), []);
    assert.equal(slack.thread(stranger).length, 1);
  });

  it('makes no second card or answer of a message that comes again after a restart', async () => {
    const asked = ask();
    await posted(slack, asked, ANSWER);
    await crew.restartManager();
    slack.event(asked);
    await acknowledged();
    await posted(slack, ask(), ANSWER);
    assert.equal((await cardsOf(asked)).length, 1);
    assert.equal(matching(slack, asked, ANSWER).length, 1);
  });

  it('does not acknowledge a message whose card could not be stored', async () => {
    const { board } = crew.manager;
    board.file = () => Promise.reject(new Error('the API server is down'));
    const asked = slack.say('UANA', QUESTION, { channel: 'DANA' });
    await waitFor('the refusal', () => crew.logged.some(({ msg }) => msg === 'message not acknowledged'));
    assert.ok([...slack.pending.values()].some(({ payload }) => payload.event.ts === asked.ts));
    delete board.file;
    slack.dropSockets();
    await posted(slack, asked, ANSWER);
  });

  it('posts once through a 429, a 500 and an answer that is lost', async () => {
    const before = slack.count(/chat.postMessage/);
    slack.fail(/chat.postMessage/, 429, { times: 1 });
    slack.fail(/chat.postMessage/, 'drop', { times: 1, afterActing: true });
    slack.fail(/conversations.replies/, 500, { times: 1 });
    const asked = ask();
    await posted(slack, asked, ANSWER);
    await delivered(crew, (await cardsOf(asked))[0]);
    assert.equal(matching(slack, asked, ANSWER).length, 1);
    assert.ok(slack.count(/chat.postMessage/) >= before + 2);
    assert.match(await metricsOf(crew), /chat_delivery_failures_total\{service="Slack",reason="RateLimited"\} 1/);
  });

  it('does not double a post that is still on its way when another leader takes over', async () => {
    let arrive;
    slack.beforePost = (message) => !arrive && ANSWER.test(textOf(message)) && new Promise((done) => (arrive = done));
    const asked = ask();
    await waitFor('the post to set out', () => arrive);
    const looks = slack.count(/conversations.replies/);
    await crew.restartManager();
    await waitFor('the new leader to look for it', () => slack.count(/conversations.replies/) > looks);
    await sleep(500);
    arrive();
    await delivered(crew, (await cardsOf(asked))[0]);
    assert.equal(matching(slack, asked, ANSWER).length, 1);
  });

  it("keeps a thread's record small, however many replies it gets", async () => {
    const thread = { service: 'Slack', channel: 'CBUSY', id: '1.1' };
    const notes = Array.from({ length: 150 }, (_, at) => ({
      key: `${at}`,
      at: new Date().toISOString(),
      markdown: 'No.',
    }));
    const deliveries = Object.fromEntries(notes.map(({ key, at }) => [`${key}#0`, { since: at, ref: key }]));
    const configMaps = crew.api(builtIn.configMaps);
    await configMaps.create({
      metadata: { name: threadName(thread), labels: { 'deckhand.dev/record': 'thread' } },
      data: { 'record.json': JSON.stringify({ thread, notes, topics: { notes: { deliveries } } }) },
    });
    slack.mention('UANA', 'help', { channel: 'CBUSY', thread_ts: '1.1' });
    await posted(slack, { channel: 'CBUSY', ts: '1.1' }, /Ask about/);
    const record = JSON.parse((await configMaps.get(threadName(thread))).data['record.json']);
    assert.deepEqual([record.notes.length, Object.keys(record.topics.notes.deliveries).length], [100, 100]);
  });

  it('logs and drops what is malformed, and goes on', async () => {
    for (const frame of ['null', '{', '{"type":"events_api","envelope_id":"e"}']) slack.frame(frame);
    slack.event({ type: 'message', channel: 'C1', user: 'UANA', text: 42, ts: 'soon' });
    await posted(slack, ask(), ANSWER);
    await acknowledged();
    assert.ok(
      crew.logged.some(({ msg, error }) => msg === 'malformed message dropped' && /text must be string/.test(error)),
    );
  });

  it('edits one line of progress in place, then posts a long result whole and mentions no one', async () => {
    const { asked, link } = await askAndTakeOver();
    crew.clockOffsetMs = 5000;
    await link.post('/progress', { note: 'Reading logs' });
    const line = await posted(slack, asked, /Reading logs/);
    crew.clockOffsetMs = 0;
    const lines = Array.from({ length: 900 }, (_, at) => `line ${at} of the log <!channel> <@UANA> @here`);
    await link.post('/outcome', {
      end: 'complete',
      summary: 'Long',
      result: `# Report <!here>\n\n\`\`\`\n${lines.join('\n')}\n\`\`\``,
    });
    await waitFor('the edit', () => textOf(line).startsWith('Done'));
    const parts = slack.thread(asked).slice(1);
    assert.ok(parts.length > 3);
    assert.deepEqual(
      parts
        .map(textOf)
        .join('\n')
        .match(/line \d+/g),
      lines.map((_, at) => `line ${at}`),
    );
    assert.doesNotMatch(JSON.stringify(parts), /<[!@]/);
    assert.ok(parts.every(({ blocks, parse }) => parse === 'none' && blocks.every(({ text }) => text.verbatim)));
  });

  it('posts a block with its reason, and the result once it is unblocked', async () => {
    const { asked, link, name } = await askAndTakeOver();
    crew.node
      .takeOver(name)
      .then((second) => second.link.post('/outcome', { end: 'fail', error: 'second trouble' }), assert.ifError);
    await link.post('/outcome', { end: 'fail', error: 'first trouble' });
    await posted(slack, asked, /Blocked:.*Failed 2 times[^]*first trouble/);
    await crew.cards.patch(name, { spec: { unblocks: 1 } });
    await posted(slack, asked, ANSWER);
  });

  it("tells each child's outcome, and those of a wide fan-out as one digest", async () => {
    for (const [count, pattern, posts] of [
      [2, /^`local`: .*1 workload/, 2],
      [6, /6 of 6 answered/, 1],
    ]) {
      const { asked, link, name } = await askAndTakeOver();
      const resumed = crew.node.takeOver(name);
      const children = Array.from({ length: count }, (_, at) => ({ key: `part-${at}`, spec: { body: QUESTION } }));
      await link.post('/outcome', { end: 'delegate', children });
      await (await resumed).link.post('/outcome', { end: 'complete', summary: 'All in', result: 'The synthesis.' });
      const answer = await posted(slack, asked, /The synthesis/);
      assert.equal(matching(slack, asked, pattern).length, posts);
      assert.equal(slack.thread(asked).at(-1), answer);
    }
  });

  it("limits a person's rate, and tells them once", async () => {
    await crew.configure({ chat: { messagesPerMinute: 2 } });
    const asked = Array.from({ length: 5 }, () => ask('help', 'UEAGER'));
    await acknowledged();
    await crew.configure({ chat: { messagesPerMinute: 1000 } });
    const replies = await waitFor(
      'three replies',
      () => asked.flatMap((each) => slack.thread(each)).length === 3 && asked.flatMap((each) => slack.thread(each)),
    );
    assert.equal(replies.filter((reply) => /2 messages a minute/.test(textOf(reply))).length, 1);
  });

  it('shows a revoked token as a condition, a metric and an Event, and loses nothing meanwhile', async () => {
    const { asked, link } = await askAndTakeOver();
    slack.tokens.bot = 'xoxb-new';
    slack.event({ type: 'tokens_revoked', tokens: { bot: ['UDECKHAND'] } });
    const { reason, message } = await conditionBecomes(crew, 'SlackConnected', 'False');
    assert.equal(reason, 'Unauthorized');
    assert.match(message, /botTokenRef: token_revoked/);
    await eventWith(crew, 'Unauthorized');
    assert.match(await metricsOf(crew), /platform_condition\{type="SlackConnected"\} 0/);
    await link.post('/outcome', { end: 'complete', summary: 'Late', result: 'Better late.' });
    await conditionBecomes(crew, 'ChatDelivering', 'False');
    await crew.secret('slack', slack.tokens);
    await posted(slack, asked, /Better late/);
    await conditionBecomes(crew, 'Ready', 'True');
  });

  it('names the app token when that is the one refused', async () => {
    slack.tokens.app = 'xapp-new';
    slack.dropSockets();
    assert.match((await conditionBecomes(crew, 'SlackConnected', 'False')).message, /appTokenRef/);
    await crew.secret('slack', slack.tokens);
    await conditionBecomes(crew, 'SlackConnected', 'True');
  });

  it('admits no one when the list is empty', async () => {
    await crew.configure({ chat: { access: [] } });
    await posted(slack, ask(), /not among those/);
  });
});
