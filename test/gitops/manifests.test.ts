import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { applicationsOf } from '../../agents/gitops/releases/application-set.ts';
import {
  application,
  container,
  filesOf,
  inGit,
  liveDeployment,
  planned,
  REPOSITORY_URL,
  repositoryWith,
  trackedBy,
} from './planning.ts';
import { deployment, manifest } from './support.ts';

const MEMORY = ['-              memory: 32Mi # measured in spring', '+              memory: 64Mi # measured in spring'];
const SERVICE =
  'apiVersion: v1\nkind: Service\nmetadata:\n  name: checkout\nspec:\n  ports:\n  - port: 80 # web\n    targetPort: 8080\n';
const OVERLAYS = {
  'base/kustomization.yaml': 'resources:\n- deployment.yaml\n',
  'base/deployment.yaml': deployment(),
  'overlays/prod/kustomization.yaml': '# Production\nresources:\n- ../../base\n',
  'overlays/staging/kustomization.yaml': 'resources:\n- ../../base\n',
};
const PROD = 'overlays/prod/kustomization.yaml';
const byArgo = {
  live: liveDeployment(trackedBy('prod')),
  deployers: [application('prod', inGit('overlays/prod')), application('staging', inGit('overlays/staging'))],
};
const withProd = (text, more = {}) => ({ ...OVERLAYS, [PROD]: OVERLAYS[PROD] + text, ...more });

