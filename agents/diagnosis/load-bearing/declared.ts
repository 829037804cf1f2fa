import { LAST_APPLIED, type KubeObject } from '../../../crds/kube.ts';
import { isObject, own } from '../../json.ts';
import { applyFix } from '../../patch/apply.ts';
import { takesStrategicPatch } from '../../patch/merge-keys.ts';
import { templateOf } from '../../snapshot/workloads.ts';
import { differences, type Difference } from '../changes.ts';
import type { Inquiry } from '../inquiry.ts';
import { revisionsOf } from '../pods/revisions.ts';
import { agrees } from '../../patch/agreement.ts';
import { holdsRedaction } from '../../redaction/redactor.ts';

/** The field managers of people's own commands. `kubectl apply` declares; these only edit. */
const BY_HAND =
  /^(?:kubectl(?!-client-side-apply|-create|-last-applied)|k9s|node-fetch|Mozilla|dashboard|headlamp|GoogleCloudConsole)/;

export interface Declared {
  /** The object as it would be without the edits. */
  reverted: KubeObject;
  changes: Difference[];
  /** As in "kubectl-edit at 2026-01-02T03:04:05Z". */
  editors: string[];
}

export const editsByHand = ({ metadata }: KubeObject) =>
  (metadata.managedFields ?? []).filter(
    ({ manager = '', operation, subresource }) =>
      BY_HAND.test(manager) && operation === 'Update' && subresource !== 'status',
  );

/** A copy without the fields that a manager owns. */
function without(value: unknown, owned: unknown): unknown {
  if (!isObject(owned)) return value;
  const isWhole = (fields: unknown) => isObject(fields) && (Object.keys(fields).length === 0 || '.' in fields);
  if (Array.isArray(value)) {
    const keys = Object.keys(owned).filter((key) => key.startsWith('k:'));
    return value.flatMap((item) => {
      const key = keys.find((one) => agrees(item, JSON.parse(one.slice(2)), []));
      return key && isWhole(owned[key]) ? [] : [without(item, key && owned[key])];
    });
  }
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([field]) => !isWhole(owned[`f:${field}`]));
  return Object.fromEntries(kept.map(([field, part]) => [field, without(part, owned[`f:${field}`])]));
}

/** What differs in meaning between an object as written and as stored. */
export function realChanges(written: unknown, stored: unknown): Difference[] {
  // Both sides are redacted, so values with a marker differ in the part that is shown.
  const isRespelt = ({ path, from, to }: Difference) =>
    !isObject(from) && !holdsRedaction(to ?? null) && agrees(to, from, path);
  const isDefault = (change: Difference) =>
    change.from === undefined ? /^(?:protocol|scheme|apiVersion)$/.test(change.path.at(-1) ?? '') : isRespelt(change);
  return differences(written, stored).filter((change) => !isDefault(change));
}

async function revert(cluster: Inquiry, live: KubeObject): Promise<KubeObject | undefined> {
  const applied = live.metadata.annotations?.[LAST_APPLIED];
  if (applied?.startsWith('{')) {
    const stripped = editsByHand(live).reduce<unknown>((object, { fieldsV1 }) => without(object, fieldsV1), live);
    const patchType = takesStrategicPatch(live.apiVersion) ? 'strategic' : 'merge';
    const patch = JSON.parse(applied, (_, value: unknown) => value ?? undefined) as unknown;
    return applyFix(stripped as KubeObject, { patchType, patch });
  }
  // Server-side apply keeps no copy, but a workload's last revision shows what an edit replaced.
  const editedTemplate = editsByHand(live).some(({ fieldsV1 }) => own(own(fieldsV1, 'f:spec'), 'f:template'));
  const previous = editedTemplate ? (await revisionsOf(cluster, live))[1] : undefined;
  if (!previous) return undefined;
  const reverted = structuredClone(live);
  Object.assign(templateOf(reverted) ?? {}, { spec: previous.template.spec });
  return reverted;
}

/** What was declared for a redacted object. Undefined where the cluster keeps no record of that. */
export async function declaredState(cluster: Inquiry, live: KubeObject): Promise<Declared | undefined> {
  const reverted = await revert(cluster, live);
  return (
    reverted && {
      reverted,
      changes: realChanges(reverted, live).filter(({ path }) => path[0] !== 'status'),
      editors: editsByHand(live).map(({ manager, time }) => (time ? `${manager} at ${time}` : `${manager}`)),
    }
  );
}
