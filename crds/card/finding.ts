import type { Static } from '@sinclair/typebox';
import { anyJson, choice, flag, list, objectRef, optional, record, text } from '../schema/fields.ts';
import { SEVERITIES } from './severity.ts';

export const fixSchema = record('A patch that removes the fault.', {
  title: text('What it does.', 400),
  tradeoff: optional(text('What it costs, where there is a choice of fixes.', 1000)),
  object: objectRef('The object to patch.'),
  patchType: choice('The value for `kubectl patch --type`.', ['json', 'merge', 'strategic']),
  patch: anyJson('The JSON value for `kubectl patch -p`.'),
  oneOfSeveral: optional(flag('It mends one of several workloads that share the fault. Each needs its own patch.')),
});

export const evidenceSchema = record('One thing that was observed.', {
  source: choice('Where it was seen. Log lines leave the cluster only where allowed.', [
    'spec',
    'status',
    'event',
    'log',
    'change',
    'metric',
  ]),
  object: optional(objectRef('The object that it was seen on.')),
  text: text('What was seen.', 2000),
});

export const findingSchema = record('One fault, at its root.', {
  id: optional(text("An audit's name for it, made from the check, the cluster and the object. Runs agree on it.", 80)),
  cause: text('The kind of fault, such as OutOfMemory.', 63),
  severity: choice('How much it hurts.', SEVERITIES),
  confidence: choice('High where it was observed, lower where it was inferred.', ['high', 'medium', 'low']),
  cluster: optional(text('The ClusterAgent that found it, in an answer that spans clusters.', 253)),
  object: objectRef('The object at the root of the fault.'),
  sharedBy: optional(
    text('What is at fault, where that is no object and others may share it, such as a registry.', 320),
  ),
  link: optional(
    text("The object's page in the Cloud console, on GKE.", 1000, {
      pattern: '^https://console\\.cloud\\.google\\.com/[^\\s()]+$',
    }),
  ),
  summary: text('The cause and the values involved.', 400),
  evidence: list('What shows it.', evidenceSchema, 20),
  chain: optional(
    list(
      'The symptoms that it explains, from the furthest to the nearest.',
      record('One symptom.', { object: objectRef('Where it shows.'), symptom: text('How it shows.', 400) }),
      50,
    ),
  ),
  fixes: list('The patches that would fix it, best first.', fixSchema, 5),
  advice: optional(text('What to look at or do, where no patch is certain.', 2000)),
});

export const gapSchema = record('Something that could not be checked. It says nothing about health.', {
  cluster: optional(text('The ClusterAgent that met it, in an answer that spans clusters.', 253)),
  subject: text('What could not be checked.', 600),
  checks: optional(
    list("The audit's checks that did not run because of it. Left out: any.", text('A check.', 63), 200),
  ),
  outcome: choice('Whether it was refused, or went wrong.', ['forbidden', 'failed']),
  reason: text('Why, with the remedy where there is one.', 1000),
});

export type Fix = Static<typeof fixSchema>;
export type Evidence = Static<typeof evidenceSchema>;
export type Finding = Static<typeof findingSchema>;
export type Gap = Static<typeof gapSchema>;
