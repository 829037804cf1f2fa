import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { builtIn } from '../../agents/cluster/resources.ts';
import { hasSettled } from '../../crds/card/predicates.ts';
import { apply } from '../../hack/cluster/kubectl.ts';
import { waitFor } from '../../hack/cluster/process.ts';
import { CloudStandIn } from '../stand-ins/cloud.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';
import {
  application,
  archiveOf,
  container,
  inGit,
  liveDeployment,
  planned,
  REPOSITORY_URL,
  repositoryWith,
  trackedBy,
} from './planning.ts';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: checkout\nversion: 1.2.0\nappVersion: "1"\n',
  'values.yaml': `image:
  repository: example.com/checkout
  tag: ""
resources:
  limits:
    memory: 32Mi
worker:
  resources:
    limits:
      memory: 32Mi
env: {}
`,
  'templates/all.yaml': `{{- range $name, $resources := dict "checkout" .Values.resources "worker" .Values.worker.resources }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: app
          image: {{ $.Values.image.repository }}:{{ eq $name "worker" | ternary "1" ($.Values.image.tag | default $.Chart.AppVersion) }}
          resources: {{- toYaml $resources | nindent 12 }}
          {{- if eq $name "checkout" }}
          env:
            - {name: FIXED, value: "1"}
          {{- range $key, $value := $.Values.env }}
            - {name: {{ $key }}, value: {{ quote $value }}}
          {{- end }}
          {{- end }}
{{- end }}
---
apiVersion: v1
kind: Secret
metadata: {name: made-up}
stringData: {password: {{ randAlphaNum 16 | quote }}}
`,
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const FILES = {
  ...under('chart', CHART),
  'envs/prod.yaml': '# Production\nteam: shop\n',
  'envs/staging.yaml': 'team: shop\n',
};
const ADDED = ['+resources:', '+  limits:', '+    memory: 64Mi'];
const live = liveDeployment(trackedBy('prod'), (object) => (container(object).env = [{ name: 'FIXED', value: '1' }]));
const deployers = ['prod', 'staging'].map((name) =>
  application(name, inGit('chart', { helm: { valueFiles: [`../envs/${name}.yaml`] } })),
);

