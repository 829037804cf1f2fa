/** The wait that a Retry-After header asks for, as seconds or as a date. Undefined where it is missing or malformed. */
export function retryAfterMs(header: string | null | undefined, now: number): number | undefined {
  const wait = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - now;
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
