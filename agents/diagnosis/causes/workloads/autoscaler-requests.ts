import { listed } from '../../../../crds/text.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { conditionIs, named } from '../../../snapshot/objects.ts';
import { isActive, lastingContainersOf } from '../../../snapshot/workloads.ts';
import { scaledBy } from '../../autoscalers.ts';
import { objectCause } from '../../cause.ts';
import { fromCondition, fromSpec } from '../../evidence.ts';
import { newestFirst } from '../../pods/suspects.ts';

export default objectCause({
  name: 'AutoscalerNeedsRequests',
  finds: 'A HorizontalPodAutoscaler that scales on the utilization of a resource which its pods do not request.',
  kinds: [builtIn.autoscalers],
  detect(autoscaler, cluster) {
    const workload = scaledBy(cluster, autoscaler);
    // A pod, not the template, since a LimitRange may supply the request.
    const [pod] = workload ? newestFirst(cluster.podsOf(workload).filter(isActive)) : [];
    if (!workload || !pod || pod.spec?.resources?.requests) return undefined;
    for (const { resource, containerResource } of autoscaler.spec?.metrics ?? []) {
      const metric = resource ?? containerResource;
      if (metric?.target.type !== 'Utilization') continue;
      const measured = lastingContainersOf(pod.spec).filter(
        ({ name }) => name === (containerResource?.container ?? name),
      );
      const lacking = measured.filter(({ resources }) => !resources?.requests?.[metric.name]).map(({ name }) => name);
      if (lacking.length === 0) continue;
      return {
        summary: `${named(autoscaler)} (HPA) cannot scale ${named(workload)}: it targets ${metric.target.averageUtilization}% ${metric.name} utilization, but the ${metric.name} request is missing from container ${listed(lacking)} (resources.requests.${metric.name}).`,
        evidence: [
          fromCondition(autoscaler, conditionIs(autoscaler, 'ScalingActive', 'False')),
          fromSpec(pod, `no ${metric.name} request on ${listed(lacking)}`),
        ],
        advice: `Utilization is a share of the request. Set a ${metric.name} request, near its usual use, on each container.`,
      };
    }
    return undefined;
  },
});
