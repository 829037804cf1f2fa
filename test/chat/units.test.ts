import assert from 'node:assert/strict';
import fc from 'fast-check';
import { pino } from 'pino';
import { fenced, plain } from '../../agents/report/markdown.ts';
import { folded } from '../../controllers/alerts/fault.ts';
import { belongsTo, opened, seenAgain } from '../../controllers/alerts/incident.ts';
import { faultOfPage, pageOf } from '../../controllers/alerts/pages.ts';
import { fromEvent } from '../../controllers/chat/google/events.ts';
import { GoogleChat } from '../../controllers/chat/google/google-chat.ts';
import { bestFor } from '../../controllers/chat/in/access.ts';
import { commandIn } from '../../controllers/chat/in/commands.ts';
import { Slack } from '../../controllers/chat/slack/slack.ts';
import { alertSchema } from '../../crds/card/alert.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { validator } from '../../crds/schema/validate.ts';

const SEEDED = { seed: 8, numRuns: 300 };
const log = pino({ level: 'silent' });
const slack = new Slack({ botToken: 'b', appToken: 'a' }, log);
const google = new GoogleChat('', undefined, log);
const shown = (service, markdown) => service.compose(markdown).flat().join('\n\n');

const BITS = [
  '<',
  '>',
  '!channel',
  '@U1',
  'users/all',
  '<us![](x)ers/all',
  '&lt;',
  '&#60;',
  '\\',
  '`',
  '```',
  '*',
  '_',
  '[',
  '](',
  ')',
  '|',
  '\n',
  '\n\n',
  '- ',
  '# ',
  ' ',
  'https://a.b/',
  'x',
  '😀',
];
const hostile = fc.array(fc.constantFrom(...BITS), { maxLength: 30, size: 'max' }).map((bits) => bits.join(''));

