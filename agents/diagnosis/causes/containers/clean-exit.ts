import { containerCause } from '../../cause.ts';
import { logSays } from '../../pods/cases.ts';
import { runSeconds } from '../../pods/health.ts';
import { MINUTE } from '../../words.ts';

export default containerCause({
  name: 'ExitsCleanly',
  finds: 'A container that finishes with exit code 0 under a controller that restarts it.',
  rank: 'late',
  detect(subject) {
    const { exit, killedBy, who, log } = subject;
    if (exit?.exitCode !== 0 || killedBy) return undefined;
    // The kubelet does not back off after so long a run. Many workers end themselves to be started afresh.
    if (runSeconds(exit) > 10 * MINUTE) return { summary: `${who} has just restarted.`, standing: 'symptom' };
    return {
      summary: `${who} completes with exit code 0 instead of staying up, and restartPolicy Always keeps restarting it (CrashLoopBackOff). It is one-off work, or it does not run in the foreground.${logSays(subject)}`,
      confidence: log.complaints.length > 0 ? 'medium' : 'high',
      advice: 'Run one-off work as a Job or CronJob. For a server, keep its main process in the foreground.',
    };
  },
});
