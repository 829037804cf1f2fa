import type { Fix } from '../../../../crds/card/finding.ts';
import { formatQuantity, parseQuantity } from '../../../snapshot/quantity.ts';
import { containersOf, podAmount } from '../../../snapshot/workloads.ts';
import { podCause } from '../../cause.ts';
import { eventFor } from '../../evidence.ts';
import type { PodCase } from '../../pods/cases.ts';
import { editPods } from '../../pods/edits.ts';
import { fitsNode, unscheduled } from '../../pods/scheduling.ts';

/** Only a slip of the unit is corrected: cores for millicores, or Gi for Mi. What a program needs is not guessed. */
function correctUnit(subject: PodCase, resource: string, largest: number): Fix | undefined {
  const smaller = (amount = '') => {
    if ((parseQuantity(amount) ?? 0) <= largest) return undefined;
    if (resource === 'cpu') return /^\d*[05]0$|^\d+5$/.test(amount) ? `${amount}m` : undefined;
    return resource === 'memory' && /^\d{3,}Gi?$/.test(amount) ? amount.replace('G', 'M') : undefined;
  };
  const written = containersOf(subject.pod.spec)
    .map(({ resources }) => resources?.requests?.[resource])
    .find(smaller);
  const words = {
    title: `Request ${smaller(written)} of ${resource} in place of ${written}`,
    tradeoff: 'It takes the unit for a slip.',
  };
  return editPods(subject, words, (spec) => {
    for (const amounts of containersOf(spec).flatMap(({ resources }) => [resources?.requests, resources?.limits])) {
      const corrected = amounts?.[resource] === written && smaller(written);
      if (amounts && corrected) amounts[resource] = corrected;
    }
  });
}

export default podCause({
  name: 'InsufficientResources',
  finds:
    'A pod that requests more CPU, memory, GPUs or other resources than any node has free, and that the autoscaler is not helping.',
  fix: 'Corrects a slip of the unit, such as 500 for 500m.',
  async detect(subject) {
    const stuck = await unscheduled(subject, 'resources');
    if (!stuck) return undefined;
    const { spec } = subject.pod;
    const nodes = stuck.nodes.filter((node) => fitsNode(spec, node));
    const needs = [...stuck.message.matchAll(/Insufficient ([\w./-]*\w)/g)].map(([, resource = '']) => ({
      resource,
      wanted: podAmount(spec, 'requests', resource),
      largest: nodes.reduce(
        (most, { status }) => Math.max(most, parseQuantity(status?.allocatable?.[resource]) ?? 0),
        0,
      ),
    }));
    const shortfalls = needs.map(({ resource, wanted, largest }) => {
      const isTooBig = nodes.length > 0 && wanted > largest;
      const room = isTooBig
        ? `the largest node has ${largest && formatQuantity(resource, largest)} allocatable`
        : 'no node has that much free';
      return `it requests ${resource} ${formatQuantity(resource, wanted)}, and ${room}`;
    });
    const refusal = eventFor(subject.events, ['NotTriggerScaleUp', 'FailedScaleUp']);
    return {
      summary: `${stuck.lead}: ${shortfalls.join('; ') || 'the nodes are full'}. ${stuck.message}${refusal ? ` The cluster autoscaler says: ${refusal.message}` : ''}`,
      evidence: stuck.evidence,
      fixes: needs.map(({ resource, largest }) => largest > 0 && correctUnit(subject, resource, largest)),
      advice: 'Lower the request to what the program uses, or add nodes that have room.',
    };
  },
});
