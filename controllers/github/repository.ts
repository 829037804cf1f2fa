import type { Repository } from './github.ts';

export async function describeRepository(repository: Repository) {
  const { data } = await repository.call(({ rest }, at) => rest.repos.get({ ...at }));
  return { isPublic: !data.private, defaultBranch: data.default_branch, url: data.html_url };
}

export async function headOf(repository: Repository, branch: string): Promise<string> {
  const { data } = await repository.call(({ rest }, at) => rest.git.getRef({ ...at, ref: `heads/${branch}` }));
  return data.object.sha;
}
