import { isDeepStrictEqual } from 'node:util';
import type { Fix } from '../../crds/card/finding.ts';
import type { KubeObject, ObjectRef } from '../../crds/kube.ts';
import { messageOf } from '../../crds/text.ts';
import { found, isUnread, type ClusterReader, type Read } from '../cluster/reader.ts';
import { resourceOf } from '../cluster/resolve.ts';
import { remembered } from '../collections.ts';
import { holdsRedaction } from '../redaction/redactor.ts';
import { applyFix } from './apply.ts';
import { immutableErrors } from './immutable.ts';
import { schemaErrors } from './schema.ts';

/** `unchecked`: nothing is known against the patch, but the object or its schema could not be read. */
type FixCheck =
  | { outcome: 'valid'; before: KubeObject; after: KubeObject }
  | { outcome: 'invalid' | 'unchecked'; reason: string };

type Patch = Pick<Fix, 'object' | 'patchType' | 'patch'>;

const documents = new WeakMap<ClusterReader, Map<string, Promise<Read<unknown>>>>();

function openApiOf(reader: ClusterReader, apiVersion: string): Promise<Read<unknown>> {
  const known = documents.get(reader) ?? new Map<string, Promise<Read<unknown>>>();
  documents.set(reader, known);
  return remembered(known, apiVersion, () => reader.openApi(apiVersion));
}

export async function readObject(reader: ClusterReader, ref: ObjectRef): Promise<Read<KubeObject>> {
  const resource = await resourceOf(reader, ref);
  return resource.outcome === 'found' ? reader.get(resource.value, ref) : resource;
}

const invalid = (reason: string): FixCheck => ({ outcome: 'invalid', reason });

function checkAgainst(document: Read<unknown>, before: KubeObject, fix: Patch): FixCheck {
  const after = applyFix(before, fix);
  if (isDeepStrictEqual(before, after)) return invalid('the patch changes nothing');
  const errors = document.outcome === 'found' ? schemaErrors(document.value, before, after) : undefined;
  const all = errors?.length ? errors : immutableErrors(before, after);
  if (all.length > 0) return invalid(all.slice(0, 5).join('; '));
  if (errors) return { outcome: 'valid', before, after };
  const reason = isUnread(document) ? document.reason : `the cluster publishes no schema for ${before.kind}`;
  return { outcome: 'unchecked', reason };
}

/** Applies a patch in memory and holds the result to the cluster's schema. Pass `object` if it is already read. */
export async function checkFix(reader: ClusterReader, fix: Patch, object?: KubeObject): Promise<FixCheck> {
  if (holdsRedaction(fix.patch ?? null)) return invalid('the patch holds a redaction marker, not the real value');
  const [read, document] = await Promise.all([
    object ? found(object) : readObject(reader, fix.object),
    openApiOf(reader, fix.object.apiVersion),
  ]);
  if (read.outcome === 'absent') return invalid(`${fix.object.kind} ${fix.object.name} does not exist`);
  if (isUnread(read)) return { outcome: 'unchecked', reason: read.reason };
  try {
    return checkAgainst(document, read.value, fix);
  } catch (error) {
    return invalid(messageOf(error));
  }
}
