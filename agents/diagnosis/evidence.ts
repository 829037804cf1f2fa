import type { Evidence } from '../../crds/card/finding.ts';
import { refOf, type KubeObject, type ObjectRef, type Resource } from '../../crds/kube.ts';
import { timesSeen, type Kind, type StatusCondition } from '../snapshot/objects.ts';
import { clip } from '../../crds/text.ts';
import { present, type Sparse } from '../collections.ts';

import type { Redactor } from '../redaction/redactor.ts';

export type Event = Kind<'events'>;

const from =
  (source: Evidence['source']) =>
  (object: KubeObject, text: string): Evidence => ({ source, object: refOf(object), text });

export const fromSpec = from('spec');
export const fromStatus = from('status');
export const fromLog = from('log');
export const fromChange = from('change');

export const describeCondition = ({ type, status, reason, message }: StatusCondition): string =>
  `${type}=${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;

export const fromCondition = (object: KubeObject, condition: StatusCondition | undefined): Evidence | undefined =>
  condition && fromStatus(object, describeCondition(condition));

export function fromEvent(event: Event | undefined): Evidence | undefined {
  if (!event) return undefined;
  const { apiVersion = 'v1', kind = '', namespace, name = '' } = event.involvedObject;
  const times = timesSeen(event) > 1 ? ` (${timesSeen(event)} times)` : '';
  const object = { apiVersion, kind, ...(namespace ? { namespace } : {}), name };
  return { source: 'event', object, text: `${event.reason}: ${event.message}${times}` };
}

/** The newest event with one of the reasons, and with such a message if one is given. */
export const eventFor = (events: Event[], reasons: string[], message?: RegExp): Event | undefined =>
  events.find((event) => reasons.includes(event.reason ?? '') && (!message || message.test(event.message ?? '')));

/** A reference to an object that may not exist. */
export function refTo(
  { apiVersion, kind, namespaced }: Resource,
  namespace: string | undefined,
  name: string,
): ObjectRef {
  return { apiVersion, kind, ...(namespaced && namespace ? { namespace } : {}), name };
}

/** Redacts before it cuts, since half a credential is not recognised. */
export const safeText = (redactor: Redactor, text: string, limit: number): string => clip(redactor.log(text), limit);

export const safeEvidence = (redactor: Redactor, evidence: Sparse<Evidence> = []): Evidence[] =>
  present(evidence)
    .slice(0, 20)
    .map((item) => ({ ...item, text: safeText(redactor, item.text, 2000) }));
