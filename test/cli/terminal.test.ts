import assert from 'node:assert/strict';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { printable } from '../../agents/report/markdown.ts';
import { renderForTerminal } from '../../runners/cli/terminal/markdown.ts';

describe('Markdown on a terminal', () => {
  it('wraps prose, aligns tables and leaves commands whole', () => {
    const command = `kubectl patch ${'x '.repeat(30)}y`;
    const markdown = `# Title\n\n- one \\*two\\* three four five six seven\n\n| a | b |\n|---|---|\n| long | c |\n\n\`\`\`sh\n${command}\n\`\`\``;
    const text = renderForTerminal(markdown, { columns: 26, colour: false });
    assert.equal(text, `Title\n\n• one *two* three four\n  five six seven\n\na      b\nlong   c\n\n  ${command}`);
    const coloured = renderForTerminal(markdown, { columns: 26, colour: true });
    assert.notEqual(coloured, text);
    assert.equal(stripVTControlCharacters(coloured), text);
  });

  it('prints a paragraph of a megabyte whole', () => {
    const text = 'é'.repeat(2 ** 19) + ' é'.repeat(2 ** 18);
    assert.equal(renderForTerminal(text, { columns: 80, colour: false }), text);
  });

  it('lets no control character through', () => {
    const piece = fc.constantFrom(
      '\u001b[2J',
      '\u009b',
      '&#27;',
      '&#x202e;',
      '\r',
      '\n',
      '`',
      '```\n',
      '[a](',
      ')',
      '- ',
      '![',
      'x',
    );
    const property = fc.property(fc.array(piece), (pieces) => {
      const text = renderForTerminal(pieces.join(''), { columns: 40, colour: false });
      assert.equal(printable(text), text);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
