import type { KubeObject } from '../../crds/kube.ts';
import { builtIn } from '../cluster/resources.ts';
import { addTo, groupBy, remembered } from '../collections.ts';
import { selectorOf, type Service } from '../diagnosis/network/services.ts';
import { namespaceOf, type Kind } from '../snapshot/objects.ts';
import { LabelIndex, type Selector } from '../snapshot/selectors.ts';
import { referencesOf } from '../snapshot/workloads.ts';
import type { Auditee } from './auditee.ts';
import type { Workload } from './workloads.ts';

// What belongs to which workload. Each is indexed once, so that a namespace of thousands costs no more than its size.

export type Budget = Kind<'disruptionBudgets'>;
export type Autoscaler = Kind<'autoscalers'>;

function byLabels(cluster: Auditee): (namespace: string, selector: Selector | undefined) => Workload[] {
  const byNamespace = groupBy(cluster.audited, ({ namespace }) => namespace);
  const indexes = new Map<string, LabelIndex<Workload>>();
  const indexOf = (namespace: string) => new LabelIndex(byNamespace.get(namespace) ?? [], ({ labels }) => labels);
  return (namespace, selector) => remembered(indexes, namespace, () => indexOf(namespace)).matching(selector);
}

export const selectedBy = (cluster: Auditee, owner: KubeObject, selector: Selector | undefined): Workload[] =>
  cluster.once(byLabels)(namespaceOf(owner), selector);

export function behind(cluster: Auditee, service: Service): Workload[] {
  const matchLabels = selectorOf(service);
  return selectedBy(cluster, service, matchLabels && { matchLabels });
}

/** For each thing, the items that have it. */
function inverted<Item, Thing>(items: Item[], thingsOf: (item: Item) => Thing[]): Map<Thing, Item[]> {
  const groups = new Map<Thing, Item[]>();
  for (const item of items) for (const thing of new Set(thingsOf(item))) addTo(groups, thing, item);
  return groups;
}

const services = (cluster: Auditee) => inverted(cluster.all(builtIn.services), (service) => behind(cluster, service));

const budgets = (cluster: Auditee) =>
  inverted(cluster.all(builtIn.disruptionBudgets), (budget) => selectedBy(cluster, budget, budget.spec?.selector));

const scaleKey = (namespace: string, { kind, name }: { kind?: string; name?: string } = {}): string =>
  `${namespace}/${kind}/${name}`;

const autoscalers = (cluster: Auditee) =>
  new Map(cluster.all(builtIn.autoscalers).map((one) => [scaleKey(namespaceOf(one), one.spec?.scaleTargetRef), one]));

export const servicesOf = (cluster: Auditee, workload: Workload): Service[] =>
  cluster.once(services).get(workload) ?? [];

export const budgetsOf = (cluster: Auditee, workload: Workload): Budget[] => cluster.once(budgets).get(workload) ?? [];

export const autoscalerOf = (cluster: Auditee, { namespace, ref }: Workload): Autoscaler | undefined =>
  cluster.once(autoscalers).get(scaleKey(namespace, ref));

export const claimNames = ({ spec }: Pick<Workload, 'spec'>): string[] =>
  referencesOf(spec).flatMap(({ kind, name }) => (kind === 'PersistentVolumeClaim' ? name : []));

export const claimsOf = (cluster: Auditee, workload: Workload): Kind<'claims'>[] =>
  claimNames(workload).flatMap((name) => cluster.get(builtIn.claims, workload.namespace, name) ?? []);

function claimUsers(cluster: Auditee) {
  const running = cluster.audited.filter(({ staysUp, replicas }) => staysUp && replicas > 0);
  return inverted(running, (workload) => claimsOf(cluster, workload));
}

/** The lasting workloads that mount it. */
export const usersOf = (cluster: Auditee, claim: Kind<'claims'>): Workload[] =>
  cluster.once(claimUsers).get(claim) ?? [];
