import { listed } from '../../../../crds/text.ts';
import { onGke, onPools } from '../../cloud/gke.ts';
import { channelOf } from '../../cloud/settings.ts';
import { numbersOf } from './versions.ts';

const behind = onGke({
  id: 'ControlPlaneBehind',
  severity: 'warning',
  finds:
    "A control plane a minor version behind its channel's default, or for information a patch; a step worse if its version is no longer offered",
  rationale: 'It misses security patches, and GKE will upgrade it at a time of its own choosing.',
  advice: 'Upgrade the control plane, and look for an exclusion or a deprecated API that holds it back.',
  async test(gke, cloud) {
    const { channels, defaultClusterVersion, validMasterVersions } = await cloud('serverConfig');
    const channel = channels?.find((one) => one.channel === channelOf(gke));
    const [current, usual] = [gke.currentMasterVersion ?? '', channel?.defaultVersion ?? defaultClusterVersion];
    const [own, wanted] = [numbersOf(current), numbersOf(usual)];
    const differsAt = wanted.findIndex((number, at) => number !== own[at]);
    if (!((own[differsAt] ?? 0) < (wanted[differsAt] ?? 0))) return undefined;
    const isOffered = (channel?.validVersions ?? validMasterVersions)?.includes(current);
    const [ifOffered, ifNot] = differsAt > 1 ? (['info', 'warning'] as const) : (['warning', 'critical'] as const);
    const summary = `It runs ${current}${isOffered ? '' : ', which is no longer offered'}. The default is ${usual}.`;
    return { summary, severity: isOffered ? ifOffered : ifNot };
  },
});

const noChannel = onGke({
  id: 'NoReleaseChannel',
  severity: 'warning',
  finds: 'A cluster in no release channel',
  rationale: 'It has less control over upgrades: no long exclusions, and no rollout order across the fleet.',
  advice: 'Enrol it in the Regular or the Stable channel.',
  test: (gke) => !channelOf(gke) && 'The cluster is in no release channel.',
});

const noAutoUpgrade = onPools({
  id: 'AutoUpgradeOff',
  severity: 'warning',
  finds: 'A node pool with auto-upgrade off',
  rationale: 'Its nodes get no security patches, and fall behind the control plane.',
  advice: 'Turn auto-upgrade on, and choose its time with a maintenance window.',
  test: ({ management, version }) => !management?.autoUpgrade && `Auto-upgrade is off, at version ${version}.`,
});

const noAutoRepair = onPools({
  id: 'AutoRepairOff',
  severity: 'warning',
  finds: 'A node pool with auto-repair off',
  rationale: 'A broken node stays broken until a person replaces it.',
  advice: 'Turn auto-repair on.',
  test: ({ management }) => !management?.autoRepair && 'Auto-repair is off.',
});

const noWindow = onGke({
  id: 'NoMaintenanceWindow',
  severity: 'info',
  finds: 'A cluster with no maintenance window',
  rationale: 'GKE may drain its nodes at your busiest hour.',
  advice: 'Set a recurring window.',
  test({ maintenancePolicy }) {
    const { maintenanceExclusions: _exclusions, ...windows } = maintenancePolicy?.window ?? {};
    return Object.keys(windows).length === 0 && 'The cluster has no maintenance window.';
  },
});

const LONG_EXCLUSION_DAYS = 30;

const exclusion = onGke({
  id: 'BlockingExclusion',
  severity: 'warning',
  finds: `A maintenance exclusion that stops node upgrades now, and for ${LONG_EXCLUSION_DAYS} more days or longer`,
  rationale: 'The nodes get no security patches for as long as it lasts.',
  advice: 'Shorten it, or narrow its scope to NO_MINOR_UPGRADES.',
  test({ maintenancePolicy }, _cloud, cluster) {
    const blocking = Object.entries(maintenancePolicy?.window?.maintenanceExclusions ?? {}).filter(
      ([, { startTime, endTime, maintenanceExclusionOptions: options }]) =>
        options?.scope !== 'NO_MINOR_UPGRADES' &&
        cluster.daysSince(startTime) >= 0 &&
        (options?.endTimeBehavior === 'UNTIL_END_OF_SUPPORT' || -cluster.daysSince(endTime) >= LONG_EXCLUSION_DAYS),
    );
    const names = blocking.map(([name, { endTime }]) => `${name} (until ${endTime ?? 'the end of support'})`);
    return names.length > 0 && `Upgrades are held back by ${listed(names)}.`;
  },
});

const staleImage = onPools({
  id: 'StaleImageType',
  severity: 'warning',
  finds: 'A node pool on a Docker-based or SAC image, or on one that GKE no longer offers',
  rationale: 'It cannot be upgraded until its image type changes.',
  advice: 'Move the pool to COS_CONTAINERD or UBUNTU_CONTAINERD.',
  async test({ config }, cloud) {
    const type = config?.imageType?.toUpperCase();
    const { validImageTypes } = await cloud('serverConfig');
    const isStale = type && (!type.includes('CONTAINERD') || type.includes('_SAC') || !validImageTypes?.includes(type));
    return isStale && `Its image type is ${type}.`;
  },
});

const noNotifications = onGke({
  id: 'NoUpgradeNotifications',
  severity: 'info',
  finds: 'A cluster that publishes no upgrade notifications',
  rationale: 'The first that you hear of an upgrade is its effect.',
  advice: 'Send cluster notifications to a Pub/Sub topic, upgrade events included.',
  test({ notificationConfig }) {
    const { enabled, filter } = notificationConfig?.pubsub ?? {};
    if (!enabled) return 'Cluster notifications are off.';
    const types = filter?.eventType ?? [];
    return (
      types.length > 0 && !types.some((type) => type.startsWith('UPGRADE')) && `Only ${listed(types)} is published.`
    );
  },
});

export const GKE_UPGRADE_CHECKS = [
  behind,
  noChannel,
  noAutoUpgrade,
  noAutoRepair,
  noWindow,
  exclusion,
  staleImage,
  noNotifications,
];
