import type { Evidence, Finding, Gap } from '../../crds/card/finding.ts';
import type { CardMetadata } from '../../crds/card/status.ts';
import { clip, counted, oneLine } from '../../crds/text.ts';
import { groupBy } from '../collections.ts';
import { fixOptions, patchCommand, type FixOption } from './fixes.ts';
import { blocks, bullets, code, fenced, plain, printable, table } from './markdown.ts';
import { objectLabel, scopeLabel, whereIs } from './objects.ts';

interface ReportOptions {
  /** What was looked at, in words. Default: from the target. */
  scope?: string;

  /** Added to each kubectl command, such as `--context prod`. */
  kubectlFlags?: string[];
}

export interface RenderedReport {
  /** Plain text. */
  summary: string;
  /** Markdown. */
  result: string;
}

const MAX_SUMMARY = 400;
const SOURCES: Record<Evidence['source'], string> = {
  spec: 'Spec',
  status: 'Status',
  event: 'Event',
  log: 'Log',
  change: 'Change',
  metric: 'Metric',
};

function evidenceItem({ source, object, text }: Evidence): string {
  const label = SOURCES[source] + (object ? ` of ${plain(objectLabel(object))}` : '');
  if (source !== 'log' && !text.includes('\n')) return `${label}: ${plain(text)}`;
  return `${label}:\n${fenced(text).replaceAll(/^/gm, '  ')}`;
}

export function renderEvidence({ evidence }: Pick<Finding, 'evidence'>): string {
  return bullets(evidence.map(evidenceItem));
}

export function renderOption({ letter, fix }: FixOption, { kubectlFlags }: ReportOptions): string {
  return blocks(
    `**Option ${letter}:** ${plain(fix.title)}`,
    fix.tradeoff && `Trade-off: ${plain(fix.tradeoff)}`,
    fenced(patchCommand(fix, kubectlFlags), 'sh'),
  );
}

function renderFinding(finding: Finding, fixes: FixOption[], options: ReportOptions): string {
  const { cause, severity, confidence, summary, chain = [], advice } = finding;
  const symptoms = chain.map(({ object, symptom }) => `${plain(objectLabel(object))}: ${plain(symptom)}`);
  const evidence = renderEvidence(finding);
  return blocks(
    `## ${plain(`${cause}: ${whereIs(finding)}`)}`,
    `**Root cause** (${severity}, ${confidence} confidence): ${plain(summary)}`,
    symptoms.length > 0 && blocks('**What it explains**', bullets(symptoms)),
    evidence && blocks('**Evidence**', evidence),
    ...fixes.map((option) => renderOption(option, options)),
    advice && `**Next:** ${plain(advice)}`,
  );
}

/** A line for each reason, since one, such as an unreachable cluster, is often behind many gaps. */
export function gapLines(gaps: Gap[]): string[] {
  const subjectOf = ({ cluster, subject }: Gap) => (cluster ? `${subject} on ${cluster}` : subject);
  return [...groupBy(gaps, ({ reason }) => reason)].map(
    ([reason, alike]) => `${alike.map(subjectOf).join(', ')}: ${reason}`,
  );
}

export const renderGaps = (gaps: Gap[]): string =>
  gaps.length > 0 ? blocks('## Not checked', bullets(gapLines(gaps).map(plain))) : '';

function summarise(findings: Finding[], gaps: Gap[], scope: string): string {
  const [worst] = findings;
  if (!worst) {
    const unchecked = `${counted(gaps.length, 'thing')} could not be checked`;
    return gaps.length > 0
      ? `Incomplete: ${unchecked}; no fault found in the rest of ${scope}.`
      : `No fault found in ${scope}.`;
  }
  const count = findings.length > 1 ? `${findings.length} faults. The worst is ` : '';
  return `${count}${worst.cause} in ${whereIs(worst)}: ${worst.summary}`;
}

function overview(findings: Finding[], scope: string): string {
  const rows = findings.map((finding) => [finding.severity, plain(finding.cause), code(whereIs(finding))]);
  return blocks(plain(`${findings.length} faults in ${scope}.`), table(['Severity', 'Cause', 'Object'], rows));
}

export const summaryLine = (text: string): string => clip(oneLine(printable(text)), MAX_SUMMARY);

/** `findings` come worst first. */
export function renderDiagnosis(diagnosis: CardMetadata, options: ReportOptions = {}): RenderedReport {
  const { findings = [], gaps = [], target } = diagnosis;
  const scope = options.scope ?? scopeLabel(target);
  const summary = summaryLine(summarise(findings, gaps, scope));
  const lettered = fixOptions(findings);
  const sections = findings.map((finding) => renderFinding(finding, lettered.splice(0, finding.fixes.length), options));
  const result = blocks(
    findings.length === 0 && plain(summary),
    findings.length > 1 && overview(findings, scope),
    sections.join('\n\n'),
    renderGaps(gaps),
  );
  return { summary, result };
}
