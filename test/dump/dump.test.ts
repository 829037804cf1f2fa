import assert from 'node:assert/strict';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { dump as toYaml } from 'js-yaml';
import { builtIn } from '../../agents/cluster/resources.ts';
import { Dump } from '../../agents/dump/dump.ts';
import { dumpReader } from '../../agents/dump/reader.ts';
import { takenAt } from '../../agents/dump/time.ts';
import { loadDump, MAX_DUMP_BYTES } from '../../runners/cli/dump/load.ts';
import { addText } from '../../runners/cli/dump/parse.ts';
import { scratch } from '../cli/support.ts';

const pod = (name, more = {}) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name, namespace: 'shop' }, ...more });
const list = (...items) => ({ apiVersion: 'v1', items, kind: 'List' });
const yaml = (value) => toYaml(value, { noArrayIndent: true, noRefs: true });
const json = (value) => `${JSON.stringify(value, undefined, 4)}\n`;
const [a, b, c] = ['a', 'b', 'c'].map((name) => pod(name));

function parsed(text) {
  const dump = new Dump();
  addText(dump, text, 'file');
  return dump;
}
const namesIn = (dump) =>
  dump
    .objects()
    .map(({ metadata }) => metadata.name)
    .join('');

describe('reading a dump', () => {
  const untyped = { kind: 'PodList', apiVersion: 'v1', items: [a, b].map(({ metadata }) => ({ metadata })) };
  for (const [form, text] of Object.entries({
    'a YAML list': yaml(list(a, b)),
    'YAML documents': `---\n${yaml(a)}---\n# note\n---\n${yaml(b)}...\n`,
    'YAML appended with >>': yaml(list(a)) + yaml(list(b)),
    'JSON appended with >>': json(list(a)) + json(b),
    'JSON and YAML together': json(a) + yaml(b),
    'JSON lines': `${JSON.stringify(a)}\n${JSON.stringify(b)}`,
    'JSON with no line between': JSON.stringify(a) + JSON.stringify(b),
    'JSON with no indentation': json(list(a, b)).replaceAll(/^ +/gm, ''),
    "jq's .items": json([a, b]),
    "yq's .items": yaml([a, b]),
    'a typed list': json(untyped),
    'a pasted terminal': `$ kubectl get pods -o yaml\nWarning: old\n\`\`\`yaml\n${yaml(list(a, b))}\`\`\`\nme@box:~$ `,
    'an indented paste': yaml(list(a, b)).replaceAll(/^/gm, '    '),
    'coloured output': yaml(list(a, b)).replaceAll('kind', '\u001b[33mkind\u001b[0m'),
    'Windows line ends': yaml(list(a, b)).replaceAll('\n', '\r\n'),
    'the same object twice': yaml(list(a, b, a)),
  })) {
    it(`takes ${form}`, () => {
      const dump = parsed(text);
      assert.deepEqual([dump.objects(), dump.gaps], [[a, b], []]);
    });
  }

  it("takes PowerShell's UTF-16", async () => {
    writeFileSync(join(scratch, 'wide.yaml'), `\uFEFF${yaml(list(a, b))}`, 'utf16le');
    assert.equal(namesIn(await loadDump([join(scratch, 'wide.yaml')])), 'ab');
  });

  for (const [damage, text, left] of [
    ['broken YAML', yaml(list(a, b, c)).replace('name: b', 'name: [hunter2'), 'ac'],
    ['broken JSON', json(list(a, b, c)).replace('"b"', 'hunter2'), 'ac'],
    ['an object with no name', yaml(list(a, { ...b, metadata: null }, c)), 'ac'],
    ['a mistyped namespace', yaml(list(a, { ...b, metadata: { name: 'b', namespace: 'Shop' } }, c)), 'ac'],
    ['JSON cut short', json(list(a, b, c)).slice(0, -90), 'ab'],
    ['YAML cut short', yaml(list(a, b)).replace('kind: List\n', ''), 'ab'],
  ]) {
    it(`loses only the item to ${damage}, and reports it`, () => {
      const dump = parsed(text);
      assert.deepEqual([namesIn(dump), dump.gaps.length], [left, 1]);
      assert.doesNotMatch(JSON.stringify(dump.gaps), /hunter2/);
    });
  }

  it('refuses what is too large, or no dump', async () => {
    const path = join(scratch, 'table.txt');
    writeFileSync(path, 'NAME   READY\nweb    1/1\n');
    await assert.rejects(loadDump([path]), /found no Kubernetes object.*-o yaml/);
    truncateSync(path, MAX_DUMP_BYTES + 1);
    await assert.rejects(loadDump([path]), /over 256 MiB/);
    assert.throws(() => parsed('{}'.repeat(100_000)), /over 2000 parts/);
    const aliases = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
    assert.match(parsed(`${yaml(a)}a0: &a0 x\n${aliases.join('\n')}`).gaps[0].reason, /aliases expand/);
  });

  it('gives back any value as it was saved', () => {
    const property = fc.property(fc.string({ unit: fc.constantFrom(...'{}[]"\\ \n-:#a'.split('')) }), (text) => {
      const object = pod('a', { spec: { text } });
      for (const save of [yaml, json]) assert.deepEqual(parsed(save(list(object)) + save(b)).objects(), [object, b]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('never throws on a damaged text', () => {
    const text = yaml(list(a, b)) + json(list(c));
    const property = fc.property(fc.nat(text.length), fc.nat(40), fc.string(), (at, length, noise) => {
      assert.ok(parsed(text.slice(0, at) + noise + text.slice(at + length)).objects().length <= 3);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a dump as a cluster', () => {
  it('has a gap, not an absence, for a kind or a namespace that it lacks', async () => {
    const reader = dumpReader(parsed(yaml(a) + yaml({ apiVersion: 'v1', kind: 'ServiceList', items: null })));
    const reads = [
      reader.list(builtIn.services),
      reader.get(builtIn.pods, { namespace: 'shop', name: 'b' }),
      reader.list(builtIn.configMaps),
      reader.list(builtIn.pods, { namespace: 'other' }),
    ];
    assert.deepEqual(
      (await Promise.all(reads)).map(({ outcome }) => outcome),
      ['found', 'absent', 'failed', 'failed'],
    );
  });

  it("keeps no Secret's value", () => {
    const secret = {
      ...a,
      kind: 'Secret',
      metadata: { name: 's', annotations: { applied: 'hunter2' } },
      data: { a: 'hunter2' },
    };
    assert.doesNotMatch(JSON.stringify(parsed(yaml(secret)).objects()), /hunter2/);
  });

  it('serves logs, whatever they hold', async () => {
    const mark = (word) => `==== ${word} logs for container app of pod shop/a ====\n`;
    const dump = parsed(`${json(a)}${mark('START')}${json(c)}no newline${mark('END')}${json(b)}`);
    const log = await dumpReader(dump).logs({ namespace: 'shop', pod: 'a', container: 'app', previous: true });
    assert.deepEqual([namesIn(dump), log.value], ['ab', `${json(c)}no newline`]);
  });

  it('keeps a log apart from the one before it, whose end was lost', async () => {
    const start = (name) => `==== START logs for container app of pod shop/${name} ====\n`;
    const dump = parsed(`${json(list(a, b))}${start('a')}first\n${start('b')}second`);
    assert.deepEqual([...dump.logs.values()], ['first', 'second']);
  });

  it('is dated by what has happened, not by what lies ahead', () => {
    const status = { conditions: [{ lastTransitionTime: '2024-05-02T00:00:00Z' }], notAfter: '2030-01-01T00:00:00Z' };
    assert.deepEqual(takenAt(parsed(yaml(pod('a', { status }))).objects()), new Date('2024-05-02T00:00:00Z'));
  });
});
