import { listAt, own } from '../../json.ts';
import type { Files } from '../../repository/files.ts';
import { pathFrom } from '../../repository/paths.ts';
import { isChart, type Release, type Source } from '../releases/release.ts';
import { componentsOf, kustomizationIn, partsOf, referencesOf } from './kustomization.ts';

/** Works out, without running anything, which files a render reads. */
export class Inputs {
  private readonly known = new Map<string, string[]>();

  constructor(private readonly files: Files) {}

  /** With symlinks resolved. */
  of({ sources }: Pick<Release, 'sources'>): string[] {
    return [...new Set(sources.flatMap((source) => this.ofSource(source)).map((path) => this.files.real(path)))];
  }

  /** Each kustomization comes before what it names. */
  ofSource(source: Source): string[] {
    if (isChart(source))
      return [...(typeof source.chart === 'string' ? this.ofChart(source.chart) : []), ...source.valueFiles];
    return [...new Set([...partsOf(this.files, source), ...componentsOf(source)].flatMap((part) => this.ofPart(part)))];
  }

  private ofPart(path: string): string[] {
    const file = kustomizationIn(this.files, path);
    if (!file) return this.files.has(path) ? [path] : [];
    const known = this.known.get(path);
    if (known) return known;
    // Ends a cycle, which kustomize will report.
    this.known.set(path, []);
    const named = referencesOf(this.files.yamlIfValid(file)[0]).flatMap((reference) => pathFrom(path, reference) ?? []);
    const inputs = [...new Set([file, ...named.flatMap((part) => this.ofPart(part))])];
    this.known.set(path, inputs);
    return inputs;
  }

  /** Not the values files of each environment, which often stand beside a chart's own. */
  private ofChart(folder: string, seen = new Set<string>()): string[] {
    const definition = `${folder}/Chart.yaml`;
    if (!this.files.has(definition) || seen.has(folder)) return [];
    seen.add(folder);
    const linked = listAt(this.files.yamlIfValid(definition)[0], 'dependencies')
      .map((dependency) => String(own(dependency, 'repository')))
      .filter((repository) => repository.startsWith('file://'))
      .flatMap((repository) => pathFrom(folder, repository.slice('file://'.length)) ?? []);
    const parts = ['templates', 'charts'].flatMap((part) => this.files.under(`${folder}/${part}`));
    return [definition, `${folder}/values.yaml`, ...parts, ...linked.flatMap((chart) => this.ofChart(chart, seen))];
  }
}
