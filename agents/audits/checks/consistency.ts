import type { Severity } from '../../../crds/card/severity.ts';
import { groupBy, unique } from '../../collections.ts';
import type { Breach, Check, Trait } from '../check.ts';
import { onCloud, onGke } from '../cloud/gke.ts';
import type { GkeCluster, NodePool } from '../cloud/reads.ts';
import { authorizedNetworks, channelOf, environmentOf, hasPublicEndpoint } from '../cloud/settings.ts';
import { agentRef } from './upgrades/versions.ts';

const MIN_PEERS = 3;
/** The trait that says whom a cluster is compared with. */
export const COHORT = 'cohort';

/** Those that differ from two thirds or more of their cohort. */
function outliers(setting: string, traits: Trait[]): Breach[] {
  return [...groupBy(traits, ({ cohort }) => cohort)].flatMap(([cohort, peers]) => {
    const votes = (value: string) => peers.filter((peer) => peer.value === value).length;
    const usual = unique(peers.map(({ value }) => value)).find((value) => 3 * votes(value) >= 2 * peers.length);
    if (peers.length < MIN_PEERS || usual === undefined) return [];
    const majority = `${votes(usual)} of the ${peers.length} ${cohort} clusters have ${usual}`;
    return peers
      .filter(({ value }) => value !== usual)
      .map(({ cluster, value }) => ({
        object: agentRef(cluster),
        summary: `For ${setting} it has ${value}, where ${majority}.`,
      }));
  });
}

const drift = (name: string, severity: Severity, setting: string, valueOf: (gke: GkeCluster) => string): Check => ({
  ...onCloud({
    id: `${name}Drift`,
    severity,
    finds: `A cluster that differs from its peers in ${setting}`,
    rationale: 'What holds on its peers may not hold on it.',
    advice: 'Set it as its peers are, or exempt its ClusterAgent with the reason for the difference.',
    async run(cloud, { traits }) {
      const gke = await cloud('cluster');
      traits[COHORT] = `${environmentOf(gke) ?? 'unlabelled'} ${gke.autopilot?.enabled ? 'Autopilot' : 'Standard'}`;
      traits[`${name}Drift`] = valueOf(gke).slice(0, 1000);
      return [];
    },
  }),
  compare: (traits) => outliers(setting, traits),
});

const onOff = (isOn: unknown): string => (isOn ? 'on' : 'off');
const setOf = (values: string[] | null | undefined): string =>
  unique(values ?? [])
    .sort()
    .join('+') || 'none';
const inPools = (valueOf: (pool: NodePool) => string) => (gke: GkeCluster) => setOf(gke.nodePools?.map(valueOf));
const datapathOf = ({ networkConfig }: GkeCluster): string =>
  networkConfig?.datapathProvider === 'ADVANCED_DATAPATH' ? 'Dataplane V2' : 'the legacy datapath';

function binaryAuthorization({ binaryAuthorization: settings }: GkeCluster): string {
  return onOff(settings?.enabled ?? settings?.evaluationMode?.includes('ENFORCE'));
}

const noEnvironment = onGke({
  id: 'NoEnvironmentLabel',
  severity: 'info',
  finds: 'A cluster with no `environment` or `env` label',
  rationale: 'Its peers, and its share of the bill, cannot be told.',
  advice: 'Give the cluster an environment label.',
  test: (gke) => !environmentOf(gke) && 'The cluster has no environment label.',
});

export const CONSISTENCY_CHECKS = [
  drift('ReleaseChannel', 'warning', 'its release channel', (gke) => channelOf(gke) ?? 'none'),
  drift('ShieldedNodes', 'warning', 'shielded nodes', (gke) => onOff(gke.shieldedNodes?.enabled)),
  drift(
    'SecureBoot',
    'warning',
    'secure boot',
    inPools(({ config }) => onOff(config?.shieldedInstanceConfig?.enableSecureBoot)),
  ),
  drift(
    'IntegrityMonitoring',
    'warning',
    'integrity monitoring',
    inPools(({ config }) => onOff(config?.shieldedInstanceConfig?.enableIntegrityMonitoring)),
  ),
  drift('NetworkPolicy', 'warning', 'network policy enforcement', (gke) =>
    onOff(gke.networkPolicy?.enabled || datapathOf(gke) === 'Dataplane V2'),
  ),
  drift('PrivateNodes', 'warning', 'private nodes', (gke) =>
    onOff(gke.networkConfig?.defaultEnablePrivateNodes ?? gke.privateClusterConfig?.enablePrivateNodes),
  ),
  drift('PrivateEndpoint', 'warning', 'its public endpoint', (gke) => onOff(hasPublicEndpoint(gke))),
  drift('AuthorizedNetworks', 'warning', 'authorized networks', (gke) => onOff(authorizedNetworks(gke)?.enabled)),
  drift('Logging', 'info', 'the components that log', (gke) =>
    setOf(gke.loggingConfig?.componentConfig?.enableComponents),
  ),
  drift('Monitoring', 'info', 'the components that are monitored', (gke) =>
    setOf(gke.monitoringConfig?.componentConfig?.enableComponents),
  ),
  drift('ManagedPrometheus', 'info', 'managed Prometheus', (gke) =>
    onOff(gke.monitoringConfig?.managedPrometheusConfig?.enabled),
  ),
  drift('BinaryAuthorization', 'warning', 'Binary Authorization', binaryAuthorization),
  drift('AutoProvisioning', 'info', 'node auto-provisioning', (gke) =>
    onOff(gke.autoscaling?.enableNodeAutoprovisioning),
  ),
  drift(
    'PoolAutoscaling',
    'info',
    'node pool autoscaling',
    inPools(({ autoscaling }) => onOff(autoscaling?.enabled)),
  ),
  drift('IntraNodeVisibility', 'info', 'intra-node visibility', (gke) =>
    onOff(gke.networkConfig?.enableIntraNodeVisibility),
  ),
  drift('Datapath', 'info', 'its datapath', datapathOf),
  drift('LabelKeys', 'info', 'its label keys', (gke) =>
    setOf(Object.keys(gke.resourceLabels ?? {}).filter((key) => !key.startsWith('goog-'))),
  ),
  drift(
    'ImageType',
    'info',
    'its node images',
    inPools(({ config }) => config?.imageType ?? 'the default'),
  ),
  drift('DatabaseEncryption', 'warning', 'the encryption of Secrets', (gke) =>
    onOff(/^ENCRYPTED|ENABLED$/.test(gke.databaseEncryption?.state ?? '')),
  ),
  noEnvironment,
];
