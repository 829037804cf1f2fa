import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { aksId, gkeId, gkeOf } from '../../crds/fleet/identity.ts';
import type { GkeRef } from '../../crds/fleet/schemas.ts';
import { slug } from '../../crds/text.ts';
import { hasStatus } from '../kube/errors.ts';
import type { ResourceApi } from '../kube/resource-api.ts';
import { DISCOVERED, isDiscovered, namesFor, scopedPart, specDigest } from './discovered.ts';
import { identityLabels } from './scope.ts';

type Spec = ClusterAgent['spec'];

interface RosterParts {
  api: Pick<ResourceApi<ClusterAgent>, 'get' | 'ensure' | 'replace' | 'delete'>;
  home?: GkeRef;
  /** Called just before an agent is deleted. */
  removing(agent: ClusterAgent, why: string): void;
}

const MAX_CONFLICTS = 5;

function draftOf(spec: Spec, byDiscovery: boolean) {
  const identity = Object.entries(spec.gke ? identityLabels(spec.gke) : {});
  const labels = Object.fromEntries(identity.map(([key, value]) => [key, slug(value)]));
  return byDiscovery
    ? { labels: { ...labels, [DISCOVERED]: 'true' }, annotations: { [DISCOVERED]: specDigest(spec) } }
    : { labels };
}

/** The fleet's agents by the cluster that each reads, never by name. */
export class Roster {
  private readonly byCluster = new Map<string, ClusterAgent[]>();

  constructor(
    private readonly parts: RosterParts,
    readonly agents: ClusterAgent[],
  ) {
    for (const agent of agents) this.enter(agent);
  }

  gkeOf(agent: ClusterAgent): GkeRef | undefined {
    return (agent.spec.inCluster && this.parts.home) || gkeOf(agent);
  }

  /** The agents of the cluster that `spec` names. */
  agentsFor(spec: Spec): ClusterAgent[] {
    return this.byCluster.get(this.keyOf({ spec } as ClusterAgent) ?? '') ?? [];
  }

  /** Makes the agent of a GKE or AKS cluster that has none. */
  async add(spec: Spec, byDiscovery: boolean): Promise<ClusterAgent> {
    const { gke, aks } = spec;
    const parts = gke
      ? [gke.project, gke.cluster, gke.location]
      : [aks?.resourceGroup, aks?.cluster, aks?.subscription.slice(0, 8)];
    const names = namesFor(parts.map(String));
    for (const name of names) {
      const agent = await this.parts.api.ensure({ metadata: { name, ...draftOf(spec, byDiscovery) }, spec });
      if (this.keyOf(agent) === this.keyOf({ spec } as ClusterAgent)) return this.enter(agent);
    }
    throw new InvalidInput(`Other clusters' agents have taken the name ${names.join(' and ')}.`);
  }

  /** Gives a discovered agent its spec, and makes one for a cluster that has no agent at all. */
  async keep(spec: Spec): Promise<void> {
    const agents = this.agentsFor(spec);
    if (agents.length === 0) await this.add(spec, true);
    const digest = specDigest(spec);
    for (const agent of agents.filter((each) => isDiscovered(each) && specDigest(each.spec) !== digest)) {
      await this.guarded(agent, isDiscovered, ({ metadata, ...rest }) => {
        const annotations = { ...metadata.annotations, [DISCOVERED]: digest };
        return this.parts.api.replace({
          ...rest,
          metadata: { ...metadata, annotations },
          spec: { ...rest.spec, ...scopedPart(spec) },
        });
      });
    }
  }

  /** By default, only if it is still discovery's at that moment. */
  remove(agent: ClusterAgent, why: string, mayRemove = isDiscovered): Promise<void> {
    return this.guarded(agent, mayRemove, (live) => {
      const { name, uid, resourceVersion } = live.metadata;
      this.parts.removing(live, why);
      return this.parts.api.delete(name, { uid, resourceVersion });
    });
  }

  /** Removes each discovered agent whose cluster has been given another, such as by hand. */
  async removeDuplicates(): Promise<void> {
    for (const twins of [...this.byCluster.values()].filter(({ length }) => length > 1)) {
      const kept = twins.find((agent) => !isDiscovered(agent)) ?? twins[0];
      // The cache may be behind, and the cluster must not be left with none.
      if (!kept || !(await this.parts.api.get(kept.metadata.name))) continue;
      for (const agent of twins.filter((each) => each !== kept && isDiscovered(each)))
        await this.remove(agent, `${kept.metadata.name} reads the same cluster`);
    }
  }

  /** Writes to the agent as it is now, if `holds` of it. Its probe writes too, so a conflict is usual. */
  private async guarded(
    { metadata }: ClusterAgent,
    holds: (live: ClusterAgent) => boolean,
    write: (live: ClusterAgent) => Promise<unknown>,
  ): Promise<void> {
    for (let conflicts = 0; ; conflicts++) {
      const live = await this.parts.api.get(metadata.name);
      try {
        if (live && live.metadata.uid === metadata.uid && holds(live)) await write(live);
        return;
      } catch (error) {
        if (!hasStatus(error, 409) || conflicts === MAX_CONFLICTS) throw error;
      }
    }
  }

  private keyOf(agent: ClusterAgent): string | undefined {
    const gke = this.gkeOf(agent);
    return agent.spec.aks ? aksId(agent.spec.aks).toLowerCase() : gke && gkeId(gke);
  }

  private enter(agent: ClusterAgent): ClusterAgent {
    const key = this.keyOf(agent);
    if (key) this.byCluster.set(key, [...(this.byCluster.get(key) ?? []), agent]);
    return agent;
  }
}
