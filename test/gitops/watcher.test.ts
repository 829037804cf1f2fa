import assert from 'node:assert/strict';
import { CODE_HEADING } from '../../agents/model/byline.ts';
import { withoutLogs } from '../../agents/report/without-logs.ts';
import { descendant } from '../../controllers/board/filing.ts';
import { REPLIED } from '../../controllers/gitops/address.ts';
import { answerOf } from '../../controllers/gitops/answer.ts';
import { originOf } from '../../crds/card/predicates.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { APP_LOGIN } from '../stand-ins/github/app-routes.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import { deployment } from './support.ts';

const QUESTION = {
  title: 'Why does checkout crash in watched?',
  body: '<!-- Describe it -->\r\n',
  labels: ['deckhand'],
};

describe('the repository watcher', () => {
  let crew, github, fleet;
  let rounds = 0;
  before(async () => {
    [crew, github] = await Promise.all([startCrew(), startGitHub()]);
    fleet = github.addRepository('acme/fleet', { 'checkout.yaml': deployment('checkout', 'watched') });
    fleet.permissions = { ana: 'write', bo: 'read', 'other[bot]': 'write' };
    await plantDeployment(crew.admin, 'watched', 'checkout', { outOfMemory: true });
    await github.connect(crew);
  });
  after(async () => {
    await crew.stop();
    github.stop();
  });

  const visits = () => github.requests.filter((request) => request === 'GET /repos/acme/fleet').length;
  /** A change to the settings starts a round. */
  async function round() {
    const before = visits();
    await crew.configure({ gitops: { watchSeconds: 1000 + ++rounds } });
    await waitFor('a round', () => visits() > before);
  }
  /** Rounds never overlap, so the start of the second is the end of the first. */
  const wholeRound = () => round().then(round);
  const ours = (comments) => comments.filter(({ user }) => user.login === APP_LOGIN);
  const answer = async (number, count = 1) => {
    await round();
    return waitFor('the answer', () => ours(fleet.commentsOn(number))[count - 1]?.body);
  };
  const filed = async () => (await crew.cards.list()).filter((card) => originOf(card) === 'repository');

  it('takes nothing from readers, bots, issues without the label, or a public repository', async () => {
    fleet.openIssue('bo', QUESTION);
    fleet.openIssue('other[bot]', QUESTION);
    fleet.openIssue('ana', { ...QUESTION, labels: ['bug'] });
    await wholeRound();
    fleet.isPrivate = false;
    // The round that is under way took it for private.
    await round();
    const { number } = fleet.openIssue('ana', QUESTION);
    await wholeRound();
    assert.deepEqual(await filed(), []);
    fleet.updateIssue(number, { state: 'closed' });
    fleet.isPrivate = true;
  });

  it('answers an issue once, through a lost answer, a restart and the expiry of its card', async () => {
    const { number } = fleet.openIssue('ana', QUESTION);
    fleet.comment('ana', number, 'I saw this before it had the label');
    github.fail(/POST .*comments/, { status: 502, afterwards: true });
    assert.match(await answer(number), /OutOfMemory.*`\/apply A`/s);
    await crew.restartManager();
    const [{ metadata, spec }] = await filed();
    assert.deepEqual([spec.requester, spec.body], ['github:ana', QUESTION.title]);
    await crew.until(metadata.name, (card) => card.metadata.annotations[REPLIED]);
    await crew.cards.delete(metadata.name);
    await wholeRound();
    assert.deepEqual([await filed(), ours(fleet.commentsOn(number)).length], [[], 1]);
  });

  it('opens a pull request on /apply, and answers comments on it', async () => {
    const { number } = fleet.openIssue('ana', QUESTION);
    await answer(number);
    fleet.comment('bo', number, '/apply A');
    fleet.comment('ana', number, '/apply A');
    const reply = await answer(number, 2);
    const [pull] = fleet.pulls;
    assert.ok(reply.includes(pull.html_url));

    for (const noise of ['LGTM, thanks! 👍', '/lgtm', '> why?\n\n+1']) fleet.comment('ana', pull.number, noise);
    fleet.comment('ana', pull.number, 'Why does it restart?');
    const { id } = fleet.reviewComment('ana', pull.number, 'Which file sets the memory limit of checkout?');
    assert.match(await answer(pull.number), /OutOfMemory/);
    const onLine = await waitFor('the answer on the line', () => ours(fleet.reviewComments)[0]);
    assert.equal(onLine.in_reply_to_id, id);
    assert.match(onLine.body, /checkout.yaml:1[89]/);
    await wholeRound();
    assert.equal((await filed()).filter(({ spec }) => !spec.apply).length, 4);
  });

  it('takes a short question in any script, or one that starts with a path', async () => {
    const { number } = fleet.openIssue('ana', QUESTION);
    await answer(number);
    const questions = ['为什么重启？', '/var/log is full, why?'];
    for (const body of [...questions, '/retest', '/assign @bo', '👍']) fleet.comment('ana', number, body);
    await wholeRound();
    const bodies = (await filed()).map(({ spec }) => spec.body).filter((body) => !/^(?:Wh|Apply|.apply)/.test(body));
    assert.deepEqual(bodies.sort(), [questions[1], questions[0]]);
  });

  it("keeps a model's words off GitHub where they come by way of a child, or of a card that is followed", async () => {
    const quote = 'The log has card 4111.';
    const byModel = { result: `${quote}\n\n${CODE_HEADING}\n\nAll is well.`, metadata: { model: 'some' } };
    for (const ending of [
      { end: 'complete', summary: quote, ...byModel },
      { end: 'block', reason: 'NeedsInput', message: quote, report: byModel },
    ]) {
      const parent = await crew.takeOver({ body: 'why is it slow?', assignee: 'platform' });
      const child = descendant(await crew.cards.get(parent.name), 'local', { body: '' }).name;
      const worker = crew.node.takeOver(child);
      const spec = { body: 'why is it slow?', assignee: 'local' };
      await parent.link.post('/outcome', { end: 'delegate', children: [{ key: 'local', spec }] });
      await (await worker).link.post('/outcome', ending);
      const card = await crew.until(parent.name);
      assert.match(card.status.result, /4111/);
      assert.doesNotMatch(await answerOf(crew.manager, card), /4111/);

      for (const follows of [[child], undefined]) {
        const { name, link } = await crew.takeOver({ body: 'Which file sets it?', role: 'iac', follows });
        await link.post('/outcome', { end: 'complete', summary: quote, ...byModel });
        assert.equal(/4111/.test(await answerOf(crew.manager, await crew.until(name))), !follows);
      }
    }
  });

  it('leaves log lines out of a finding, wherever it quotes them', () => {
    const quoted = 'It crashes. Its log says "card 4111".';
    const finding = {
      summary: quoted,
      chain: [{ symptom: quoted }],
      evidence: [
        { source: 'log', text: 'card 4111' },
        { source: 'event', text: 'BackOff' },
      ],
    };
    assert.deepEqual(withoutLogs(finding), {
      summary: 'It crashes.',
      chain: [{ symptom: 'It crashes.' }],
      evidence: [finding.evidence[1]],
    });
  });
});
