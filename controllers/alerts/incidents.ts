import { addTo } from '../../agents/collections.ts';
import { derivedName } from '../board/filing.ts';
import { Records } from '../kube/records.ts';
import type { Runtime } from '../manager/runtime.ts';
import { folded, keyOf, type Fault } from './fault.ts';
import { belongsTo, opened, seenAgain, type Incident } from './incident.ts';

const MAX_INCIDENTS = 2000;

/** The incidents of all clusters. As they are stored, a restart repeats no alert. */
export class Incidents {
  readonly records: Records<Incident>;
  /** By name. Not to be changed. */
  readonly all = new Map<string, Incident>();

  constructor(private readonly runtime: Runtime) {
    this.records = new Records(runtime, 'incident');
    this.records.onChange((name, now) => (now ? this.all.set(name, now) : this.all.delete(name)));
    runtime.gauge('incidents_open', 'Faults that have raised an alert and not recovered.', ['cluster'], (gauge) => {
      for (const { cluster, closedAt } of this.all.values()) if (!closedAt) gauge.inc({ cluster });
    });
  }

  /** The open ones first. */
  of(cluster: string): [string, Incident][] {
    const own = [...this.all].filter(([, incident]) => incident.cluster === cluster);
    return own.sort(([, first], [, second]) => Number(Boolean(first.closedAt)) - Number(Boolean(second.closedAt)));
  }

  openIn(cluster: string): [string, Incident][] {
    return this.of(cluster).filter(([, { closedAt }]) => !closedAt);
  }

  /** The name of the open incident that a fault is part of. */
  openFor(cluster: string, fault: Fault): string | undefined {
    return this.openIn(cluster).find(([, incident]) => belongsTo(incident, fault, this.runtime.now()))?.[0];
  }

  change(name: string, next: (incident: Incident) => Incident): Promise<void> {
    return this.records.update(name, (incident) => incident && next(incident));
  }

  /** Adds each fault to its incident, or opens one for it. Resolves to those that are not confirmed yet. */
  async record(cluster: string, faults: Fault[], isConfirmed: (fault: Fault) => boolean): Promise<Fault[]> {
    const now = this.runtime.now();
    const [strangers, unconfirmed]: [Fault[], Fault[]] = [[], []];
    const additions = new Map<string, Fault[]>();
    const known = this.of(cluster);
    for (const fault of faults) {
      const [name, incident] = known.find(([, each]) => belongsTo(each, fault, now)) ?? [];
      if (!name) strangers.push(fault);
      else if (incident?.closedAt && !isConfirmed(fault)) unconfirmed.push(fault);
      else addTo(additions, name, fault);
    }
    for (const [name, seen] of additions) await this.change(name, (incident) => seenAgain(incident, seen, now));
    for (const { fault, members } of folded(strangers)) {
      // Two alerts on one workload may come in one webhook.
      const twin = this.openFor(cluster, fault);
      if (twin) await this.change(twin, (incident) => seenAgain(incident, [fault], now));
      else if (members.some(isConfirmed)) await this.open(opened(cluster, fault, now));
      else unconfirmed.push(...members);
    }
    return unconfirmed;
  }

  /** The name derives from the fault and the time, to ten minutes, so that two leaders would open one. */
  private async open(incident: Incident): Promise<void> {
    const { cluster, root, openedAt } = incident;
    if (this.all.size >= MAX_INCIDENTS) {
      const closed = [...this.all].flatMap(([name, { closedAt }]) =>
        closedAt ? { name, at: Date.parse(closedAt) } : [],
      );
      const [oldest] = closed.sort((first, second) => first.at - second.at);
      if (!oldest) return this.runtime.log.error({ cluster, root }, 'too many open incidents to open another');
      await this.records.delete(oldest.name);
    }
    const name = derivedName('incident', cluster, keyOf(incident), openedAt.slice(0, 15));
    await this.records.update(name, (existing) => existing ?? incident);
  }
}
