import { addTo } from '../collections.ts';

export type Labels = Record<string, string>;

interface Requirement {
  key: string;
  operator: string;
  values?: string[];
}

/** A Service's selector is `{ matchLabels: service.spec.selector }`. */
export interface Selector {
  matchLabels?: Labels;
  matchExpressions?: Requirement[];
}

export function meets({ key, operator, values = [] }: Requirement, labels: Labels = {}): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return Number(value) > Number(values[0]);
    case 'Lt':
      return Number(value) < Number(values[0]);
    default:
      return false;
  }
}

/** As in Kubernetes, an empty selector matches everything and a missing one nothing. */
export function selects(selector: Selector | undefined, labels: Labels | undefined): boolean {
  if (!selector) return false;
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labels?.[key] === value) &&
    (selector.matchExpressions ?? []).every((requirement) => meets(requirement, labels))
  );
}

export const describeLabels = (labels: Labels = {}): string =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');

const describeRequirement = ({ key, operator, values }: Requirement): string =>
  `${key} ${operator}${values?.length ? ` (${values.join(',')})` : ''}`;

export function describeSelector({ matchLabels, matchExpressions = [] }: Selector = {}): string {
  return [describeLabels(matchLabels), ...matchExpressions.map(describeRequirement)].filter(Boolean).join(',') || '{}';
}

/** Answers a selector from its rarest label, so that matching every Service to its pods stays linear. */
export class LabelIndex<Item> {
  private readonly byLabel = new Map<string, Item[]>();

  constructor(
    private readonly items: Item[],
    private readonly labelsOf: (item: Item) => Labels | undefined,
  ) {
    for (const item of items) {
      for (const [key, value] of Object.entries(labelsOf(item) ?? {})) addTo(this.byLabel, `${key}=${value}`, item);
    }
  }

  private withLabel(key: string, value: string): Item[] {
    return this.byLabel.get(`${key}=${value}`) ?? [];
  }

  /** The items that have at least one of the labels. */
  withAnyOf(labels: Labels = {}): Item[] {
    return [...new Set(Object.entries(labels).flatMap(([key, value]) => this.withLabel(key, value)))];
  }

  matching(selector: Selector | undefined): Item[] {
    const candidates = Object.entries(selector?.matchLabels ?? {})
      .map(([key, value]) => this.withLabel(key, value))
      .reduce((fewest, items) => (items.length < fewest.length ? items : fewest), this.items);
    return candidates.filter((item) => selects(selector, this.labelsOf(item)));
  }
}
