import { counted } from '../../../crds/text.ts';
import { itemOf, onCompute } from '../cloud/gke.ts';
import { percent, sum } from '../figures.ts';

const startupScript = onCompute(['instances', 'Instance'], {
  id: 'StartupScriptFailed',
  severity: 'warning',
  finds: 'A running instance whose last startup script exited with an error',
  rationale: 'The instance counts as up, and is only half set up.',
  advice: "Read the instance's serial console, mend the script and run it again.",
  async test(instance, cloud) {
    const hasScript = instance.metadata?.items?.some(({ key }) => key?.includes('startup-script'));
    if (instance.status !== 'RUNNING' || !hasScript) return undefined;
    const { exitStatus } = await cloud('startupStatus', itemOf(instance));
    return Boolean(exitStatus) && `Its startup script exited with status ${exitStatus}.`;
  },
});

const stalledGroup = onCompute(['instanceGroupManagers', 'InstanceGroupManager'], {
  id: 'InstanceGroupStalled',
  severity: 'critical',
  finds: 'A managed instance group that is not stable, and that failed to act on an instance in the last day',
  rationale: 'It is short of its size, and retries the same failure.',
  advice: 'Remove the cause that the error names: often quota, stock, addresses or a deleted template.',
  async test(group, cloud, cluster) {
    if (group.status?.isStable) return undefined;
    const errors = (await cloud('groupErrors', itemOf(group))).filter(
      ({ timestamp }) => cluster.daysSince(timestamp) < 1,
    );
    const { code, message } = errors[0]?.error ?? {};
    return (
      errors.length > 0 && `It is not stable, with ${counted(errors.length, 'error')} in a day. ${code}: ${message}`
    );
  },
});

const FULL = 0.9;

const soleTenant = onCompute(['nodeGroups', 'NodeGroup'], {
  id: 'SoleTenantHeadroom',
  severity: 'warning',
  finds: `A sole-tenant node group that cannot grow, with ${percent(FULL)} of its CPUs or its memory in use`,
  rationale: 'No instance can start, or move off a host that fails.',
  advice: 'Add a node, or let the group scale.',
  async test(group, cloud) {
    const { mode = 'OFF', maxNodes } = group.autoscalingPolicy ?? {};
    if (mode !== 'OFF' && (group.size ?? 0) < (maxNodes ?? 0)) return undefined;
    const nodes = await cloud('groupNodes', itemOf(group));
    const [cpus = 0, memory = 0] = (['guestCpus', 'memoryMb'] as const).map(
      (key) =>
        sum(nodes.map((node) => node.consumedResources?.[key])) / sum(nodes.map((node) => node.totalResources?.[key])),
    );
    return (
      (cpus >= FULL || memory >= FULL) && `It uses ${percent(cpus)} of its CPUs and ${percent(memory)} of its memory.`
    );
  },
});

const orphanedSnapshot = onCompute(['snapshots', 'Snapshot'], {
  id: 'OrphanedSnapshot',
  severity: 'info',
  finds: 'A snapshot over 90 days old whose disk is gone',
  rationale: 'It is billed each month, and nothing will ever remove it.',
  advice: 'Delete it, or make it an archive snapshot if it must be kept.',
  async test({ creationTimestamp, sourceDisk, sourceDiskId, snapshotType, selfLink }, cloud, cluster) {
    const age = cluster.daysSince(creationTimestamp);
    const isOfThisProject = sourceDisk?.startsWith(`${selfLink?.split('/global/')[0]}/`);
    if (age < 90 || !isOfThisProject || snapshotType === 'ARCHIVE') return undefined;
    const hasDisk = (await cloud('disks')).some(({ id }) => id === sourceDiskId);
    return !hasDisk && `It is ${age} days old, and its disk ${sourceDisk?.split('/').at(-1)} is gone.`;
  },
});

export const COMPUTE_CHECKS = [startupScript, stalledGroup, soleTenant, orphanedSnapshot];
