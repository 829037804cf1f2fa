import type { Static } from '@sinclair/typebox';
import {
  caBundle,
  choice,
  exactlyOne,
  flag,
  httpUrl,
  integer,
  list,
  namespaceName,
  objectName,
  optional,
  record,
  secretRef,
  text,
} from '../schema/fields.ts';

export const repositoryName = (description: string) =>
  text(`${description} As OWNER/NAME.`, 140, {
    pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*/[.]?[A-Za-z0-9_-][A-Za-z0-9._-]*$',
  });

const path = (description: string) => text(description, 500, { minLength: 1 });

const app = record(
  'A GitHub App. Each token that is minted for it reaches one repository and lasts an hour.',
  {
    id: integer("The App's ID.", 1),
    kmsKeyVersion: optional(
      text("The Cloud KMS key version that holds the App's private key.", 500, {
        pattern: '^projects/[\\w.:-]+/locations/[\\w-]+/keyRings/[\\w-]+/cryptoKeys/[\\w-]+/cryptoKeyVersions/[0-9]+$',
      }),
    ),
    privateKeySecretRef: optional(secretRef("The App's private key, as PEM.")),
  },
  [exactlyOne('kmsKeyVersion', 'privateKeySecretRef')],
);

const github = record(
  'How to reach GitHub.',
  {
    apiUrl: optional(httpUrl('For GitHub Enterprise, such as https://git.example.com/api/v3. Default: github.com.')),
    caBundle: optional(caBundle),
    app: optional(app),
    tokenSecretRef: optional(secretRef('A personal access token, for trying it out.')),
  },
  [exactlyOne('app', 'tokenSecretRef')],
);

const watch = record('Which issues and comments become cards, and what those cards may reach.', {
  enabled: optional(flag('Whether the repository is watched. Default true.')),
  label: optional(text('The label of the issues to answer. Default deckhand.', 50, { pattern: '^[^,]+$' })),
  clusters: optional(list('The ClusterAgents that they may use. Default: all.', objectName('A ClusterAgent.'), 500)),
  namespaces: optional(list('The namespaces that they may read. Default: all.', namespaceName('A namespace.'), 200)),
  propose: optional(flag('Whether they may propose a change. Default true.')),
  allowPublic: optional(flag('Answers even if anyone can read the repository. Default false.')),
});

const newClusters = record(
  'How a new cluster is declared. Left out, none is proposed here.',
  {
    path: path('The folder to declare it in. It may hold {{name}}, {{location}} and {{project}}.'),
    format: optional(choice('Declares a GKE Autopilot cluster in one file.', ['Terraform', 'ConfigConnector'])),
    template: optional(path('A folder of the repository to copy instead, filling in the same three placeholders.')),
    project: optional(text('The project, where the request names none.', 63)),
    location: optional(text('The region or zone, where the request names none.', 63)),
  },
  [exactlyOne('format', 'template')],
);

const repository = record('A GitOps repository.', {
  name: repositoryName('Its name on GitHub.'),
  branch: optional(text('The branch that the clusters follow. Default: its default branch.', 255, { minLength: 1 })),
  paths: optional(
    list('The only folders and files that a pull request may change. Default: all.', path('A path.'), 100),
  ),
  readOnly: optional(flag('It is searched and rendered, but gets no pull request. Default false.')),
  clusters: optional(
    list(
      'What each cluster is given, where no Argo CD, Flux or Config Sync object says so.',
      record('One folder that is applied to one cluster.', {
        name: objectName('The ClusterAgent.'),
        path: path('A folder of manifests, a kustomization or a chart.'),
        valueFiles: optional(list("For a chart: its values files, from the repository's root.", path('A file.'), 20)),
      }),
      500,
    ),
  ),
  watch: optional(watch),
  newClusters: optional(newClusters),
});

export const gitOpsSchema = record('The GitOps repositories, which are searched, and where fixes are proposed.', {
  github,
  repositories: list('The repositories.', repository, 20),
  chartRepositories: optional(
    list(
      'The Helm repositories that charts may be fetched from, to render them. Default: none.',
      httpUrl('A URL.'),
      50,
    ),
  ),
  includeLogs: optional(flag('Lets log lines appear in pull requests and comments. Default false.')),
  watchSeconds: optional(
    integer('How often the repositories are asked for issues and comments. Default 600.', 1, 86400),
  ),
  followSeconds: optional(
    integer('How often a pull request, and then its rollout, is looked at. Default 60.', 1, 3600),
  ),
  settleSeconds: optional(
    integer('How long a workload must stay healthy for a fix to have worked. Default 120.', 0, 86400),
  ),
  verifySeconds: optional(integer('How long a synced fix has to become healthy. Default 900.', 1, 86400)),
});

export type GitHubSettings = Static<typeof github>;
export type RepositorySettings = Static<typeof repository>;
