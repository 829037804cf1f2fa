import type { Gap } from '../../crds/card/finding.ts';
import { refOf, type KubeObject, type ObjectRef, type Resource } from '../../crds/kube.ts';
import { clip, messageOf } from '../../crds/text.ts';
import { DAY_MS } from '../../crds/time.ts';
import { isUnread, type ClusterReader, type Read, type Unread } from '../cluster/reader.ts';
import { remembered } from '../collections.ts';
import { objectLabel } from '../report/objects.ts';
import { namespaceOf } from '../snapshot/objects.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { breachOf, NotApplicable, Unreadable, type Breach, type Result } from './check.ts';
import type { CloudReader } from './cloud/reads.ts';
import { isManagedNamespace, isProviderOwned } from './scope.ts';
import { asWorkload, oneOfEach, POD_MAKERS, type Workload } from './workloads.ts';

export interface Sample {
  labels: Record<string, string>;
  value: number;
}

export interface AuditeeOptions {
  /** Left out: all that the reader sees. */
  namespace?: string;
  /** The reader sees only some of the cluster's namespaces. */
  isPartial?: boolean;
  isDump?: boolean;
  includeManaged?: boolean;
  now?: Date;
  /** Left out where the cluster is not reached through Google Cloud. */
  cloud?: CloudReader;
  /** An instant query. Left out where no Prometheus is configured. */
  prometheus?: (query: string) => Promise<Read<Sample[]>>;
}

/** The value of a read that a check cannot do without. */
export function required<T>(subject: string, read: Read<T>): T {
  if (isUnread(read)) throw new Unreadable(subject, read);
  if (read.outcome === 'absent') throw new NotApplicable();
  return read.value;
}

/** A cluster under audit: its snapshot, what is in scope, and what each check missed. */
export class Auditee extends Snapshot {
  /** By check. */
  readonly traits: Record<string, string> = {};
  private readonly missed = new Map<string, Gap>();
  private workloadsInScope?: Workload[];
  private readonly memory = new Map<unknown, unknown>();

  constructor(
    reader: ClusterReader,
    readonly options: AuditeeOptions,
  ) {
    super(reader, options);
  }

  get isWhole(): boolean {
    return !this.namespace && !this.options.isPartial;
  }

  get misses(): Gap[] {
    return [...this.missed.values()]
      .map((gap) => ({ ...gap, checks: gap.checks?.toSorted() }))
      .sort((a, b) => (a.subject < b.subject ? -1 : 1));
  }

  /** With no check, any of them may have missed it. */
  miss(check: string | undefined, subject: string, { outcome, reason }: Unread): void {
    const gap: Gap = {
      subject: clip(subject, 600),
      outcome,
      reason: clip(reason, 1000),
      checks: check ? [] : undefined,
    };
    const { checks } = remembered(this.missed, subject, () => gap);
    if (check && !checks?.includes(check)) checks?.push(check);
  }

  /** What `derive` makes of the cluster, worked out once for all checks. */
  once<T>(derive: (cluster: Auditee) => T): T {
    return remembered(this.memory, derive, () => derive(this)) as T;
  }

  /** A managed namespace is audited when it is asked for by name. */
  audits(namespace: string): boolean {
    return this.namespace
      ? namespace === this.namespace
      : this.options.includeManaged || !isManagedNamespace(namespace);
  }

  inScope<T extends KubeObject>(kinds: Resource<T>[]): T[] {
    const isAudited = (object: T) => {
      const namespace = object.kind === 'Namespace' ? object.metadata.name : namespaceOf(object);
      if (namespace) return this.audits(namespace);
      return this.isWhole && (this.options.includeManaged || object.kind === 'Node' || !isProviderOwned(object));
    };
    return kinds.flatMap((kind) => this.all(kind).filter(isAudited));
  }

  /** The workloads in scope. Ask only once their kinds are loaded. */
  get audited(): Workload[] {
    const workloadOf = (object: KubeObject) =>
      this.guard(undefined, refOf(object), () => [asWorkload(this, object) ?? []].flat());
    return (this.workloadsInScope ??= oneOfEach(this.inScope(POD_MAKERS).flatMap(workloadOf)));
  }

  examine<T extends KubeObject>(check: string, objects: T[], test: (object: T) => Result): Breach[] {
    return objects.flatMap((object) => this.judge(check, refOf(object), () => test(object)));
  }

  examineWorkloads(check: string, test: (workload: Workload) => Result): Breach[] {
    return this.audited.flatMap((workload) => this.judge(check, workload.ref, () => test(workload)));
  }

  daysSince(time: string | null | undefined): number {
    return Math.floor((this.secondsSince(time ?? undefined) * 1000) / DAY_MS);
  }

  private judge(check: string, object: ObjectRef, test: () => Result): Breach[] {
    return this.guard(check, object, () => breachOf(object, test()));
  }

  /** One malformed object, as a dump may hold, must not hide what is wrong with the others. */
  private guard<T>(check: string | undefined, object: ObjectRef, work: () => T[]): T[] {
    try {
      return work();
    } catch (error) {
      this.miss(check, objectLabel(object), { outcome: 'failed', reason: `It is malformed: ${messageOf(error)}` });
      return [];
    }
  }
}

export const VERSION = "the cluster's version";

export const versionOf = async (cluster: Auditee): Promise<string> => required(VERSION, await cluster.reader.version());

export const servedKinds = async (cluster: Auditee): Promise<Resource[]> =>
  required("the cluster's kinds", await cluster.reader.discover());
