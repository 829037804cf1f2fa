import pLimit from 'p-limit';
import type { KubeObject } from '../../crds/kube.ts';
import { present, remembered } from '../collections.ts';
import { kindKey, objectKey } from '../snapshot/objects.ts';
import { templateOf } from '../snapshot/workloads.ts';
import { firstFault, RANKED } from './asking.ts';
import type { Cause, Fault, ObjectCause } from './cause.ts';
import { podFaults, quietFault } from './examine-pods.ts';
import type { Inquiry } from './inquiry.ts';

const AT_ONCE = 64;
const causesByKind = new Map<string, ObjectCause[]>();

function objectCauses(object: KubeObject): ObjectCause[] {
  const kind = kindKey(object);
  const applies = (cause: Cause): cause is ObjectCause =>
    cause.on === 'object' && (cause.kinds === 'any' || cause.kinds.map(kindKey).includes(kind));
  return remembered(causesByKind, kind, () => RANKED.filter(applies));
}

/** A fault in an object's pods comes before one in the object, unless that one ranks first. */
async function examine(cluster: Inquiry, object: KubeObject): Promise<Fault[]> {
  const ownFault = (isFirst: boolean) => {
    const causes = objectCauses(object).filter(({ rank }) => (rank === 'first') === isFirst);
    return firstFault(cluster, object, causes, (cause) => cause.detect(object, cluster));
  };
  const overriding = await ownFault(true);
  if (overriding) return [overriding];
  const mayHavePods = templateOf(object) ?? cluster.ownedObjects(object).length > 0;
  const faults = mayHavePods ? await podFaults(cluster, object) : [];
  if (faults.some(({ standing }) => !standing)) return faults;
  return present([...faults, (await ownFault(false)) ?? (mayHavePods && (await quietFault(cluster, object)))]);
}

/** Puts each object to the causes, once. */
export class Examiner {
  private readonly examined = new Map<string, Promise<Fault[]>>();

  constructor(private readonly cluster: Inquiry) {}

  faultsOf(object: KubeObject): Promise<Fault[]> {
    const { cluster } = this;
    // An owner that stands as its name alone is examined again once it has been read.
    const key = objectKey(object) + (object.metadata.creationTimestamp ?? '');
    return remembered(this.examined, key, () =>
      cluster.guarded(object, 'its state', () => examine(cluster, object), []),
    );
  }

  /** Gets `faultsOf` ready for many objects, a few at a time, which bounds the reads and the memory in flight. */
  async examineAll(objects: KubeObject[]): Promise<void> {
    await pLimit(AT_ONCE).map(objects, (object) => this.faultsOf(object));
  }
}