describe('chat markup', () => {
  it('renders a report in the markup that both services share', () => {
    const markdown =
      '## Cause\n\n**Bold**, `a<b` and [the docs](https://example.com/a).\n\n- one\n- two\n\n| A | Long |\n| - | - |\n| xyz | `1` |';
    assert.equal(
      shown(slack, markdown),
      '*Cause*\n\n*Bold*, `a&lt;b` and the docs (<https://example.com/a>).\n\n• one\n• two\n\n```\nA    Long\nxyz  1\n```',
    );
  });

  it('keeps text from a cluster from becoming a style, and leaves plain words alone', () => {
    assert.equal(shown(slack, plain('LEDGER_URL runs at */5 * and _x_')), 'LEDGER_URL runs at `*/5` `*` and `_x_`');
  });

  it('never lets any Markdown mention a person or a channel, or hide where a link leads', () => {
    fc.assert(
      fc.property(hostile, (markdown) => {
        assert.doesNotMatch(shown(slack, markdown), /<(?!https:\/\/[^|>]*>)/);
        assert.doesNotMatch(shown(google, markdown), /<users\/|<https:[^>]*\|/);
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  it('splits a code block within the limits, with whole fences, entities and characters, and loses none of it', () => {
    const long = fc.array(fc.tuple(fc.constantFrom('a', '&', '😀', 'word ', 'line\n'), fc.nat(1500)), {
      minLength: 1,
      maxLength: 6,
    });
    fc.assert(
      fc.property(long, (runs) => {
        const text = `.${runs.map(([bit, times]) => bit.repeat(times)).join('')}.`;
        const sections = slack.compose(fenced(text)).flat();
        assert.ok(
          sections.every(
            (section) => section.length <= 3000 && section.isWellFormed() && /^```\n[^]*\n```$/.test(section),
          ),
        );
        const decoded = sections.map((section) => section.replaceAll('&amp;', '&')).join('');
        assert.equal(decoded.replaceAll(/[`\n]/g, ''), text.replaceAll('\n', ''));
      }),
      SEEDED,
    );
  });

  it('says so where a report is too long for chat', () => {
    const messages = slack.compose('A paragraph.\n\n'.repeat(100_000));
    assert.deepEqual([messages.length, /too long for chat/.test(messages.at(-1)[0])], [11, true]);
  });
});

describe('commands in a thread', () => {
  const applying = (options, card?) => ({ verb: 'apply', options, card });
  const COMMANDS = [
    ['apply', applying([])],
    ["'apply'", applying([])],
    ['Yes, please apply it.', applying([])],
    ['`apply Option B`', applying(['B'])],
    ['apply b please', applying(['B'])],
    ['apply options A and C', applying(['A', 'C'])],
    ['apply option ab of chat-12ab', applying(['AB'], 'chat-12ab')],
    ['Approved', { verb: 'approve', request: undefined, reason: undefined }],
    ['deny restart-web-12ab because of the sale', { verb: 'deny', request: 'restart-web-12ab', reason: 'of the sale' }],
    ['Rejected', { verb: 'deny', request: undefined, reason: undefined }],
    ['snooze', { verb: 'snooze', minutes: 60 }],
    ['snooze it for 2 days', { verb: 'snooze', minutes: 2880 }],
    ['snooze for an hour', { verb: 'snooze', minutes: 60 }],
    ['unsnooze', { verb: 'snooze', minutes: 0 }],
    ['ok, thanks 🙏', { verb: 'chatter' }],
    [':tada:', { verb: 'chatter' }],
    ['', { verb: 'help' }],
  ];
  for (const [text, command] of COMMANDS)
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(commandIn(text), command));

  it('takes a question, a denial or a condition for none', () => {
    const others = [
      'apply?',
      'should we apply B',
      "don't apply",
      'apply to db',
      'apply the manifest',
      'approve?',
      'approve, but only after the backup',
      'ok why is it down',
      '为什么',
    ];
    assert.deepEqual(others.filter(commandIn), []);
  });
});

describe('a person with several grants', () => {
  const entries = [{ clusters: ['dev'] }, { clusters: ['prod'], namespaces: ['shop'] }];
  const need = { clusters: [], words: new Set(), earlier: [] };

  it('gets the one that suits the question, and never a blend', () => {
    assert.equal(bestFor(entries, { ...need, clusters: ['prod'] }), entries[1]);
    assert.equal(bestFor(entries, { ...need, earlier: [{ clusters: ['prod'], namespaces: ['shop'] }] }), entries[1]);
    assert.equal(bestFor(entries, need), entries[0]);
    assert.deepEqual(bestFor([...entries, {}], need), {});
  });
});

describe('what comes in', () => {
  it('is a message, nothing, or a clear error, whatever JSON Pub/Sub brings', () => {
    const keys = fc.constantFrom(
      'type',
      'chat',
      'message',
      'space',
      'user',
      'name',
      'messagePayload',
      'common',
      'parameters',
    );
    const values = [fc.constantFrom('MESSAGE', 'CARD_CLICKED', 'spaces/A', 'spaces/A/messages/1', null, 1)];
    fc.assert(
      fc.property(fc.object({ key: keys, values, maxDepth: 3 }), (event) => {
        try {
          fromEvent(Buffer.from(JSON.stringify(event)), new Date());
        } catch (error) {
          assert.ok(error instanceof InvalidInput);
        }
      }),
      SEEDED,
    );
  });

  it('makes of any labels and annotations an alert that a card can hold', () => {
    const valid = validator('alert', alertSchema);
    const words = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('shop', 'https://a.b/c', 'x'.repeat(5000)));
    const pairs = fc.dictionary(
      fc.constantFrom('alertname', 'namespace', 'pod', 'node', 'summary', 'runbook_url'),
      words,
    );
    fc.assert(
      fc.property(pairs, pairs, words, (labels, annotations, startsAt) => {
        const { subject, series } = pageOf({ status: 'firing', labels, annotations, startsAt }, {}, String, new Date());
        valid({ objects: subject ? [subject] : [], series: [series] });
      }),
      SEEDED,
    );
  });

  it("is about the node, where the pod in the labels is the exporter's", () => {
    const labels = { namespace: 'monitoring', pod: 'kube-state-metrics-5d-x', node: 'node-1' };
    assert.deepEqual(pageOf({ status: 'firing', labels }, {}, String, new Date()).subject, {
      kind: 'Node',
      name: 'node-1',
    });
  });
});

describe('folding', () => {
  const fault = (cause, name) => ({
    cause,
    root: `${cause}/${name}`,
    route: {},
    objects: [{ kind: 'Deployment', name }],
    series: [],
    firing: {},
  });

  it('lets a burst take in stragglers at first, and later only its own workloads', () => {
    const [{ fault: burst }] = folded(['a', 'b', 'c', 'd', 'e'].map((name) => fault('CrashLoop', name)));
    const incident = opened('local', burst, new Date(0));
    const belongs = (name, minutes) => belongsTo(incident, fault('CrashLoop', name), new Date(minutes * 60_000));
    assert.deepEqual([belongs('z', 5), belongs('z', 60), belongs('a', 60)], [true, false, true]);
  });

  const pages = (count, alertname = 'Down') =>
    Array.from({ length: count }, (_, at) => {
      const labels = { alertname, namespace: 'shop', pod: `web-${at}` };
      return faultOfPage(pageOf({ status: 'firing', labels }, {}, String, new Date()), {}, new Date());
    });

  it("folds the largest webhook without holding up the manager's Lease", () => {
    const faults = pages(5000);
    const before = process.cpuUsage();
    const [{ fault: burst }] = folded(faults);
    const incident = seenAgain(opened('local', burst, new Date()), faults, new Date());
    assert.ok(process.cpuUsage(before).user < 1_000_000);
    assert.deepEqual([Object.keys(incident.firing).length, incident.objects.length], [5000, 200]);
  });

  it('names each alert that joins a thread', () => {
    const incident = { ...opened('local', pages(1)[0], new Date()), admitted: {} };
    const { news } = seenAgain(incident, [...pages(1), ...pages(2, 'Slow'), ...pages(1, 'Full')], new Date());
    assert.deepEqual(
      news.map(({ markdown }) => markdown),
      ['Alertmanager reports it too, as `Slow`, `Full`.'],
    );
  });

  it('keeps a few faults apart, and makes one of many with the same cause', () => {
    const crashes = ['a', 'b'].map((name) => fault('CrashLoop', name));
    const pulls = ['c', 'd', 'e', 'f', 'g'].map((name) => fault('ImagePullFailure', name));
    assert.deepEqual(
      folded([...crashes, ...pulls]).map(({ fault: { objects } }) => objects.length),
      [1, 1, 5],
    );
  });
});
