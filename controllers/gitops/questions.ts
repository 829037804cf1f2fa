import { findMarked, commentsOn, hasMarker, mayWrite, type Author } from '../github/conversation.ts';
import type { Repository } from '../github/github.ts';

interface Post {
  id: number | bigint;
  body?: string | null;
  user: Author | null;
}

export interface Thread extends Post {
  number: number;
  title: string;
  pull_request?: object;
}

/** Something that a person wrote, and where its answer goes. */
export interface Question {
  /** Unique in its repository. Its answer is marked with it. */
  key: string;
  text: string;
  author: string;
  number: number;
  /** For a comment on a line of a diff: the first comment of its conversation. */
  review?: number;
  /** The newest comment that the thread had. */
  upTo: number;
}

const SIGNS = String.raw`[^\p{L}\p{N}]{0,20}`;
const ASSENT =
  'lgtm|looks good(?: to me)?|thanks?(?: you)?|thx|ty|ok(?:ay)?|approved?|ship it|merging|merged|nice|great|1';
/** Thanks, approvals and other tools' commands ask nothing of us. */
const ASKS_NOTHING = new RegExp(String.raw`^${SIGNS}(?:(?:${ASSENT})${SIGNS}){0,4}$|^/(?!apply\b)[\w-]+(?:\s|$)`, 'iu');

/** Without what it quotes, and without a template's hidden hints. */
function ownWords(body: string | null | undefined): string {
  const [start = '', ...rest] = (body ?? '').split('<!--');
  const visible = start + rest.map((part) => part.split('-->').slice(1).join('-->')).join('');
  return visible
    .split(/\r?\n/)
    .filter((line) => !line.startsWith('>'))
    .join('\n')
    .trim();
}

export const reviewCommentsOn = (repository: Repository, pull_number: number) =>
  repository.call(({ paginate, rest }, at) =>
    paginate(rest.pulls.listReviewComments, { ...at, pull_number, per_page: 100 }),
  );

/**
 * What people with write access have asked in a thread, and has no answer there yet.
 * `filedUpTo` is that of the card of the issue itself, if it still has one.
 */
export async function questionsIn(repository: Repository, thread: Thread, filedUpTo?: number): Promise<Question[]> {
  const { number, pull_request: isPull } = thread;
  const comments = await commentsOn(repository, number);
  const reviews = isPull ? await reviewCommentsOn(repository, number) : [];
  const upTo = Number(comments.at(-1)?.id ?? 0);
  // What was said before an issue got its label was not said to us.
  const start = isPull ? 0 : (filedUpTo ?? (await findMarked(repository, comments, `issue-${number}`))?.id);
  const posts: (Post & { key: string; review?: number })[] =
    start === undefined
      ? [{ ...thread, key: `issue-${number}`, body: `${thread.title}\n\n${thread.body ?? ''}` }]
      : [
          ...comments.filter(({ id }) => id > start).map((comment) => ({ ...comment, key: `comment-${comment.id}` })),
          ...reviews.map((comment) => ({
            ...comment,
            key: `review-${comment.id}`,
            review: Number(comment.in_reply_to_id ?? comment.id),
          })),
        ];
  const questions: Question[] = [];
  for (const { key, body, user, review } of posts) {
    const text = ownWords(body);
    if (!user || user.type === 'Bot' || hasMarker(body) || ASKS_NOTHING.test(text)) continue;
    if (await findMarked<Post>(repository, review ? reviews : comments, key)) continue;
    if (await mayWrite(repository, user.login)) questions.push({ key, text, author: user.login, number, review, upTo });
  }
  return questions;
}
