import type { AuthClient, GoogleAuthOptions } from 'google-auth-library';
import { LRUCache } from 'lru-cache';
import { withQuery } from '../../../crds/kube.ts';
import { clip, messageOf } from '../../../crds/text.ts';
import { CloudError, NoCredential } from '../errors.ts';

/** Set by tests alone. Nothing that a user can edit decides where a token goes. */
export interface GoogleOptions {
  /** In place of Workload Identity or the application default credentials. */
  credentials?: GoogleAuthOptions['credentials'];
  fetch?: typeof fetch;
  timeoutMs?: number;
  readRetries?: number;
}

interface GoogleIdentity {
  /** Default: cloud-platform. */
  scopes?: string[];
  /** The email of a service account to act as. */
  impersonate?: string;
}

export interface GoogleRequest extends GoogleIdentity {
  /** The first label of the host, such as `container` or `cloudkms`. */
  service: string;
  /** From the version on, such as `/v1/projects/shop`. The caller encodes what a user typed. */
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Only a GET is ever retried. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  body?: object;
}

interface Failure {
  response?: {
    status: number;
    data?: { error?: { message?: string; status?: string; details?: { reason?: string }[] } };
  };
}

export const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';
/** A CloudError's code where the API is not enabled in the project. */
export const SERVICE_DISABLED = 'SERVICE_DISABLED';
const TIMEOUT_MS = 20_000;
const MAX_PAGES = 1000;

function failure(service: string, error: unknown): CloudError {
  const { response } = error as Failure;
  if (!response) return new CloudError(`${service}.googleapis.com did not answer: ${messageOf(error)}`);
  const { message = 'no reason given', status, details } = response.data?.error ?? {};
  const text = `${service}.googleapis.com answered ${response.status}: ${clip(message, 500)}`;
  const isDisabled = details?.some(({ reason }) => reason === SERVICE_DISABLED);
  return new CloudError(text, response.status, isDisabled ? SERVICE_DISABLED : status);
}

/** Google's REST APIs. The library is loaded, and credentials are looked for, only at the first call. */
export class Google {
  private readonly clients = new LRUCache<string, AuthClient, GoogleIdentity>({
    max: 200,
    fetchMethod: (_key, _stale, { context }) => this.newClient(context),
  });

  constructor(private readonly options: GoogleOptions = {}) {}

  /** For Google's own client libraries, such as Pub/Sub's `authClient`. */
  authClient({ scopes = [CLOUD_PLATFORM], impersonate }: GoogleIdentity = {}): Promise<AuthClient> {
    return this.clients.forceFetch(JSON.stringify([scopes, impersonate]), { context: { scopes, impersonate } });
  }

  /** An access token, cached and renewed before it expires. */
  async token(identity: GoogleIdentity = {}): Promise<string> {
    try {
      const { token } = await (await this.authClient(identity)).getAccessToken();
      if (token) return token;
      throw new Error('its answer held none');
    } catch (error) {
      throw new NoCredential(`Google issued no token: ${clip(messageOf(error), 500)}`);
    }
  }

  /** Rejects with a CloudError. */
  async call<T>({ service, path, query = {}, method = 'GET', body, ...identity }: GoogleRequest): Promise<T> {
    const token = await this.token(identity);
    const { transporter, quotaProjectId } = await this.authClient(identity);
    const retry = method === 'GET' ? (this.options.readRetries ?? 2) : 0;
    try {
      const { data } = await transporter.request<T>({
        url: `https://${service}.googleapis.com${withQuery(path, query)}`,
        method,
        data: body,
        headers: { authorization: `Bearer ${token}`, ...(quotaProjectId && { 'x-goog-user-project': quotaProjectId }) },
        responseType: 'json',
        redirect: 'error',
        retryConfig: { retry, noResponseRetries: Math.min(retry, 1) },
      });
      if (typeof data === 'object') return data;
      throw new Error('what came back was not JSON');
    } catch (error) {
      throw failure(service, error);
    }
  }

  /** Every item under `field`, or that `field` takes from a page, over all pages. If any page fails, so does the whole. */
  async list<T, Page = object>(request: GoogleRequest, field: string | ((page: Page) => T[])): Promise<T[]> {
    const items: T[] = [];
    let pageToken: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.call<Page & Record<string, T[] | undefined> & { nextPageToken?: string }>({
        ...request,
        query: { ...request.query, pageToken },
      });
      items.push(...(typeof field === 'string' ? (page[field] ?? []) : field(page)));
      pageToken = page.nextPageToken;
      if (!pageToken) return items;
    }
    throw new CloudError(`${request.service}.googleapis.com gave more than ${MAX_PAGES} pages of ${request.path}`);
  }

  private async newClient({ scopes, impersonate }: GoogleIdentity): Promise<AuthClient> {
    const { impersonatedClient, ownClient } = await import('./auth.ts');
    const { credentials, fetch: fetchImplementation, timeoutMs: timeout = TIMEOUT_MS } = this.options;
    const clientOptions = { transporterOptions: { fetchImplementation, timeout } };
    if (!impersonate) return ownClient({ credentials, scopes, clientOptions });
    const sourceClient = await this.authClient();
    return impersonatedClient({ ...clientOptions, sourceClient, targetPrincipal: impersonate, targetScopes: scopes });
  }
}
