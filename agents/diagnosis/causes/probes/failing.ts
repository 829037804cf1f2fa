import { containerCause } from '../../cause.ts';
import { fromEvent, safeText } from '../../evidence.ts';
import { blamedServices } from '../../network/calls.ts';
import { logSays } from '../../pods/cases.ts';
import { failingProbe, hasHadItsTime } from '../../pods/probes.ts';

export default containerCause({
  name: 'ProbeFailure',
  finds: 'Any other probe that restarts a container, or keeps it unready for longer than a start takes.',
  rank: 'late',
  async detect(subject) {
    const failing = failingProbe(subject);
    if (!failing) return undefined;
    const { cluster, pod, log } = subject;
    const result = safeText(await cluster.redactorWithSettings(pod), failing.result, 160);
    return {
      summary: `${failing.subject} fails, ${failing.effect}${result && `: ${result}`}.${log.complaints.length > 0 ? logSays(subject) : ''}`,
      evidence: [fromEvent(failing.event)],
      because: await blamedServices(subject),
      standing: hasHadItsTime(subject, failing) ? undefined : 'symptom',
      advice: 'Find out why the program fails its own check. Loosening the probe would only hide it.',
    };
  },
});