describe('an edit to Helm values', () => {
  it("sets the right one of two equal values, in the cluster's own file", async () => {
    assert.deepEqual(await planned(FILES, { live, deployers }), {
      files: ['envs/prod.yaml'],
      lines: ADDED,
      reaches: ['prod'],
    });
  });

  it('sets a value in one document of a file that has several', async () => {
    const set = 'resources:\n  limits:\n    memory: 32Mi\n';
    const { lines } = await planned({ ...FILES, 'envs/prod.yaml': `${set}---\nteam: shop\n` }, { live, deployers });
    assert.deepEqual(lines, ['-    memory: 32Mi', '+    memory: 64Mi']);
  });

  it('finds a tag that was left empty, and a map that becomes a list', async () => {
    const edit = (object) => {
      container(object).image = 'example.com/checkout:1.10';
      container(object).env.push({ name: 'MODE', value: 'fast' });
    };
    assert.deepEqual((await planned(FILES, { live, deployers, edit })).lines, [
      '+image:',
      '+  tag: "1.10"',
      '+env:',
      '+  MODE: fast',
    ]);
  });

  it("changes an image's name and its tag together", async () => {
    const files = {
      ...FILES,
      'chart/templates/all.yaml': CHART['templates/all.yaml'].replace(' "worker" .Values.worker.resources', ''),
    };
    const { lines } = await planned(files, {
      live,
      deployers,
      edit: (object) => (container(object).image = 'example.org/till:v2'),
    });
    assert.deepEqual(lines, ['+image:', '+  repository: example.org/till', '+  tag: v2']);
  });

  it('says so where no value sets the field, or the only one sets more', async () => {
    await assert.rejects(planned(FILES, { live, deployers, edit: (object) => (object.spec.replicas = 2) }), {
      reason: 'NoSafeEdit',
    });
    const edit = (object) => (container(object).image = 'example.org/checkout:1');
    await assert.rejects(planned(FILES, { live, deployers, edit }), {
      message: /would also change Deployment shop\/worker/,
    });
  });

  it('names each cluster of an ApplicationSet whose values are shared', async () => {
    const generated = ['prod', 'staging'].map((name) => application(name, inGit('chart'), { isGenerated: true }));
    const { files, lines, reaches } = await planned(FILES, { live, deployers: generated });
    assert.deepEqual(
      [files, lines, reaches.sort()],
      [['chart/values.yaml'], ['-    memory: 32Mi', '+    memory: 64Mi'], ['prod', 'staging']],
    );
  });

  it('edits the values that an Application holds, where that is declared', async () => {
    const forms = [
      { values: 'resources:\n  limits:\n    memory: 32Mi # tight\n' },
      { parameters: [{ name: 'resources.limits.memory', value: '32Mi' }] },
    ];
    for (const helm of forms) {
      const prod = application('prod', inGit('chart', { helm }));
      const { files, lines } = await planned(
        { ...FILES, 'argo/prod.yaml': stringify(prod.object) },
        { live, deployers: [prod] },
      );
      assert.deepEqual(
        [files, lines],
        [['argo/prod.yaml'], [lines[0], lines[0].replace('-', '+').replace('32Mi', '64Mi')]],
      );
    }
  });

  it("patches a shared Flux HelmRelease in the cluster's overlay", async () => {
    const metadata = { name: 'checkout', namespace: 'shop' };
    const sourceRef = { kind: 'GitRepository', name: 'fleet' };
    const release = {
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata,
      spec: { chart: { spec: { chart: './chart', sourceRef } }, values: { team: 'shop' } },
    };
    const flux = ['prod', 'staging'].flatMap((host) =>
      [
        { ...release, metadata: { ...metadata, labels: { 'kustomize.toolkit.fluxcd.io/name': 'checkout' } } },
        {
          apiVersion: 'source.toolkit.fluxcd.io/v1',
          kind: 'GitRepository',
          metadata: { name: 'fleet' },
          spec: { url: REPOSITORY_URL },
        },
        {
          apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
          kind: 'Kustomization',
          metadata,
          spec: { path: host, sourceRef },
        },
      ].map((object) => ({ host, object })),
    );
    const overlays = {
      'base/release.yaml': stringify(release),
      'base/kustomization.yaml': 'resources: [release.yaml]\n',
      'prod/kustomization.yaml': 'resources: [../base]\n',
      'staging/kustomization.yaml': 'resources: [../base]\n',
    };
    const marked = { ...live, metadata: { ...metadata, labels: { 'helm.toolkit.fluxcd.io/name': 'checkout' } } };
    const { files, lines, reaches } = await planned({ ...FILES, ...overlays }, { live: marked, deployers: flux });
    assert.deepEqual([files, reaches], [['prod/kustomization.yaml'], ['prod']]);
    assert.match(lines.join('\n'), /kind: HelmRelease.*values:.*memory: 64Mi/s);
  });

  describe('of a chart from elsewhere', () => {
    let server;
    before(async () => {
      const archive = archiveOf(repositoryWith(CHART));
      const entries = {
        another: [{ version: '9.0.0' }],
        checkout: ['2.0.0', '1.2.0'].map((version) => ({ version, urls: [`checkout-${version}.tgz`] })),
        last: [],
      };
      server = new CloudStandIn(() => ({}));
      server.app
        .get('/charts/index.yaml', (c) =>
          c.text(stringify({ apiVersion: 'v1', entries }, { indentSeq: false }).replaceAll('\n', '\r\n')),
        )
        .get('/charts/checkout-1.2.0.tgz', (c) => c.body(archive))
        .get('/token', (c) => c.json({ access_token: c.req.query('scope') }))
        .use('/v2/*', (c, next) =>
          c.req.header('authorization') === 'Bearer repository:oci/checkout:pull'
            ? next()
            : c.body(null, 401, {
                'www-authenticate': `Bearer realm="${server.url}/token", service="registry", scope="repository:oci/checkout:pull"`,
              }),
        )
        .get('/v2/oci/checkout/manifests/1.2.0', (c) =>
          c.json({
            layers: [{ mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip', digest: 'sha256:1' }],
          }),
        )
        .get('/v2/oci/checkout/blobs/:digest', (c) => c.redirect('/charts/checkout-1.2.0.tgz', 307));
      await server.start();
    });
    after(() => server.stop());

    const multiSource = (repoURL, targetRevision) => [
      application('prod', {
        sources: [
          { repoURL, chart: 'checkout', targetRevision, helm: { valueFiles: ['$values/envs/prod.yaml'] } },
          { repoURL: REPOSITORY_URL, ref: 'values' },
        ],
      }),
    ];

    it('edits the values of a multi-source Application, from a Helm repository or a registry', async () => {
      const chartRepositories = [`${server.url}/charts`, `${server.url}/oci`];
      for (const sources of [
        multiSource(`${server.url}/charts/`, '1.x'),
        multiSource(`${new URL(server.url).host}/oci`, '1.2.0'),
      ]) {
        assert.deepEqual((await planned(FILES, { live, deployers: sources, chartRepositories })).lines, ADDED);
      }
    });

    it('does so for a card, from the Application in the cluster', async () => {
      const [crew, github] = await Promise.all([startCrew(), startGitHub()]);
      const fleet = github.addRepository('acme/fleet', FILES);
      await github.connect(crew, { chartRepositories: [`${server.url}/charts`] });
      const versions = [
        {
          name: 'v1alpha1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
        },
      ];
      const spec = {
        group: 'argoproj.io',
        scope: 'Namespaced',
        names: { kind: 'Application', plural: 'applications' },
        versions,
      };
      await apply(crew.server, [
        {
          apiVersion: 'apiextensions.k8s.io/v1',
          kind: 'CustomResourceDefinition',
          metadata: { name: 'applications.argoproj.io' },
          spec,
        },
      ]);
      const [{ object }] = multiSource(`${server.url}/charts`, '1.2.0');
      object.metadata.namespace = object.spec.destination.namespace = 'charted';
      object.spec.destination.name = 'in-cluster';
      object.spec.sources[1].repoURL = `${github.webUrl}/acme/fleet.git`;
      await plantDeployment(crew.admin, 'charted', 'checkout', { outOfMemory: true });
      await crew.admin.api(builtIn.deployments, 'charted').patch('checkout', { metadata: trackedBy('prod') });
      await waitFor('the Application', () => apply(crew.server, [object]).then(() => true));

      const { status } = await crew.ask({ body: 'fix checkout in charted', propose: true });
      const card = await crew.until(status.handoff.card, (each) => each.status?.pullRequest || hasSettled(each));
      await crew.stop();
      assert.deepEqual(card.status.pullRequest?.reaches, ['local'], card.status.summary);
      assert.deepEqual(fleet.changedFiles('main', fleet.pulls[0].head.ref), ['envs/prod.yaml']);
      github.stop();
    });

    it('fetches from no repository that is not listed', async () => {
      const sent = server.requests.length;
      await assert.rejects(
        planned(FILES, { live, deployers: multiSource(`${server.url}/charts`, '1.x') }),
        /gitops.chartRepositories/,
      );
      assert.equal(server.requests.length, sent);
    });

    it("sets a dependency's value in an umbrella chart", async () => {
      const dependencies = [{ name: 'checkout', alias: 'app', version: '~1.2', repository: `${server.url}/charts` }];
      const files = {
        'shop/Chart.yaml': stringify({ apiVersion: 'v2', name: 'shop', version: '1.0.0', dependencies }),
        'shop/values.yaml': 'app:\n  env: {}\n',
      };
      const { lines } = await planned(files, {
        live,
        deployers: [application('prod', inGit('shop'))],
        chartRepositories: [`${server.url}/charts`],
      });
      assert.deepEqual(
        lines,
        ADDED.map((line) => line.replace('+', '+  ')),
      );
    });
  });
});
