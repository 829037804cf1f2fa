import { Argument, Option, type Command } from 'commander';
import { Auditee } from '../../../agents/audits/auditee.ts';
import { CHECK_BY_ID, CHECKS } from '../../../agents/audits/catalogue.ts';
import type { Check } from '../../../agents/audits/check.ts';
import type { AuditResult } from '../../../agents/audits/findings.ts';
import { footnotes, headline, renderAudit, type AuditReportOptions } from '../../../agents/audits/report.ts';
import { runChecks } from '../../../agents/audits/run.ts';
import { sarifOf } from '../../../agents/audits/sarif.ts';
import { titleOf } from '../../../agents/audits/wording.ts';
import { builtIn } from '../../../agents/cluster/resources.ts';
import { aligned } from '../../../agents/report/columns.ts';
import { gapLines } from '../../../agents/report/diagnosis.ts';
import { printableJson } from '../../../agents/report/markdown.ts';
import { objectLabel, scopeLabel } from '../../../agents/report/objects.ts';
import { AUDIT_NAMES, type AuditName } from '../../../crds/audit-names.ts';
import type { Gap } from '../../../crds/card/finding.ts';
import { SEVERITIES, type Severity } from '../../../crds/card/severity.ts';
import { InvalidInput } from '../../../crds/errors.ts';
import { connectionFlags, flagsOf, outputFlag, type OutputFormat } from '../flags.ts';
import { addSourceFlags, openSource, type SourceFlags } from '../source.ts';
import { print, printAs } from '../terminal/output.ts';

interface AuditFlags extends SourceFlags {
  output: OutputFormat | 'table' | 'sarif';
  failOn?: Severity;
  includeManaged?: boolean;
  fleet?: boolean;
}

const EXIT_FINDINGS = 2;
const EXIT_GAPS = 3;

function tableOf({ findings, gaps, audit }: AuditResult, options: AuditReportOptions): string {
  const rows = [
    ['SEVERITY', 'CHECK', 'OBJECT', 'SUMMARY'],
    ...findings.map(({ severity, cause, object, summary }) => [severity, cause, objectLabel(object), summary]),
  ];
  const unchecked = gapLines(gaps).map((line) => `Not checked: ${line}`);
  return [findings.length > 0 ? [...aligned(rows), ''] : [], headline(audit, options), unchecked, footnotes(audit)]
    .flat()
    .join('\n');
}

async function printResult(result: AuditResult, checks: Check[], flags: AuditFlags, title: string): Promise<void> {
  const options = { title, checks: checks.length, kubectlFlags: connectionFlags(flags) };
  const { output, from = [] } = flags;
  const file = from.length === 1 && from[0] !== '-' ? from[0] : undefined;
  if (output === 'text' || output === 'table') print(tableOf(result, options));
  else if (output === 'sarif') print(printableJson(sarifOf(result, checks, file), 2));
  else await printAs(output, result, () => renderAudit(result, options).result);
}

/** The CLI never has Prometheus or a cloud, so those gaps say nothing about this run. */
const isOfKubernetes = ({ checks }: Gap): boolean => checks?.some((id) => !CHECK_BY_ID.get(id)?.source) ?? true;

async function auditHere(name: AuditName | undefined, flags: AuditFlags): Promise<void> {
  const { reader, namespace, now, gaps: unreadable } = await openSource(flags);
  const lookup = namespace && !flags.from ? await reader.get(builtIn.namespaces, { name: namespace }) : undefined;
  if (lookup?.outcome === 'absent') throw new InvalidInput(`there is no namespace ${namespace}`);
  const checks = name ? CHECKS[name] : Object.values(CHECKS).flat();
  const result = await runChecks(
    new Auditee(reader, { namespace, now, isDump: Boolean(flags.from), includeManaged: flags.includeManaged }),
    checks,
  );
  const isIncomplete = unreadable.length > 0 || (!flags.from && result.gaps.some(isOfKubernetes));
  result.gaps.unshift(...unreadable);
  if (result.audit.notApplicable.length === checks.length) {
    const reason = 'None of its checks applies here. They need an installed Deckhand, a GKE cluster, or -A.';
    result.gaps.push({ subject: `the ${name} audit`, outcome: 'failed', reason });
  }
  result.audit.gaps = result.gaps.length;

  const place = flags.from && !namespace ? 'the dump' : scopeLabel({ namespace });
  await printResult(result, checks, flags, `${name ? titleOf(name) : 'All audits'} of ${place}`);

  const { failOn } = flags;
  const failing = failOn ? SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1) : [];
  if (failOn && isIncomplete) process.exitCode = EXIT_GAPS;
  if (failing.some((severity) => result.audit[severity] > 0)) process.exitCode = EXIT_FINDINGS;
}

async function auditFleet(audit: AuditName | undefined, flags: AuditFlags): Promise<void> {
  const { output, namespace } = flags;
  if (!audit) throw new InvalidInput(`--fleet needs the name of an audit: ${AUDIT_NAMES.join(', ')}`);
  if (output === 'sarif') throw new InvalidInput('--fleet prints a card: give -o text, markdown, json or yaml');
  const { attend, openBoard } = await import('../cards/attend.ts');
  const board = openBoard({ ...flags, namespace: undefined });
  const card = await board.file({ body: titleOf(audit), audit, target: namespace ? { namespace } : undefined }, 'cli');
  await attend(board, card, { ...flags, output: output === 'table' ? 'text' : output });
}

export function define(command: Command): void {
  const failOn = `exit with ${EXIT_FINDINGS} on a finding this severe, or else with ${EXIT_GAPS} if a read failed`;
  const fleet = new Option('--fleet', 'have the installed Deckhand run it on every cluster, now');
  addSourceFlags(command)
    .addArgument(new Argument('[name]', 'the audit; left out, all of them').choices(AUDIT_NAMES))
    .addOption(new Option('--fail-on <severity>', failOn).choices(SEVERITIES))
    .option('--include-managed', "also audit the provider's namespaces, such as kube-system")
    .addOption(fleet.conflicts(['from', 'failOn', 'includeManaged']))
    .addOption(outputFlag('table', 'sarif'))
    .action((name?: AuditName) => {
      const flags = flagsOf<AuditFlags>(command);
      return flags.fleet ? auditFleet(name, flags) : auditHere(name, flags);
    });
}
