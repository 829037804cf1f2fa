// Markdown as the markup that Slack and Google Chat share: *bold*, _italic_, `code`, fences and <links>.
import { aligned } from '../../../agents/report/columns.ts';
import { parseMarkdown, type MarkdownNode } from '../../../agents/report/tree.ts';
import { printable } from '../../../agents/report/markdown.ts';

/** Makes text show as it is, and mention no one. */
export type Escape = (text: string) => string;

/** A paragraph or the like, or the lines of a code block without their fences. */
export interface Block {
  text: string;
  isCode?: boolean;
  /** It follows the block before with no empty line. */
  isTight?: boolean;
}

const MARKS: Record<string, string> = { strong: '*', em: '_', s: '~' };
/** Neither markup has an escape, so a word that could open or close a style is set as code. */
const STYLING = /(?<![\p{L}\d])[*_~]|[*_~](?![\p{L}\d])/u;
const WEB_ADDRESS = /^https?:\/\/[\w.-]+(?::\d+)?(?:[/?#][^\s<>|`]*)?$/;
const MAX_LINK = 2048;
const BACKTICK_LOOKALIKE = '\u02CB';

const withoutBackticks = (text: string): string => printable(text).replaceAll('`', BACKTICK_LOOKALIKE);

function prose(text: string, escape: Escape): string {
  const words = escape(withoutBackticks(text)).split(' ');
  return words.map((word) => (STYLING.test(word) ? `\`${word}\`` : word)).join(' ');
}

const textOf = ({ token, children }: MarkdownNode): string =>
  children.length > 0 || token.type === 'inline' ? children.map(textOf).join('') : token.content;

/** A link always shows where it leads, since its words may be a model's. */
function link(node: MarkdownNode, escape: Escape): string {
  const address = String(node.token.attrGet('href') ?? '');
  const isWeb = address.length <= MAX_LINK && WEB_ADDRESS.test(address);
  const shown = isWeb ? `<${escape(address)}>` : prose(address, escape);
  const label = textOf(node);
  return node.token.markup === 'autolink' || label === address ? shown : `${prose(label, escape)} (${shown})`;
}

function inline(node: MarkdownNode, escape: Escape): string {
  const { token, children } = node;
  if (token.type === 'text') return prose(token.content, escape);
  if (token.type === 'code_inline') return `\`${escape(withoutBackticks(token.content))}\``;
  if (token.tag === 'br') return '\n';
  if (token.tag === 'a') return link(node, escape);
  const mark = MARKS[token.tag] ?? '';
  return mark + children.map((child) => inline(child, escape)).join('') + mark;
}

const codeBlock = (lines: string, escape: Escape): Block => ({
  text: escape(
    printable(lines)
      .trimEnd()
      .replaceAll(/`(?=``)|^`|`$/g, '`\u200B'),
  ),
  isCode: true,
});

/** Neither markup has tables. Columns line up in a code block. */
function table({ children }: MarkdownNode, escape: Escape): Block {
  const rows = children.flatMap((part) => part.children).map((row) => row.children.map(textOf));
  return codeBlock(aligned(rows, { maxWidth: 60 }).join('\n'), escape);
}

function list({ token, children }: MarkdownNode, escape: Escape): Block[] {
  const indent = '  '.repeat(token.level);
  return children.flatMap((item, at) => {
    const marker = token.tag === 'ol' ? `${Number(token.attrGet('start') ?? 1) + at}. ` : '• ';
    return item.children
      .flatMap((child) => blocksOf(child, escape))
      .map((block, part) => ({
        ...block,
        text: part === 0 && !block.isCode ? indent + marker + block.text : block.text,
        isTight: at + part > 0,
      }));
  });
}

function blocksOf(node: MarkdownNode, escape: Escape): Block[] {
  const { tag, content } = node.token;
  if (tag === 'table') return [table(node, escape)];
  if (tag === 'ul' || tag === 'ol') return list(node, escape);
  if (tag === 'code') return [codeBlock(content, escape)];
  if (tag === 'blockquote') return node.children.flatMap((child) => blocksOf(child, escape));
  if (tag === 'hr') return [{ text: '———' }];
  return [{ text: tag === 'p' ? inline(node, escape) : `*${inline(node, escape)}*` }];
}

export const markupOf = (markdown: string, escape: Escape): Block[] =>
  parseMarkdown(markdown)
    .flatMap((node) => blocksOf(node, escape))
    .filter(({ text }) => text.trim());
