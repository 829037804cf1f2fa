import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { gkeOf } from '../../crds/fleet/identity.ts';
import { AksCluster } from './azure/aks.ts';
import type { Azure, AzureOptions } from './azure/azure.ts';
import type { Google, GoogleOptions } from './google/google.ts';
import { gkeNodePools } from './google/node-pools.ts';
import type { NodePool, Power } from './states.ts';

export interface CloudOptions {
  google?: GoogleOptions;
  azure?: AzureOptions;
}

export interface Clouds {
  google: Google;
  azure: Azure;
}

/** Who makes a live change. It is never the manager's own identity. */
interface CloudCredential {
  googleServiceAccount?: string;
  azureClientId?: string;
}

export interface NodePools {
  read(name: string): Promise<NodePool>;
  /** Sent once. It resolves when the cloud has accepted it: `read` tells when it is done. */
  resize(name: string, count: number): Promise<void>;
}

export interface PowerSwitch {
  readPower(): Promise<Power>;
  /** Sent once. It resolves when the cloud has accepted it: `readPower` tells when it is done. */
  setPower(power: Power['power']): Promise<void>;
}

function aksAs({ azure }: Clouds, { metadata, spec }: ClusterAgent, { azureClientId }: CloudCredential): AksCluster {
  if (!spec.aks) throw new InvalidInput(`Only an AKS cluster can be started or stopped, and ${metadata.name} is none.`);
  if (!azureClientId) throw new InvalidInput(`Changing ${metadata.name} needs an azureClientId of its own.`);
  return new AksCluster(azure, spec.aks, azureClientId);
}

export const powerSwitchOf: (clouds: Clouds, agent: ClusterAgent, credential: CloudCredential) => PowerSwitch = aksAs;

export function nodePoolsOf(clouds: Clouds, agent: ClusterAgent, credential: CloudCredential): NodePools {
  const { metadata, spec } = agent;
  if (spec.aks) return aksAs(clouds, agent, credential);
  // What a remote cluster says of itself must not choose which cluster is changed.
  const ref = spec.kubeconfig ? undefined : gkeOf(agent);
  if (!ref) throw new InvalidInput(`Node pools need spec.gke or spec.aks, which ${metadata.name} does not have.`);
  if (!credential.googleServiceAccount)
    throw new InvalidInput(`Changing ${metadata.name} needs a googleServiceAccount of its own.`);
  return gkeNodePools(clouds.google, ref, credential.googleServiceAccount);
}
