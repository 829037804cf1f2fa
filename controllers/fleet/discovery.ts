import { once } from 'node:events';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import type { Verdict } from '../../crds/conditions.ts';
import { MAX_OUTCOME_MESSAGE, MAX_PROJECT_OUTCOMES, type ProjectOutcome } from '../../crds/platform/scope.ts';
import { clip, counted, messageOf } from '../../crds/text.ts';
import { HOUR_MS } from '../../crds/time.ts';
import { sameJson } from '../kube/resource-api.ts';
import type { Manager } from '../manager/manager.ts';
import { DISCOVERED } from './discovered.ts';
import { rosterOf } from './open-roster.ts';
import { isDoubtful, Sweep } from './sweep.ts';

const CONDITION = 'Discovery';
const SWEEP_MS = HOUR_MS;
const RETRY_MS = 300_000;
const BY_URGENCY: ProjectOutcome['outcome'][] = ['Retiring', 'Failed', 'Partial', 'Kept', 'Listed', 'Disabled'];

const failed = (reason: string, message: string): Verdict => ({ type: CONDITION, status: 'False', reason, message });
const wasDiscovered = ({ metadata }: ClusterAgent): boolean => metadata.labels?.[DISCOVERED] !== undefined;

function ordered(outcomes: ProjectOutcome[]): ProjectOutcome[] {
  const rank = ({ outcome }: ProjectOutcome) => BY_URGENCY.indexOf(outcome);
  return outcomes
    .map((each) => ({ ...each, message: each.message && clip(each.message, MAX_OUTCOME_MESSAGE) }))
    .sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name));
}

function verdictOn(outcomes: ProjectOutcome[]): Verdict {
  const [doubt, ...more] = outcomes.filter(isDoubtful);
  const others = more.length > 0 ? ` See status.projects for ${more.length} more.` : '';
  if (doubt) return failed('LookupFailed', `${doubt.name}: ${doubt.message}${others}`);
  const listed = outcomes.filter(({ outcome }) => outcome === 'Listed');
  if (listed.length === 0)
    return failed(
      'EmptyScope',
      'No project in scope uses GKE. Name some in spec.scope.projects, or remove spec.scope.',
    );
  const clusters = listed.reduce((sum, each) => sum + (each.clusters ?? 0), 0);
  const message = `Found ${counted(clusters, 'cluster')} in ${counted(listed.length, 'project')}.`;
  return { type: CONDITION, status: 'True', reason: 'Listed', message };
}

/** Resolves to whether every lookup could be trusted. */
async function discover(manager: Manager, signal: AbortSignal): Promise<boolean> {
  const { platform, clusterAgents, clusters, google } = manager;
  const { scope } = platform.settings;
  const isIdle = !scope && !clusterAgents.all().some(wasDiscovered);
  const earlier = platform.agent?.status?.projects ?? [];
  let outcomes: ProjectOutcome[] = [];
  if (!isIdle) {
    const home = await clusters.home.ref();
    const roster = rosterOf(manager, await clusterAgents.api.list(), home);
    const found = clusters.learn.bind(clusters);
    outcomes = ordered(await new Sweep({ google, roster, scope, home, earlier, signal, found }).run());
  }
  signal.throwIfAborted();
  const projects = outcomes.slice(0, MAX_PROJECT_OUTCOMES);
  if (!sameJson(projects, earlier))
    await platform.updateStatus((status) => ({ ...status, projects: projects.length > 0 ? projects : undefined }));
  await (scope ? platform.report(verdictOn(outcomes)) : platform.withdraw(CONDITION));
  return !outcomes.some(isDoubtful);
}

/** Keeps one ClusterAgent for each GKE cluster in the PlatformAgent's scope. */
export function discoverClusters(manager: Manager): void {
  const { platform } = manager;
  const sweeps = manager.counter('discovery_sweeps_total', 'Sweeps for GKE clusters, by result.', ['result']);
  const settings = () =>
    platform.agent && { scope: platform.settings.scope, paused: platform.settings.paused ?? false };
  let running = { stop: new AbortController(), settings: settings() };

  async function reconcile() {
    const { stop } = (running = { stop: new AbortController(), settings: settings() });
    if (!running.settings || running.settings.paused) return undefined;
    try {
      // A new scope does not wait for the lookups of the old one.
      const isTrusted = await Promise.race([discover(manager, stop.signal), once(stop.signal, 'abort')]);
      if (stop.signal.aborted) return undefined;
      sweeps.inc({ result: isTrusted ? 'complete' : 'incomplete' });
      return { afterMs: isTrusted ? SWEEP_MS : RETRY_MS };
    } catch (error) {
      if (stop.signal.aborted) return undefined;
      await platform.report(failed('SweepFailed', messageOf(error)));
      throw error;
    }
  }

  const queue = manager.reconciler({ name: 'discovery', keys: () => ['scope'], reconcile });
  manager.whileLeading((term) => term.addEventListener('abort', () => running.stop.abort()));
  // Only these: a sweep for any other edit would cut short the grace of a retiring project.
  platform.onSettingsChange(() => {
    if (sameJson(settings(), running.settings)) return;
    running.stop.abort();
    queue.add('scope');
  });
}
