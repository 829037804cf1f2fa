import { containerCause } from '../../cause.ts';
import { complaint, logSays } from '../../pods/cases.ts';
import { editPods } from '../../pods/edits.ts';
import { mountAt, pathIn } from '../../pods/files.ts';

const FROM_THE_KERNEL =
  /EACCES|errno|os error|not permitted|\b(?:bind|listen|mkdir|open|creat|writ|touch|chown|chmod)/i;

export default containerCause({
  name: 'PermissionDenied',
  finds: 'A non-root container that crashes because it may not use a file or a port.',
  fix: 'Sets `fsGroup`, where the file is on a volume.',
  rank: 'late',
  detect(subject) {
    const { exit, container, pod, who } = subject;
    const line = exit && complaint(subject, /permission denied|EACCES|operation not permitted/i)?.input;
    const user = container.securityContext?.runAsUser ?? pod.spec?.securityContext?.runAsUser;
    // A database or an API denies permission in the same words.
    if (!line || !user || !(pathIn(line) || FROM_THE_KERNEL.test(line))) return undefined;
    const { volume } = mountAt(subject, pathIn(line) ?? '') ?? {};
    const takesGroup = volume && !volume.hostPath && pod.spec?.securityContext?.fsGroup === undefined;
    const words = {
      title: `Give the pod's volumes to group ${user} with fsGroup`,
      tradeoff: 'A large volume takes a while to change hands.',
    };
    return {
      summary: `${who} runs as user ${user} (runAsUser) and crashes with exit code ${exit.exitCode}, denied permission${volume ? ` on volume ${volume.name}` : ''}.${logSays(subject)}`,
      fixes: [
        takesGroup &&
          editPods(subject, words, (spec) => (spec.securityContext = { ...spec.securityContext, fsGroup: user })),
      ],
    };
  },
});
