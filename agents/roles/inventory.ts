import type { KubeObject, Resource } from '../../crds/kube.ts';
import { counted } from '../../crds/text.ts';
import { builtIn } from '../cluster/resources.ts';
import { blocks, code, plain, table } from '../report/markdown.ts';
import { conditionIs, isKind } from '../snapshot/objects.ts';
import { containersOf, isReady, readyReplicas, statusesOf, templateOf, wantedReplicas } from '../snapshot/workloads.ts';

const MAX_ROWS = 100;
const REPLICATED: Resource[] = [builtIn.deployments, builtIn.statefulSets, builtIn.daemonSets, builtIn.replicaSets];

interface Standing {
  /** Undefined for a kind that has no such notion. */
  isWell?: boolean;
  state: string;
}

function podStanding(pod: Parameters<typeof isReady>[0]): Standing {
  const statuses = statusesOf(pod);
  const restarts = statuses.reduce((sum, { restartCount }) => sum + restartCount, 0);
  const phase = statuses.find(({ state }) => state?.waiting)?.state?.waiting?.reason ?? pod.status?.phase ?? 'Unknown';
  const notes = [
    phase,
    phase === 'Running' && !isReady(pod) && 'not ready',
    restarts > 0 && counted(restarts, 'restart'),
  ];
  return { isWell: isReady(pod) || phase === 'Succeeded', state: notes.filter(Boolean).join(', ') };
}

function nodeStanding(node: NonNullable<typeof builtIn.nodes.type>): Standing {
  const isWell = conditionIs(node, 'Ready', 'True') !== undefined;
  const notes = [
    isWell ? 'Ready' : 'NotReady',
    node.spec?.unschedulable && 'cordoned',
    node.status?.nodeInfo?.kubeletVersion,
  ];
  return { isWell, state: notes.filter(Boolean).join(', ') };
}

function otherStanding(object: KubeObject): Standing {
  const { status } = object as { status?: { phase?: string } };
  const outcome = ['Failed', 'Complete', 'Ready', 'Available'].find((type) => conditionIs(object, type, 'True'));
  return { state: outcome ?? (conditionIs(object, 'Ready', 'False') ? 'not ready' : (status?.phase ?? '')) };
}

/** How an object is doing, as kubectl's columns would say it. */
export function standingOf(object: KubeObject): Standing {
  if (isKind(object, builtIn.pods)) return podStanding(object);
  if (isKind(object, builtIn.nodes)) return nodeStanding(object);
  if (isKind(object, builtIn.services)) {
    return { state: `${object.spec?.type} ${object.spec?.ports?.map(({ port }) => port).join(', ') ?? ''}` };
  }
  if (isKind(object, builtIn.cronJobs)) {
    const last = object.spec?.suspend ? 'suspended' : `last success ${object.status?.lastSuccessfulTime ?? 'never'}`;
    return { state: `${object.spec?.schedule}, ${last}` };
  }
  if (isKind(object, builtIn.events)) return { state: `${object.reason}: ${object.message}` };
  if (!REPLICATED.some((kind) => isKind(object, kind))) return otherStanding(object);
  const ready = readyReplicas(object);
  return { isWell: ready >= wantedReplicas(object), state: `${ready}/${wantedReplicas(object)} ready` };
}

/** Each object with its standing, those in trouble first. */
export const unwellFirst = (objects: KubeObject[]) =>
  objects
    .map((object) => ({ object, ...standingOf(object) }))
    .sort((first, second) => Number(first.isWell ?? true) - Number(second.isWell ?? true));

export function inventory(objects: KubeObject[]): string {
  if (objects.length === 0) return '';
  const rows = unwellFirst(objects)
    .slice(0, MAX_ROWS)
    .map(({ object, state }) => {
      const { namespace, name } = object.metadata;
      const images = containersOf(templateOf(object)?.spec).map(({ image = '' }) => code(image));
      return [plain(object.kind), code(namespace ? `${namespace}/${name}` : name), plain(state), images.join(' ')];
    });
  const columns = rows.some((row) => row[3]) ? 4 : 3;
  const shown = table(
    ['Kind', 'Name', 'State', 'Images'].slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
  );
  return blocks(shown, objects.length > MAX_ROWS && `And ${objects.length - MAX_ROWS} more.`);
}
