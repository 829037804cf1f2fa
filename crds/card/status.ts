import type { Static } from '@sinclair/typebox';
import {
  anyJson,
  choice,
  decimal,
  integer,
  list,
  objectName,
  optional,
  record,
  text,
  timestamp,
} from '../schema/fields.ts';
import { commonStatus } from '../schema/kind.ts';
import { usageSchema } from '../usage.ts';
import { auditRunSchema } from './audit.ts';
import { findingSchema, gapSchema } from './finding.ts';
import { byFileSchema, pullRequestSchema } from './proposal.ts';
import { targetSchema } from './spec.ts';

export const attemptSchema = record('One run of the card, in a Job of its own.', {
  job: objectName('The Job that ran it.'),
  startedAt: timestamp('When the Job was claimed.'),
  deadline: timestamp('When it times out.'),
  endedAt: optional(timestamp('When it ended.')),
  outcome: optional(
    choice('How it ended. Only Failed counts towards blocking.', [
      'Completed',
      'Blocked',
      'Waited',
      'Failed',
      'Interrupted',
      'Cancelled',
    ]),
  ),
  error: optional(text('What went wrong.', 1000)),
});

export const metadataSchema = record('The result for programs.', {
  target: optional(targetSchema),
  findings: optional(list('The faults found, worst first.', findingSchema, 100_000)),
  gaps: optional(list('What could not be checked.', gapSchema, 10_000)),
  model: optional(text('The model that wrote the start of the report. Left out, code alone wrote it.', 200)),
  prompt: optional(anyJson('With spec.showPrompt: the body of the first request to a model.')),
  audit: optional(auditRunSchema),
  byFile: optional(byFileSchema),
  exempted: optional(
    list(
      'What annotations kept out of an audit.',
      text("A finding's id, or CLUSTER/CHECK for a check that is off on a whole cluster.", 320),
      1_000_000,
    ),
  ),
});

export const cardStatusSchema = record('How the work stands, and its result.', {
  ...commonStatus,
  phase: optional(choice('The column of the board.', ['Todo', 'Running', 'Waiting', 'Blocked', 'Done', 'Cancelled'])),
  assignee: optional(objectName('Where the card runs.')),
  role: optional(objectName('Which specialist runs it.')),
  routing: optional(
    record('How the assignee and the role were chosen.', {
      by: choice('What chose.', ['spec', 'patterns', 'model']),
      confidence: decimal('From 0 to 1.', 0, 1),
      reason: text('Why.', 600),
    }),
  ),
  summary: optional(text('The result, or what the card is waiting for, in one line.', 400)),
  result: optional(text('The whole report, in Markdown.', 65536)),
  metadata: optional(metadataSchema),
  overflow: optional(
    list(
      'ConfigMaps that hold the whole result and metadata, as gzipped JSON in parts, when they do not fit here.',
      objectName('A ConfigMap.'),
      32,
    ),
  ),
  fixes: optional(integer('How many fixes the result offers.', 0)),
  usage: optional(usageSchema),
  progress: optional(
    list('The latest progress notes.', record('A note.', { at: timestamp('When.'), note: text('What.', 300) }), 10),
  ),
  attempts: optional(list('The latest attempts, oldest first.', attemptSchema, 10)),
  failures: optional(integer('Failed attempts in a row.', 0)),
  children: optional(list('The cards that this one delegated to.', text('A card.', 63), 500)),
  handoff: optional(
    record('The follow-up card that this one handed on to.', {
      card: objectName('Its name.'),
      role: objectName('Its role.'),
      reason: text('Why.', 1000),
    }),
  ),
  pullRequest: optional(pullRequestSchema),
  actionRequest: optional(objectName('The ActionRequest that the card filed last.')),
  finishedAt: optional(timestamp('When the card ended or blocked.')),
});

export type Attempt = Static<typeof attemptSchema>;
export type CardMetadata = Static<typeof metadataSchema>;
export type CardStatus = Static<typeof cardStatusSchema>;
export type Phase = NonNullable<CardStatus['phase']>;
export type Routing = NonNullable<CardStatus['routing']>;
