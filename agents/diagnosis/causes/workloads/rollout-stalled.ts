import { builtIn } from '../../../cluster/resources.ts';
import { conditionIs, named } from '../../../snapshot/objects.ts';
import { hasRolledOut, wantedReplicas } from '../../../snapshot/workloads.ts';
import { objectCause } from '../../cause.ts';
import { fromCondition } from '../../evidence.ts';
import { withRollout } from '../../pods/revisions.ts';
import { isSwitchedOff } from '../../progress.ts';

export default objectCause({
  name: 'RolloutStalled',
  finds: 'A Deployment past its progress deadline with no fault in any pod that explains it.',
  fix: 'Rolls back to the last good revision.',
  kinds: [builtIn.deployments],
  rank: 'late',
  detect(deployment, cluster) {
    const stalled = conditionIs(deployment, 'Progressing', 'False');
    const { updatedReplicas = 0, availableReplicas = 0 } = deployment.status ?? {};
    const wanted = wantedReplicas(deployment);

    if (!stalled || hasRolledOut(deployment) || isSwitchedOff(deployment)) return undefined;
    return withRollout(cluster, deployment, {
      severity: availableReplicas === 0 ? 'critical' : 'warning',
      summary: `The rollout of ${named(deployment)} has stalled (${stalled.reason}, after ${deployment.spec?.progressDeadlineSeconds} s): ${updatedReplicas} of ${wanted} pods are updated and ${availableReplicas} available.`,
      confidence: 'medium',
      evidence: [fromCondition(deployment, stalled)],
    });
  },
});
