import { containerCause } from '../../cause.ts';
import { eventFor, fromEvent } from '../../evidence.ts';
import { editContainer } from '../../pods/edits.ts';
import { mayHaveEnded } from '../../pods/cases.ts';

export default containerCause({
  name: 'PostStartHookFailure',
  finds: 'A `postStart` hook that fails, so that the kubelet kills the container.',
  fix: 'Removes the hook.',
  rank: 'first',
  detect(subject) {
    const { container, events, waiting, exit, who } = subject;
    const hook = container.lifecycle?.postStart;
    const event = eventFor(events, ['FailedPostStartHook']);
    const isBlamed = event && (exit ? mayHaveEnded(event, exit) : waiting.reason);
    if (!hook || !(waiting.reason === 'PostStartHookError' || isBlamed)) return undefined;
    const action = hook.exec?.command?.join(' ') ?? `GET ${hook.httpGet?.path} on port ${hook.httpGet?.port}`;
    const words = {
      title: `Remove the postStart hook of ${container.name}`,
      tradeoff: 'Whatever the hook sets up will not be done.',
    };
    return {
      summary: `${who} is killed after each start because its postStart lifecycle hook fails: ${action}`,
      evidence: [fromEvent(event)],
      fixes: [editContainer(subject, words, (draft) => delete draft.lifecycle?.postStart)],
      advice: "The kubelet does not keep a hook's output. Run its command in the image to see why it fails.",
    };
  },
});
