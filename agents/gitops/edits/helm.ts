import type { Change } from '../../../crds/card/proposal.ts';
import { mergeJson } from '../../patch/apply.ts';
import { isBlank } from '../../patch/agreement.ts';
import { pathLabel, valueAt, withChange } from '../../patch/changes.ts';
import { editYaml } from '../../yaml/edit.ts';
import type { ChartSource } from '../releases/release.ts';
import { dependenciesOf, yamlIn, type Chart } from '../render/charts.ts';
import { documentEdit, sharingOf, type Candidate, type Wish } from './candidate.ts';
import { valueGuesses } from './value-guesses.ts';

/** One of the sets of values that Helm merges. */
interface Layer {
  values: unknown;
  file?: string;
  /** Left out where it cannot be edited. */
  edit?: (edit: (values: unknown) => unknown) => Candidate;
}

const merged = (layers: Layer[]): unknown =>
  layers.reduce<unknown>((below, { values }) => mergeJson(below, values ?? {}), {});

/** Each dependency's folder in the chart, and its key in the values. */
const subchartsOf = (chart: Chart) =>
  dependenciesOf(chart).map(({ name, alias = name }) => ({ folder: `charts/${name}/`, key: alias }));

function usedValues(chart: Chart): string[][] {
  return [{ folder: '', key: '' }, ...subchartsOf(chart)].flatMap(({ folder, key }) => {
    const templates = [...chart].filter(([path]) => path.startsWith(`${folder}templates/`));
    const names = templates.flatMap(([, bytes]) => bytes.toString().match(/(?<=\.Values\.)[\w.]{1,200}/g) ?? []);
    return [...new Set(names)].map((name) => [key, ...name.split('.')].filter(Boolean));
  });
}

function inlineLayer(
  { files, deployer }: Wish,
  { at: path, values, isText }: NonNullable<ChartSource['inline']>,
): Layer {
  const from = valueAt(deployer, path);
  const edited = (edit: (values: unknown) => unknown) => (isText ? editYaml(String(from), edit) : edit(values));
  return {
    values,
    edit:
      deployer &&
      ((edit) => ({ make: () => ({ files, deployer: withChange(deployer, { path, from, to: edited(edit) }) }) })),
  };
}

/** From the weakest to the strongest. A chart's defaults are for all its users, so a values file spares them. */
function layersOf(wish: Wish, { chart: where, valueFiles, inline }: ChartSource, chart: Chart): Layer[] {
  const inFile = (file: string): Layer[] => {
    const [first = {}, ...rest] = wish.files.has(file) ? wish.files.yaml(file) : [];
    return [first, ...rest].map((values, at) => ({ file, values, edit: (edit) => documentEdit(wish, file, at, edit) }));
  };
  const mayEditDefaults = typeof where === 'string' && valueFiles.length === 0;
  return [
    ...subchartsOf(chart).map(({ folder, key }) => ({
      values: { [key]: yamlIn(chart, `${folder}values.yaml`) ?? {} },
    })),
    ...(mayEditDefaults ? inFile(`${where}/values.yaml`) : [{ values: yamlIn(chart, 'values.yaml') }]),
    ...valueFiles.flatMap(inFile),
    ...(inline ? [inlineLayer(wish, inline)] : []),
  ];
}

function inLayers(wish: Wish, layers: Layer[], guess: Change): Candidate[] {
  // Helm merges maps and replaces lists, so a layer must hold the whole of a list.
  const listAt = guess.path.findIndex((step) => typeof step !== 'string');
  const path = listAt < 0 ? guess.path : guess.path.slice(0, listAt);
  const sets = ({ values }: Layer) => valueAt(values, path) !== undefined;
  const setter = layers.findLast(sets);
  // A deployer that has no values yet gets some only to spare a file that others read.
  const isUnused = ({ file, values }: Layer) => Number(!file && isBlank(values));
  const editable = layers.slice(setter ? layers.indexOf(setter) : 0).filter(({ edit }) => edit);
  const [place] = editable
    .toReversed()
    .sort((first, second) => sharingOf(wish, first) - sharingOf(wish, second) || isUnused(first) - isUnused(second));
  // Of a file's documents, the one that sets it, or else the first, which is all that an older Helm reads.
  const best = editable.find(({ file }) => file === place?.file);
  if (!best?.edit) return [];
  const removal = layers.slice(0, layers.indexOf(best)).some(sets) ? null : undefined;
  return [
    best.edit((values) =>
      withChange(values, { path, to: valueAt(withChange(merged(layers), guess), path) ?? removal }),
    ),
  ];
}

function inParameters({ files, deployer }: Wish, { parameters }: ChartSource, guess: Change): Candidate[] {
  const at = parameters?.list.findIndex(({ name }) => name === pathLabel(guess.path)) ?? -1;
  if (!deployer || !parameters || at < 0) return [];
  const change = { path: [...parameters.at, at, 'value'], to: String(guess.to) };
  return [{ make: () => ({ files, deployer: withChange(deployer, change) }) }];
}

/** The edits to a release's values, the best first: each in the strongest place that the fewest releases share. */
export function valueCandidates(wish: Wish, source: ChartSource, chart: Chart): Candidate[] {
  const layers = layersOf(wish, source, chart);
  const set = (values: unknown, { name, value }: { name: string; value: string }) =>
    withChange(values, { path: name.split('.'), to: value });
  const values = (source.parameters?.list ?? []).reduce(set, merged(layers));
  return valueGuesses(wish, values, usedValues(chart)).flatMap((guess) => [
    ...inParameters(wish, source, guess),
    ...inLayers(wish, layers, guess),
  ]);
}
