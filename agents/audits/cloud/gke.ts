import pLimit from 'p-limit';
import type { ObjectRef } from '../../../crds/kube.ts';
import { remembered } from '../../collections.ts';
import { required, versionOf, type Auditee } from '../auditee.ts';
import { breachOf, NotApplicable, Unreadable, type About, type Breach, type Check, type Result } from '../check.ts';
import type { CloudItem, CloudReader, CloudReads, GkeCluster, NodePool } from './reads.ts';

/** Google Cloud, as one GKE cluster may see it. Each read is made once, and one that fails throws. */
type Cloud = <Name extends keyof CloudReads>(read: Name, item?: CloudItem) => Promise<CloudReads[Name]>;

const NOT_CONNECTED = 'Only an installed Deckhand reads it, for a ClusterAgent with spec.gke.';

function remembering(reader: CloudReader): Cloud {
  const answers = new Map<string, ReturnType<CloudReader>>();
  return async <Name extends keyof CloudReads>(read: Name, item?: CloudItem) => {
    const answer = await remembered(answers, JSON.stringify([read, item]), () => reader(read, item));
    return required(`${read}${item ? ` of ${item.name}` : ''} in Google Cloud`, answer) as CloudReads[Name];
  };
}

/** On GKE, having no way to Google Cloud is a gap. Anywhere else these checks do not apply. */
async function cloudOf(cluster: Auditee): Promise<Cloud> {
  if (cluster.options.cloud) return remembering(cluster.options.cloud);
  if (cluster.options.isDump || !(await cluster.once(versionOf)).includes('-gke.')) throw new NotApplicable();
  throw new Unreadable('Google Cloud', { outcome: 'failed', reason: NOT_CONNECTED });
}

export const onCloud = ({
  run,
  ...about
}: About & { run: (cloud: Cloud, cluster: Auditee) => Promise<Breach[]> }): Check => ({
  ...about,
  wide: true,
  source: 'Google Cloud',
  run: async (cluster) => run(await cluster.once(cloudOf), cluster),
});

export const gkeRef = (kind: 'Cluster' | 'NodePool', { name }: GkeCluster | NodePool): ObjectRef => ({
  apiVersion: 'container.googleapis.com/v1',
  kind,
  name: name ?? '',
});

interface Linked {
  selfLink?: string | null;
}

/** The project, scope and name in a Compute Engine link. */
export function placeOf(link: string | null | undefined): CloudItem & { project?: string } {
  const [, project, scope, name] = /projects\/([^/]+)\/(global|[^/]+\/[^/]+)\/[^/]+\/([^/]+)$/.exec(link ?? '') ?? [];
  return { project, scope, name };
}

export function itemOf({ selfLink }: Linked): CloudItem {
  const { scope, name } = placeOf(selfLink);
  return { scope, name };
}

export function computeRef(kind: string, { selfLink }: Linked): ObjectRef {
  const { project, scope = '', name } = placeOf(selfLink);
  return { apiVersion: 'compute.googleapis.com/v1', kind, name: `${project}/${scope.split('/').at(-1)}/${name}` };
}

type Test<Subject> = (subject: Subject, cloud: Cloud, cluster: Auditee) => Result | Promise<Result>;

export const onGke = ({ test, ...about }: About & { test: Test<GkeCluster> }): Check =>
  onCloud({
    ...about,
    async run(cloud, cluster) {
      const gke = await cloud('cluster');
      return breachOf(gkeRef('Cluster', gke), await test(gke, cloud, cluster));
    },
  });

const AT_A_TIME = 8;

/** A subject whose own read fails is a gap, and the others are still judged. */
async function judgeEach<Subject>(
  { id, cluster }: { id: string; cluster: Auditee },
  subjects: Subject[],
  judge: (subject: Subject) => Promise<Breach[]>,
): Promise<Breach[]> {
  const note = (error: unknown): Breach[] => {
    if (error instanceof Unreadable) cluster.miss(id, error.subject, error.read);
    else if (!(error instanceof NotApplicable)) throw error;
    return [];
  };
  return (await pLimit(AT_A_TIME).map(subjects, (subject) => judge(subject).catch(note))).flat();
}

/** Autopilot's pools are Google's to configure. */
export const onPools = ({ test, ...about }: About & { test: Test<NodePool> }): Check =>
  onCloud({
    ...about,
    async run(cloud, cluster) {
      const { autopilot, nodePools = [] } = await cloud('cluster');
      if (autopilot?.enabled) throw new NotApplicable();
      const judge = async (pool: NodePool) => breachOf(gkeRef('NodePool', pool), await test(pool, cloud, cluster));
      return judgeEach({ id: about.id, cluster }, nodePools, judge);
    },
  });

type ComputeList = { [Name in keyof CloudReads]: CloudReads[Name] extends Linked[] ? Name : never }[keyof CloudReads];

/** A check of each Compute Engine resource of one kind, in the cluster's project. */
export const onCompute = <Name extends ComputeList>(
  [read, kind]: [Name, string],
  { test, ...about }: About & { test: Test<CloudReads[Name][number]> },
): Check =>
  onCloud({
    ...about,
    async run(cloud, cluster) {
      const judge = async (item: CloudReads[Name][number]) =>
        breachOf(computeRef(kind, item), await test(item, cloud, cluster));
      return judgeEach({ id: about.id, cluster }, await cloud(read), judge);
    },
  });
