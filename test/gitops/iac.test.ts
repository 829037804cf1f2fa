import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { redactedLines } from '../../agents/iac/redact.ts';
import { RepositoryReader } from '../../agents/iac/repository-reader.ts';
import { Unpacker } from '../../agents/repository/archive.ts';
import { reasonOf } from '../../crds/card/predicates.ts';
import { startGitHub } from '../stand-ins/github/github.ts';
import { call, calling, completing, startModel } from '../stand-ins/model.ts';
import { startCrew } from '../support/crew.ts';
import { filesOf, repositoryWith } from './planning.ts';
import { deployment } from './support.ts';

const SECRETS = `apiVersion: v1
kind: Secret
metadata:
  name: ledger
stringData:
  dsn: hunter2-a
  config: |
    - hunter2-b
---
env:
  - name: LEDGER_PASSWORD
    value: hunter2-c
  - value: hunter2-d
    name: "API_TOKEN"
  - {name: DB_PASSWORD, value: hunter2-e}
  - name: LEDGER_HOST
    value: ledger.shop
privateKey: |
  hunter2-f
pem: |
  -----BEGIN RSA PRIVATE KEY-----
  hunter2-g
  -----END RSA PRIVATE KEY-----
password = "hunter2-h"
`;

const FILES = {
  'apps/checkout/deployment.yaml': deployment(),
  'apps/cart/deployment.yaml': deployment('cart'),
  'apps/ledger/secrets.yaml': SECRETS,
  'charts/search/values.yaml': 'image: search:1\n\nreplicaCount: 3\n',
  'infra/gke.tf':
    'resource "google_container_node_pool" "batch" {\n  name = "batch"\n\n  node_config {\n    machine_type = "n2-highmem-8"\n  }\n}\n',
  'infra/terraform.tfstate': '{"ledger": "hunter2-i"}',
  'crossplane/postgres.yaml':
    'apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata:\n  name: postgres\nspec:\n  diskSize: 20\n',
};

describe('the IaC specialist', () => {
  let crew, github;
  before(async () => {
    [crew, github] = await Promise.all([startCrew(), startGitHub()]);
    github.addRepository('acme/fleet', FILES);
  });
  beforeEach(() => github.connect(crew));
  after(async () => {
    await crew.stop();
    github.stop();
  });

  it('says what to configure where there is no repository', async () => {
    await crew.configure({ gitops: null });
    assert.match((await crew.ask({ body: 'Where is checkout defined?' })).status.summary, /spec.gitops/);
  });

  const citations = {
    "Where is checkout's memory limit set?": /apps\/checkout\/deployment.yaml:1[89]/,
    'What machine type does the batch node pool use in Terraform?': /infra\/gke.tf:[15]/,
    'Which Helm values set the replicas of search?': /charts\/search\/values.yaml:3/,
    'What disk size does the Crossplane composition for postgres have?': /crossplane\/postgres.yaml:[16]/,
  };
  for (const [body, citation] of Object.entries(citations)) {
    it(`cites file and line: ${body}`, async () => {
      const { status } = await crew.ask({ body });
      assert.deepEqual([status.role, status.assignee], ['iac', 'platform']);
      assert.match(status.summary, citation);
      assert.match(status.result, /\/blob\/[0-9a-f]{40}\/.*#L\d+/);
    });
  }

  it('says so where nothing matches, and matches no secret', async () => {
    assert.match((await crew.ask({ body: 'Where is hunter2 defined?' })).status.summary, /^Nothing in acme\/fleet/);
  });

  it('names the repository that it could not search', async () => {
    await crew.configure({ gitops: { repositories: [{ name: 'acme/fleet' }, { name: 'acme/gone' }] } });
    const { status } = await crew.ask({ body: 'Where is cart defined?' });
    assert.match(status.result, /apps\/cart.*Not searched.*TOKEN_MINT_FAILED/s);
  });

  it('refuses a card that may read only a part of the fleet', async () => {
    await crew.manager.board.file({
      name: 'narrow',
      origin: 'chat',
      spec: { body: 'Where is cart defined?', grant: { namespaces: ['shop'] } },
    });
    assert.equal(reasonOf(await crew.until('narrow')), 'OutsideGrant');
  });

  it('lets a model search and read, and shows it no credential', async () => {
    const model = await startModel();
    const read = (path) => call('read_file', { path: `acme/fleet/${path}` });
    model.script(
      calling(
        call('search_repository', { query: 'ledger' }),
        read('apps/ledger/secrets.yaml'),
        read('infra/terraform.tfstate'),
        read('../../etc/passwd'),
      ),
      completing(),
    );
    await crew.configure({ model: { url: model.url, name: 'scripted' } });
    const { status } = await crew.ask({ body: 'Where is the ledger host defined?' });
    model.stop();
    const sent = JSON.stringify(model.requests);
    assert.match(model.results.join('\n'), /17 +value: ledger.shop.*is not read.*there is no file/s);
    assert.doesNotMatch(sent + JSON.stringify(status), /hunter2/);
  });

  const hidden = {
    "below a comment among a Secret's data": 'kind: Secret\nstringData:\n  a: b\n# the ledger\n  dsn: hunter2\n',
    'a comment away from its name': '- name: DB_PASSWORD\n  # rotated in spring\n\n  value: hunter2\n',
    'whose name has a comment': '- name: DB_PASSWORD # from the vault file\n  value: hunter2\n',
    'that is not the first of its line': 'env: [{name: HOST, value: db}, {name: DB_PASSWORD, value: hunter2}]\n',
    "that is a Terraform variable's default": 'variable "db_password" {\n  type = string\n  default = "hunter2"\n}\n',
    "among a secretGenerator's literals": 'secretGenerator:\n- name: db\n  literals:\n  - dsn=hunter2\n',
  };
  for (const [where, text] of Object.entries(hidden)) {
    it(`redacts a credential ${where}, and not what follows`, () => {
      const shown = redactedLines(`${text}configMapGenerator:\n- literals:\n  - mode=fast\n  default: 3\n`).join('\n');
      assert.doesNotMatch(shown, /hunter2/);
      assert.match(shown, /mode=fast\n {2}default: 3/);
    });
  }

  it('keeps nothing of an archive that is cut off', async () => {
    const unpacker = new Unpacker();
    async function* cutOff() {
      yield repositoryWith(FILES).bytes(['archive', '--prefix=top/', 'main']).subarray(0, 6144);
      await setTimeout(50);
      throw new Error('cut off');
    }
    await assert.rejects(unpacker.add('acme/fleet', cutOff()), /cut off/);
    assert.deepEqual(unpacker.files().paths, []);
  });

  it('finds a small file among vendored ones that hold every word', async () => {
    const bundle = `${'description: some field\n'.repeat(25_000)}checkout memory limit\n`;
    const files = await filesOf(repositoryWith({ 'a.yaml': bundle, 'b.yaml': bundle, 'shop.yaml': deployment() }));
    const paths = new RepositoryReader(files).search('checkout memory limit', 5).map(({ path }) => path);
    assert.ok(paths.includes('acme/fleet/shop.yaml'), paths.join());
  });

  it('keeps each line at its number when it redacts', () => {
    const lines = fc.array(fc.oneof(fc.constantFrom(...SECRETS.split('\n')), fc.string()), { minLength: 1 });
    fc.assert(
      fc.property(lines, (each) => redactedLines(`${each.join('\r\n')}\r\n`).length === each.length),
      { seed: 4 },
    );
  });
});
