import assert from 'node:assert/strict';
import { opened } from '../../controllers/alerts/incident.ts';
import { Incidents } from '../../controllers/alerts/incidents.ts';
import { reconcilePlatform } from '../../controllers/platform/reconciler.ts';
import { startCrew } from '../support/crew.ts';

const fault = (root) => ({ root, severity: 'critical', summary: '', route: {}, objects: [], series: [], firing: {} });

describe('the incidents on record', () => {
  let crew;
  let incidents;
  before(
    async () =>
      (crew = await startCrew({
        local: false,
        features: [reconcilePlatform, (manager) => (incidents = new Incidents(manager))],
      })),
  );
  after(() => crew.stop());

  it('make room for a new one, at the cost of the one that recovered first', async () => {
    const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
    const closed = (root, hours) => ({ ...opened('local', fault(root), new Date()), closedAt: hoursAgo(hours) });
    for (let at = 1; at < 2000; at++) incidents.all.set(`recent-${at}`, closed(`recent-${at}`, 2));
    await incidents.records.update('oldest', () => closed('oldest', 30));
    await incidents.record('local', [fault('new')], () => true);
    assert.deepEqual(
      [incidents.openIn('local').map(([, { root }]) => root), incidents.all.has('oldest'), incidents.all.size],
      [['new'], false, 2000],
    );
  });
});
