import { posix } from 'node:path';
import type { Fix } from '../../../../crds/card/finding.ts';
import { slug } from '../../../../crds/text.ts';
import type { Container } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { complaint, logSays, type ContainerCase } from '../../pods/cases.ts';
import { editContainer } from '../../pods/edits.ts';
import { mountAt, pathIn } from '../../pods/files.ts';

const SCRATCH = /^\/(?:tmp|run|var\/(?:tmp|run|log|cache))(?=\/|$)/;

function addScratch(subject: ContainerCase, path: string): Fix | undefined {
  const mountPath = SCRATCH.exec(path)?.[0] ?? (posix.dirname(path) === '/' ? path : posix.dirname(path));
  // An empty volume there would hide the image's own files.
  if (/^\/(?:etc|usr|bin|lib|sbin|app|opt)$/.test(mountPath)) return undefined;
  const name = slug(`scratch${mountPath}`);
  const words = {
    title: `Mount an emptyDir at ${mountPath}`,
    tradeoff: 'It hides what the image has there, and what is written is lost with the pod.',
  };
  return editContainer(subject, words, (draft, spec) => {
    draft.volumeMounts = [...(draft.volumeMounts ?? []), { name, mountPath }];
    spec.volumes = [...(spec.volumes ?? []), { name, emptyDir: {} }];
  });
}

export default containerCause({
  name: 'ReadOnlyFilesystem',
  finds: 'A crash on writing to a read-only root filesystem or mount.',
  fix: 'Mounts an emptyDir there, or makes the filesystem writable.',
  detect(subject) {
    const { exit, container, who } = subject;
    const line = exit && complaint(subject, /read-only file ?system|EROFS/i)?.input;
    if (!line) return undefined;
    const path = pathIn(line);
    const { mount, volume } = (path && mountAt(subject, path)) || {};
    const lead = `${who} crashes writing to ${path ?? 'a file'}`;
    if (mount) {
      const words = { title: `Mount ${mount.name} writable` };
      const unlock = ({ volumeMounts }: Container) =>
        delete volumeMounts?.find((one) => one.mountPath === mount.mountPath)?.readOnly;
      return {
        summary: `${lead}: volume ${mount.name} is mounted read-only (readOnly) at ${mount.mountPath}.${logSays(subject)}`,
        fixes: [!volume?.configMap && !volume?.secret && !volume?.projected && editContainer(subject, words, unlock)],
      };
    }
    if (!container.securityContext?.readOnlyRootFilesystem) return undefined;
    const words = { title: 'Make the root filesystem writable', tradeoff: 'It gives up a protection.' };
    return {
      summary: `${lead}: its securityContext sets readOnlyRootFilesystem, and no volume is mounted there.${logSays(subject)}`,
      fixes: [
        path && addScratch(subject, path),
        editContainer(
          subject,
          words,
          (draft) => (draft.securityContext = { ...draft.securityContext, readOnlyRootFilesystem: false }),
        ),
      ],
    };
  },
});
