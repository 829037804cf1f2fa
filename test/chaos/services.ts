import { builtIn } from '../../agents/cluster/resources.ts';
import { conditionOf } from '../../crds/conditions.ts';
import { LABELS, PLATFORM_AGENT_NAME } from '../../crds/names.ts';
import { clusterAgents, platformAgents } from '../../crds/resources.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { APP_ID } from '../stand-ins/github/app-routes.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { completing, failing, ModelStandIn } from '../stand-ins/model.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { kubeconfigOf } from '../support/clients.ts';

export const CLUSTERS = ['east', 'north', 'west'];
export const PERSON = 'UANA';
const REPOSITORY = 'acme/fleet';
const SOON = { 'retry-after': '1' };

const secretRef = (key) => ({ name: 'services', key });

function settingsFor({ model, slack, github }) {
  return {
    // More slots than usual, as each hang holds one.
    tuning: { slots: 10, timeoutSeconds: 240 },
    model: { url: model.url, name: 'stand-in', timeoutSeconds: 5, budget: { tokensPerDay: 1e9 } },
    chat: {
      slack: { botTokenRef: secretRef('bot'), appTokenRef: secretRef('app'), apiUrl: `${slack.url}/slack.com/api/` },
      access: [{ users: [PERSON], propose: true }],
      messagesPerMinute: 10_000,
    },
    alerts: { events: false },
    gitops: {
      github: { apiUrl: github.apiUrl, app: { id: APP_ID, privateKeySecretRef: secretRef('github') } },
      repositories: [{ name: REPOSITORY }],
      followSeconds: 2,
      settleSeconds: 2,
    },
  };
}

/** The model, Slack, GitHub and the fleet, with the install set to use them. */
export async function startServices({ admin, namespace, host, fleet }, files) {
  const [model, slack, github] = await Promise.all([
    new ModelStandIn(host).start(),
    startSlack(host),
    startGitHub(host),
  ]);
  const services = { model, slack, github, repository: github.addRepository(REPOSITORY, files) };
  await admin.api(builtIn.secrets, namespace).create({
    metadata: { name: 'services', labels: { [LABELS.credential]: 'true' } },
    stringData: {
      ...slack.tokens,
      github: github.keys.privateKey.export({ type: 'pkcs1', format: 'pem' }),
      kubeconfig: kubeconfigOf(fleet.access),
    },
  });
  const agents = admin.api(clusterAgents, namespace);
  for (const name of CLUSTERS) {
    await agents.create({ metadata: { name }, spec: { kubeconfig: { secretRef: secretRef('kubeconfig') } } });
  }
  const platform = admin.api(platformAgents, namespace);
  await platform.ensure({ metadata: { name: PLATFORM_AGENT_NAME }, spec: {} });
  await platform.patch(PLATFORM_AGENT_NAME, { spec: settingsFor(services) });
  const isReady = (agent) => conditionOf(agent, 'Ready')?.status === 'True';
  await waitFor('the fleet', async () => (await agents.list()).every(isReady));
  await waitFor('the socket', () => slack.isConnected);
  return services;
}

/** `fault(what, share)` says whether a request meets this fault, which that share of requests do. */
export function spoilServices({ model, slack, github }, fault) {
  let answers = 0;
  model.otherwise = () => {
    if (fault('model 429', 0.04)) return failing(429, SOON);
    if (fault('model 503', 0.04)) return failing(503);
    if (fault('model hang', 0.02)) return 'hang';
    // Each differs, so that a second result cannot pass for the first.
    return completing(`Answer number ${++answers}.`);
  };

  const when = (what, share) => ({ test: () => fault(what, share) });
  slack.fail(when('Slack 429', 0.04), 429);
  slack.fail(when('Slack 503', 0.04), 503);
  slack.fail(when('Slack 500 after acting', 0.04), 500, { afterActing: true });
  slack.fail(when('Slack hang', 0.01), 'hang');
  slack.fail(when('Slack hang after acting', 0.01), 'hang', { afterActing: true });

  github.chaos = (request) => {
    if (fault('GitHub 429', 0.01)) return { status: 429, headers: SOON };
    if (fault('GitHub 502', 0.01)) return { status: 502 };
    if (fault('GitHub hang', 0.003)) return { hang: true, afterwards: true };
    const opensPull = /^POST .*\/pulls$/.test(request);
    return fault('GitHub 502 after acting', opensPull ? 0.4 : 0.01) ? { status: 502, afterwards: true } : undefined;
  };
}