describe('an edit to manifests', () => {
  const indented = (text, by) => text.replaceAll(/^(?=.)/gm, by);
  const savedAs = {
    'several documents': `${SERVICE}---\n${deployment('checkout-worker')}---\n${deployment()}---\n${deployment('checkout', 'other')}`,
    'CRLF with a byte-order mark': `\uFEFF${deployment().replaceAll('\n', '\r\n')}`,
    'files joined with their byte-order marks': `\uFEFF${SERVICE}---\n\uFEFF${deployment()}`,
    'tabs in comments, and no last line end': deployment().replace(' # measured in', '\t#\tmeasured\tin').trimEnd(),
    'a List': `apiVersion: v1\nkind: List\nitems:\n-\n${indented(deployment(), '  ')}`,
    'odd indentation': deployment()
      .replaceAll(/^ +/gm, (margin) => margin.repeat(2))
      .replace('- name', '-   name'),
    anchors: deployment()
      .replace('matchLabels: {app: checkout}', 'matchLabels: &l {app: checkout}')
      .replace('labels: {app: checkout}', 'labels: *l'),
    JSON: JSON.stringify(manifest(deployment()), null, '\t'),
  };
  for (const [how, text] of Object.entries(savedAs)) {
    it(`changes one line of a file saved as ${how}`, async () => {
      const { lines } = await planned({ 'apps/shop.yaml': text, 'notes.yaml': '{{ not: yaml' });
      assert.equal(lines.length, 2);
      assert.equal(lines[1], lines[0].replace('-', '+').replace('32Mi', '64Mi'));
    });
  }

  it("writes none of the cluster's defaults, even where an item's key changes", async () => {
    const live = manifest(SERVICE);
    live.spec.ports[0].protocol = 'TCP';
    const { lines } = await planned(
      { 'service.yaml': SERVICE },
      { live, edit: (object) => (object.spec.ports[0].port = 81) },
    );
    assert.deepEqual(lines, ['-  - port: 80 # web', '+  - port: 81 # web']);
  });

  it('edits the file behind a symlink, and follows none that leaves the repository', async () => {
    const files = {
      'real/app.yaml': deployment(),
      'prod/app.yaml': { symlink: '../real/app.yaml' },
      out: { symlink: '../../..' },
      abs: { symlink: '/etc' },
    };
    assert.deepEqual((await filesOf(repositoryWith(files))).paths, [
      'acme/fleet/prod/app.yaml',
      'acme/fleet/real/app.yaml',
    ]);
    assert.deepEqual((await planned(files)).files, ['real/app.yaml']);
  });

  it('finds its file among any number of namesakes in other namespaces', async () => {
    const tenants = Array.from({ length: 30 }, (_, at) => [
      `tenant-${at}.yaml`,
      deployment('checkout', `tenant-${at}`),
    ]);
    assert.deepEqual((await planned({ ...Object.fromEntries(tenants), 'shop.yaml': deployment() })).files, [
      'shop.yaml',
    ]);
  });

  it('never guesses', async () => {
    await assert.rejects(planned({ 'a.yaml': deployment('cart') }), { reason: 'SourceNotFound' });
    await assert.rejects(planned({ 'staging/a.yaml': deployment() }), { reason: 'SourceNotFound' });
    await assert.rejects(planned(OVERLAYS), {
      reason: 'SourceAmbiguous',
      message: /overlays\/prod or .*overlays\/staging/,
    });
    await assert.rejects(planned({ 'a.yaml': deployment().replace('32Mi', '1Gi') }), {
      reason: 'SourceDiffers',
      message: /"1Gi" in Git/,
    });
    const pinned = [application('prod', inGit('overlays/prod', { targetRevision: 'v1.2' }))];
    await assert.rejects(planned(OVERLAYS, { ...byArgo, deployers: pinned }), {
      reason: 'SourceNotFound',
      message: /follows v1.2/,
    });
  });

  it('adds an argument that the list already holds elsewhere', async () => {
    const args = ['--tag', 'a'];
    const live = liveDeployment({}, (object) => (container(object).args = args));
    const files = { 'a.yaml': `${deployment()}          args: [--tag, a]\n` };
    const { lines } = await planned(files, { live, edit: (object) => container(object).args.push('--tag', 'b') });
    assert.equal(lines[1], '+          args: [--tag, a, --tag, b]');
  });

  it('names a file that it cannot read, and shows no credential that differs', async () => {
    await assert.rejects(planned({ 'a.yaml': `${deployment()}  : [` }), /a.yaml is not valid YAML: .* at line/);
    await assert.rejects(planned({ 'a.yaml': Buffer.from(`\uFEFF${deployment()}`, 'utf16le') }), /a.yaml is not UTF-8/);
    await assert.rejects(planned({ 'a.yaml': Buffer.from(`# café\n${deployment()}`, 'latin1') }), /not UTF-8/);
    const live = liveDeployment({}, (object) => (container(object).env = [{ name: 'PASSWORD', value: '' }]));
    const files = { 'a.yaml': `${deployment()}          env: [{name: PASSWORD, value: hunter2}]\n` };
    await assert.rejects(
      planned(files, { live, edit: (object) => container(object).env.pop() }),
      /env\[PASSWORD\] differs.$/,
    );
  });

  it('changes nothing where Git already has the fix, however it writes the quantity', async () => {
    assert.deepEqual((await planned({ 'a.yaml': deployment().replace('32Mi', '65536Ki') })).files, []);
  });

  it('refuses a base that is not in the repository', async () => {
    await assert.rejects(planned(withProd('- ../../../elsewhere\n'), byArgo), {
      reason: 'RenderFailed',
      message: /not in the repository/,
    });
  });

  describe('with Kustomize', () => {
    it('patches the overlay, and not a base that another cluster shares', async () => {
      const { files, lines, reaches } = await planned(OVERLAYS, byArgo);
      assert.deepEqual([files, reaches], [[PROD], ['prod']]);
      assert.ok(lines.every((line) => line.startsWith('+')));
      assert.match(lines.join('\n'), /patches:.*name: checkout.*memory: 64Mi$/s);
    });

    it('adds to the first document of a kustomization, and to no other', async () => {
      assert.deepEqual(
        (await planned(withProd('---\nnotes: 1\n'), byArgo)).lines,
        (await planned(OVERLAYS, byArgo)).lines,
      );
    });

    it('edits a base that nothing else reads', async () => {
      const { 'overlays/staging/kustomization.yaml': _, ...files } = OVERLAYS;
      assert.deepEqual((await planned(files)).lines, MEMORY);
    });

    it("corrects the overlay's own patch, in any of its forms", async () => {
      const operation =
        '- op: replace\n  path: /spec/template/spec/containers/0/resources/limits/memory\n  value: 32Mi\n';
      const forms = [
        withProd('patches:\n- path: size.yaml\n', { 'overlays/prod/size.yaml': deployment() }),
        withProd(`patches:\n- patch: |-\n${indented(deployment(), '      ')}`),
        withProd(`patches:\n- target: {kind: Deployment}\n  patch: |\n${indented(operation, '    ')}`),
      ];
      for (const files of forms) {
        const { lines } = await planned(files, byArgo);
        assert.deepEqual(lines, [lines[0], lines[0].replace('-', '+').replace('32Mi', '64Mi')]);
      }
    });

    it('changes the tag under images, behind a name prefix', async () => {
      const live = liveDeployment(
        { name: 'prod-checkout' },
        (object) => (container(object).image = 'example.com/checkout:v2x'),
      );
      const files = withProd('namePrefix: prod-\nimages:\n- name: example.com/checkout\n  newTag: v2x\n');
      const settings = { clusters: [{ name: 'prod', path: './overlays/prod/' }] };
      const { lines } = await planned(files, {
        live,
        settings,
        edit: (object) => (container(object).image = 'example.com/checkout:v2'),
      });
      assert.deepEqual(lines, ['-  newTag: v2x', '+  newTag: v2']);
    });

    it('patches one workload where an entry under images would change two', async () => {
      const files = {
        ...OVERLAYS,
        'base/deployment.yaml': `${deployment()}---\n${deployment('cart').replace('cart:1', 'checkout:1')}`,
      };
      const { lines } = await planned(files, {
        ...byArgo,
        edit: (object) => (container(object).image = 'example.com/checkout:2'),
      });
      assert.equal(lines[0], '+patches:');
    });

    it('makes several changes, adding to a list', async () => {
      const edit = (object) => {
        container(object).env = [{ name: 'MODE', value: 'on' }];
        container(object).resources = { requests: { cpu: '1' }, limits: { memory: '64Mi' } };
      };
      const { files, lines } = await planned(OVERLAYS, { ...byArgo, edit });
      assert.deepEqual(files, [PROD]);
      assert.match(lines.join('\n'), /value: "on"/);
    });

    it('names every cluster that an overlay is given to, and keeps to the grant', async () => {
      const shared = { ...byArgo, deployers: [byArgo.deployers[0], application('staging', inGit('overlays/prod'))] };
      assert.deepEqual((await planned(OVERLAYS, shared)).reaches.sort(), ['prod', 'staging']);
      await assert.rejects(planned(OVERLAYS, { ...shared, grant: { clusters: ['prod'] } }), { reason: 'OutsideGrant' });
    });
  });

  describe('by its markers', () => {
    const hosted = (apiVersion, kind, name, spec, host = 'prod') => ({
      host,
      object: { apiVersion, kind, metadata: { name, namespace: 'sync' }, spec },
    });

    it('follows an ApplicationSet that is only declared', async () => {
      const generators = [
        {
          matrix: {
            generators: [
              { git: { repoURL: REPOSITORY_URL, directories: [{ path: 'overlays/*' }] } },
              { list: { elements: [{ app: 'shop' }] } },
            ],
          },
        },
      ];
      const template = {
        metadata: { name: '{{.app}}-{{ .path.basename }}' },
        spec: { ...inGit('{{.path.path}}'), destination: { name: '{{path.basename}}' } },
      };
      const set = {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'ApplicationSet',
        metadata: { name: 'shop' },
        spec: { generators, template },
      };
      const { files } = await planned(
        { ...OVERLAYS, 'argo/set.yaml': stringify(set) },
        { live: liveDeployment(trackedBy('shop-prod')) },
      );
      assert.deepEqual(files, [PROD]);
    });

    it('stops expanding an ApplicationSet that stands for a billion', () => {
      const list = { list: { elements: Array.from({ length: 1000 }, (_, at) => ({ at })) } };
      const matrix = (...generators) => ({ matrix: { generators } });
      const spec = { generators: [matrix(list, matrix(list, list))], template: { metadata: { name: 'a' } } };
      assert.equal(applicationsOf({ object: { spec } }, {}).length, 5000);
    });

    it("follows each cluster's own Flux Kustomization", async () => {
      const deployers = ['prod', 'staging'].flatMap((host) => [
        hosted(
          'source.toolkit.fluxcd.io/v1',
          'GitRepository',
          'fleet',
          { url: 'ssh://git@github.com/acme/fleet', ref: { branch: 'main' } },
          host,
        ),
        hosted(
          'kustomize.toolkit.fluxcd.io/v1',
          'Kustomization',
          'apps',
          { path: `./${host}`, targetNamespace: 'shop', sourceRef: { kind: 'GitRepository', name: 'fleet' } },
          host,
        ),
      ]);
      const labels = { 'kustomize.toolkit.fluxcd.io/name': 'apps', 'kustomize.toolkit.fluxcd.io/namespace': 'sync' };
      const files = { 'prod/team/app.yaml': deployment('checkout', 'x'), 'staging/team/app.yaml': deployment() };
      const result = await planned(files, { deployers, live: liveDeployment({ labels }) });
      assert.deepEqual(result, { files: ['prod/team/app.yaml'], lines: MEMORY, reaches: ['prod'] });
    });

    it('follows Config Sync', async () => {
      const deployers = [
        hosted('configsync.gke.io/v1beta1', 'RootSync', 'apps', {
          git: { repo: REPOSITORY_URL, branch: 'main', dir: '/overlays/prod' },
        }),
      ];
      const live = liveDeployment({ annotations: { 'configsync.gke.io/manager': ':root_apps' } });
      assert.deepEqual((await planned(OVERLAYS, { deployers, live })).files, [PROD]);
      const byPath = liveDeployment({ annotations: { 'configmanagement.gke.io/source-path': 'b/app.yaml' } });
      assert.deepEqual(
        (await planned({ 'a/app.yaml': deployment(), 'b/app.yaml': deployment() }, { live: byPath })).files,
        ['b/app.yaml'],
      );
    });
  });
});
