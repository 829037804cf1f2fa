import type { Static } from '@sinclair/typebox';
import { repositoryName } from '../platform/gitops.ts';
import {
  anyJson,
  choice,
  flag,
  httpUrl,
  integer,
  list,
  objectName,
  objectRef,
  optional,
  record,
  text,
  timestamp,
  type Rule,
} from '../schema/fields.ts';

/** In one pull request. */
export const MAX_FIXES = 50;

const option = text("Its letter in that card's report.", 4, { pattern: '^[A-Z]+$' });

const pin = record('One fix.', {
  option,
  digest: text('The SHA-256 of its cluster, object and patch, so that no other is proposed in its place.', 64, {
    pattern: '^[0-9a-f]{64}$',
  }),
});

export const applySchema = record(
  "Proposes another card's fixes as one pull request. `deckhand apply` writes it. Needs propose. Immutable.",
  {
    card: objectName('The card whose report offers them.'),
    fixes: { ...list('The fixes.', pin, MAX_FIXES), minItems: 1 },
    locate: optional(flag('Opens no pull request, and only finds which of the fixes edit the same files.')),
    issue: optional(
      text('An issue that the pull request links to, as OWNER/NAME#NUMBER.', 160, {
        pattern: '^[A-Za-z0-9_-]+/[A-Za-z0-9._-]+#[0-9]+$',
      }),
    ),
  },
);

export const byFileSchema = list(
  'With spec.apply.locate: the fixes that have an edit, in groups that share no file.',
  list('Fixes that edit the same files.', option, MAX_FIXES),
  MAX_FIXES,
);

export const applyNeedsPropose: Rule = {
  rule: '!has(self.apply) || (has(self.grant) ? has(self.grant.propose) && self.grant.propose : has(self.propose) && self.propose)',
  message: 'needs spec.propose',
  fieldPath: '.apply',
};

/** A field, a position in a list, or the item of a list that has this value in this field. */
export type Step = string | number | { key: string; is: string | number };

const change = record('One field that changes.', {
  path: anyJson<Step[]>('The way to it: field names, positions, and {key, is} for a named item of a list.'),
  from: optional(anyJson('Its value before. Left out where it is added.')),
  to: optional(anyJson('Its value after. Left out where it is removed.')),
});

const expectation = record('What one fix should do.', {
  cluster: objectName('The ClusterAgent.'),
  cause: text('The fault that should go.', 63),
  subject: objectRef('The object that has the fault.'),
  object: objectRef('The object that changes.'),
  changes: list('How it changes.', change, 100),
});

export const pullRequestSchema = record('The pull request that this card opened, and what came of it.', {
  url: httpUrl('Its page.'),
  repository: repositoryName('Its repository.'),
  number: integer('Its number.', 1),
  state: choice('Merged means not synced yet. Synced means in the cluster, and being verified.', [
    'Open',
    'Closed',
    'Merged',
    'Synced',
    'Worked',
    'DidNotWork',
  ]),
  reaches: optional(list('Every cluster that the edit reaches.', text('A cluster.', 600), 100)),
  expected: optional(list('What is looked for after the merge.', expectation, MAX_FIXES)),
  syncedAt: optional(timestamp('When the change was first seen in the cluster.')),
  healthySince: optional(timestamp('Since when no fault has been seen.')),
});

export type Apply = Static<typeof applySchema>;
export type Change = Static<typeof change>;
export type Expectation = Static<typeof expectation>;
export type PullRequestStatus = Static<typeof pullRequestSchema>;
