import { isUnread } from '../../agents/cluster/reader.ts';
import { applyFix } from '../../agents/patch/apply.ts';
import { changesBetween, pathLabel } from '../../agents/patch/changes.ts';
import { readObject } from '../../agents/patch/check.ts';
import { offersOf, type Offer } from '../../agents/proposal/apply-card.ts';
import { holdsRedaction } from '../../agents/redaction/redactor.ts';
import { objectLabel } from '../../agents/report/objects.ts';
import { isLasting, Obstacle } from '../../agents/repository/obstacle.ts';
import { allows } from '../../crds/card/grant.ts';
import type { Apply, Change } from '../../crds/card/proposal.ts';
import type { Grant } from '../../crds/card/spec.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { messageOf } from '../../crds/text.ts';
import type { Manager } from '../manager/manager.ts';

/** A fix that a card is pinned to, with its object as it is now. */
export type Pinned = Offer & { live: KubeObject; changes: Change[] };

const MAX_CHANGES = 100;
/** They are kept in the card's status. */
const MAX_CHANGES_LENGTH = 24_000;
/** What only a cluster writes, and a rollback would carry along. */
const NOT_DECLARED = /^status\b|^metadata\.resourceVersion$|kubectl\.kubernetes\.io\//;

async function offerFor({ board }: Manager, { card: name, fixes }: Apply): Promise<Offer[]> {
  const card = await board.readWhole(name);
  if (!card) throw new Obstacle('FixNotFound', `The card ${name} is gone. Ask again, and apply the new report.`);
  const offers = offersOf(card);
  return fixes.map(({ option, digest }) => {
    const offer = offers.find((each) => each.letter === option && each.digest === digest);
    if (!offer)
      throw new Obstacle(
        'FixNotFound',
        `Option ${option} of ${name} is not the patch that was asked for. Read its report, and apply again.`,
      );
    return offer;
  });
}

function changesIn(live: KubeObject, { fix }: Offer): Change[] {
  try {
    return [...changesBetween(live, applyFix(live, fix))].filter(({ path }) => !NOT_DECLARED.test(pathLabel(path)));
  } catch (error) {
    throw new Obstacle('FixOutdated', `The patch no longer applies to ${objectLabel(fix.object)}: ${messageOf(error)}`);
  }
}

async function withObject({ clusterAgents, clusters }: Manager, grant: Grant, offer: Offer): Promise<Pinned> {
  const { cluster, fix, letter } = offer;
  const isGranted = allows(grant.clusters, cluster) && allows(grant.namespaces, fix.object.namespace ?? '');
  if (!isGranted)
    throw new Obstacle('OutsideGrant', `Option ${letter} changes an object that this card may not change.`);
  const agent = await clusterAgents.find(cluster);
  if (!agent) throw new Obstacle('FixOutdated', `There is no ClusterAgent ${cluster}.`);
  const [label, read] = [
    `${objectLabel(fix.object)} on ${cluster}`,
    await readObject(await clusters.reader(agent), fix.object),
  ];
  if (isUnread(read))
    throw new Obstacle('ClusterUnreachable', `${label} could not be read: ${read.reason}`, read.outcome === 'failed');
  if (read.outcome === 'absent') throw new Obstacle('FixOutdated', `${label} no longer exists.`);
  const changes = changesIn(read.value, offer);
  if (holdsRedaction([fix.patch ?? null, changes.map(({ to }) => to)])) {
    throw new Obstacle('NoSafeEdit', `The patch for ${label} would write a redaction marker over a real value.`);
  }
  return { ...offer, live: read.value, changes };
}

/** Those of the fixes that could be proposed now, each on its own. */
export async function fittingFixes(manager: Manager, apply: Apply, grant: Grant): Promise<Pinned[]> {
  const leftOut = (error: unknown) => (isLasting(error) ? [] : Promise.reject(error));
  const offers = await offerFor(manager, apply);
  return (await Promise.all(offers.map((offer) => withObject(manager, grant, offer).catch(leftOut)))).flat();
}

/** Throws an Obstacle unless each fix is still offered, unchanged, within the grant, and fits its object. */
export async function pinnedFixes(manager: Manager, apply: Apply, grant: Grant): Promise<Pinned[]> {
  const pinned = await Promise.all((await offerFor(manager, apply)).map((offer) => withObject(manager, grant, offer)));
  const changes = pinned.map((each) => each.changes);
  if (changes.some(({ length }) => length > MAX_CHANGES) || JSON.stringify(changes).length > MAX_CHANGES_LENGTH) {
    throw new Obstacle(
      'NoSafeEdit',
      `A fix may change ${MAX_CHANGES} fields, and a pull request's changes may have ${MAX_CHANGES_LENGTH} characters.`,
    );
  }
  return pinned;
}
