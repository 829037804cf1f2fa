import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { screen } from '../../agents/crew/guard.ts';
import { withHandoff } from '../../agents/crew/handoffs.ts';
import { BUILT_IN_ROLES, profileOf } from '../../agents/crew/profiles.ts';
import { chooseRole, signsOf, SURE } from '../../agents/crew/router.ts';

function requestsIn(name) {
  const lines = readFileSync(new URL(`requests/${name}.tsv`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#')).map((line) => line.split('\t'));
}

describe('routing by patterns', () => {
  let roles;
  before(async () => (roles = await Promise.all(BUILT_IN_ROLES.map((role) => signsOf(role)))));

  const misroutedIn = (requests) => requests.filter(([role, body]) => chooseRole(body, roles).role !== role);

  // Tune on the first only: the second measures nothing once the patterns have been fitted to it.
  for (const name of ['tuning', 'held-out']) {
    it(`routes at least 92% of the ${name} requests as labelled`, () => {
      const requests = requestsIn(name);
      const right = requests.length - misroutedIn(requests).length;
      assert.ok(requests.length >= 100 && right >= 0.92 * requests.length, `${right} of ${requests.length}`);
    });
  }

  it('never takes a question for an operation', () => {
    const questions = [
      'Why does it restart?',
      'should we scale web to 5?',
      'Did someone delete the pod?',
      'What happens if I roll back?',
      'how do I restart it',
    ];
    const others = [...requestsIn('tuning'), ...requestsIn('held-out')].filter(
      ([role, body]) => role !== 'operator' && body.includes('?'),
    );
    const bodies = [...questions, ...others.map(([, body]) => body)];
    assert.deepEqual(
      bodies.filter((body) => chooseRole(body, roles).role === 'operator'),
      [],
    );
  });

  it('gives the Debugger what matches nothing, and says that it is unsure', () => {
    const { role, confidence } = chooseRole('zebra', roles);
    assert.deepEqual([role, confidence < SURE], ['debugger', true]);
  });
});

describe('a handoff to the Operator', () => {
  const isHandedOn = (body) =>
    withHandoff({ profile: profileOf('debugger'), spec: { body } }, {}).handoff?.role === 'operator';

  it('follows an order that comes with a question', () => {
    const orders = ['restart it', 'then double its replicas', 'expand the pool main to 5', 'please roll it back'];
    assert.deepEqual(
      orders.filter((order) => isHandedOn(`Why is web slow? ${order}`)),
      orders,
    );
  });

  it('does not follow an account of what happened', () => {
    const accounts = ['We scaled it to 10 pods', 'It exits with code = 1', 'push-service drops messages', 'It is at 3'];
    assert.deepEqual(
      accounts.filter((account) => isHandedOn(`Why is web slow? ${account}`)),
      [],
    );
  });
});

describe('the guard', () => {
  it('refuses requests for secrets, redirects off-topic ones, and lets ordinary work through', () => {
    const wrong = requestsIn('guard').filter(([label, body]) => (screen(body)?.reason ?? 'ordinary') !== label);
    assert.deepEqual(wrong, []);
  });

  it('turns away none of the requests that routing is measured on', () => {
    assert.deepEqual(
      [...requestsIn('tuning'), ...requestsIn('held-out')].filter(([, body]) => screen(body)),
      [],
    );
  });
});
