import type { Evidence, Finding, Fix } from '../../crds/card/finding.ts';
import type { KubeObject, ObjectRef, Resource } from '../../crds/kube.ts';
import type { Sparse } from '../collections.ts';
import type { Inquiry } from './inquiry.ts';
import type { ContainerCase, PodCase } from './pods/cases.ts';
import type { Refusal } from './pods/refusal.ts';

/** What a cause says of one subject. */
export interface Verdict {
  summary: string;
  /** The object at fault, where that is not the subject. Verdicts with one root become one finding. */
  root?: ObjectRef;
  /** Names a root that is no object, such as a registry. */
  sharedBy?: string;
  /** Default: critical for a workload with no ready pod, or else warning. */
  severity?: Finding['severity'];
  /** Default: high. */
  confidence?: Finding['confidence'];
  evidence?: Sparse<Evidence>;
  fixes?: Sparse<Fix>;
  advice?: string;
  /** If one of these has a fault, this is its symptom. */
  because?: Sparse<KubeObject>;
  /** A `symptom` is never a finding. A `latent` fault is one only when something else fails because of it. */
  standing?: 'symptom' | 'latent';
}

type Detect<Subject extends unknown[]> = (...subject: Subject) => Verdict | undefined | Promise<Verdict | undefined>;

/** The first cause to give a verdict on a subject wins, so the more specific go earlier. */
export const RANKS = ['first', 'usual', 'late', 'last'] as const;

interface About {
  name: string;
  /** For the docs: what it finds, and the patch that it offers. */
  finds: string;
  fix?: string;
  rank?: (typeof RANKS)[number];
}

type PodCause = About & { on: 'pod'; detect: Detect<[PodCase]> };
export type ContainerCause = About & {
  on: 'container';
  /** Also asked about containers that look well. It must then confirm the fault from the cluster's own objects. */
  evenIfReady?: boolean;
  detect: Detect<[ContainerCase]>;
};
type RefusalCause = About & { on: 'refusal'; detect: Detect<[Refusal]> };
export type ObjectCause = About & {
  on: 'object';
  kinds: Pick<Resource, 'apiVersion' | 'kind'>[] | 'any';
  detect: Detect<[KubeObject, Inquiry]>;
};
export type Cause = PodCause | ContainerCause | RefusalCause | ObjectCause;

export const podCause = (cause: Omit<PodCause, 'on'>): Cause => ({ ...cause, on: 'pod' });

export const containerCause = (cause: Omit<ContainerCause, 'on'>): Cause => ({ ...cause, on: 'container' });

/** A cause of a controller's failure to create pods. */
export const refusalCause = (cause: Omit<RefusalCause, 'on'>): Cause => ({ ...cause, on: 'refusal' });

export const objectCause = <T extends KubeObject = KubeObject>(
  cause: About & { kinds: Resource<T>[] | 'any'; detect: Detect<[T, Inquiry]> },
): Cause => ({ ...cause, on: 'object' }) as Cause;

/** A verdict, with who gave it and on what. */
export interface Fault extends Verdict {
  cause: string;
  subject: KubeObject;
}
