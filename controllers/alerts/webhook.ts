import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { groupBy } from '../../agents/collections.ts';
import { agentCalled } from '../../agents/crew/places.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { isHome } from '../../crds/fleet/identity.ts';
import type { AlertmanagerSettings } from '../../crds/platform/alerts.ts';
import { clip, messageOf } from '../../crds/text.ts';
import { redactorFor } from '../clusters/guarded-read.ts';
import type { Records } from '../kube/records.ts';
import { limitBody } from '../manager/body-limit.ts';
import type { Manager } from '../manager/manager.ts';
import { pageOf, validPayload, type Page, type WebhookAlert } from './pages.ts';
import { settingsOf } from './settings.ts';

/** Pages that any replica has taken in, until the leader has made incidents of them. */
export type Inbox = Records<{ cluster: string; pages: Page[] }>;

const PATH = '/webhooks/alertmanager';
const MAX_BODY_BYTES = 8 * 1024 * 1024;
/** So that a record fits a ConfigMap. */
const PAGES_IN_RECORD = 64;
const MAX_RECORDS = 500;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function refusalOf(manager: Manager, authorization: string): [string, 401 | 404 | 503] | undefined {
  const { tokenRef } = settingsOf(manager).alertmanager ?? {};
  if (!tokenRef) return ['spec.alerts.alertmanager is not set on the PlatformAgent.', 404];
  try {
    const isKnown = timingSafeEqual(digest(authorization), digest(`Bearer ${manager.secrets.value(tokenRef)}`));
    return isKnown ? undefined : ['The bearer token is missing or wrong.', 401];
  } catch (error) {
    manager.log.error({ error: messageOf(error) }, 'webhook not authenticated');
    return ["The token cannot be checked. See the manager's log.", 503];
  }
}

function agentFor({ clusterAgents }: Manager, settings: AlertmanagerSettings, label: string): ClusterAgent | undefined {
  const { clusters = {}, defaultCluster } = settings;
  const name = label ? (Object.hasOwn(clusters, label) && clusters[label]) || label : defaultCluster;
  if (name) return clusterAgents.get(name) ?? agentCalled(name, clusterAgents.all());
  const all = clusterAgents.all();
  return all.length > 1 ? all.find(isHome) : all[0];
}

/** Resolves to the cluster labels that name no ClusterAgent. The other alerts are stored. */
async function store(
  manager: Manager,
  inbox: Inbox,
  settings: AlertmanagerSettings,
  alerts: WebhookAlert[],
): Promise<string[]> {
  const unknown: string[] = [];
  // Watchdog and InfoInhibitor always fire, by design.
  const real = alerts.filter(({ labels }) => labels.severity !== 'none');
  for (const [label, group] of groupBy(real, ({ labels }) => labels[settings.clusterLabel ?? 'cluster'] ?? '')) {
    const agent = agentFor(manager, settings, label);
    if (!agent) {
      unknown.push(label);
      continue;
    }
    const redactor = await redactorFor(agent);
    const pages = group.map((alert) => pageOf(alert, settings, (text) => redactor.text(text), manager.now()));
    for (let from = 0; from < pages.length; from += PAGES_IN_RECORD) {
      const record = { cluster: agent.metadata.name, pages: pages.slice(from, from + PAGES_IN_RECORD) };
      await inbox.update(`pages-${randomUUID()}`, () => record);
    }
  }
  return unknown;
}

/** Answers 200 only once the alerts are stored. Alertmanager tries again after a 5xx, and not after a 4xx. */
export function serveAlertmanager(manager: Manager, inbox: Inbox): void {
  const { webhooks, platform, log } = manager;
  const requests = manager.counter('alertmanager_requests_total', 'Webhooks, by the status of our answer.', ['status']);
  webhooks.use(PATH, async (c, next) => {
    const refusal = refusalOf(manager, c.req.header('authorization') ?? '');
    if (refusal) c.res = c.text(...refusal);
    else await next();
    requests.inc({ status: c.res.status });
  });
  webhooks.post(PATH, limitBody(MAX_BODY_BYTES), async (c) => {
    const settings = settingsOf(manager).alertmanager;
    if (!settings || inbox.names().length >= MAX_RECORDS) return c.text('Too many alerts are waiting for triage.', 503);
    try {
      const unknown = await store(manager, inbox, settings, validPayload(await c.req.json()).alerts);
      if (unknown.length === 0) return c.text('ok');
      const names = clip(unknown.map((label) => JSON.stringify(label)).join(', '), 300);
      const message = `Alerts were dropped: no ClusterAgent is the cluster ${names}. Set alerts.alertmanager.clusters or defaultCluster.`;
      if (platform.agent) manager.event(platform.agent, 'Warning', 'UnknownCluster', message);
      return c.text(message, 422);
    } catch (error) {
      const isMalformed = error instanceof InvalidInput || error instanceof SyntaxError;
      const why = error instanceof SyntaxError ? 'The body is not JSON.' : messageOf(error);
      log.warn(
        { service: 'Alertmanager', error: why },
        isMalformed ? 'malformed message dropped' : 'alerts not stored',
      );
      return c.text(why, isMalformed ? 400 : 503);
    }
  });
}
