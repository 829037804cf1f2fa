import { InvalidInput } from '../../../crds/errors.ts';
import { remembered } from '../../collections.ts';
import { listAt } from '../../json.ts';
import { Unpacker } from '../../repository/archive.ts';
import type { Files } from '../../repository/files.ts';
import { Obstacle } from '../../repository/obstacle.ts';
import { pathFrom } from '../../repository/paths.ts';
import { readYaml } from '../../yaml/read.ts';
import type { ChartSource, RemoteChart } from '../releases/release.ts';

/** A chart's files by their paths in it, with its dependencies under charts/. */
export type Chart = Map<string, Buffer>;

type DownloadChart = (chart: RemoteChart) => AsyncIterable<Uint8Array>;

const MAX_DEPTH = 5;
const ROOT = 'remote/chart';

const filesUnder = (files: Files, folder: string): Chart =>
  new Map(files.under(folder).map((path) => [path.slice(folder.length + 1), files.bytes(path)]));

export const yamlIn = (chart: Chart, path: string): unknown => readYaml(chart.get(path)?.toString() ?? '', path)[0];

export const dependenciesOf = (chart: Chart, file = 'Chart.yaml') =>
  listAt(yamlIn(chart, file), 'dependencies') as (RemoteChart & { alias?: string })[];

/** Gathers charts, as `helm dependency build` would if the sandbox had a network. */
export class Charts {
  private readonly fetched = new Map<string, Promise<Chart>>();

  constructor(private readonly download: DownloadChart) {}

  async get(files: Files, where: ChartSource['chart'], depth = 0): Promise<Chart> {
    if (typeof where !== 'string') return remembered(this.fetched, JSON.stringify(where), () => this.fetch(where));
    if (!files.has(`${where}/Chart.yaml`)) throw new InvalidInput(`there is no chart in ${where}`);
    if (depth > MAX_DEPTH) throw new InvalidInput(`the dependencies of ${where} go round in a circle`);
    const chart = filesUnder(files, where);
    for (const { name, repository = '', version } of dependenciesOf(chart)) {
      const isPacked = (path: string) => path.startsWith(`charts/${name}-`) && path.endsWith('.tgz');
      if (chart.has(`charts/${name}/Chart.yaml`) || [...chart.keys()].some(isPacked)) continue;
      const locked = dependenciesOf(chart, 'Chart.lock').find((each) => each.name === name)?.version;
      const local = repository.startsWith('file://') && pathFrom(where, repository.slice('file://'.length));
      const dependency = await this.get(files, local || { repository, name, version: locked ?? version }, depth + 1);
      for (const [path, bytes] of dependency) chart.set(`charts/${name}/${path}`, bytes);
    }
    return chart;
  }

  private async fetch(chart: RemoteChart): Promise<Chart> {
    const unpacker = new Unpacker();
    await unpacker.add(ROOT, this.download(chart)).catch((error: unknown) => {
      // A chart that is not to be had stops only the render that needs it.
      throw error instanceof Obstacle && !error.isTransient ? new InvalidInput(error.message) : error;
    });
    return filesUnder(unpacker.files(), ROOT);
  }
}
