import { styleText } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { aligned } from '../../../agents/report/columns.ts';
import { printable, withoutColour } from '../../../agents/report/markdown.ts';
import { parseMarkdown, type MarkdownNode } from '../../../agents/report/tree.ts';

interface Screen {
  columns: number;
  colour: boolean;
}

type Style = Parameters<typeof styleText>[0];

const MAX_COLUMNS = 110;
const MIN_COLUMNS = 20;
/** Measuring and wrapping take quadratic time. A longer paragraph is left for the terminal to wrap. */
const MAX_LAID_OUT = 4000;
const INLINE_STYLES: Record<string, Style> = { strong: 'bold', em: 'italic', s: 'strikethrough', a: 'underline' };
const STATE_STYLES = new Map<string, Style>([
  ['critical', 'red'],
  ['Blocked', 'red'],
  ['warning', 'yellow'],
  ['Done', 'green'],
]);

const paint = ({ colour }: Screen, style: Style | undefined, text: string): string =>
  colour && style ? styleText(style, text, { validateStream: false }) : text;

/** Splitting text into graphemes is slow, and nearly all of a report is ASCII. */
function widthOf(painted: string): number {
  const text = withoutColour(painted);
  return text.length > MAX_LAID_OUT || /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

function inline({ token, children }: MarkdownNode, screen: Screen): string {
  if (token.type === 'text') return printable(token.content);
  if (token.type === 'code_inline') return paint(screen, 'cyan', printable(token.content));
  if (token.tag === 'br') return token.type === 'softbreak' ? ' ' : '\n';
  const text = children.map((child) => inline(child, screen)).join('');
  const address = printable(String(token.attrGet('href') ?? text));
  return paint(screen, INLINE_STYLES[token.tag], text) + (token.tag === 'a' && address !== text ? ` (${address})` : '');
}

function table(node: MarkdownNode, screen: Screen): string {
  const rows = node.children
    .flatMap((part) => part.children)
    .map((row) => row.children.map((cell) => inline(cell, screen)));
  const painted = rows.map((row, at) =>
    row.map((cell) => paint(screen, at === 0 ? 'dim' : STATE_STYLES.get(cell), cell)),
  );
  return aligned(painted, { gap: '   ', widthOf }).join('\n');
}

function indented(nodes: MarkdownNode[], screen: Screen, first: string, rest: string): string {
  const narrower = { ...screen, columns: Math.max(screen.columns - rest.length, MIN_COLUMNS) };
  return (
    first +
    nodes
      .map((node) => block(node, narrower))
      .join('\n')
      .replaceAll('\n', `\n${rest}`)
  );
}

function list({ token, children }: MarkdownNode, screen: Screen): string {
  const items = children.map((item, index) => {
    const marker = token.tag === 'ol' ? `${Number(token.attrGet('start') ?? 1) + index}. ` : '• ';
    return indented(item.children, screen, marker, ' '.repeat(marker.length));
  });
  return items.join('\n');
}

function block(node: MarkdownNode, screen: Screen): string {
  const { tag, content, info } = node.token;
  if (tag === 'table') return table(node, screen);
  if (tag === 'ul' || tag === 'ol') return list(node, screen);
  if (tag === 'blockquote') return indented(node.children, screen, '│ ', '│ ');
  if (tag === 'hr') return paint(screen, 'dim', '─'.repeat(screen.columns));
  if (tag === 'code') {
    // Never wrapped, so that a command can be copied.
    const lines = printable(content).trimEnd().split('\n');
    return lines.map((line) => `  ${paint(screen, info === 'sh' ? 'green' : 'cyan', line)}`).join('\n');
  }
  const style: Style | undefined = tag === 'p' ? undefined : ['bold', 'yellow'];
  const text = paint(screen, style, inline(node, screen));
  return text.length <= MAX_LAID_OUT && widthOf(text) > screen.columns ? wrapAnsi(text, screen.columns) : text;
}

export function renderForTerminal(markdown: string, { columns, colour }: Screen): string {
  const screen = { colour, columns: Math.min(columns, MAX_COLUMNS) };
  const nodes = parseMarkdown(markdown);
  return nodes.map((node) => block(node, screen)).join('\n\n');
}
