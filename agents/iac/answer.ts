import { clip, counted } from '../../crds/text.ts';
import { blocks, bullets, code, fenced, plain } from '../report/markdown.ts';
import { fetchWorkspace, type Workspace } from '../repository/fetch.ts';
import { combined } from '../repository/obstacle.ts';
import { repositoryOf, withinRepository } from '../repository/paths.ts';
import { customRedaction } from '../redaction/custom.ts';
import type { BrokerLink, Procedure } from '../work/context.ts';
import { RepositoryReader, type Passage } from './repository-reader.ts';

const MAX_PASSAGES = 5;
const opened = new WeakMap<BrokerLink, Promise<{ workspace: Workspace; reader: RepositoryReader }>>();

async function open(broker: BrokerLink) {
  const workspace = await fetchWorkspace(broker);
  if (workspace.checkouts.length === 0) throw combined(workspace.failures.map(({ obstacle }) => obstacle));
  return { workspace, reader: new RepositoryReader(workspace.files, await customRedaction(workspace.redact)) };
}

/** The repositories are fetched once for a card, whoever asks first: code or a model. */
export function openRepositories(broker: BrokerLink) {
  const opening = opened.get(broker) ?? open(broker);
  opened.set(broker, opening);
  return opening;
}

export const numbered = ({ firstLine, lines }: Pick<Passage, 'firstLine' | 'lines'>): string =>
  lines.map((line, at) => `${String(firstLine + at).padStart(4)}  ${clip(line, 240)}`.trimEnd()).join('\n');

export const citation = ({ path, line }: Passage): string => `${path}:${line}`;

function linkTo({ checkouts }: Workspace, { path, line }: Passage): string {
  const { url = '', commit = '' } = checkouts.find(({ name }) => name === repositoryOf(path)) ?? {};
  return `<${url}/blob/${commit}/${withinRepository(path).split('/').map(encodeURIComponent).join('/')}#L${line}>`;
}

export const answerFromRepositories: Procedure = async ({ broker, assignment }) => {
  const { workspace, reader } = await openRepositories(broker);
  const passages = reader.search(assignment.spec.body, MAX_PASSAGES);
  const [best] = passages;
  const searched = workspace.checkouts.map(({ name, commit }) => `${name} at ${commit.slice(0, 7)}`).join(', ');
  const summary = best
    ? `The best match is ${citation(best)}: ${best.lines[best.line - best.firstLine]?.trim()}`
    : `Nothing in ${searched} matches.`;
  const gaps = workspace.failures.map(({ name, obstacle }) => ({
    subject: name,
    outcome: 'failed' as const,
    reason: clip(obstacle.message, 1000),
  }));
  const result = blocks(
    plain(`Searched ${counted(reader.size, 'file')} of ${searched}.${best ? '' : ' Nothing matches.'}`),
    ...passages.map((passage) =>
      blocks(`## ${code(citation(passage))}`, fenced(numbered(passage)), linkTo(workspace, passage)),
    ),
    gaps.length > 0 && blocks('## Not searched', bullets(gaps.map(({ reason }) => plain(reason)))),
  );
  return { end: 'complete', summary, result, metadata: { gaps } };
};
