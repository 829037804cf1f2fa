import { refOf } from '../../../../crds/kube.ts';
import { listed } from '../../../../crds/text.ts';
import { fixByEditing } from '../../../patch/edit.ts';
import { podCause } from '../../cause.ts';
import { isOnlyCordoned, suitsNode, unscheduled } from '../../pods/scheduling.ts';
import { namesOf } from '../../words.ts';

export default podCause({
  name: 'NodesCordoned',
  finds: 'A pod whose every suitable node is cordoned.',
  fix: 'Uncordons a node.',
  async detect(subject) {
    const stuck = await unscheduled(subject, 'cordon');
    if (!stuck) return undefined;
    const { spec: wanted } = subject.pod;
    const nodes = stuck.nodes.filter((one) => one.spec?.unschedulable && suitsNode(wanted, one));
    const node = nodes.find((one) => isOnlyCordoned(wanted, one)) ?? nodes[0];
    const words = {
      title: `Uncordon node ${node?.metadata.name}`,
      tradeoff: 'Someone may have cordoned it for maintenance.',
    };
    return {
      root: node && refOf(node),
      summary: `${stuck.lead}: the nodes that suit it are cordoned (${listed(namesOf(nodes))}). ${stuck.message}`,
      evidence: stuck.evidence,
      fixes: [node && fixByEditing(node, words, ({ spec }) => delete spec?.unschedulable)],
    };
  },
});
