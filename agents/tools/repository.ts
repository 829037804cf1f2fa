import { Type } from '@sinclair/typebox';
import { optional } from '../../crds/schema/fields.ts';
import type { Session } from '../model/session.ts';
import { defineTool, word } from './tool.ts';

const MAX_PASSAGES = 6;
const MAX_LINES = 120;

const isPlatformAgent = ({ assignment }: Session): boolean => !assignment.cluster;
const load = () => import('../iac/answer.ts');

const searchRepository = defineTool({
  name: 'search_repository',
  description: 'Search the GitOps repositories for the passages that best match some words.',
  fields: { query: word() },
  applies: isPlatformAgent,
  async run({ query }, { broker, reads }) {
    const { openRepositories, citation, numbered } = await load();
    const passages = (await openRepositories(broker)).reader.search(query, MAX_PASSAGES);
    for (const { path } of passages) reads.addFile(path);
    return passages.map((passage) => `${citation(passage)}\n${numbered(passage)}`).join('\n\n') || 'Nothing matches.';
  },
});

const readFile = defineTool({
  name: 'read_file',
  description: `Read ${MAX_LINES} lines of a file.`,
  fields: { path: word('OWNER/REPOSITORY/PATH', 1024), firstLine: optional(Type.Integer({ minimum: 1 })) },
  applies: isPlatformAgent,
  async run({ path, firstLine = 1 }, { broker, reads }) {
    const { openRepositories, numbered } = await load();
    const lines = (await openRepositories(broker)).reader.lines(path);
    reads.addFile(path);
    return `${lines.length} lines\n${numbered({ firstLine, lines: lines.slice(firstLine - 1, firstLine - 1 + MAX_LINES) })}`;
  },
});

export const repositoryTools = [searchRepository, readFile];
