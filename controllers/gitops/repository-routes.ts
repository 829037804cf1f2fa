import type { Context } from 'hono';
import type { Listing, RepositoryHead } from '../../agents/repository/fetch.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import type { RepositorySettings } from '../../crds/platform/gitops.ts';
import { optional, record, text } from '../../crds/schema/fields.ts';
import { validator } from '../../crds/schema/validate.ts';
import type { BrokerEnv, Caller } from '../broker/caller.ts';
import { describeRepository, headOf } from '../github/repository.ts';
import type { Manager } from '../manager/manager.ts';
import { namingObstacles, obstacleOf } from './obstacles.ts';
import { repositorySettings, settingsOf } from './settings.ts';

const archiveRequest = validator(
  'request',
  record('An archive.', {
    name: text('The repository.', 140),
    commit: text('The commit.', 64, { pattern: '^[0-9a-f]{40,64}$' }),
  }),
);
const chartRequest = validator(
  'request',
  record('A chart.', {
    repository: text('Where it is.', 2048),
    name: text('Its name.', 200, { pattern: '^\\w[\\w.-]*(/\\w[\\w.-]*)*$' }),
    version: optional(text('Its version, or a range.', 100)),
  }),
);

function checkReader({ card, cluster, grant, profile }: Caller): void {
  if (cluster || profile.procedure !== 'iac') {
    throw new Obstacle('NotPermitted', 'Only the Platform Agent reads the repositories. Leave the assignee out.');
  }
  // An apply shows nothing of a repository but where its own object is declared.
  if (!card.spec.apply && (grant.clusters || grant.namespaces)) {
    throw new Obstacle(
      'OutsideGrant',
      'The repositories describe the whole fleet, and this card may read only a part of it.',
    );
  }
}

async function headFor({ github }: Manager, settings: RepositorySettings): Promise<RepositoryHead> {
  try {
    const repository = github.repository(settings.name);
    const { defaultBranch, url } = await describeRepository(repository);
    const { branch = defaultBranch } = settings;
    return { ...settings, branch, defaultBranch, url, commit: await headOf(repository, branch) };
  } catch (error) {
    return { name: settings.name, obstacle: obstacleOf(error) };
  }
}

async function list(manager: Manager): Promise<Listing> {
  const { repositories } = settingsOf(manager);
  if (repositories.length === 0) {
    throw new Obstacle(
      'NoRepository',
      'No GitOps repository is configured. Add one under spec.gitops of the PlatformAgent.',
    );
  }
  const redact = [...new Set(manager.clusterAgents.all().flatMap(({ spec }) => spec.privacy?.redact ?? []))];
  return { redact, heads: await Promise.all(repositories.map((settings) => headFor(manager, settings))) };
}

async function archive(
  manager: Manager,
  { name, commit: ref }: { name: string; commit: string },
): Promise<ReadableStream> {
  const repository = manager.github.repository(repositorySettings(manager, name).name);
  const request = { parseSuccessResponseBody: false };
  const { data } = await repository.call(({ rest }, at) => rest.repos.downloadTarballArchive({ ...at, ref, request }));
  return data as ReadableStream;
}

/** Archives pass through as streams, so the manager holds no repository and the worker no token. */
export function serveRepositories(manager: Manager): void {
  const route = (path: string, answer: (c: Context<BrokerEnv>, request: unknown) => Promise<Response>) =>
    manager.broker.post(
      path,
      namingObstacles(async (c) => {
        checkReader(c.var.caller);
        const request: unknown = await c.req.json();
        c.var.caller.log.info({ path, request }, 'repository read');
        return answer(c, request);
      }),
    );
  const gzip = { 'content-type': 'application/gzip' };
  route('/repositories', async (c) => c.json(await list(manager)));
  route('/repositories/archive', async (c, request) =>
    c.body(await archive(manager, archiveRequest(request)), 200, gzip),
  );
  route('/repositories/chart', async (c, request) => {
    const { fetchChart } = await import('./chart-source.ts');
    return c.body(await fetchChart(settingsOf(manager).chartRepositories, chartRequest(request)), 200, gzip);
  });
}
