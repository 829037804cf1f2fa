import { createHash } from 'node:crypto';
import { remembered } from '../../agents/collections.ts';
import type { FileEdit } from '../../agents/proposal/contract.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import type { Repository } from './github.ts';
import { headOf } from './repository.ts';

interface TreeEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
}

function blobId(text: string, length: number): string {
  const hash = createHash(length === 40 ? 'sha1' : 'sha256');
  return hash
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}

/** Folder by folder, as GitHub cuts a whole tree short. It stops at a symlink or a submodule on the way. */
async function entryAt(
  list: (tree: string) => Promise<TreeEntry[]>,
  tree: string,
  [name, ...rest]: string[],
): Promise<TreeEntry | undefined> {
  const entry = (await list(tree)).find(({ path }) => path === name);
  if (!entry || rest.length === 0) return entry;
  return entry.type === 'tree' ? entryAt(list, entry.sha, rest) : { ...entry, mode: '' };
}

/** What to store, provided that the file is still the one that was edited. */
function contentFor({ path, before, after }: FileEdit, entry: TreeEntry | undefined): string {
  if (!entry && before === undefined) return after;
  if (entry && !entry.mode.startsWith('100')) throw new Obstacle('PathNotAllowed', `${path} is not a plain file.`);
  const isStored = (text?: string) => entry && text !== undefined && blobId(text, entry.sha.length) === entry.sha;
  if (isStored(before)) return after;
  // With `eol=crlf` in .gitattributes, an archive has line ends that the stored file has not.
  if (isStored(before?.replaceAll('\r\n', '\n'))) return after.replaceAll('\r\n', '\n');
  throw new Obstacle('SourceChanged', `${path} has changed since it was fetched, or is not UTF-8.`, true);
}

/** Makes a commit on top of the branch, and moves no branch. */
export async function commitEdits(
  repository: Repository,
  branch: string,
  edits: FileEdit[],
  message: string,
): Promise<string> {
  const parent = await headOf(repository, branch);
  return repository.call(async ({ rest: { git } }, at) => {
    const base_tree = (await git.getCommit({ ...at, commit_sha: parent })).data.tree.sha;
    const listed = new Map<string, Promise<TreeEntry[]>>();
    const list = (tree_sha: string) =>
      remembered(listed, tree_sha, async () => (await git.getTree({ ...at, tree_sha })).data.tree);
    const tree = await Promise.all(
      edits.map(async (edit) => {
        const entry = await entryAt(list, base_tree, edit.path.split('/'));
        const mode = entry?.mode === '100755' ? ('100755' as const) : ('100644' as const);
        return { path: edit.path, mode, type: 'blob' as const, content: contentFor(edit, entry) };
      }),
    );
    const { data } = await git.createTree({ ...at, base_tree, tree });
    return (await git.createCommit({ ...at, message, tree: data.sha, parents: [parent] })).data.sha;
  });
}
