// A patch as single changes, which carry over from a live object to its source, where defaults are missing.
import { isDeepStrictEqual } from 'node:util';
import type { Change, Step } from '../../crds/card/proposal.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { isObject, own } from '../json.ts';

const ITEM_KEYS = ['mountPath', 'name', 'containerPort', 'port'];

/** How far along a list an item is looked for, which keeps the work linear. Past it, positions serve. */
const REACH = 500;

/** The field that names an item of a list, if it has one. */
export const keyOf = (item: unknown): string | undefined => ITEM_KEYS.find((key) => own(item, key) !== undefined);

function areAlike(first: unknown, second: unknown): boolean {
  const key = keyOf(first);
  if (key) return own(first, key) === own(second, key);
  return typeof first === 'object' ? isDeepStrictEqual(first, second) : first === second;
}

/** An item is named where its name is unique and stays, as its position may differ in the source. */
function stepTo(items: unknown[], at: number, wanted = items[at]): Step {
  const key = keyOf(items[at]) ?? '';
  const is = own(items[at], key);
  const isNamed =
    items.length <= REACH && own(wanted, key) === is && items.filter((item) => own(item, key) === is).length === 1;
  return isNamed && (typeof is === 'string' || typeof is === 'number') ? { key, is } : at;
}

/** Above zero to insert an item here, below zero to remove the one that is here, zero to edit it. */
function growthAt(items: unknown[], after: unknown[], at: number): number {
  if (at >= items.length || at >= after.length) return after.length - items.length;
  if (areAlike(items[at], after[at])) return 0;
  const stays = after.slice(at, at + REACH).some((item) => areAlike(items[at], item));
  const wasThere = items.slice(at, at + REACH).some((item) => areAlike(item, after[at]));
  return Number(stays) - Number(wasThere) || after.length - items.length;
}

function* listChanges(before: unknown[], after: unknown[], path: Step[]): Generator<Change> {
  const items = [...before];
  for (let at = 0; at < Math.max(items.length, after.length);) {
    const growth = growthAt(items, after, at);
    if (growth < 0) {
      yield { path: [...path, stepTo(items, at)], from: items[at] };
      items.splice(at, 1);
      continue;
    }
    if (growth > 0) yield { path: [...path, at], to: after[at] };
    else if (!isDeepStrictEqual(items[at], after[at])) {
      yield* changesBetween(items[at], after[at], [...path, stepTo(items, at, after[at])]);
    }
    items.splice(at, growth > 0 ? 0 : 1, after[at++]);
  }
}

/** The changes that, made in this order, turn one JSON value into another. */
export function* changesBetween(before: unknown, after: unknown, path: Step[] = []): Generator<Change> {
  if (Array.isArray(before) && Array.isArray(after)) yield* listChanges(before, after, path);
  else if (isObject(before) && isObject(after)) {
    for (const field of new Set([...Object.keys(after), ...Object.keys(before)])) {
      yield* changesBetween(own(before, field), own(after, field), [...path, field]);
    }
  } else if (!isDeepStrictEqual(before, after)) yield { path, from: before, to: after };
}

/** The position that a step means in a list, or -1. */
export function positionIn(items: unknown[], step: Step): number {
  if (typeof step === 'object') return items.findIndex((item) => own(item, step.key) === step.is);
  return typeof step === 'number' ? step : -1;
}

export const valueAt = (value: unknown, path: Step[]): unknown =>
  path.reduce<unknown>((parent, step) => {
    if (Array.isArray(parent)) return parent[positionIn(parent, step)] as unknown;
    return typeof step === 'string' ? own(parent, step) : undefined;
  }, value);

export const isInsertion = ({ path, from }: Change): boolean => from === undefined && typeof path.at(-1) === 'number';

export const pathLabel = (path: Step[]): string =>
  path
    .map((step) => (typeof step === 'string' ? `.${step}` : `[${typeof step === 'number' ? step : step.is}]`))
    .join('')
    .replace(/^\./, '');

/** A copy with the change made, and any missing maps on the way to it. Throws InvalidInput for a missing item. */
export function withChange<T>(value: T, change: Change, depth = 0): T {
  const step = change.path[depth];
  if (step === undefined) return change.to as T;
  if (typeof step === 'string') {
    const fields = { ...(isObject(value) ? value : {}), [step]: withChange(own(value, step), change, depth + 1) };
    return Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined)) as T;
  }
  const items: unknown[] = Array.isArray(value) ? value : [];
  const at = positionIn(items, step);
  if (depth === change.path.length - 1 && isInsertion(change)) return items.toSpliced(at, 0, change.to) as T;
  if (!(at in items)) throw new InvalidInput(`there is no ${pathLabel(change.path.slice(0, depth + 1))}`);
  const item = withChange(items[at], change, depth + 1);
  return (item === undefined ? items.toSpliced(at, 1) : items.with(at, item)) as T;
}
