import type { Fix } from '../../../../crds/card/finding.ts';
import { listed } from '../../../../crds/text.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { referencesOf } from '../../../snapshot/workloads.ts';
import { containerCause } from '../../cause.ts';
import { fromSpec } from '../../evidence.ts';
import { complaint, logSays, type ContainerCase } from '../../pods/cases.ts';
import { editContainer } from '../../pods/edits.ts';
import { likelyMeant } from '../../words.ts';

/** Not an error's code, such as ERR_INVALID_URL. */
const NAME = String.raw`\b(?!ERR?_)([A-Z][A-Z\d]{0,40}(?:_[A-Z\d]{1,40}){1,8})\b`;
const LACKING =
  'not set|not defined|not provided|undefined|unset|missing|required|empty|must be (?:set|defined|provided)|unbound variable';
const MISSING = new RegExp(
  [
    `${NAME}["'\`]?:?(?: [\\w ]{0,40}?)?\\b(?:${LACKING})`,
    `(?:[Mm]issing|[Rr]equired|KeyError|[Uu]ndefined|[Uu]nset|[Pp]lease set)[\\w :=]{0,40}?["'\`$]?${NAME}`,
    `(?:variable|env var) ["'\`$]?([A-Z]{3,40})["'\`]? (?:is )?(?:${LACKING})`,
  ].join('|'),
);

async function supply(subject: ContainerCase, name: string): Promise<Fix | undefined> {
  const { cluster, namespace, container, pod } = subject;
  const slip = likelyMeant(
    name,
    (container.env ?? []).map((variable) => variable.name),
  );
  if (slip && Math.abs(slip.length - name.length) <= 2) {
    const words = { title: `Rename the variable ${slip} to ${name}` };
    return editContainer(subject, words, ({ env }) =>
      Object.assign(env?.find((variable) => variable.name === slip) ?? {}, { name }),
    );
  }
  for (const { name: source } of referencesOf(pod.spec).filter(({ kind }) => kind === 'ConfigMap')) {
    const read = await cluster.fetch(builtIn.configMaps, namespace, source);
    const key =
      read.outcome === 'found' &&
      Object.keys(read.value.data ?? {}).find((one) => one.toUpperCase().replaceAll(/\W/g, '_') === name);
    if (!key) continue;
    const variable = { name, valueFrom: { configMapKeyRef: { name: source, key } } };
    const words = { title: `Set ${name} from key ${key} of ConfigMap ${source}` };
    return editContainer(subject, words, (draft) => (draft.env = [...(draft.env ?? []), variable]));
  }
  return undefined;
}

export default containerCause({
  name: 'MissingEnvironmentVariable',
  finds: 'A crash whose log asks for a variable that the container lacks.',
  fix: 'Renames a misspelt variable, or takes it from a ConfigMap that the pod already uses.',
  async detect(subject) {
    const { exit, container, who, pod } = subject;
    const name = exit && complaint(subject, MISSING)?.slice(1).find(Boolean);
    const given = container.env?.find((variable) => variable.name === name);
    if (!name || given?.value) return undefined;
    const names = (container.env ?? []).map((variable) => variable.name);
    return {
      summary: `${who} crashes with exit code ${exit.exitCode} because the environment variable ${name} is ${given ? 'empty' : 'missing'}.${logSays(subject)}`,
      confidence: given?.valueFrom || container.envFrom ? 'medium' : 'high',
      evidence: [fromSpec(pod, `${container.name} sets these variables: ${listed(names, 20)}`)],
      fixes: [!given && (await supply(subject, name))],
      advice: `Set ${name} on container ${container.name}.`,
    };
  },
});
