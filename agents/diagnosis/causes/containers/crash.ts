import { containerCause } from '../../cause.ts';
import { blamedServices } from '../../network/calls.ts';
import { logSays } from '../../pods/cases.ts';
import { jobFailure } from '../../pods/suspects.ts';

const SIGNALS: Record<number, string> = {
  132: 'SIGILL',
  134: 'SIGABRT',
  137: 'SIGKILL',
  139: 'SIGSEGV, a segmentation fault',
  143: 'SIGTERM',
};

export default containerCause({
  name: 'Crash',
  finds:
    'Any other failed exit, with the log line that explains it. If that blames a Service which has a fault, the crash is its symptom.',
  rank: 'last',
  async detect(subject) {
    const { exit, who, log, pod, cluster, waiting, status } = subject;
    if (!exit)
      return waiting.reason
        ? { summary: `${who} is waiting (${waiting.reason}): ${waiting.message}`, confidence: 'low' }
        : undefined;
    const signal = SIGNALS[exit.exitCode];
    const job = cluster.ownerOf(pod);
    const gaveUp = job && jobFailure(job);
    const hasEnded = pod.spec?.restartPolicy === 'Never' || gaveUp;
    const isFirst = status.state?.running && status.restartCount < 2;
    const verb = hasEnded ? 'failed' : isFirst ? 'crashed and restarted' : 'keeps crashing (CrashLoopBackOff)';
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
