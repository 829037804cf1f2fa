import { listed } from '../../../../crds/text.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { unique } from '../../../collections.ts';
import { onEach, onWorkloads } from '../../check.ts';
import { POD_MAKERS } from '../../workloads.ts';
import {
  classNameOf,
  classOf,
  computeClasses,
  familyOf,
  hasLastResort,
  prioritiesOf,
  selectedClasses,
  type Priority,
} from './compute-class.ts';

/** What runs out together. A pod family leaves the choice of machine to GKE. */
const stockOf = (priority: Priority): string[] =>
  priority.nodepools ?? [familyOf(priority) ?? priority.gpu?.type ?? priority.tpu?.type ?? 'any'];

const noFallback = onEach([computeClasses], {
  id: 'ComputeClassNoFallback',
  severity: 'warning',
  finds: 'A ComputeClass whose priorities all draw on one machine family, accelerator or pool',
  rationale: 'When that runs out in the region, its pods stay Pending.',
  advice: 'Add a priority with another machine family.',
  test(computeClass) {
    const [only = 'any', other] = unique(prioritiesOf(computeClass).flatMap(stockOf));
    return only !== 'any' && !other && !hasLastResort(computeClass) && `Every priority needs ${only}.`;
  },
});

const noFloor = onEach([computeClasses], {
  id: 'ComputeClassNoOnDemandFloor',
  severity: 'warning',
  finds: 'A ComputeClass with only Spot priorities',
  rationale: 'Spot capacity goes across a whole region at once, just when demand is highest.',
  advice: 'End the priorities with one that is not Spot.',
  test(computeClass) {
    const priorities = prioritiesOf(computeClass);
    return (
      priorities.length > 0 &&
      priorities.every(({ spot }) => spot) &&
      !hasLastResort(computeClass) &&
      'Every priority is Spot.'
    );
  },
});

const LARGE_CORES = 32;
const coresOf = ({ machineType = '', minCores }: Priority): number =>
  Number(/^\w+-[a-z]+-(\d+)(?:-|$)/.exec(machineType)?.[1] ?? minCores ?? 0);

const onlyLarge = onEach([computeClasses], {
  id: 'ComputeClassOnlyLargeMachines',
  severity: 'warning',
  finds: `A ComputeClass whose priorities all need more than ${LARGE_CORES} cores`,
  rationale: 'Large machines need a nearly empty host, so they run out first.',
  advice: 'Add a priority with smaller machines, and run more replicas.',
  test(computeClass) {
    const smallest = Math.min(...prioritiesOf(computeClass).map(coresOf));
    return smallest > LARGE_CORES && smallest < Infinity && `Its smallest machine has ${smallest} cores.`;
  },
});

const MAX_PRIORITIES = 10;

const starved = onEach([computeClasses], {
  id: 'ComputeClassStarvedPriorities',
  severity: 'warning',
  finds: `A ComputeClass with more than ${MAX_PRIORITIES} priorities`,
  rationale: "The autoscaler's back-off on the first ones ends before it reaches the last, so it starts again.",
  advice: 'Name machine families in place of single machine types.',
  test: (computeClass) =>
    prioritiesOf(computeClass).length > MAX_PRIORITIES && `It has ${prioritiesOf(computeClass).length} priorities.`,
});

const BUILT_IN_CLASS = /^(?:Balanced|Scale-Out|Performance|Accelerator|autopilot(?:-.*)?)$/;

const missingClass = onWorkloads({
  id: 'MissingComputeClass',
  severity: 'critical',
  finds: 'A workload that selects a ComputeClass which does not exist, itself or through its namespace',
  rationale: 'No node will ever be made for its pods.',
  advice: 'Create the class, or correct the name.',
  needs: [computeClasses],
  prefers: [builtIn.namespaces],
  test(workload, cluster) {
    const name = classNameOf(cluster, workload);
    return (
      name &&
      !BUILT_IN_CLASS.test(name) &&
      !classOf(cluster, workload) &&
      `It selects the ComputeClass ${name}, which does not exist.`
    );
  },
});

export const untargetedClass = onEach([computeClasses], {
  id: 'UntargetedComputeClass',
  severity: 'info',
  finds: 'A ComputeClass that no workload and no namespace selects',
  rationale: 'Its fallbacks protect nothing. The workload that it was written for probably lacks the selector.',
  advice: 'Select it with the nodeSelector cloud.google.com/compute-class, or delete it.',
  needs: [...POD_MAKERS, builtIn.namespaces],
  test: ({ metadata: { name }, ...computeClass }, cluster) =>
    name !== 'default' &&
    !BUILT_IN_CLASS.test(name) &&
    !cluster.once(selectedClasses).has(name) &&
    `Nothing selects its nodes (${listed((computeClass.spec?.priorities ?? []).flatMap(stockOf))}).`,
});

export const CLASS_CHECKS = [noFallback, noFloor, onlyLarge, starved, missingClass];
