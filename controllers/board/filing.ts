import { hashOf } from '../../agents/hash.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { grantOf, originOf } from '../../crds/card/predicates.ts';
import type { CardSpec } from '../../crds/card/spec.ts';
import type { KubeObject } from '../../crds/kube.ts';
import { LABELS, type Origin } from '../../crds/names.ts';
import { slug } from '../../crds/text.ts';
import { ownedBy } from '../kube/ownership.ts';

export interface Filing {
  /** Derive it from what the card is for, so that filing twice makes one card. */
  name: string;
  origin: Origin;
  spec: CardSpec;
  /** The card is deleted with it. */
  owner?: KubeObject;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

/** A name of at most 63 characters: a readable start, and a hash of `keys`. */
export const derivedName = (start: string, ...keys: string[]): string =>
  `${slug(start, 50) || 'card'}-${hashOf(keys, 12)}`;

export function draftOf({ name, origin, spec, owner, labels, annotations }: Filing) {
  const ownerReferences = owner && ownedBy(owner);
  return { metadata: { name, labels: { ...labels, [LABELS.origin]: origin }, annotations, ownerReferences }, spec };
}

/** A card that `source` gives rise to. Its requester, grant, thread and origin are the source's, whatever `spec` says. */
export function descendant(source: KanbanCard, key: string, spec: CardSpec): Filing {
  const { requester, priority, thread, showPrompt, depth = 0 } = source.spec;
  return {
    name: derivedName(`${source.metadata.name.slice(0, 24)}-${key}`, source.metadata.uid ?? '', key),
    origin: (originOf(source) as Origin | undefined) ?? 'delegation',
    spec: { ...spec, requester, priority, thread, showPrompt, depth: depth + 1, grant: grantOf(source) },
  };
}
