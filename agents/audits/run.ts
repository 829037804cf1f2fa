import type { Finding } from '../../crds/card/finding.ts';
import type { ObjectMeta, Resource } from '../../crds/kube.ts';
import { messageOf } from '../../crds/text.ts';
import { builtIn } from '../cluster/resources.ts';
import { present } from '../collections.ts';
import { kindKey, refKey } from '../snapshot/objects.ts';
import { servedKinds, type Auditee } from './auditee.ts';
import { NotApplicable, Unreadable, type Breach, type Check } from './check.ts';
import { findingId, findingOf, isExempt, resultOf, wouldHold, type AuditResult } from './findings.ts';
import { exempts } from './scope.ts';

interface RunOptions {
  /** The ClusterAgent. Its name is part of each finding's id, and its annotations exempt the whole cluster. */
  agent?: ObjectMeta;
  /** Others are audited with it, so that checks across clusters apply. */
  inFleet?: boolean;
}

const BUILT_IN = new Set(Object.values(builtIn).map(kindKey));

/** Discovery is asked first, as RBAC refuses a kind that does not exist just as it does one that is forbidden. */
async function served(cluster: Auditee, kinds: Resource[]): Promise<Resource[]> {
  if (kinds.every((kind) => BUILT_IN.has(kindKey(kind)))) return kinds;
  const all = new Set((await cluster.once(servedKinds)).map(kindKey));
  return kinds.filter((kind) => all.has(kindKey(kind)));
}

/** Loads kinds for a check, and resolves to whether all could be read. The rest are its gaps. */
export async function loadFor(cluster: Auditee, check: string, kinds: Resource[]): Promise<boolean> {
  await cluster.load(kinds);
  const unread = kinds.filter((kind) => !cluster.knows(kind, kind.namespaced ? cluster.namespace : ''));
  for (const { plural } of unread) {
    const gap = cluster.gaps.find(({ subject }) => subject.split(' ')[0] === plural);
    cluster.miss(check, gap?.subject ?? plural, gap ?? { outcome: 'failed', reason: 'it could not be read' });
  }
  return unread.length === 0;
}

/** Loads what a check needs, and resolves to whether it can run. */
async function prepare(cluster: Auditee, check: Check): Promise<boolean> {
  const { id, wide, needs = [], prefers = [], subjects } = check;
  const inReach = (subjects ?? []).filter((kind) => cluster.isWhole || kind.namespaced || kind.kind === 'Namespace');
  if (wide && !cluster.isWhole) throw new NotApplicable();
  const [examined, needed] = await Promise.all([served(cluster, inReach), served(cluster, needs)]);
  if (examined.length === 0 && subjects) throw new NotApplicable();
  if (needed.length < needs.length) throw new NotApplicable();
  const [hasNeeds, hasAll] = await Promise.all([needs, prefers, examined].map((kinds) => loadFor(cluster, id, kinds)));
  return Boolean(hasNeeds && (hasAll || cluster.options.isDump));
}

/** Undefined for a check that does not apply. */
async function attempt(cluster: Auditee, check: Check, canRun: Promise<boolean>): Promise<Breach[] | undefined> {
  try {
    const breaches = (await canRun) ? await check.run(cluster) : [];
    if (check.prefers?.every((kind) => cluster.knows(kind)) ?? true) return breaches;
    return breaches.map((breach) => ({ ...breach, confidence: 'medium', fix: undefined }));
  } catch (error) {
    if (error instanceof NotApplicable) return undefined;
    if (error instanceof Unreadable) cluster.miss(check.id, error.subject, error.read);
    else cluster.miss(check.id, `the check ${check.id}`, { outcome: 'failed', reason: messageOf(error) });
    return [];
  }
}

/** Runs checks on one cluster. Each kind is listed once, whichever checks need it. */
export async function runChecks(cluster: Auditee, checks: Check[], options: RunOptions = {}): Promise<AuditResult> {
  const { agent, inFleet } = options;
  const isWanted = (check: Check) => !exempts(agent, check.id) && (inFleet || !check.compare);
  const prepared = checks.map((check) => (isWanted(check) ? prepare(cluster, check) : undefined));
  // No check runs until all is loaded, as they share what they derive from it. Namespaces hold exemptions:
  // where they cannot be read, more is reported and nothing is missed.
  await Promise.allSettled([...present(prepared), cluster.load([builtIn.namespaces])]);
  const outcomes = await Promise.all(
    checks.map(async (check, at) => prepared[at] && attempt(cluster, check, prepared[at])),
  );
  const holders = new Map(cluster.audited.map(({ ref, object }) => [refKey(ref), object]));
  const findings: Finding[] = [];
  const exempted: string[] = [];
  for (const [at, check] of checks.entries()) {
    for (const { fix, ...breach } of outcomes[at] ?? []) {
      if (isExempt(cluster, check.id, breach.object, holders.get(refKey(breach.object))))
        exempted.push(findingId(check.id, agent?.name, breach.object));
      else findings.push(findingOf(check, { ...breach, fix: fix && wouldHold(cluster, fix) && fix }, agent?.name));
    }
  }
  const notApplicable = checks.filter((_, at) => !outcomes[at]).map(({ id }) => id);
  const malformed = cluster.gaps.filter(({ reason }) => reason.startsWith('It is malformed'));
  const traits = Object.keys(cluster.traits).length > 0 ? cluster.traits : undefined;
  const result = resultOf(findings, [...cluster.misses, ...malformed], {
    exempt: exempted.length,
    notApplicable,
    traits,
  });
  const off = checks.filter(({ id }) => exempts(agent, id)).map(({ id }) => `${agent?.name}/${id}`);
  // Only a fleet's run is compared with the one before.
  return inFleet ? { ...result, exempted: [...exempted, ...off] } : result;
}
