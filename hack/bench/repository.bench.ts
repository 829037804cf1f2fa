// A repository of 20,000 files, once fetched: a question to the IaC specialist, and the search for an object's source.
import assert from 'node:assert/strict';
import { delimiter, dirname } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { findOwner } from '../../agents/gitops/owner.ts';
import { Catalogue } from '../../agents/gitops/releases/catalogue.ts';
import { Charts } from '../../agents/gitops/render/charts.ts';
import { Renderer } from '../../agents/gitops/render/renderer.ts';
import { RepositoryReader } from '../../agents/iac/repository-reader.ts';
import { Unpacker } from '../../agents/repository/archive.ts';
import { yamlOf } from '../../agents/yaml/write.ts';
import { tool } from '../cluster/tools.ts';
import { runProgram } from '../../runners/worker/programs.ts';
import { checkTarget, ms, printTable, timed } from './measure.ts';

const SERVICES = 2000;
const CLUSTERS = ['dev', 'staging', 'prod'];
const BLOCK = 512;
const url = 'https://github.com/acme/fleet';

function deployment(name: string) {
  const env = Array.from({ length: 12 }, (_, at) => ({ name: `SETTING_${at}`, value: `${name}-${at}.internal:8080` }));
  const container = { name: 'app', image: `example.com/${name}:1`, env, resources: { limits: { memory: '32Mi' } } };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name },
    spec: { template: { spec: { containers: [container] } } },
  };
}

/** Ten files: a base, an overlay and an Application for each cluster, and some Terraform. */
function service(name: string): [string, string][] {
  const application = (cluster: string) => ({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name: `${name}-${cluster}` },
    spec: { source: { repoURL: url, path: `apps/${name}/${cluster}` }, destination: { name: cluster } },
  });
  return [
    [`apps/${name}/base/deployment.yaml`, yamlOf(deployment(name))],
    [
      `apps/${name}/base/service.yaml`,
      yamlOf({ apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: 80 }] } }),
    ],
    [`apps/${name}/base/kustomization.yaml`, 'resources: [deployment.yaml, service.yaml]\n'],
    [
      `infra/${name}.tf`,
      `resource "google_storage_bucket" "${name}" {\n  name     = "${name}"\n  location = "EU"\n}\n`,
    ],
    ...CLUSTERS.flatMap((cluster): [string, string][] => [
      [`apps/${name}/${cluster}/kustomization.yaml`, 'resources: [../base]\n'],
      [`argo/${cluster}/${name}.yaml`, yamlOf(application(cluster))],
    ]),
  ];
}

function tarEntry([path, text]: [string, string]): Buffer {
  const size = Buffer.byteLength(text);
  const entry = Buffer.alloc(BLOCK + Math.ceil(size / BLOCK) * BLOCK);
  new Header({ path: `top/${path}`, size, type: 'File' }).encode(entry);
  entry.write(text, BLOCK);
  return entry;
}

process.env.PATH = [dirname(tool('kustomize')), process.env.PATH].join(delimiter);
const entries = Array.from({ length: SERVICES }, (_, at) => service(`service${at}x`)).flat();
const archive = gzipSync(Buffer.concat([...entries.map(tarEntry), Buffer.alloc(2 * BLOCK)]));
const unpacker = new Unpacker();
const unpacking = await timed(() => unpacker.add('acme/fleet', Readable.from([archive])));
const files = unpacker.files();

const ask = (question: string, answer: RegExp) =>
  timed(() => assert.match(new RepositoryReader(files).search(question, 5)[0]?.path ?? '', answer));

function locate(annotations: Record<string, string>) {
  const checkouts = [{ name: 'acme/fleet', url, branch: 'main', defaultBranch: 'main', commit: '' }];
  const renderer = new Renderer(runProgram, new Charts(() => Readable.from([])));
  const object = { ...deployment('service1234x'), metadata: { name: 'service1234x', namespace: 'shop', annotations } };
  return timed(async () => {
    const catalogue = new Catalogue({ checkouts, files, failures: [], skipped: [], redact: [] }, [], CLUSTERS);
    const { release } = await findOwner({ catalogue, renderer }, files, { cluster: 'prod', object });
    assert.match(release.label, /service1234x-prod/);
  });
}

const searches = {
  'A question that names a service': await ask(
    'Where is the memory limit of service1234x set?',
    /service1234x\/base\/deployment/,
  ),
  'A question of common words': await ask('Which Terraform sets a storage bucket location?', /\.tf$/),
  "An object's source, by its marker": await locate({
    'argocd.argoproj.io/tracking-id': 'service1234x-prod:apps/Deployment:shop/service1234x',
  }),
  "An object's source, with no marker": await locate({}),
};
printTable(
  [`${files.paths.length} files`, 'Time'],
  Object.entries({ 'Unpacking the archive': unpacking, ...searches }).map(([what, time]) => [what, ms(time)]),
);
checkTarget('Seconds for the slowest search', Math.max(...Object.values(searches)) / 1000, { atMost: 2 });
