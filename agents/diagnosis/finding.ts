import type { Finding } from '../../crds/card/finding.ts';
import { refOf } from '../../crds/kube.ts';
import { clip, oneLine } from '../../crds/text.ts';
import { present } from '../collections.ts';
import { redactorFor, type Inquiry } from './inquiry.ts';
import type { Incident } from './join.ts';
import { safeEvidence, safeText } from './evidence.ts';
import { fixesOf } from './fixes.ts';
import { asSentence } from './words.ts';

/** An incident as it may be shown: redacted, within the schema's bounds, and with only the fixes that pass. */
export async function findingOf(cluster: Inquiry, incident: Incident): Promise<Finding> {
  const { root, symptoms, severity } = incident;
  const redactor = await cluster.redactorWithSettings(root.subject);
  const line = (text: string) => safeText(redactor, oneLine(text), 400);
  const chain = symptoms
    .slice(0, 50)
    .map(({ subject, summary }) => ({ object: refOf(subject), symptom: line(redactorFor(subject).log(summary)) }));
  const affected = symptoms.slice(0, 4).map(({ subject }) => `${subject.kind} ${subject.metadata.name}`);
  const more = symptoms.length > affected.length ? ` and ${symptoms.length - affected.length} more` : '';
  const reach = affected.length > 0 ? ` It affects ${affected.join(', ')}${more}.` : '';
  const { fixes, advice: notes } = await fixesOf(cluster, redactor, incident);
  const advice = present([root.advice, ...notes]).join(' ');
  return {
    cause: root.cause,
    severity,
    confidence: root.confidence ?? 'high',
    object: root.root ?? refOf(root.subject),
    ...(root.sharedBy && { sharedBy: clip(root.sharedBy, 320) }),
    summary: line(reach && root.summary.length + reach.length < 400 ? asSentence(root.summary) + reach : root.summary),
    evidence: safeEvidence(redactor, root.evidence),
    ...(chain.length > 0 && { chain }),
    fixes,
    ...(advice && { advice: safeText(redactor, advice, 2000) }),
  };
}
