import { containerCause } from '../../cause.ts';
import { fromEvent } from '../../evidence.ts';
import { blamedServices, connectionTrouble } from '../../network/calls.ts';
import { logSays } from '../../pods/cases.ts';
import { editContainer } from '../../pods/edits.ts';
import { runSeconds } from '../../pods/health.ts';
import { loggedPorts } from '../../pods/ports.ts';
import { allowedSeconds, failingProbe, isRefused, isWarmingUp } from '../../pods/probes.ts';
import { duration } from '../../words.ts';

const STARTUP = { periodSeconds: 5, failureThreshold: 60 };

export default containerCause({
  name: 'ProbeKillsSlowStart',
  finds: 'A liveness or startup probe that kills a container before it has finished starting.',
  fix: 'Adds or lengthens a startup probe.',
  async detect(subject) {
    const { exit, log, container } = subject;
    const failing = failingProbe(subject);
    if (!exit || !failing || log.complaints.length > 0 || loggedPorts(log.lines).length > 0) return undefined;
    const allowed = allowedSeconds(failing.probe);
    const grace = subject.pod.spec?.terminationGracePeriodSeconds ?? 30;
    const neverPassed =
      failing.kind === 'startup' || (!container.startupProbe && runSeconds(exit) <= allowed + grace + 15);
    const wasStarting = isRefused(failing.result) || isWarmingUp(subject);
    if (!neverPassed || !wasStarting) return undefined;
    const failureThreshold = Math.max(STARTUP.failureThreshold, Math.ceil((3 * allowed) / STARTUP.periodSeconds));
    const words = {
      title: `Allow ${duration(failureThreshold * STARTUP.periodSeconds)} to start, with a startup probe`,
      tradeoff: 'A start that really hangs takes that long to be restarted.',
    };
    const { initialDelaySeconds = 0, periodSeconds = 10, failureThreshold: failures = 3 } = failing.probe;
    return {
      summary: `${failing.subject} kills it while it is still starting: a slow start gets only ${allowed} s (initialDelaySeconds ${initialDelaySeconds}, then ${failures} failures ${periodSeconds} s apart)${container.startupProbe ? '' : ', and it has no startupProbe'}.${logSays(subject)}`,
      confidence: 'medium',
      evidence: [fromEvent(failing.event)],
      because: connectionTrouble(subject).length > 0 ? await blamedServices(subject) : [],
      fixes: [
        editContainer(
          subject,
          words,
          (draft) => (draft.startupProbe = { ...failing.probe, ...STARTUP, failureThreshold }),
        ),
      ],
    };
  },
});
