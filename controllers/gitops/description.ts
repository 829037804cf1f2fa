import { hashOf } from '../../agents/hash.ts';
import { pathLabel } from '../../agents/patch/changes.ts';
import type { Submission } from '../../agents/proposal/contract.ts';
import { renderSubmission } from '../../agents/proposal/submit.ts';
import { renderEvidence } from '../../agents/report/diagnosis.ts';
import { shellWord } from '../../agents/report/fixes.ts';
import { blocks, code, fenced, plain, printable, table } from '../../agents/report/markdown.ts';
import { objectLabel } from '../../agents/report/objects.ts';
import { withoutLogs } from '../../agents/report/without-logs.ts';
import type { KanbanCard } from '../../crds/card/kanban-card.ts';
import { clip, oneLine } from '../../crds/text.ts';
import { derivedName } from '../board/filing.ts';
import type { Pinned } from './pinned.ts';

export interface Description {
  head: string;
  title: string;
  body: string;
}

const BRANCH_PREFIX = 'deckhand/';
const MAX_CAUSES_LENGTH = 30_000;
const UNDO = 'Revert this pull request. Deckhand changes nothing in a cluster by itself.';

const shown = (value: unknown): string => (value === undefined ? 'not set' : code(clip(JSON.stringify(value), 200)));

/** It becomes a commit's message too, where GitHub would act on a mention or on "fixes #1". */
const asTitle = (text: string): string => clip(oneLine(printable(text)).replaceAll(/([@#])(?=\w)/g, '$1 '), 200);

function causeOf({ finding: whole, fix, cluster, changes }: Pinned, includeLogs: boolean): string {
  const finding = includeLogs ? whole : withoutLogs(whole);
  const evidence = renderEvidence(finding);
  return blocks(
    `## ${plain(`${finding.cause}: ${objectLabel(finding.object)} on ${cluster}`)}`,
    `**Cause:** ${plain(finding.summary)}`,
    evidence && blocks('**Evidence**', evidence),
    `**Fix:** ${plain(fix.title)}`,
    fix.tradeoff && `**Trade-off:** ${plain(fix.tradeoff)}`,
    changes.length > 0 &&
      table(
        ['Field', 'From', 'To'],
        changes.map(({ path, from, to }) => [code(pathLabel(path)), shown(from), shown(to)]),
      ),
  );
}

function footer({ metadata, spec: { requester, apply } }: KanbanCard): string {
  const asked = requester ? `Asked for by ${code(requester)}` : 'Proposed';
  return `---\n${asked} on the card ${code(`${metadata.namespace}/${metadata.name}`)}.${apply?.issue ? ` See ${apply.issue}.` : ''}`;
}

export function describeFixes(
  card: KanbanCard,
  pinned: Pinned[],
  submission: Submission,
  includeLogs: boolean,
): Description {
  const [first] = pinned;
  const name = first?.fix.object.name ?? '';
  const more = pinned.length > 1 ? `, and ${pinned.length - 1} more` : '';
  const causes = pinned.map((each) => causeOf(each, includeLogs));
  const fitting = causes.filter((_, at) => causes.slice(0, at + 1).join('').length <= MAX_CAUSES_LENGTH);
  const commands = pinned.map(({ finding: { object }, cluster }) => {
    const words = [
      'deckhand',
      'diagnose',
      `${object.kind}/${object.name}`,
      ...(object.namespace ? ['-n', object.namespace] : []),
    ];
    return `${words.map(shellWord).join(' ')}  # on ${cluster}`;
  });
  return {
    head: BRANCH_PREFIX + derivedName(name, hashOf(pinned.map(({ digest }) => digest).sort())),
    title: asTitle(`${name}: ${first?.fix.title}${more}`),
    body: blocks(
      ...fitting,
      fitting.length < causes.length &&
        `${causes.length - fitting.length} more are on the card ${code(card.spec.apply?.card ?? '')}.`,
      '## The edit',
      renderSubmission(submission),
      '## How to verify',
      'After the merge, Deckhand waits for the change to reach the cluster, diagnoses again, and says here whether it worked. By hand:',
      fenced([...new Set(commands)].join('\n'), 'sh'),
      '## How to undo',
      UNDO,
      footer(card),
    ),
  };
}

export function describeCluster(
  card: KanbanCard,
  { name, location, project }: Record<'name' | 'location' | 'project', string>,
  submission: Submission,
): Description {
  return {
    head: BRANCH_PREFIX + derivedName(`cluster-${name}`, project, location, name),
    title: asTitle(`Add the cluster ${name} in ${location}`),
    body: blocks(
      plain(`Declares the cluster ${name} in ${location}, in the project ${project}.`),
      renderSubmission(submission),
      '## How to verify',
      'Once your pipeline has made the cluster and discovery has found it, it gets its ClusterAgent, and Deckhand says so here.',
      '## How to undo',
      UNDO,
      footer(card),
    ),
  };
}
