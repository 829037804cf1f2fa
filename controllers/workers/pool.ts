import { builtIn, type Job, type Pod } from '../../agents/cluster/resources.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { isScheduled } from '../../crds/card/predicates.ts';
import type { Certificates } from '../broker/certificates.ts';
import { unless } from '../kube/errors.ts';
import type { Informer } from '../kube/informer.ts';
import { ownedBy } from '../kube/ownership.ts';
import type { Runtime } from '../manager/runtime.ts';
import type { Platform } from '../platform/platform.ts';
import {
  claimantOf,
  claimPatch,
  hasFinished,
  jobFrom,
  jobOf,
  madeFrom,
  WORKER_ACCOUNT,
  WORKER_SELECTOR,
} from './job.ts';
import { Sandbox } from './sandbox.ts';

/** The workers' Jobs: some started ahead of need, each used for one attempt. */
export class WorkerPool {
  readonly jobs: Informer<Job>;
  readonly pods: Informer<Pod>;
  readonly sandbox: Sandbox;
  /** Jobs whose worker is waiting on this replica's broker. */
  readonly listening = new Set<string>();
  /** Cards between claiming a Job and recording it, whose claims are not orphans. */
  readonly starting = new Set<string>();
  private readonly beingClaimed = new Set<string>();
  private readonly podsByJob: (job: string) => Pod[];
  private readonly claims;

  constructor(
    private readonly runtime: Runtime,
    private readonly platform: Platform,
    private readonly certificates: Certificates,
  ) {
    const workers = { labelSelector: WORKER_SELECTOR };
    this.jobs = runtime.watch(builtIn.jobs, { ...workers, trim: (job) => ({ ...job, spec: undefined }) });
    this.pods = runtime.watch(builtIn.pods, { ...workers, trim: (pod) => ({ ...pod, spec: undefined }) });
    this.podsByJob = this.pods.index((pod) => [jobOf(pod)]);
    this.sandbox = new Sandbox(runtime, platform);
    this.claims = runtime.counter('pool_claims_total', 'Attempts, by whether a started Job was waiting.', ['result']);
    runtime.gauge('pool_idle', 'Jobs that wait for a card.', [], (gauge) => gauge.set(this.idle().length));
  }

  podOf(job: string): Pod | undefined {
    return this.podsByJob(job)[0];
  }

  unclaimed(): Job[] {
    const isFree = ({ metadata }: Job) => !metadata.deletionTimestamp && !this.beingClaimed.has(metadata.name);
    return this.jobs.all().filter((job) => !claimantOf(job) && isFree(job));
  }

  /** The Jobs that a card could take, best first: those known to be up, then the oldest. */
  idle(): Job[] {
    const isCurrent = madeFrom(this.template);
    const rank = ({ metadata }: Job) => `${this.listening.has(metadata.name) ? 0 : 1} ${metadata.creationTimestamp}`;
    return this.unclaimed()
      .filter((job) => isCurrent(job) && !this.hasLostItsWorker(job))
      .sort((first, second) => (rank(first) < rank(second) ? -1 : 1));
  }

  /** The pod tells first. The Job's own status follows late, and not at all while the Job controller is away. */
  hasLostItsWorker(job: Job): boolean {
    const pod = this.podOf(job.metadata.name);
    const hasEnded = pod?.status?.phase === 'Failed' || pod?.status?.containerStatuses?.[0]?.state?.terminated;
    return hasFinished(job) || Boolean(hasEnded || pod?.metadata.deletionTimestamp);
  }

  /** Claims a Job first and records it second, so that a failover between the two can only orphan it. */
  async run(card: KanbanCard, record: (job: string) => Promise<unknown>): Promise<void> {
    const { name } = card.metadata;
    this.starting.add(name);
    try {
      // Nobody is waiting for scheduled work, and a fleet's audits would leave no warm worker for a question.
      const isUrgent = !isScheduled(card);
      const waiting = isUrgent ? await this.claimIdle(card) : undefined;
      if (isUrgent) this.claims.inc({ result: waiting ? 'hit' : 'miss' });
      await record((waiting ?? (await this.create(card))).metadata.name);
    } finally {
      this.starting.delete(name);
    }
  }

  async create(card?: KanbanCard): Promise<Job> {
    const { metadata, spec } = jobFrom(this.template, card);
    // The chart owns the account, so uninstalling removes the Jobs too.
    const account = await this.runtime.api(builtIn.serviceAccounts).get(WORKER_ACCOUNT);
    const ownerReferences = account && ownedBy(account);
    return this.jobs.observe(await this.jobs.api.create({ metadata: { ...metadata, ownerReferences }, spec }));
  }

  private get template() {
    return {
      worker: this.runtime.options.worker,
      sandbox: this.platform.sandbox,
      trustedCas: this.certificates.trusted,
    };
  }

  private async claimIdle(card: KanbanCard): Promise<Job | undefined> {
    const name = this.idle()[0]?.metadata.name;
    if (!name) return undefined;
    this.beingClaimed.add(name);
    try {
      const claimed = await unless([404, 422], this.jobs.api.patch(name, claimPatch(card), 'json'));
      return claimed && this.jobs.observe(claimed);
    } finally {
      this.beingClaimed.delete(name);
    }
  }
}
