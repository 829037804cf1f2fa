import pLimit from 'p-limit';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { gkeId } from '../../crds/fleet/identity.ts';
import type { GkeRef } from '../../crds/fleet/schemas.ts';
import type { ProjectOutcome, Scope } from '../../crds/platform/scope.ts';
import { messageOf } from '../../crds/text.ts';
import { CloudError } from '../clouds/errors.ts';
import { getGkeCluster, listGkeClusters, type GkeCluster } from '../clouds/google/gke.ts';
import { SERVICE_DISABLED, type Google } from '../clouds/google/google.ts';
import { isDiscovered } from './discovered.ts';
import type { Roster } from './roster.ts';
import { eachProject, excludes, LOOKUPS_AT_ONCE, namedProjects, specFor } from './scope.ts';

interface SweepParts {
  google: Google;
  roster: Roster;
  scope?: Scope;
  home?: GkeRef;
  /** The outcomes of the sweep before. */
  earlier: ProjectOutcome[];
  /** Aborts when the scope changes or this replica stops leading. Nothing is written after that. */
  signal: AbortSignal;
  found(ref: GkeRef, cluster: GkeCluster): void;
}

type Discovered = { agent: ClusterAgent; ref: GkeRef };

const WRITES_AT_ONCE = 16;
const RETIRING = 'It has left the scope. Its agents go at the next sweep in which every lookup succeeds.';
const KEPT = 'It was not seen in the scope, but some lookups failed, so its agents stay.';

export const isDoubtful = ({ outcome }: ProjectOutcome): boolean => outcome === 'Failed' || outcome === 'Partial';

/** One run of discovery. It adds on any evidence, and removes only on proof. */
export class Sweep {
  private readonly lookups = pLimit(LOOKUPS_AT_ONCE);
  private readonly writes = pLimit(WRITES_AT_ONCE);
  private readonly discovered: Discovered[];

  constructor(private readonly parts: SweepParts) {
    this.discovered = parts.roster.agents
      .filter(isDiscovered)
      .flatMap((agent) => (agent.spec.gke ? [{ agent, ref: agent.spec.gke }] : []));
  }

  async run(): Promise<ProjectOutcome[]> {
    const { scope } = this.parts;
    const excluded = this.discovered.filter(({ ref }) => excludes(scope, ref));
    await this.remove(excluded, 'its cluster is excluded from the scope');
    const outcomes: ProjectOutcome[] = [];
    const unread = await eachProject(this.parts, async (name) => {
      outcomes.push(await this.sweepProject(name).catch((error: unknown) => this.failure(name, error)));
    });
    for (const [name, message] of unread) outcomes.push({ name, outcome: 'Failed', message });
    return [...outcomes, ...(await this.retire(outcomes))];
  }

  private agentsIn(project: string): Discovered[] {
    return this.discovered.filter(({ ref }) => ref.project === project && !excludes(this.parts.scope, ref));
  }

  private async sweepProject(name: string): Promise<ProjectOutcome> {
    const { google, scope } = this.parts;
    const { clusters: all, missingZones } = await this.look(() => listGkeClusters(google, name));
    const listed = all
      .map((cluster) => ({ cluster, ref: { project: name, location: cluster.location, cluster: cluster.name } }))
      .filter(({ ref }) => !excludes(scope, ref));
    await Promise.all(listed.map(({ ref, cluster }) => this.keep(ref, cluster)));
    if (missingZones.length > 0) {
      const message = `GKE could not list ${missingZones.toSorted().join(', ')}, so no agent was removed.`;
      return { name, outcome: 'Partial', clusters: listed.length, message };
    }
    const ids = new Set(listed.map(({ ref }) => gkeId(ref)));
    const unlisted = this.agentsIn(name).filter(({ ref }) => !ids.has(gkeId(ref)));
    const answers = await Promise.all(unlisted.map(({ ref }) => this.look(() => getGkeCluster(google, ref))));
    const gone = unlisted.filter((_each, at) => !answers[at]);
    await this.remove(gone, 'its cluster no longer exists');
    return { name, outcome: 'Listed', clusters: listed.length + unlisted.length - gone.length };
  }

  /** Most projects of an organization do not use GKE. That is a failure only where clusters were expected. */
  private failure(name: string, error: unknown): ProjectOutcome {
    const { scope, home } = this.parts;
    const isExpected = namedProjects(scope, home).includes(name) || this.agentsIn(name).length > 0;
    return error instanceof CloudError && error.code === SERVICE_DISABLED && !isExpected
      ? { name, outcome: 'Disabled' }
      : { name, outcome: 'Failed', message: messageOf(error) };
  }

  /** A project that has left the scope is marked by one sweep with no doubtful lookup, and emptied by the next. */
  private async retire(outcomes: ProjectOutcome[]): Promise<ProjectOutcome[]> {
    const isTrusted = !outcomes.some(isDoubtful);
    const inScope = new Set(outcomes.map(({ name }) => name));
    const left = new Set(this.discovered.map(({ ref }) => ref.project).filter((name) => !inScope.has(name)));
    const remaining: ProjectOutcome[] = [];
    for (const name of left) {
      const agents = this.agentsIn(name);
      const isMarked = this.parts.earlier.some((each) => each.name === name && each.outcome === 'Retiring');
      if (agents.length === 0) continue;
      if (isTrusted && isMarked) await this.remove(agents, 'its project has left the scope');
      else if (isTrusted || isMarked) remaining.push({ name, outcome: 'Retiring', message: RETIRING });
      else remaining.push({ name, outcome: 'Kept', message: KEPT });
    }
    return remaining;
  }

  private keep(ref: GkeRef, cluster: GkeCluster): Promise<void> {
    const { roster, scope } = this.parts;
    this.parts.found(ref, cluster);
    return this.write(() => roster.keep(specFor(scope, ref, cluster.resourceLabels)));
  }

  private async remove(doomed: Discovered[], why: string): Promise<void> {
    await Promise.all(doomed.map(({ agent }) => this.write(() => this.parts.roster.remove(agent, why))));
  }

  private look<T>(lookup: () => Promise<T>): Promise<T> {
    return this.lookups(() => this.unlessAborted(lookup));
  }

  private write(change: () => Promise<void>): Promise<void> {
    return this.writes(() => this.unlessAborted(change));
  }

  private unlessAborted<T>(step: () => Promise<T>): Promise<T> {
    this.parts.signal.throwIfAborted();
    return step();
  }
}
