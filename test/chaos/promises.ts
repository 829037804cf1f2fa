// What must hold whatever went wrong. Each check gives a line for each breach.
import { isDeepStrictEqual } from 'node:util';
import { builtIn } from '../../agents/cluster/resources.ts';
import { claimantOf } from '../../controllers/workers/job.ts';
import { hasSettled, phaseOf, reasonOf } from '../../crds/card/predicates.ts';
import { TUNING_DEFAULTS } from '../../crds/platform/execution.ts';
import { textOf } from '../stand-ins/slack.ts';
import { CLUSTERS } from './services.ts';

const PULL_REQUEST_NEWS = 'Pull request opened|Merged, and not in the cluster|The change has reached the cluster';
const NO_RESULT = new RegExp(`Card \`[\\w-]+\`$|^\`(${CLUSTERS.join('|')})\`|^(${PULL_REQUEST_NEWS})`);
const ANSWER = /Answer number \d+/;

const nameOf = ({ metadata }) => metadata.name;
const attemptsOf = ({ status }) => status?.attempts ?? [];
const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);
const verdictOf = ({ status }) => [status.phase, status.finishedAt, status.summary, status.result];

/** For each change that the cards' watch sees. */
export function changeBreaches(cards, now, before) {
  if (!now) return [`${nameOf(before)} was deleted`];
  if (before && hasSettled(before))
    return isDeepStrictEqual(verdictOf(before), verdictOf(now)) ? [] : [`${nameOf(now)} changed after it had settled`];
  const early = hasSettled(now) && cards.all().find((card) => card.spec.parent === nameOf(now) && !hasSettled(card));
  return early && phaseOf(now) === 'Done' ? [`${nameOf(now)} was Done before its child ${nameOf(early)}`] : [];
}

function problemOf(card) {
  const { result, summary, pullRequest, children } = card.status ?? {};
  const attempts = attemptsOf(card);
  if (attempts.some(({ endedAt }) => !endedAt)) return 'has an attempt that has not ended';
  if (phaseOf(card) === 'Done') {
    if (children && children.length !== CLUSTERS.length) return `has ${children.length} children`;
    const completions = attempts.filter(({ outcome }) => outcome === 'Completed').length;
    const results = completions + Number(pullRequest?.state === 'Worked');
    return result && results === 1 ? undefined : `is Done with ${results} results`;
  }
  if (phaseOf(card) !== 'Blocked') return `is ${phaseOf(card)}: ${summary}`;
  if (pullRequest?.state === 'Closed') return undefined;
  // Nothing else that a run does is a reason to give up.
  const wasKilledTwice = attempts.filter(({ error }) => /code (137|128)/.test(error)).length >= 2;
  return reasonOf(card) === 'AttemptsFailed' && wasKilledTwice ? undefined : `is Blocked: ${summary}`;
}

export function cardBreaches(cards) {
  const jobs = cards.flatMap(attemptsOf).map(({ job }) => job);
  const asked = cards.filter(({ spec }) => spec.thread && !spec.parent && !spec.apply);
  return [
    ...cards.flatMap((card) => (problemOf(card) ? `${nameOf(card)} ${problemOf(card)}` : [])),
    ...repeated(jobs).map((job) => `the Job ${job} served two attempts`),
    ...repeated(asked.map(({ spec }) => spec.thread.id)).map((id) => `the message ${id} made two cards`),
  ];
}

export function deliveryBreaches(cards, slack) {
  const told = cards.filter(({ spec }) => spec.thread && !spec.parent);
  const keys = slack.messages.map(({ metadata }) => metadata.event_payload.key);
  const breaches = told.flatMap((card) => {
    const { channel, id } = card.spec.thread;
    const texts = slack.thread({ channel, ts: id }).map(textOf);
    const results = texts.filter((text) => !NO_RESULT.test(text));
    const expected = told.filter(({ spec }) => spec.thread.id === id).length;
    const [answer = ''] = ANSWER.exec(card.status?.result) ?? [];
    if (results.length === expected && results.some((text) => text.includes(answer))) return [];
    return `the thread of ${nameOf(card)} has ${JSON.stringify(texts.map((text) => text.slice(0, 60)))}`;
  });
  return [...breaches, ...repeated(keys).map((key) => `the post ${key} was made twice`)];
}

export function pullRequestBreaches(cards, repository) {
  const { pulls } = repository;
  const verdictsOn = ({ number }) => repository.commentsOn(number).filter(({ body }) => /The fix worked/.test(body));
  const misjudged = pulls.filter((pull) => verdictsOn(pull).length !== (pull.merged_at ? 1 : 0));
  const recorded = cards.flatMap(({ status }) => status?.pullRequest?.number ?? []);
  return [
    ...repeated(pulls.map(({ head }) => head.ref)).map((branch) => `${branch} had two pull requests`),
    ...repeated(recorded).map((number) => `two cards have pull request ${number}`),
    ...pulls.flatMap(({ number }) => (recorded.includes(number) ? [] : `no card has pull request ${number}`)),
    ...misjudged.map((pull) => `pull request ${pull.number} has ${verdictsOn(pull).length} verdicts`),
  ];
}

/** Only the warm pool may be left, and Jobs whose attempt ended in the last `lingerMs`. */
export async function jobBreaches(cards, { admin, namespace }, lingerMs) {
  const jobs = await admin.api(builtIn.jobs, namespace).list();
  const ends = new Map(cards.flatMap(attemptsOf).map(({ job, endedAt }) => [job, Date.parse(endedAt)]));
  const left = jobs.filter((job) => claimantOf(job) && !(ends.get(nameOf(job)) + lingerMs > Date.now()));
  const idle = jobs.filter((job) => !claimantOf(job)).length;
  return [
    ...left.map((job) => `the Job ${nameOf(job)} of ${claimantOf(job)} is left over`),
    ...(idle === TUNING_DEFAULTS.warmWorkers ? [] : [`${idle} Jobs are idle`]),
  ];
}
