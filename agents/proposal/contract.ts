// What the worker and the manager exchange for a pull request.
import type { Fix } from '../../crds/card/finding.ts';
import type { Deployer } from '../gitops/deployers.ts';
import type { Task } from '../gitops/plan.ts';

export interface Brief {
  tasks: (Task & { fix: Fix; letter: string })[];
  /** From every cluster, as any of them may share a file. */
  deployers: Deployer[];
  fleet: string[];
  /** The clusters whose deployers could not be read. */
  unread: string[];
}

export interface FileEdit {
  /** From the repository's root. */
  path: string;
  /** Left out for a new file. */
  before?: string;
  after: string;
}

export interface Submission {
  repository: string;
  edits: FileEdit[];
  reaches: string[];
  /** Plain sentences for the reviewer. */
  notes: string[];
}

export interface Receipt {
  url: string;
}

export const MAX_REACHES = 100;
