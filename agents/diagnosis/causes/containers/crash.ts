import { containerCause, type Verdict } from '../../cause.ts';
import { blamedServices } from '../../network/calls.ts';
import { logSays, type ContainerCase } from '../../pods/cases.ts';
import { jobFailure } from '../../pods/suspects.ts';
import { wasLost, type Exit } from '../../pods/health.ts';
import { fromEvent } from '../../evidence.ts';
import { MINUTE } from '../../words.ts';
import { conditionIs } from '../../../snapshot/objects.ts';

const SIGNALS: Record<number, string> = {
  132: 'SIGILL',
  134: 'SIGABRT',
  137: 'SIGKILL',
  139: 'SIGSEGV, a segmentation fault',
  143: 'SIGTERM',
};

const restartsOf = ({ status }: ContainerCase): string =>
  status.state?.running && status.restartCount < 2 ? 'crashed and restarted' : 'keeps crashing (CrashLoopBackOff)';

function lost({ cluster, pod, who, events }: ContainerCase, exit: Exit): Verdict {
  const since = exit.finishedAt ?? conditionIs(pod, 'Ready', 'False')?.lastTransitionTime;
  return {
    summary: `${who} was lost (${exit.reason}), as when node ${pod.spec?.nodeName} restarts, and has not started again.`,
    confidence: 'medium',
    evidence: [fromEvent(events.find(({ type }) => type === 'Warning'))],
    standing: since && cluster.secondsSince(since) < 2 * MINUTE ? 'symptom' : undefined,
  };
}

export default containerCause({
  name: 'Crash',
  finds:
    'Any other failed exit, with the log line that explains it. If that blames a Service which has a fault, the crash is its symptom.',
  rank: 'last',
  async detect(subject) {
    const { exit, who, log, pod, cluster, waiting } = subject;
    if (!exit)
      return waiting.reason
        ? { summary: `${who} is waiting (${waiting.reason}): ${waiting.message}`, confidence: 'low' }
        : undefined;
    if (wasLost(exit)) return lost(subject, exit);
    const signal = SIGNALS[exit.exitCode];
    const job = cluster.ownerOf(pod);
    const gaveUp = job && jobFailure(job);
    const verb = pod.spec?.restartPolicy === 'Never' || gaveUp ? 'failed' : restartsOf(subject);
    const outcome = gaveUp ? ` The Job has given up (${gaveUp.reason}).` : '';
    return {
      summary: `${who} ${verb} with exit code ${exit.exitCode}${signal ? ` (${signal})` : ''}.${outcome}${logSays(subject) || ' It left no log.'}`,
      confidence: log.complaints.length > 0 ? 'high' : 'medium',
      because: await blamedServices(subject),
      advice:
        log.complaints.length > 0
          ? undefined
          : "Nothing in its log explains the exit. Check its command, and turn up the program's logging.",
    };
  },
});
