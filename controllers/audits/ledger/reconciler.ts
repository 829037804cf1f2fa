import { AUDIT_NAMES } from '../../../crds/audit-names.ts';
import type { Verdict } from '../../../crds/conditions.ts';
import type { LedgerSettings } from '../../../crds/platform/audits.ts';
import { messageOf } from '../../../crds/text.ts';
import { describeRepository } from '../../github/repository.ts';
import { isForgeError } from '../../github/errors.ts';
import type { Manager } from '../../manager/manager.ts';
import { Note, type Notes } from '../notes.ts';
import { loadStanding } from '../standings.ts';
import { answerComments } from './commands.ts';
import { publish } from './issue.ts';
import { REMEDIATION_LABEL, type Ledger, type LedgerState } from './ledger.ts';
import { withdrawObsolete } from './proposals.ts';
import { proposeCritical } from './remediation.ts';

const CONDITION = 'AuditLedger';
const DEFAULT_WATCH_SECONDS = 600;

const broken = (reason: string, message: string): Verdict => ({ type: CONDITION, status: 'False', reason, message });

async function keep(ledger: Ledger, { autoRemediate }: LedgerSettings): Promise<void> {
  // First, as a pull request links to the issue.
  await publish(ledger);
  await withdrawObsolete(ledger);
  if (ledger.standing.open.length > 0) await answerComments(ledger);
  if (autoRemediate) await proposeCritical(ledger);
  await publish(ledger);
}

async function keepAll(manager: Manager, notes: Notes, settings: LedgerSettings): Promise<Verdict> {
  const repository = manager.github.repository(settings.repository);
  // Asked each time: a repository can be made public at any moment.
  if (!settings.allowPublic && (await describeRepository(repository)).isPublic) {
    const remedy = 'Use a private one, or set spec.audits.ledger.allowPublic.';
    return broken('PublicRepository', `${repository.name} is public, and a ledger lists weaknesses. ${remedy}`);
  }
  const failures: unknown[] = [];
  for (const audit of AUDIT_NAMES) {
    const note = new Note<LedgerState>(notes, `deckhand-ledger-${audit}`);
    try {
      const recorded = await loadStanding(manager, notes, audit);
      if (recorded && !manager.platform.settings.paused)
        await keep({ manager, repository, audit, note, ...recorded }, settings);
    } catch (error) {
      // One locked issue must not stop the other ledgers.
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return { type: CONDITION, status: 'True', reason: 'Ready', message: `The ledgers are in ${repository.name}.` };
}

/** One pass at a time over all the ledgers, as GitHub asks of writers. Returns a function that starts one. */
export function keepLedgers(manager: Manager, notes: Notes): () => void {
  const { platform, board } = manager;
  const queue = manager.reconciler({
    name: 'ledgers',
    keys: () => [CONDITION],
    async reconcile() {
      const { audits, gitops, paused } = platform.settings;
      if (!audits?.ledger) return platform.withdraw(CONDITION);
      if (!gitops) return platform.report(broken('GitHubNotConfigured', 'A ledger needs spec.gitops.github.'));
      if (paused) return undefined;
      try {
        await platform.report(await keepAll(manager, notes, audits.ledger));
      } catch (error) {
        await platform.report(broken(isForgeError(error) ? error.code : 'LedgerFailed', messageOf(error)));
        if (!isForgeError(error) || error.isTransient) throw error;
      }
      return { afterMs: (gitops.watchSeconds ?? DEFAULT_WATCH_SECONDS) * 1000 };
    },
  });
  const wake = () => queue.add(CONDITION);
  platform.onSettingsChange(wake);
  board.cards.onChange((_name, now, before) => {
    const hasMoved =
      now?.status?.pullRequest?.state !== before?.status?.pullRequest?.state ||
      now?.status?.finishedAt !== before?.status?.finishedAt;
    if (now?.metadata.labels?.[REMEDIATION_LABEL] && hasMoved) wake();
  });
  return wake;
}
