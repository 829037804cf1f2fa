import type { FileEdit } from '../../agents/proposal/contract.ts';
import { clip } from '../../crds/text.ts';
import { commitEdits } from './commit.ts';
import { commentOnce, hasMarker, marked, MAX_TITLE } from './conversation.ts';
import { isForgeError, unlessMissing } from './errors.ts';
import type { Repository } from './github.ts';

interface PullRequestDraft {
  base: string;
  /** The same for the same change, whoever asks for it. */
  head: string;
  /** The same for each try of one request. */
  key: string;
  title: string;
  body: string;
  edits: FileEdit[];
}

/** One that is open for this change, or that an earlier try opened, whatever has become of it. */
async function existing(repository: Repository, { head, key }: PullRequestDraft) {
  const { data } = await repository.call(({ rest }, at) =>
    rest.pulls.list({ ...at, head: `${at.owner}:${head}`, state: 'all' }),
  );
  return data.find(({ state, body }) => state === 'open' || hasMarker(body, key));
}

async function push(repository: Repository, { base, head, title, edits }: PullRequestDraft): Promise<void> {
  const sha = await commitEdits(repository, base, edits, title);
  const ref = `heads/${head}`;
  // A branch without an open pull request is left from a try that was cut short, or from one that was closed.
  const isLeft = await unlessMissing(repository.call(({ rest }, at) => rest.git.getRef({ ...at, ref })));
  await repository.call<unknown>(({ rest: { git } }, at) =>
    isLeft ? git.updateRef({ ...at, ref, sha, force: true }) : git.createRef({ ...at, ref: `refs/${ref}`, sha }),
  );
}

/** Opens the pull request unless it exists, so it is safe to repeat after any failure. */
export async function ensurePullRequest(
  repository: Repository,
  draft: PullRequestDraft,
  isRepeat = false,
): Promise<{ number: number; html_url: string }> {
  const found = await existing(repository, draft);
  if (found) return found;
  const { base, head, key, title, body } = draft;
  try {
    await push(repository, draft);
    const fields = { base, head, title: clip(title, MAX_TITLE), body: marked(key, body) };
    return (await repository.call(({ rest }, at) => rest.pulls.create({ ...at, ...fields }))).data;
  } catch (error) {
    // The answer was lost, or another card with the same fix came first.
    if (isRepeat || !isForgeError(error, 'FORGE_UNREACHABLE', 'FORGE_REJECTED')) throw error;
    return ensurePullRequest(repository, draft, true);
  }
}

/** Says why, and closes it if it is still open. It is safe to repeat. */
export async function closePullRequest(repository: Repository, pull_number: number, why: string): Promise<void> {
  const { data } = await repository.call(({ rest }, at) => rest.pulls.get({ ...at, pull_number }));
  if (data.state !== 'open') return;
  await commentOnce(repository, pull_number, 'closed', why);
  await repository.call(({ rest }, at) => rest.pulls.update({ ...at, pull_number, state: 'closed' }));
}
