import type { Standing } from '../../../agents/audits/standing.ts';
import type { AuditName } from '../../../crds/audit-names.ts';
import { GROUP } from '../../../crds/names.ts';
import type { Repository } from '../../github/github.ts';
import type { Manager } from '../../manager/manager.ts';
import type { Note } from '../notes.ts';
import type { RecordedRun } from '../standings.ts';

/** On a card that proposes a ledger's fixes: the audit. */
export const REMEDIATION_LABEL = `${GROUP}/remediates`;

/** Fixes that were proposed. It is kept while any of its findings is open, so that none is proposed twice unasked. */
export interface Proposal {
  card: string;
  findings: string[];
  /** The run that proposed them unasked. */
  run?: string;
}

export interface LedgerState {
  issue: { repository: string; number: number };
  /** A digest of what the issue was last given. */
  published: string;
  /** The last run that its subscribers know of. */
  announced: string;
  /** Whether that run left anything open. If so, a closed issue is a person's doing. */
  leftOpen: boolean;
  /** The last comment that was looked at for a command. */
  lastComment: number;
  proposals: Proposal[];
}

/** One audit's ledger, for one pass over it. */
export interface Ledger {
  manager: Manager;
  repository: Repository;
  audit: AuditName;
  run: RecordedRun;
  standing: Standing;
  note: Note<LedgerState>;
}

export const proposalsOf = ({ note }: Ledger): Proposal[] => note.value.proposals ?? [];

export function issueNumberOf({ note, repository }: Ledger): number | undefined {
  const { issue } = note.value;
  return issue?.repository === repository.name ? issue.number : undefined;
}
