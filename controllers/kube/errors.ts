/** A refusal by an API server, with its own words as the message. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    body: unknown,
  ) {
    super((body as { message?: string } | undefined)?.message ?? `the API server answered ${status}`);
  }
}

export class Silence extends Error {
  constructor(server: string, timeoutMs: number) {
    super(`${server} did not answer in ${timeoutMs / 1000} s`);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof ApiError && statuses.includes(error.status);

/** Resolves to undefined where the API server answers with one of `statuses`. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses)) return undefined;
    throw error;
  }
}
