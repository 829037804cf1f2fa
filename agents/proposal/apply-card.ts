import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { hasSettled, phaseOf } from '../../crds/card/predicates.ts';
import { MAX_FIXES, type Apply } from '../../crds/card/proposal.ts';
import { MODEL_PROPOSAL } from '../../crds/card/proposed.ts';
import type { CardSpec } from '../../crds/card/spec.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { PLATFORM } from '../../crds/names.ts';
import { clip, slug } from '../../crds/text.ts';
import { hashOf } from '../hash.ts';
import { fixOptions, type FixOption } from '../report/fixes.ts';
import { objectLabel } from '../report/objects.ts';

/** A fix, with the ClusterAgent whose object it patches. */
export type Offer = FixOption & { cluster: string; digest: string };

export const PROPOSER = { assignee: PLATFORM, role: 'iac' };
const MAX_LISTED = 10;

/** `card` holds its whole report. */
export function offersOf({ status }: KanbanCard): Offer[] {
  return fixOptions(status?.metadata?.findings ?? []).map((option) => {
    const cluster = option.finding.cluster ?? status?.assignee ?? '';
    const { object, patchType, patch } = option.fix;
    return { ...option, cluster, digest: hashOf({ cluster, object, patchType, patch }) };
  });
}

const offerLabel = ({ letter, fix }: Offer): string => `${letter} (${objectLabel(fix.object)}: ${fix.title})`;

const menuOf = (offers: Offer[]): string =>
  offers.slice(0, MAX_LISTED).map(offerLabel).join(', ') + (offers.length > MAX_LISTED ? ' and more' : '');

/** Two fixes of one fault, unless they are for different workloads that share it. */
function areAlternatives(one: Offer, other: Offer): boolean {
  const isShared = one.fix.oneOfSeveral ?? other.fix.oneOfSeveral;
  const areApart = isShared && objectLabel(one.fix.object) !== objectLabel(other.fix.object);
  return one !== other && one.finding === other.finding && !areApart;
}

function chosen(name: string, offers: Offer[], letters: string[]): Offer[] {
  const wanted = new Set(letters.map((letter) => letter.trim().toUpperCase()));
  const unknown = [...wanted].find((letter) => !offers.some((offer) => offer.letter === letter));
  if (unknown !== undefined)
    throw new InvalidInput(`${name} has no option ${clip(unknown, 20)}. It offers ${menuOf(offers)}`);
  if (wanted.size > MAX_FIXES) throw new InvalidInput(`a pull request may hold ${MAX_FIXES} fixes`);
  if (wanted.size > 0) return offers.filter(({ letter }) => wanted.has(letter));
  const byCode = offers.filter(({ finding }) => finding.cause !== MODEL_PROPOSAL);
  const [best] = byCode;
  if (best && byCode.every(({ finding }) => finding === best.finding))
    return byCode.filter((offer) => offer === best || offer.fix.oneOfSeveral);
  const why = best ? 'has fixes for several faults' : "has only a model's patches, which a person must choose from";
  throw new InvalidInput(`${name} ${why}. Name an option: ${menuOf(offers)}`);
}

/**
 * The card that proposes these options of a report as one pull request; with none, the best fix of its only fault,
 * for each workload that needs one.
 * Asking twice gives one name. `source` holds its whole report. The caller adds the requester, and any grant.
 */
export function applyCard(source: KanbanCard, letters: string[] = []): { name: string; spec: CardSpec } {
  const { name: card, uid } = source.metadata;
  const offers = offersOf(source);
  if (!hasSettled(source) && offers.length === 0) throw new InvalidInput(`${card} is still ${phaseOf(source)}`);
  if (offers.length === 0) throw new InvalidInput(`${card} offers no fix to apply`);
  const picked = chosen(card, offers, letters);
  const twice = picked.find((one) => picked.some((other) => areAlternatives(one, other)));
  if (twice) throw new InvalidInput(`option ${twice.letter} has an alternative among the others: choose one of them`);
  const apply: Apply = { card, fixes: picked.map(({ letter, digest }) => ({ option: letter, digest })) };
  return {
    name: `apply-${slug(card, 40)}-${hashOf([uid, apply], 10)}`,
    spec: {
      body: clip(`Apply option ${picked.map(offerLabel).join(', ')} of ${card}`, 4000),
      ...PROPOSER,
      propose: true,
      apply,
    },
  };
}
