import assert from 'node:assert/strict';
import { builtIn } from '../../agents/cluster/resources.ts';
import { startCrew } from '../support/crew.ts';
import { plantDeployment } from '../support/workloads.ts';

describe('scaling a workload that has an autoscaler', () => {
  let crew;
  before(async () => (crew = await startCrew()));
  after(() => crew.stop());

  it('is futile, except from zero, where the autoscaler does nothing', async () => {
    await plantDeployment(crew.admin, 'scaled', 'web');
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
    await crew.admin
      .api(builtIn.autoscalers, 'scaled')
      .create({ metadata: { name: 'web' }, spec: { scaleTargetRef, minReplicas: 1, maxReplicas: 4 } });
    const answer = async () => (await crew.ask({ body: 'scale web to 3 in scaled' })).status.result;
    assert.match(await answer(), /would undo that/);
    await crew.admin.api(builtIn.deployments, 'scaled').patch('web', { spec: { replicas: 0 } });
    assert.match(await answer(), /kubectl scale deployment\/web -n scaled '?--replicas=3/);
  });
});
