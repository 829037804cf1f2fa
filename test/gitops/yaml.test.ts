import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { changesBetween, withChange } from '../../agents/patch/changes.ts';
import { editYaml } from '../../agents/yaml/edit.ts';
import { readYaml, readYamlIfValid } from '../../agents/yaml/read.ts';

const plainly = (value) => JSON.parse(JSON.stringify(value));
const editing = (text, edit) =>
  editYaml(text, (document) => {
    const draft = plainly(document);
    edit(draft);
    return draft;
  });

describe('the YAML editor', () => {
  const cases = {
    'keeps a comment and its spacing': ['a:   1   # one\nb: 2\n', (d) => (d.a = 3), 'a:   3   # one\nb: 2\n'],
    'keeps quotes': [`a: "x"\nb: 'y'\n`, (d) => Object.assign(d, { a: 'p', b: 'q' }), `a: "p"\nb: 'q'\n`],
    'quotes what Kubernetes would misread': [
      'a: x\nb: x\n',
      (d) => Object.assign(d, { a: 'no', b: '1' }),
      'a: "no"\nb: "1"\n',
    ],
    'keeps CRLF and a byte-order mark': [
      '\uFEFFa:\r\n  b: 1\r\n',
      (d) => (d.a.c = { d: 2 }),
      '\uFEFFa:\r\n  b: 1\r\n  c:\r\n    d: 2\r\n',
    ],
    'adds no final line end': ['a: 1', (d) => (d.b = 2), 'a: 1\nb: 2'],
    'indents as the file does': [
      'a:\n     b: 1\nl:\n- x\n',
      (d) => (d.a.c = { m: 1 }),
      'a:\n     b: 1\n     c:\n          m: 1\nl:\n- x\n',
    ],
    'fills an empty map': ['r: {} # none\nz: 1\n', (d) => (d.r.cpu = '5m'), 'r: # none\n  cpu: 5m\nz: 1\n'],
    'adds before the comment on what follows': [
      'a:\n  b: 1\n\n# z\nz: 1\n',
      (d) => (d.a.c = 2),
      'a:\n  b: 1\n  c: 2\n\n# z\nz: 1\n',
    ],
    'stays in flow style': ['a: {b: 1, c: [x]}\n', (d) => (d.a.c.push('y, z'), delete d.a.b), 'a: {c: [x, "y, z"]}\n'],
    'keeps JSON JSON': ['{\n  "a": 1\n}\n', (d) => (d.b = 'x'), '{\n  "a": 1,\n  "b":"x"\n}\n'],
    'removes one item of a list': [
      '- name: a\n- name: b # gone\n  v: 1\n# c\n- name: c\n',
      (d) => d.splice(1, 1),
      '- name: a\n# c\n- name: c\n',
    ],
    'adds an item like its neighbours': [
      '-   name: a\n',
      (d) => d.push({ name: 'b', v: 1 }),
      '-   name: a\n-   name: b\n    v: 1\n',
    ],
    'changes one line of a block of text': [
      'a: | # file\n      x\n      y\nb: 1\n',
      (d) => (d.a = 'x\nz\n'),
      'a: | # file\n      x\n      z\nb: 1\n',
    ],
    'leaves an anchor alone for its alias': [
      'a: &r\n  m: 1\nb: *r\n',
      (d) => (d.b.m = 2),
      'a: &r\n  m: 1\nb:\n  m: 2\n',
    ],
    'keeps an alias at the old value': ['a: &r 1\nb: *r\n', (d) => (d.a = 2), 'a: &r 2\nb: 1\n'],
    'changes an anchor once for all': ['a: &r 1\nb: *r\n', (d) => (d.a = d.b = 2), 'a: &r 2\nb: *r\n'],
    'overrides a merged field': [
      'a: &r\n  m: 1\nb:\n  <<: *r\n',
      (d) => (d.b.m = 2),
      'a: &r\n  m: 1\nb:\n  <<: *r\n  m: 2\n',
    ],
    'removes an anchor that is in use': ['a: &r\n  m: 1\nb: *r\n', (d) => delete d.a, 'b: {m: 1}\n'],
    'touches one document': [
      '---\nn: 1\n---\n# none\n---\nn:  2\n...\n',
      (d) => d.n === 2 && (d.n = 3),
      '---\nn: 1\n---\n# none\n---\nn:  3\n...\n',
    ],
  };
  for (const [name, [before, edit, after]] of Object.entries(cases)) {
    it(name, () => assert.equal(editing(before, edit), after));
  }

  it('writes into a file that has only comments', () => {
    for (const text of ['', '# values\n', '---\n', '# values']) {
      const edited = editYaml(text, () => ({ a: 1 }));
      assert.ok(edited.startsWith(text));
      assert.equal(
        editYaml(text, (same) => same),
        text,
      );
      assert.deepEqual(readYaml(edited, ''), [{ a: 1 }]);
    }
  });

  it('refuses lines that end in CR alone, which it would take for one comment', () =>
    assert.throws(() => editYaml('# values\ra: 1\r', () => ({ a: 2 })), /ends in CR alone/));

  it('takes time in proportion to the keys of a map', () => {
    const cpuFor = (keys) => {
      const text = Array.from({ length: keys }, (_, at) => `key${at}: 1\n`).join('');
      const before = process.cpuUsage();
      editing(text, (draft) => (draft.key0 = 2));
      return process.cpuUsage(before).user;
    };
    const few = cpuFor(2000);
    assert.ok(cpuFor(20_000) < 25 * few);
  });

  it('refuses what is not YAML, and an alias bomb, without quoting it', () => {
    assert.throws(
      () => editing('a: 1\na: hunter2\n', () => {}),
      /^Error: it is not valid YAML: DUPLICATE_KEY at line 2$/,
    );
    const bomb = Array.from(
      { length: 12 },
      (_, at) =>
        `a${at}: &a${at} [${Array(9)
          .fill(at ? `*a${at - 1}` : 1)
          .join()}]`,
    );
    assert.throws(() => readYaml(bomb.join('\n'), 'bomb.yaml'), /bomb.yaml holds more than/);
    assert.throws(() => editYaml(bomb.join('\n'), (each) => each), /aliases cannot be expanded/);
  });

  const word = fc.constantFrom('a', 'b', 'name', 'on', 'x.y/z', '1', 'with space');
  const text = fc.oneof(
    word,
    fc.string(),
    fc.constantFrom('no', '0755', 'a: b', 'a #b', 'one\ntwo\n', 'one\n\ntwo', ' x\ny', 'é☃', 'x\n\n'),
  );
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)),
      tie('map'),
      fc.array(tie('value'), { maxLength: 4 }),
    ),
    map: fc.dictionary(word, tie('value'), { maxKeys: 4 }).map(plainly),
  }));
  const style = fc.record({
    indent: fc.integer({ min: 2, max: 5 }),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    blockQuote: fc.boolean(),
    lineBreak: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\uFEFF'),
  });
  const saved = (value, { lineBreak, mark, ...options }) =>
    `${mark}# first\nz: 1\n---\n${stringify(value, { ...options, compat: 'yaml-1.1' })}---\nz:   2 # last\n`.replaceAll(
      '\n',
      lineBreak,
    );
  const seeded = { seed: 6, numRuns: 300 };

  it('finds changes that turn any value into any other', () => {
    const turned = (before, after) =>
      [...changesBetween(before, after)].reduce((value, change) => withChange(value, change), before);
    fc.assert(
      fc.property(map, map, (before, after) => assert.deepEqual(turned(before, after), after)),
      seeded,
    );
  });

  it('makes any document mean any other, as a second parser reads it, and leaves the rest alone', () => {
    const property = fc.property(map, map, style, (before, after, how) => {
      const edited = editYaml(saved(before, how), (document) => (document.z ? document : after));
      assert.deepEqual(readYaml(edited, ''), [{ z: 1 }, after, { z: 2 }]);
      assert.ok(
        edited.startsWith(`${how.mark}# first${how.lineBreak}z: 1`) && edited.endsWith(`z:   2 # last${how.lineBreak}`),
      );
      assert.deepEqual(new Set(edited.match(/\r?\n/g)), new Set([how.lineBreak]));
    });
    fc.assert(property, seeded);
  });

  it('changes one line for one value, wherever it is', () => {
    const around = fc.array(fc.tuple(fc.boolean(), map), { maxLength: 4 });
    const nested = (layers, value) =>
      layers.reduce((inner, [isList, rest]) => ({ ...rest, in: isList ? [rest, inner] : inner }), { value });
    const property = fc.property(around, style, (layers, how) => {
      const before = saved(nested(layers, 'old-value'), how);
      // The library's own writer gets some blocks of text wrong at some indents.
      fc.pre(isDeepStrictEqual(readYamlIfValid(before)[1], nested(layers, 'old-value')));
      const edited = editYaml(before, (document) => (document.z ? document : nested(layers, 'new-value')));
      assert.equal(edited, before.replace('old-value', 'new-value'));
    });
    fc.assert(property, seeded);
  });
});
