import { listed } from '../../../../crds/text.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { objectCause } from '../../cause.ts';
import { classNameOf, isPending, volumesFor } from '../../claims.ts';
import { eventFor, fromEvent, fromSpec } from '../../evidence.ts';
import { namesOf } from '../../words.ts';

export default objectCause({
  name: 'StorageClassMissing',
  finds: 'A claim that names a StorageClass which does not exist.',
  kinds: [builtIn.claims],
  async detect(claim, cluster) {
    const name = classNameOf(claim);
    if (!isPending(claim) || !name || claim.spec?.volumeName) return undefined;
    const [classes, volumes] = await Promise.all([cluster.list(builtIn.storageClasses), volumesFor(cluster, claim)]);
    const event = eventFor(cluster.eventsOf(claim), ['ProvisioningFailed'], /storageclass\S{0,20} "[^"]+" not found/);
    const isMadeByHand = volumes?.some(({ metadata }) => !metadata.annotations?.['pv.kubernetes.io/provisioned-by']);
    if (isMadeByHand || (classes ? namesOf(classes).includes(name) : !event)) return undefined;
    return {
      summary: `PersistentVolumeClaim ${claim.metadata.name} is Pending: its StorageClass ${name} does not exist (not found).${classes ? ` The cluster's storage classes: ${listed(namesOf(classes))}.` : ''}`,
      evidence: [fromSpec(claim, `storageClassName is ${name}`), fromEvent(event)],
      advice: `A claim's class cannot be changed. Create StorageClass ${name}, or delete the claim, which holds no data yet, and create it with a class that exists.`,
    };
  },
});
