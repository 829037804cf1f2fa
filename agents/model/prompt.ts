import type { Outcome } from '../../crds/card/outcome.ts';
import { clip, listed, oneLine } from '../../crds/text.ts';
import clusterAgent from '../personas/cluster.md';
import platformAgent from '../personas/platform.md';
import rules from '../personas/rules.md';
import { blocks, bullets, fenced } from '../report/markdown.ts';
import { whereIs } from '../report/objects.ts';
import { skillsOf } from '../skills/skills.ts';
import { bounded } from '../tools/condense.ts';
import type { Assignment, CardDigest } from '../work/context.ts';
import type { Message } from './reply.ts';
import { CODE_HEADING } from './byline.ts';

const MAX_EVIDENCE_BYTES = 4500;
const MAX_EARLIER_BYTES = 1800;
const MAX_CHILDREN_BYTES = 3000;
const MAX_NAMED_CLUSTERS = 30;

function identity({ cluster, grant, fleet }: Assignment): string {
  if (!cluster) return `${platformAgent.trim()} This card's clusters: ${listed(fleet, MAX_NAMED_CLUSTERS)}.`;
  const facts = [
    `Your cluster is ${cluster.metadata.name}`,
    cluster.status?.version && `Kubernetes ${cluster.status.version}`,
    grant.namespaces && `limited to the namespaces ${clip(grant.namespaces.join(', '), 500)}`,
  ];
  return blocks(`${clusterAgent.trim()} ${facts.filter(Boolean).join(', ')}.`, cluster.spec.instructions);
}

/** Code's report. Where that is too long, each fault's cause comes first, so that the cut takes only detail. */
function evidence({ result, metadata }: Outcome<'complete'>): string {
  if (Buffer.byteLength(result) <= MAX_EVIDENCE_BYTES) return result;
  const faults = (metadata?.findings ?? []).map(
    (finding) => `${finding.cause} in ${whereIs(finding)}: ${finding.summary}`,
  );
  const gaps = metadata?.gaps?.length ? `${metadata.gaps.length} things could not be checked.` : '';
  const causes = bounded(blocks(gaps, bullets(faults)), (MAX_EVIDENCE_BYTES * 2) / 3);
  return blocks(causes, bounded(result, MAX_EVIDENCE_BYTES - Buffer.byteLength(causes)));
}

function related(heading: string, cards: CardDigest[], maxBytes: number): string {
  const lines = cards.map(({ name, assignee, body, summary, result = '', metadata }) => {
    const words = metadata?.model
      ? ` Its report starts: ${clip(oneLine(result.split(CODE_HEADING)[0] ?? ''), 400)}`
      : '';
    return `${name} on ${assignee}, asked "${clip(oneLine(body), 120)}": ${summary}${words}`;
  });
  return cards.length > 0 ? `${heading}:\n${fenced(bounded(bullets(lines), maxBytes))}` : '';
}

/** The first request: who the model is, where it is, what was asked, and what code has found. */
export function opening(assignment: Assignment, found: Outcome<'complete'>, howToEnd: string, now: Date): Message[] {
  const { profile, spec, earlier, children } = assignment;
  const skills = skillsOf(profile).map(({ name, description }) => `${name}: ${description}`);
  const system = blocks(
    profile.persona.trim(),
    identity(assignment),
    `${rules.trim()}\n- ${howToEnd}`,
    skills.length > 0 && `Skills, for when the evidence is not enough:\n${bullets(skills)}`,
  );
  const user = blocks(
    `Request, at ${now.toISOString().slice(0, 16)}Z:\n${spec.body}`,
    spec.handoff && `The ${spec.handoff.from} handed this on, as ${spec.handoff.reason}.`,
    related('Earlier cards, the latest first', earlier.toReversed(), MAX_EARLIER_BYTES),
    related('Cards that this one delegated, the latest first', children.toReversed(), MAX_CHILDREN_BYTES),
    `What code found:\n${fenced(evidence(found))}`,
  );
  return [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
}
