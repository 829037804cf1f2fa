import { markerOf } from '../../agents/gitops/markers.ts';
import { hashOf } from '../../agents/hash.ts';
import type { ClusterAgent } from '../../crds/cluster-agent.ts';
import { GROUP } from '../../crds/names.ts';
import { slug } from '../../crds/text.ts';

/** Both a label, to select by, and an annotation with a digest of the spec as discovery wrote it. */
export const DISCOVERED = `${GROUP}/discovered`;

const MAX_NAME = 63;
const SUFFIX_LENGTH = 10;

/** The fields that the scope decides, set or not. People may set the rest, such as telemetry. */
export const scopedPart = ({ gke, namespaces, instructions, privacy }: ClusterAgent['spec']) => ({
  gke,
  namespaces,
  instructions,
  privacy,
});

export const specDigest = (spec: ClusterAgent['spec']): string => hashOf(scopedPart(spec), 20);

/** Discovery's to change and remove. One that a person has edited, or has put in Git, is theirs from then on. */
export const isDiscovered = (agent: ClusterAgent): boolean =>
  agent.metadata.labels?.[DISCOVERED] === 'true' &&
  agent.metadata.annotations?.[DISCOVERED] === specDigest(agent.spec) &&
  !markerOf(agent);

/** The names to try, in order. The plain one may be another cluster's, as "a-b" with "c" reads like "a" with "b-c". */
export function namesFor(parts: string[]): string[] {
  const plain = slug(['cluster', ...parts].join('-'), Infinity);
  const unique = `${slug(plain, MAX_NAME - SUFFIX_LENGTH - 1)}-${hashOf(parts, SUFFIX_LENGTH)}`;
  return plain.length <= MAX_NAME ? [plain, unique] : [unique];
}
