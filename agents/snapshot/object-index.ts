import type { KubeObject, ObjectRef, Resource } from '../../crds/kube.ts';
import { builtIn, type Pod } from '../cluster/resources.ts';
import { addTo, remembered } from '../collections.ts';
import { controllerOf, isKind, kindKey, lastSeen, objectKey, refKey, type Kind } from './objects.ts';
import { LabelIndex, selects, type Selector } from './selectors.ts';
import { templateOf, WORKLOAD_KINDS } from './workloads.ts';

const MAX_OWNER_DEPTH = 8;

// An event's reference often has no apiVersion, and a Node's may have a namespace.
const eventKey = (kind = '', namespace = '', name = ''): string =>
  `${kind}/${kind === 'Node' ? '' : namespace}/${name}`;

/** The objects read so far, by kind, name, owner, label and event. Nothing here reads from the cluster. */
export class ObjectIndex {
  private readonly byKey = new Map<string, KubeObject>();
  /** Under `kind/namespace`, and under `kind/` for all namespaces. */
  private readonly byKind = new Map<string, KubeObject[]>();
  private readonly byOwner = new Map<string, KubeObject[]>();
  private readonly deleted = new Map<string, KubeObject[]>();
  private readonly events = new Map<string, Kind<'events'>[]>();
  private readonly ownerKeys = new Map<KubeObject, string>();
  /** What is worked out from a namespace's objects, and dropped when it gains one. */
  private readonly derived = new Map<string, Map<string, unknown>>();

  protected add(object: KubeObject): void {
    const key = objectKey(object);
    if (this.byKey.has(key)) return;
    const owner = controllerOf(object);
    if (owner) {
      const ownerKey = refKey(owner);
      this.ownerKeys.set(object, ownerKey);
      addTo(this.byOwner, ownerKey, object);
    }
    if (isKind(object, builtIn.events)) {
      const { kind, namespace, name } = object.involvedObject;
      addTo(this.events, eventKey(kind, namespace, name), object);
    }
    const { namespace = '' } = object.metadata;
    this.byKey.set(key, object);
    addTo(this.byKind, `${kindKey(object)}/`, object);
    if (namespace) addTo(this.byKind, `${kindKey(object)}/${namespace}`, object);
    if (object.metadata.deletionTimestamp) addTo(this.deleted, namespace, object);
    this.derived.delete(namespace);
    this.derived.delete('');
  }

  private derive<Value>(namespace: string, what: string, make: () => Value): Value {
    const known = remembered(this.derived, namespace, () => new Map<string, unknown>());
    return remembered(known, what, make) as Value;
  }

  all<T extends KubeObject>(resource: Resource<T>, namespace = ''): T[] {
    return (this.byKind.get(`${kindKey(resource)}/${resource.namespaced ? namespace : ''}`) ?? []) as T[];
  }

  get<T extends KubeObject>(resource: Resource<T>, namespace: string | undefined, name: string): T | undefined {
    return this.find({ ...resource, namespace: resource.namespaced ? namespace : '', name }) as T | undefined;
  }

  find(ref: ObjectRef): KubeObject | undefined {
    return this.byKey.get(refKey(ref));
  }

  ownerOf(object: KubeObject): KubeObject | undefined {
    const indexed = this.ownerKeys.get(object);
    const owner = indexed ? undefined : controllerOf(object);
    return owner ? this.find(owner) : this.byKey.get(indexed ?? '');
  }

  ownedObjects(owner: KubeObject): KubeObject[] {
    return this.byOwner.get(objectKey(owner)) ?? [];
  }

  ownedBy<T extends KubeObject>(owner: KubeObject, resource: Resource<T>): T[] {
    return this.ownedObjects(owner).filter((object) => isKind(object, resource));
  }

  beingDeleted(namespace: string): KubeObject[] {
    return this.deleted.get(namespace) ?? [];
  }

  /** The topmost built-in workload above a pod, ReplicaSet or Job, or else the object itself. */
  workloadOf(object: KubeObject): KubeObject {
    let top = object;
    for (let depth = 0; depth < MAX_OWNER_DEPTH; depth++) {
      const owner = this.ownerOf(top);
      if (!owner || !WORKLOAD_KINDS.some((kind) => isKind(owner, kind))) break;
      top = owner;
    }
    return top;
  }

  /** Deployments, StatefulSets, DaemonSets and CronJobs, and the Jobs and ReplicaSets that none of those owns. */
  workloads(namespace = ''): KubeObject[] {
    const all = () => WORKLOAD_KINDS.flatMap((kind) => this.all(kind, namespace));
    return [...this.derive(namespace, 'workloads', () => all().filter((one) => this.workloadOf(one) === one))];
  }

  podsOf(workload: KubeObject): Pod[] {
    if (isKind(workload, builtIn.pods)) return [workload];
    if (this.ownedObjects(workload).length === 0) return [];
    const between = [...this.ownedBy(workload, builtIn.replicaSets), ...this.ownedBy(workload, builtIn.jobs)];
    return [workload, ...between].flatMap((owner) => this.ownedBy(owner, builtIn.pods));
  }

  podsMatching(namespace: string, selector: Selector | undefined): Pod[] {
    const index = () => new LabelIndex(this.all(builtIn.pods, namespace), (pod) => pod.metadata.labels);
    return this.derive(namespace, 'pods', index).matching(selector);
  }

  /** The workloads whose pods a selector would match, whether or not they have any now. */
  workloadsMatching(namespace: string, selector: Selector | undefined): KubeObject[] {
    const index = () => new LabelIndex(this.workloads(namespace), (workload) => templateOf(workload)?.metadata?.labels);
    return this.derive(namespace, 'templates', index).matching(selector);
  }

  policiesSelecting({ metadata: { namespace = '', labels } }: Pod): Kind<'networkPolicies'>[] {
    // Each policy is filed under one of the labels that it needs, or under an empty one if it needs none.
    const anchor = ({ spec }: Kind<'networkPolicies'>) =>
      Object.fromEntries([Object.entries(spec?.podSelector?.matchLabels ?? {}).at(-1) ?? ['', '']]);
    const index = this.derive(
      namespace,
      'policies',
      () => new LabelIndex(this.all(builtIn.networkPolicies, namespace), anchor),
    );
    return index.withAnyOf({ ...labels, '': '' }).filter(({ spec }) => selects(spec?.podSelector ?? {}, labels));
  }

  /** Newest first, without those of an earlier object of the same name. */
  eventsOf({ kind, metadata: { namespace, name, uid, annotations } }: KubeObject): Kind<'events'>[] {
    // The kubelet knows a static pod by the hash of its file.
    const uids = [uid, annotations?.['kubernetes.io/config.mirror']];
    const isOwn = (of?: string) => !uid || !of || uids.includes(of) || kind === 'Node';
    return (this.events.get(eventKey(kind, namespace, name)) ?? [])
      .filter((event) => isOwn(event.involvedObject.uid))
      .sort((a, b) => Date.parse(lastSeen(b) ?? '') - Date.parse(lastSeen(a) ?? ''));
  }
}
