import { isUtf8 } from 'node:buffer';
import type { Change } from '../../../crds/card/proposal.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import type { KubeObject } from '../../../crds/kube.ts';
import type { Files } from '../../repository/files.ts';
import { editYaml, type DocumentEdit } from '../../yaml/edit.ts';

/** What a release is rendered from. */
export interface Draft {
  files: Files;
  /** Left out where there is none, or it cannot be edited. */
  deployer?: KubeObject;
}

/** One change that is wanted in a rendered object. */
export interface Wish extends Draft {
  object: KubeObject;
  change: Change;
  /** How many other releases read a file. */
  sharing: (path: string) => number;
}

/** An edit that may fulfil a wish. Only a render tells whether it does. */
export interface Candidate {
  /** Left out where it edits the deployer. */
  file?: string;
  /** Throws InvalidInput where the edit cannot be made. */
  make(): Draft;
}

export function fileEdit({ files, deployer }: Draft, file: string, edit: DocumentEdit): Candidate {
  function make() {
    if (files.has(file) && !isUtf8(files.bytes(file))) throw new InvalidInput('it is not UTF-8');
    return { deployer, files: files.with(file, editYaml(files.has(file) ? files.text(file) : '', edit)) };
  }
  return { file, make };
}

/** An edit of one document, in a file that may have several. */
export const documentEdit = (draft: Draft, file: string, only: number, edit: (document: unknown) => unknown) =>
  fileEdit(draft, file, (document, position) => (position === only ? edit(document) : document));

export const sharingOf = ({ sharing }: Wish, { file }: Pick<Candidate, 'file'>): number => (file ? sharing(file) : 0);
