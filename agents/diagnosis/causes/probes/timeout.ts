import type { Container } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { fromEvent } from '../../evidence.ts';
import { blamedServices } from '../../network/calls.ts';
import { editContainer } from '../../pods/edits.ts';
import { failingProbe, hasHadItsTime, isRefused, probesOf } from '../../pods/probes.ts';

export default containerCause({
  name: 'ProbeTimeout',
  finds: 'A probe that gets no answer within its timeout.',
  fix: 'Lengthens the timeout.',
  async detect(subject) {
    const failing = failingProbe(subject);
    if (!failing || !/deadline exceeded|Client\.Timeout|timed out|i\/o timeout/.test(failing.result)) return undefined;
    if (isRefused(failing.result) || !hasHadItsTime(subject, failing)) return undefined;
    const { timeoutSeconds = 1 } = failing.probe;
    const longer = Math.max(10, 3 * timeoutSeconds);
    const words = {
      title: `Give the probes ${longer} s to answer`,
      tradeoff: 'It does not help if the program hangs, or is starved of CPU.',
    };
    const lengthen = (draft: Container) => {
      for (const probe of probesOf(draft)) probe.timeoutSeconds = Math.max(longer, probe.timeoutSeconds ?? 1);
    };
    return {
      summary: `${failing.subject} times out after its timeoutSeconds of ${timeoutSeconds}, ${failing.effect}.`,
      evidence: [fromEvent(failing.event)],
      because: await blamedServices(subject),
      fixes: [editContainer(subject, words, lengthen)],
    };
  },
});
