import { Cron } from 'croner';
import { builtIn } from '../../../cluster/resources.ts';
import { present } from '../../../collections.ts';
import { named, type Kind } from '../../../snapshot/objects.ts';
import { objectCause } from '../../cause.ts';
import { fromEvent, fromStatus } from '../../evidence.ts';
import { specChangedAt } from '../../progress.ts';
import { duration, HOUR, MINUTE } from '../../words.ts';

const LATE_SECONDS = 5 * MINUTE;

/** Null for a schedule that never comes, such as 30 February. */
function nextRun({ spec, status, metadata }: Kind<'cronJobs'>): Date | null | undefined {
  const { schedule = '', timeZone } = spec ?? {};
  if (/^@every|TZ=/.test(schedule)) return undefined;

  // A schedule that was changed or resumed owes nothing for the time before.
  const since = present([status?.lastScheduleTime, metadata.creationTimestamp, specChangedAt({ metadata })])
    .sort()
    .at(-1);
  const zone = timeZone ? { timezone: timeZone } : { utcOffset: 0 };
  return new Cron(schedule.replaceAll('?', '*'), { ...zone, sloppyRanges: true }).nextRun(since);
}

const blockingRun = ({ spec, status }: Kind<'cronJobs'>) =>
  spec?.concurrencyPolicy === 'Forbid' ? status?.active?.[0] : undefined;

export default objectCause({
  name: 'CronJobNotRunning',
  finds: 'A CronJob that misses its schedule, is held up by a run that does not end, or whose schedule never comes.',
  kinds: [builtIn.cronJobs],
  detect(cronJob, cluster) {
    const { spec, status } = cronJob;
    const due = spec?.suspend ? undefined : nextRun(cronJob);
    const lead = `${named(cronJob)} (schedule "${spec?.schedule}")`;
    if (due === null) return { summary: `${lead} will never run: no date matches its schedule.` };
    const late = cluster.secondsSince(due?.toISOString());
    const active = blockingRun(cronJob);
    if (late < (active ? HOUR : LATE_SECONDS)) return undefined;
    const event = cluster.eventsOf(cronJob).find(({ type }) => type === 'Warning');
    const why = active
      ? `Job ${active.name} is still running, and concurrencyPolicy is Forbid`
      : (event?.message ?? 'its controller has not started it');
    return {
      summary: `${lead} missed its run of ${due?.toISOString()}, ${duration(late)} ago: ${why}.`,
      confidence: active || event ? 'high' : 'medium',
      evidence: [fromStatus(cronJob, `lastScheduleTime is ${status?.lastScheduleTime ?? 'not set'}`), fromEvent(event)],
      advice: active
        ? 'Find why that Job does not end, and set activeDeadlineSeconds so that one run cannot hold up the rest.'
        : undefined,
    };
  },
});
