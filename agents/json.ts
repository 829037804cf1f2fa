export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Undefined for text that is not JSON. */
export function parsedOrNone(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const own = (object: unknown, key: string): unknown =>
  isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;

/** The value at a path such as `spec.selector`. */
export const fieldAt = (object: unknown, path: string): unknown => path.split('.').reduce(own, object);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const listAt = (object: unknown, key: string): unknown[] => listOf(own(object, key));

export const MAX_NESTING = 100;

/** Whether it holds at most so many values, not too deep. YAML aliases can make a small text stand for an endless value. */
export function isModest(whole: unknown, mostValues: number): boolean {
  let left = mostValues;
  const fits = (value: unknown, depth: number): boolean =>
    --left >= 0 &&
    depth <= MAX_NESTING &&
    (typeof value !== 'object' || value === null || Object.values(value).every((part) => fits(part, depth + 1)));
  return fits(whole, 0);
}
