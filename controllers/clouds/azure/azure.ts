import type { ContainerServiceContext } from '@azure/arm-containerservice/api';
import type { AccessToken, TokenCredential, WorkloadIdentityCredentialOptions } from '@azure/identity';
import { clip, messageOf } from '../../../crds/text.ts';
import { CloudError, NoCredential } from '../errors.ts';
import type * as Sdk from './sdk.ts';

/** Set by tests alone. Nothing that a user can edit decides where a token goes. */
export interface AzureOptions {
  /** In place of what the environment says. */
  identity?: Pick<WorkloadIdentityCredentialOptions, 'tenantId' | 'clientId' | 'tokenFilePath'>;
  httpClient?: WorkloadIdentityCredentialOptions['httpClient'];
  timeoutMs?: number;
  readRetries?: number;
}

export interface AzureRequest<T> {
  subscription: string;
  /** The identity to use in place of the manager's own. It must be federated with the manager's ServiceAccount. */
  clientId?: string;
  /** A write is never retried. */
  isWrite?: boolean;
  send(sdk: typeof Sdk, context: ContainerServiceContext, options: { abortSignal: AbortSignal }): Promise<T>;
}

const RESOURCE_MANAGER = 'https://management.azure.com/.default';
const TIMEOUT_MS = 20_000;

function failure(error: unknown): CloudError {
  const { statusCode, code } = error as { statusCode?: number; code?: string };
  const problem = clip(messageOf(error), 500);
  return statusCode
    ? new CloudError(`Azure answered ${statusCode}: ${problem}`, statusCode, code)
    : new CloudError(`Azure did not answer: ${problem}`);
}

/** Azure's container service. The libraries are loaded, and credentials are looked for, only at the first call. */
export class Azure {
  private readonly credentials = new Map<string | undefined, TokenCredential>();

  constructor(private readonly options: AzureOptions = {}) {}

  /** The library caches it, and renews it before it expires. */
  async token(scope: string, clientId?: string): Promise<AccessToken> {
    try {
      const token = await (await this.credential(clientId)).getToken(scope, this.deadline());
      if (token) return token;
      throw new Error('its answer held none');
    } catch (error) {
      throw new NoCredential(`Azure issued no token: ${clip(messageOf(error), 500)}`);
    }
  }

  /** Rejects with a CloudError. */
  async call<T>(request: AzureRequest<T>): Promise<T> {
    const token = await this.token(RESOURCE_MANAGER, request.clientId);
    const sdk = await import('./sdk.ts');
    const { httpClient, readRetries = 2 } = this.options;
    const context = sdk.createContainerService({ getToken: async () => token }, request.subscription, {
      httpClient,
      retryOptions: { maxRetries: request.isWrite ? 0 : readRetries, retryDelayInMs: 200 },
    });
    try {
      return await request.send(sdk, context, this.deadline());
    } catch (error) {
      throw failure(error);
    }
  }

  private deadline() {
    return { abortSignal: AbortSignal.timeout(this.options.timeoutMs ?? TIMEOUT_MS) };
  }

  private async credential(clientId?: string): Promise<TokenCredential> {
    const { DefaultAzureCredential, WorkloadIdentityCredential } = await import('./sdk.ts');
    const { identity, httpClient } = this.options;
    // The default chain would pass over a client ID wherever the environment holds the manager's own secret.
    const credential =
      this.credentials.get(clientId) ??
      (identity || clientId
        ? new WorkloadIdentityCredential({ ...identity, clientId: clientId ?? identity?.clientId, httpClient })
        : new DefaultAzureCredential());
    this.credentials.set(clientId, credential);
    return credential;
  }
}
