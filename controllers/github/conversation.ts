import { clip } from '../../crds/text.ts';
import { unlessMissing } from './errors.ts';
import type { Repository } from './github.ts';

/** Of an issue, a comment or a pull request. */
export const MAX_BODY = 65_536;
export const MAX_TITLE = 256;

const MARKER_START = '<!-- deckhand:';

/** An invisible line by which we know our own writing again. `key` is ours, never a user's text. */
const marker = (key: string): string => `${MARKER_START}${key} -->`;

/** A marker leads the text, so that neither a quote of it nor a cut hides or fakes one. */
export const marked = (key: string, body: string): string => clip(`${marker(key)}\n${body}`, MAX_BODY);

export const hasMarker = (body: string | null | undefined, key?: string): boolean =>
  body?.startsWith(key ? marker(key) : MARKER_START) ?? false;

export interface Author {
  login: string;
  type: string;
}

export async function mayWrite(repository: Repository, username: string): Promise<boolean> {
  const answer = await unlessMissing(
    repository.call(({ rest }, at) => rest.repos.getCollaboratorPermissionLevel({ ...at, username })),
  );
  return answer?.data.permission === 'admin' || answer?.data.permission === 'write';
}

/** The first of these that bears the marker and that no outsider wrote, as anyone can type a marker. */
export async function findMarked<Item extends { body?: string | null; user: Author | null }>(
  repository: Repository,
  items: Item[],
  key: string,
): Promise<Item | undefined> {
  for (const item of items.filter(({ body }) => hasMarker(body, key))) {
    if (item.user && (item.user.type === 'Bot' || (await mayWrite(repository, item.user.login)))) return item;
  }
  return undefined;
}

export const commentsOn = (repository: Repository, issue_number: number) =>
  repository.call(({ paginate, rest }, at) =>
    paginate(rest.issues.listComments, { ...at, issue_number, per_page: 100 }),
  );

/** Comments on an issue or a pull request, unless a comment with this key is there. It is safe to repeat. */
export async function commentOnce(
  repository: Repository,
  issue_number: number,
  key: string,
  body: string,
): Promise<void> {
  if (await findMarked(repository, await commentsOn(repository, issue_number), key)) return;
  await repository.call(({ rest }, at) => rest.issues.createComment({ ...at, issue_number, body: marked(key, body) }));
}
