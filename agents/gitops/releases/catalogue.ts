import { posix } from 'node:path';
import { addTo } from '../../collections.ts';
import type { Workspace } from '../../repository/fetch.ts';
import type { Files } from '../../repository/files.ts';
import { isYaml, rootedPath } from '../../repository/paths.ts';
import { manifestsIn } from '../../yaml/read.ts';
import type { Deployer } from '../deployers.ts';
import { Inputs } from '../render/inputs.ts';
import { isKustomization } from '../render/kustomization.ts';
import { applicationsOf, type ApplicationSetSpec } from './application-set.ts';
import { applicationRelease, type ApplicationSpec } from './argo.ts';
import { syncRelease, type SyncSpec } from './config-sync.ts';
import { helmRelease, kustomizationRelease, type HelmReleaseSpec, type KustomizationSpec } from './flux.ts';
import { Locator, type Release } from './release.ts';

const GROUPS = ['argoproj.io/', 'toolkit.fluxcd.io/', 'configsync.gke.io/'];

/** A repository may hold anything, so what is not shaped as its kind should be is passed over. */
function wellFormed<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function declaredIn(files: Files): Deployer[] {
  return files.paths
    .filter((path) => isYaml(path) && files.real(path) === path)
    .filter((path) => GROUPS.some((group) => files.bytes(path).includes(group)))
    .flatMap((path) => manifestsIn(files.yamlIfValid(path)))
    .filter(({ apiVersion }) => GROUPS.some((group) => apiVersion.includes(group)))
    .map((object) => ({ object }));
}

function fromSettings({ checkouts, files }: Workspace): Release[] {
  return checkouts.flatMap(({ name: repository, clusters = [] }) =>
    clusters.map(({ name: cluster, path: folder, valueFiles = [] }) => {
      const path = rootedPath(repository, folder);
      const chart = {
        chart: path,
        releaseName: '',
        valueFiles: valueFiles.map((file) => rootedPath(repository, file)),
      };
      return { label: path, cluster, sources: [files.has(`${path}/Chart.yaml`) ? chart : { path, isRecursive: true }] };
    }),
  );
}

/** Everything that is known to be rendered from the repositories, and which files each part reads. */
export class Catalogue {
  readonly releases: Release[];
  readonly inputs: Inputs;
  private readonly sources: Deployer[];
  private readonly readers = new Map<string, Release[]>();

  constructor(
    private readonly workspace: Workspace,
    live: Deployer[],
    readonly fleet: string[],
  ) {
    const declared = declaredIn(workspace.files).flatMap((deployer) =>
      deployer.object.kind === 'ApplicationSet'
        ? wellFormed(() => applicationsOf(deployer as Deployer<ApplicationSetSpec>, { ...workspace, fleet }))
        : deployer,
    );
    this.inputs = new Inputs(workspace.files);
    this.sources = [...live, ...declared].filter(({ object }) => object.kind.endsWith('Repository'));
    const releasesOf = (deployers: Deployer[]) =>
      deployers.flatMap((deployer) => wellFormed(() => this.releaseOf(deployer)));
    const keyOf = (release: Release) => JSON.stringify([release.label, this.inputs.of(release)]);
    const running = releasesOf(live);
    const seen = new Set(running.map(keyOf));
    this.releases = [
      ...running,
      ...releasesOf(declared).filter((each) => !seen.has(keyOf(each))),
      ...fromSettings(workspace),
    ];
    for (const release of this.releases) this.note(release);
    for (const release of this.unclaimed()) {
      this.releases.push(release);
      this.note(release);
    }
  }

  readersOf(path: string): Release[] {
    return this.readers.get(this.workspace.files.real(path)) ?? [];
  }

  /** One release, or none for a kind that deploys nothing. */
  releaseOf(deployer: Deployer): Release[] {
    const locator = new Locator(this.workspace.checkouts);
    const release = this.resolve(deployer, locator);
    return release ? [{ ...release, deployer, detached: locator.detached }] : [];
  }

  private resolve(deployer: Deployer, locator: Locator) {
    switch (deployer.object.kind) {
      case 'Application':
        return applicationRelease(deployer as Deployer<ApplicationSpec>, locator, this.workspace.files);
      case 'Kustomization':
        return kustomizationRelease(deployer as Deployer<KustomizationSpec>, locator, this.sources);
      case 'HelmRelease':
        return helmRelease(deployer as Deployer<HelmReleaseSpec>, locator, this.sources);
      case 'RootSync':
      case 'RepoSync':
        return syncRelease(deployer as Deployer<SyncSpec>, locator);
      default:
        return undefined;
    }
  }

  private note(release: Release): void {
    for (const path of this.inputs.of(release)) addTo(this.readers, path, release);
  }

  /** The kustomizations that nothing includes or is known to deploy: some cluster may still be given them. */
  private unclaimed(): Release[] {
    const roots = this.workspace.files.paths
      .filter((path) => isKustomization(path) && this.readersOf(path).length === 0)
      .map((path) => ({ file: path, label: posix.dirname(path), sources: [{ path: posix.dirname(path) }] }));
    const included = new Set(roots.flatMap((root) => this.inputs.of(root).filter((path) => path !== root.file)));
    return roots.filter(({ file }) => !included.has(file)).map(({ file: _file, ...release }) => release);
  }
}
