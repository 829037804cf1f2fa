import type { KubeConfig } from '@kubernetes/client-node';
import http, { type Agent, type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { ACCEPT, type RawRead } from '../../agents/cluster/api-reader.ts';
import type { KubeObject, Resource } from '../../crds/kube.ts';
import { ApiError, Silence } from './errors.ts';
import { ResourceApi } from './resource-api.ts';

/** What the client needs of a kubeconfig. */
export type KubeAccess = Pick<KubeConfig, 'getCurrentCluster' | 'getCurrentContext' | 'applyToHTTPSOptions'>;

interface KubeRequest {
  method?: string;
  path: string;
  body?: unknown;
  contentType?: string;
  accept?: string;
  signal?: AbortSignal;
  /** How long the server may stay silent. */
  timeoutMs?: number;
}

interface ClientOptions {
  /** A bearer token in place of the kubeconfig's user, such as a cloud's. It is asked for on each request. */
  token?: () => Promise<string>;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 15_000;
const CREDENTIALS_TTL_MS = 10_000;
const inflate = promisify(gunzip);
export const GZIP = { 'accept-encoding': 'gzip' };
export const USER_AGENT = { 'user-agent': 'deckhand' };

/** The parsed JSON of an answer, or else its text. */
export async function bodyOf(chunks: Buffer[], headers: IncomingHttpHeaders): Promise<unknown> {
  const bytes = Buffer.concat(chunks);
  const text = (headers['content-encoding'] === 'gzip' ? await inflate(bytes) : bytes).toString();
  return headers['content-type']?.includes('json') && text ? JSON.parse(text) : text;
}

/** Plain JSON over kept-alive connections, with client-node's kubeconfig and authentication. */
export class KubeClient {
  readonly server: string;
  readonly timeoutMs: number;
  private credentials?: { options: Promise<RequestOptions>; until: number };
  private connections?: { agent: Agent; certificate: string };
  private closed = false;

  constructor(
    readonly config: KubeAccess,
    private readonly options: ClientOptions = {},
  ) {
    const cluster = config.getCurrentCluster();
    if (!cluster) throw new Error(`the kubeconfig has no cluster for the context "${config.getCurrentContext()}"`);
    this.server = cluster.server.replace(/\/$/, '');
    this.timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  api<T extends KubeObject>(resource: Resource<T>, namespace?: string): ResourceApi<T> {
    return new ResourceApi(this, resource, namespace);
  }

  /** Rejects with an ApiError unless the answer is a success. */
  async call<T>(request: KubeRequest): Promise<T> {
    const { status, body } = await this.send(request);
    if (status >= 300) throw new ApiError(status, body);
    return body as T;
  }

  readonly read: RawRead = ({ path, accept }) => this.send({ path, accept: ACCEPT[accept] });

  async send(request: KubeRequest): Promise<{ status: number; body: unknown }> {
    const response = await this.open(request, GZIP);
    return { status: response.statusCode ?? 0, body: await bodyOf(await response.toArray(), response.headers) };
  }

  /** Resolves when the headers have arrived. */
  async open(request: KubeRequest, headers: Record<string, string> = {}): Promise<IncomingMessage> {
    const { method = 'GET', path, body, contentType = ACCEPT.json, accept = ACCEPT.json, signal } = request;
    const timeout = request.timeoutMs ?? this.timeoutMs;
    const authenticated = await this.authenticate();
    const token = await this.options.token?.();
    if (this.closed) throw new Error('the Kubernetes client is closed');
    const all = { ...(authenticated.headers as OutgoingHttpHeaders), ...headers, ...USER_AGENT, accept };
    if (token) Object.assign(all, { Authorization: `Bearer ${token}` });
    const payload = body === undefined ? undefined : Buffer.from(JSON.stringify(body));
    // Node frames the body of a DELETE only when it is given the length.
    if (payload) Object.assign(all, { 'content-type': contentType, 'content-length': payload.length });
    const transport = this.server.startsWith('http:') ? http : https;
    return new Promise((resolve, reject) => {
      const outgoing = transport.request(this.server + path, {
        ...authenticated,
        method,
        headers: all,
        signal,
        timeout,
      });
      outgoing.on('timeout', () => outgoing.destroy(new Silence(this.server, timeout)));
      outgoing.on('error', reject).on('response', resolve);
      outgoing.end(payload);
    });
  }

  close(): void {
    this.closed = true;
    this.connections?.agent.destroy();
  }

  /** Shared by parallel requests, so that an exec plugin runs once and not once for each. */
  authenticate(): Promise<RequestOptions> {
    if (!this.credentials || this.credentials.until < Date.now()) {
      const credentials = { options: this.loadCredentials(), until: Infinity };
      const expire = () => (credentials.until = Date.now() + CREDENTIALS_TTL_MS);
      credentials.options.then(expire, expire);
      this.credentials = credentials;
    }
    return this.credentials.options;
  }

  private async loadCredentials(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    await this.config.applyToHTTPSOptions(options);
    // client-node makes a new agent each time. The first is kept until the client certificate changes.
    const certificate = String(options.cert);
    if (this.connections?.certificate !== certificate) {
      this.connections = { agent: Object.assign(options.agent as Agent, { keepAlive: true }), certificate };
    }
    return { ...options, agent: this.connections.agent };
  }
}
