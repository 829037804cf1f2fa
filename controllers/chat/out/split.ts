import { markupOf, type Block, type Escape } from './markup.ts';

interface Limits {
  /** The most that a section may measure. */
  section: number;
  sectionsInMessage: number;
  /** It must be additive, and no less than the text's length. */
  measure: (text: string) => number;
}

const MAX_MESSAGES = 10;
const REST = 'The rest is too long for chat. `deckhand show` prints all of a card.';
const FENCE = '```';

/** The longest start that fits, ending at a line or a word if it can, and never within a character or an entity. */
function startOf(text: string, room: number, measure: Limits['measure']): string {
  let start = text.slice(0, room);
  while (measure(start) > room) start = start.slice(0, Math.floor(start.length * 0.9));
  if (start === text) return text;
  const end = [start.lastIndexOf('\n'), start.lastIndexOf(' ')].find((at) => at > start.length / 4);
  return end ? start.slice(0, end + 1) : start.replace(/&\w{0,3}$|[\uD800-\uDBFF]$/, '');
}

/** Each piece of a code block has its own fences. */
function* piecesOf({ text, isCode }: Block, { section, measure }: Limits): Generator<string> {
  const wrap = (lines: string) => (isCode ? `${FENCE}\n${lines.replace(/\n$/, '')}\n${FENCE}` : lines);
  for (let rest = text; rest;) {
    const start = startOf(rest, section - measure(wrap('')), measure);
    yield wrap(start);
    rest = rest.slice(start.length);
  }
}

function* sectionsOf(blocks: Block[], limits: Limits): Generator<string> {
  let section = '';
  let size = 0;
  for (const block of blocks) {
    for (const piece of piecesOf(block, limits)) {
      const addition = (block.isTight ? '\n' : '\n\n') + piece;
      const fits = section && size + limits.measure(addition) <= limits.section;
      if (section && !fits) yield section;
      section = fits ? section + addition : piece;
      size = fits ? size + limits.measure(addition) : limits.measure(piece);
    }
  }
  if (section) yield section;
}

/** The sections of each message. It splits between blocks where it can, so that a patch stays whole. */
export function compose(markdown: string, escape: Escape, limits: Limits): string[][] {
  // Markup is little shorter than its Markdown, so what is cut here could not have been shown.
  const source = markdown.slice(0, 2 * MAX_MESSAGES * limits.section * limits.sectionsInMessage);
  const messages: string[][] = [];
  for (const section of sectionsOf(markupOf(source, escape), limits)) {
    const last = messages.at(-1);
    if (last && last.length < limits.sectionsInMessage) last.push(section);
    else if (messages.length < MAX_MESSAGES) messages.push([section]);
    else return [...messages, [REST]];
  }
  return source === markdown ? messages : [...messages, [REST]];
}
