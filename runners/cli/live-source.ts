import { apiReader } from '../../agents/cluster/api-reader.ts';
import type { ClusterReader } from '../../agents/cluster/reader.ts';
import { connect } from './connect.ts';
import type { GlobalFlags } from './flags.ts';
import { proxyFor } from './kubeconfig/proxy.ts';
import { multiplexed } from './multiplexed.ts';

/** Rejects if the cluster does not answer, rather than report each kind as a gap. `namespace` is the context's. */
export async function liveSource(flags: GlobalFlags): Promise<{ reader: ClusterReader; namespace: string }> {
  const { client, context } = connect(flags);
  const isDirect = client.server.startsWith('https:') && !proxyFor(context.cluster, process.env);
  const reader = apiReader(isDirect ? multiplexed(client) : client.read);
  const version = await reader.version();
  if (version.outcome === 'failed')
    throw new Error(`cannot read ${client.server} (context ${context.name}): ${version.reason}`);
  return { reader, namespace: context.namespace };
}
