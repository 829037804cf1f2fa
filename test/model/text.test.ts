import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import assert from 'node:assert/strict';
import { BUILT_IN_ROLES, profileOf } from '../../agents/crew/profiles.ts';
import { modelProse } from '../../agents/model/prose.ts';
import { Reads } from '../../agents/model/reads.ts';
import { readReply } from '../../agents/model/reply.ts';
import { BUILT_IN_SKILLS } from '../../agents/skills/skills.ts';
import { bounded, condensedLog, condensedObject } from '../../agents/tools/condense.ts';
import { portableSchema } from '../../agents/tools/portable.ts';
import { unknownToolOrSkill } from '../../agents/tools/unknown.ts';

const SEEDED = { seed: 4, numRuns: 500 };
const PIECES = [
  '`',
  '``',
  '```',
  '**',
  '*',
  '\n',
  '\n\n',
  ' ',
  '    ',
  '- ',
  '1. ',
  '# ',
  '[a]',
  '(//x.io)',
  '[a]: /x',
  '!',
  '<img src=x>',
  '<',
  'b>',
  'https://x.io',
  '\\',
  'word',
  '~~~',
  '(',
  ':',
];

describe("a model's text", () => {
  it('never becomes a link, an image, HTML or a heading', () => {
    const markdown = new MarkdownIt({ html: true });
    const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }), (pieces) => {
      assert.doesNotMatch(markdown.render(modelProse(pieces.join(''))), /<(a|img|b|h\d)\b/);
    });
    fc.assert(property, { ...SEEDED, numRuns: 5000 });
  });

  it('keeps its lists, code and bold', () => {
    const text = '**Cause**: the limit (`32Mi`) is low.\n\n1. Raise `memory`.\n- Or not\n\n```\na < b\n```';
    assert.equal(modelProse(text), text);
  });

  it('tells a cited object from prose', () => {
    const reads = new Reads();
    reads.add('Deployment', 'shop', 'web');
    reads.add('Node', undefined, 'node-1');
    const fine =
      'Deployment shop/web, `deploy/web` and node/node-1 in Namespace `shop`. The pod/container, Service and/or Pod restarts; Pod `spec.nodeName`.\n```\nkubectl get pod/new-1\n```';
    assert.deepEqual(reads.unreadIn(fine), []);
    assert.deepEqual(reads.unreadIn('`Deployment bank/web`, Service `shop/web`, pod/db-0 and Secret `key`.'), [
      'Deployment bank/web',
      'Service shop/web',
      'Pod db-0',
      'Secret key',
    ]);
  });

  it('leaves a history that a server accepts, whatever it sent', () => {
    const anyCall = fc.record({
      id: fc.constantFrom('', 'a', 'call00001', null),
      function: fc.record({ name: fc.jsonValue(), arguments: fc.oneof(fc.json(), fc.jsonValue()) }),
    });
    const property = fc.property(fc.array(fc.oneof(anyCall, fc.jsonValue())), fc.jsonValue(), (tool_calls, content) => {
      const stored = readReply({ content, tool_calls }, new Set(['a'])).message.tool_calls ?? [];
      assert.equal(new Set(['a', '', ...stored.map(({ id }) => id)]).size, stored.length + 2);
      for (const each of stored) assert.equal(JSON.parse(each.function.arguments).constructor, Object);
    });
    fc.assert(property, SEEDED);
  });
});

describe("a tool's output", () => {
  it('is bounded in bytes, and cut between characters', () => {
    const property = fc.property(fc.string({ unit: 'grapheme', size: 'medium' }), fc.nat(200), (text, limit) => {
      const kept = bounded(text, limit).replace(/\n\[\d+ more characters were cut\]$/, '');
      assert.ok(text.startsWith(kept) && kept.isWellFormed() && Buffer.byteLength(kept) <= limit);
    });
    fc.assert(property, SEEDED);
  });

  it("keeps a log's one error among thousands of other lines", () => {
    const noise = Array.from({ length: 5000 }, (_, at) => `GET /item/${at.toString(36)}x 200 in ${at}ms`);
    const condensed = condensedLog(['ERROR pool exhausted', ...noise, 'tick 1', 'tick 2'].join('\n'));
    assert.match(condensed, /^\d+ of 5003 lines:\nERROR pool exhausted\n[^]*\ntick 2 \[2 like it\]$/);
    assert.ok(condensed.length <= 6000);
  });

  it("drops a node's list of images, and no other field of that name", () => {
    const [node, overlay] = [{ status: { nodeInfo: {}, images: [{}] } }, { spec: { images: ['web:2'] } }];
    assert.equal(condensedObject([node, overlay]), JSON.stringify([{ status: { nodeInfo: {} } }, overlay]));
  });

  it('has a schema of bounded size, however many fields the original has', () => {
    const names = Array.from({ length: 20_000 }, (_, at) => `field${at}`);
    const properties = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
    assert.ok(JSON.stringify(portableSchema({ properties, required: names })).length < 50_000);
  });

  it('has a finite schema even where the original refers to itself', () => {
    const self = { $ref: '#' };
    const properties = {
      n: { const: 3 },
      list: { type: ['array', 'null'] },
      ...Object.fromEntries(Array.from({ length: 40 }, (_, at) => [at, self])),
    };
    const schema = portableSchema({ type: 'object', properties });
    assert.deepEqual(
      [schema.properties.n, schema.properties.list],
      [{ type: 'number' }, { type: 'array', items: { type: 'string' } }],
    );
    assert.ok(JSON.stringify(schema).length < 50_000);
  });
});

describe('the built-in roles', () => {
  it('have a persona, name only tools and skills that exist, and use every skill', () => {
    const roles = BUILT_IN_ROLES.map((name) => profileOf(name));
    for (const role of roles) {
      assert.match(role.persona, /^You are/);
      assert.equal(unknownToolOrSkill(role, ['gke', 'developer-knowledge', 'web-search']), undefined);
    }
    const used = new Set(roles.flatMap(({ skills }) => skills.map(({ name }) => name)));
    assert.deepEqual(used, new Set(BUILT_IN_SKILLS.map(({ name }) => name)));
  });
});
