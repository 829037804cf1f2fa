import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isObject, listAt, own, type JsonObject } from '../../json.ts';
import { valueAt, withChange } from '../../patch/changes.ts';
import { isYaml, pathFrom } from '../../repository/paths.ts';
import { editYaml } from '../../yaml/edit.ts';
import { manifestsIn, mapManifests } from '../../yaml/read.ts';
import { yamlOf } from '../../yaml/write.ts';
import type { ManifestSource } from '../releases/release.ts';
import { Inputs } from '../render/inputs.ts';
import { isKustomization, PATCH_LISTS } from '../render/kustomization.ts';
import { documentEdit, fileEdit, sharingOf, type Candidate, type Wish } from './candidate.ts';
import { imageEntry, newImageOf, withImage } from './images.ts';
import { isAbout, operationFor, withOperationChanged, withStrategicChange } from './patches.ts';

type Edit = (kustomization: JsonObject) => JsonObject;

const isReplicas = ({ change }: Wish): boolean => isDeepStrictEqual(change.path, ['spec', 'replicas']);

const mapList =
  (field: string, edit: (items: unknown[]) => unknown[]): Edit =>
  (kustomization) =>
    field in kustomization ? { ...kustomization, [field]: edit(listAt(kustomization, field)) } : kustomization;

const appending =
  (field: string, item: unknown): Edit =>
  (kustomization) => ({ ...kustomization, [field]: [...listAt(kustomization, field), item] });

/** With `mustSet`, only a patch that already sets the field is changed. */
function patchEdit(wish: Wish, mustSet: boolean) {
  return (patch: unknown) => {
    if (Array.isArray(patch)) return mustSet ? withOperationChanged(patch, wish) : patch;
    const sets = valueAt(patch, wish.change.path) !== undefined;
    return isAbout(wish.object, patch) && sets === mustSet ? withStrategicChange(patch, wish) : patch;
  };
}

function inlinePatchEdits(wish: Wish, kustomization: unknown, mustSet: boolean): Edit[] {
  return PATCH_LISTS.flatMap((field) =>
    listAt(kustomization, field).flatMap((entry, at): Edit[] => {
      const text = own(entry, 'patch');
      if (typeof text !== 'string') return [];
      return [
        (each) =>
          withChange(each, { path: [field, at, 'patch'], from: text, to: editYaml(text, patchEdit(wish, mustSet)) }),
      ];
    }),
  );
}

/** Changes to what a kustomization already says of the field. */
function corrections(wish: Wish, kustomization: unknown): Edit[] {
  const { change, object } = wish;
  const image = newImageOf(change);
  const recount = (entry: unknown) =>
    isObject(entry) && object.metadata.name.includes(String(entry.name)) ? { ...entry, count: change.to } : entry;
  return [
    ...(image ? [mapList('images', (entries) => withImage(entries, String(change.from), image))] : []),
    ...(isReplicas(wish) ? [mapList('replicas', (entries) => entries.map(recount))] : []),
    ...inlinePatchEdits(wish, kustomization, true),
  ];
}

/** New entries, the plainest first. `name` is the object's as it is declared. */
function additions(wish: Wish, name: string): Edit[] {
  const { apiVersion, kind, metadata } = wish.object;
  const image = newImageOf(wish.change);
  const patch =
    (body: () => unknown, namespace?: string): Edit =>
    (kustomization) =>
      appending('patches', { target: { kind, name, ...(namespace && { namespace }) }, patch: yamlOf(body()) })(
        kustomization,
      );
  const bodies = [
    () => withStrategicChange({ apiVersion, kind, metadata: { name } }, wish),
    () => [operationFor(wish)],
  ];
  return [
    ...(image ? [appending('images', imageEntry(String(wish.change.from), image))] : []),
    ...(isReplicas(wish) ? [appending('replicas', { name, count: wish.change.to })] : []),
    ...bodies.map((body) => patch(body)),
    ...(metadata.namespace ? bodies.map((body) => patch(body, metadata.namespace)) : []),
  ];
}

function deployerEdits(
  { files, deployer }: Wish,
  { overridesAt: path }: ManifestSource,
  edits: (fields: unknown) => Edit[],
): Candidate[] {
  const fields = path && valueAt(deployer, path);
  if (!path || !isObject(fields)) return [];
  return edits(fields).map((edit) => ({
    make: () => ({ files, deployer: withChange(deployer, { path, from: fields, to: edit(fields) }) }),
  }));
}

function patchFilesOf({ files }: Wish, kustomization: string): string[] {
  const entries = PATCH_LISTS.flatMap((field) => listAt(files.yaml(kustomization)[0], field));
  return entries
    .flatMap((entry) => pathFrom(posix.dirname(kustomization), String(own(entry, 'path') ?? entry)) ?? [])
    .filter((path) => files.has(path));
}

/** The edits to manifests and kustomizations, the best first. None is in a base where an overlay could take it. */
export function manifestCandidates(wish: Wish, source: ManifestSource): Candidate[] {
  const { files, object, change } = wish;
  const inputs = new Inputs(files);
  const read = inputs.ofSource(source);
  const patchFiles = read.filter(isKustomization).flatMap((file) => patchFilesOf(wish, file));
  const declarations = read
    .filter((file) => isYaml(file) && !patchFiles.includes(file) && files.bytes(file).includes(object.kind))
    .flatMap((file) =>
      manifestsIn(files.yamlIfValid(file))
        .filter((each) => isAbout(object, each))
        .map(({ metadata }) => ({ file, metadata })),
    )
    .sort((first, second) => second.metadata.name.length - first.metadata.name.length);
  const kustomizations = read.filter(isKustomization);
  const holders = kustomizations.filter((file) =>
    inputs.ofSource({ path: posix.dirname(file) }).includes(declarations[0]?.file ?? ''),
  );
  const inEach = (all: string[], edits: (kustomization: unknown) => Edit[]) =>
    all.flatMap((file) =>
      edits(files.yaml(file)[0]).map((edit) => documentEdit(wish, file, 0, (document) => edit(document as JsonObject))),
    );
  const name = declarations[0]?.metadata.name ?? object.metadata.name;
  const added = inEach(holders.toReversed(), () => additions(wish, name));
  const inDeclarations = declarations.map(({ file, metadata }) =>
    fileEdit(wish, file, (document) =>
      mapManifests(document, (each) =>
        each.kind === object.kind &&
        each.metadata.name === metadata.name &&
        each.metadata.namespace === metadata.namespace
          ? withChange(each, change)
          : each,
      ),
    ),
  );
  const leastSharing = Math.min(...added.map((candidate) => sharingOf(wish, candidate)));
  return [
    ...deployerEdits(wish, source, (fields) => corrections(wish, fields)),
    ...inEach(kustomizations, (kustomization) => corrections(wish, kustomization)),
    ...patchFiles.map((file) => fileEdit(wish, file, patchEdit(wish, true))),
    ...inDeclarations,
    ...patchFiles.map((file) => fileEdit(wish, file, patchEdit(wish, false))),
    ...inEach(holders, (kustomization) => inlinePatchEdits(wish, kustomization, false)),
    ...added,
    ...deployerEdits(wish, source, (fields) => (own(fields, 'patches') ? additions(wish, name) : [])),
  ]
    .filter((candidate) => sharingOf(wish, candidate) <= leastSharing)
    .sort((first, second) => sharingOf(wish, first) - sharingOf(wish, second));
}
