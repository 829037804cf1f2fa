import { onGke, onPools } from '../../cloud/gke.ts';
import { authorizedNetworks, hasPublicEndpoint } from '../../cloud/settings.ts';
import { isWholeInternet } from '../../exposure.ts';

const workloadIdentity = onGke({
  id: 'WorkloadIdentityOff',
  severity: 'critical',
  finds: 'A cluster without Workload Identity',
  rationale: "Every pod can act as its node's service account.",
  advice: 'Set the workload pool, and then move each node pool to GKE_METADATA.',
  test: ({ workloadIdentityConfig }) => !workloadIdentityConfig?.workloadPool && 'The cluster has no workload pool.',
});

const legacyMetadata = onPools({
  id: 'LegacyMetadata',
  severity: 'warning',
  finds: "A node pool whose pods reach the node's own metadata server, or its legacy endpoints",
  rationale: "That server hands out the node's credentials.",
  advice: 'Set the pool to --workload-metadata=GKE_METADATA, with disable-legacy-endpoints=true.',
  test({ config }) {
    const mode = config?.workloadMetadataConfig?.mode ?? 'not set';
    if (mode !== 'GKE_METADATA') return `Its workload metadata mode is ${mode}, not GKE_METADATA.`;
    return config?.metadata?.['disable-legacy-endpoints'] === 'false' && 'Its legacy metadata endpoints are on.';
  },
});

const publicControlPlane = onGke({
  id: 'PublicControlPlane',
  severity: 'critical',
  finds: 'A public IP endpoint with no authorized networks, or with 0.0.0.0/0 among them',
  rationale: 'A leaked token, or a flaw in the API server, can be used from anywhere.',
  advice: 'List the authorized networks, or turn the public endpoint off and use the DNS endpoint.',
  test(gke) {
    const { enabled, cidrBlocks = [] } = authorizedNetworks(gke) ?? {};
    const isOpen = !enabled || cidrBlocks.some(({ cidrBlock }) => isWholeInternet(cidrBlock));
    return (
      hasPublicEndpoint(gke) && isOpen && "The control plane's public endpoint takes connections from any address."
    );
  },
});

export const GKE_SECURITY_CHECKS = [workloadIdentity, legacyMetadata, publicControlPlane];
