import { listed } from '../../../../crds/text.ts';
import { isUnread } from '../../../cluster/reader.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { present } from '../../../collections.ts';
import { containerCause } from '../../cause.ts';
import { eventFor, fromEvent } from '../../evidence.ts';
import type { ContainerCase } from '../../pods/cases.ts';
import { imageParts, imagesOnNode, knownImageFix, setPullPolicy } from '../../pods/images.ts';

const REASONS = new Set(['ErrImagePull', 'ImagePullBackOff', 'RegistryUnavailable', 'ImageInspectError']);

const UNREACHABLE = { why: 'the registry is unreachable', isRegistry: true };

/** The first that matches applies. `isRegistry` where no image of that registry can be pulled. */
const EXPLANATIONS = [
  { pattern: /no match for platform|no matching manifest/i, why: "it has no build for the node's architecture" },
  { pattern: /toomanyrequests|rate limit|429 Too/i, why: 'the registry is rate limiting pulls', isRegistry: true },
  {
    pattern: /x509|certificate|HTTP response to HTTPS/i,
    why: "the registry's TLS certificate is not trusted",
    isRegistry: true,
  },
  { pattern: /no space left/i, why: "the node's disk is full" },
  // The step that could not connect may well be the one that signs in.
  { pattern: /dial tcp|i\/o timeout|handshake timeout/i, ...UNREACHABLE },
  {
    pattern: /may require|does not exist or/i,
    why: 'the repository does not exist, or needs credentials (access denied)',
  },
  {
    pattern: /unauthorized|forbidden|denied|authoriz|authenticat|credentials/i,
    why: 'the registry refuses its credentials (unauthorized)',
  },
  { pattern: /not ?found|manifest unknown|name unknown/i, why: 'the image or tag is not found in the registry' },
  {
    pattern: /dial |lookup |timeout|refused|unreachable|\b50[0234] /i,
    ...UNREACHABLE,
  },
];

async function missingPullSecrets({ cluster, pod, namespace }: ContainerCase): Promise<string[]> {
  const reported = eventFor(cluster.eventsOf(pod), ['FailedToRetrieveImagePullSecret'])?.message;
  const names = (pod.spec?.imagePullSecrets ?? []).map(({ name = '' }) => name);
  const missing = names.map(async (name) => {
    const read = await cluster.fetch(builtIn.secrets, namespace, name);
    return (isUnread(read) ? reported?.includes(name) : read.outcome === 'absent') && name;
  });
  return present(await Promise.all(missing));
}

export default containerCause({
  name: 'ImagePullFailure',
  finds:
    'An image that cannot be pulled: a wrong name or tag, credentials, a rate limit, TLS, the platform, or a registry that is down.',
  fix: 'Uses the copy on the node, or the nearest image that the cluster has.',
  rank: 'first',
  async detect(subject) {
    const { waiting, events, container, who } = subject;
    if (!REASONS.has(waiting.reason ?? '')) return undefined;
    const { image = '', imagePullPolicy } = container;
    const event = eventFor(events, ['Failed'], /^Failed to pull image/);
    const error = event?.message ?? waiting.message ?? '';
    const { registry, repository } = imageParts(image);
    const answer = error.replaceAll(image, '').replaceAll(`/${repository}`, '');
    const explanation = EXPLANATIONS.find(({ pattern }) => pattern.test(answer));
    const [secrets, cached, known] = await Promise.all([
      missingPullSecrets(subject),
      imagesOnNode(subject),
      knownImageFix(subject),
    ]);
    const isCached = imagePullPolicy === 'Always' && cached.includes(image);
    const notes = present([
      secrets.length > 0 && ` Its image pull Secret ${listed(secrets)} does not exist.`,
      isCached && ' The node has the image, but imagePullPolicy is Always.',
    ]);
    // Where the node has a sibling of the image from the same registry, the name is the likelier fault.
    const isOwnFault = isCached || (known && cached.some((other) => imageParts(other).registry === registry));
    return {
      summary: `${who} cannot pull image ${image} (ImagePullBackOff)${explanation ? `: ${explanation.why}` : ''}.${notes.join('')}`,
      sharedBy: explanation?.isRegistry && !isOwnFault ? `registry ${registry}` : `image ${image}`,
      evidence: [fromEvent(event)],
      fixes: [isCached && setPullPolicy(subject, 'Nodes will not notice when the tag is moved.'), known],
      advice: `Check that ${image} exists, and that the nodes can reach and sign in to ${registry}.`,
    };
  },
});
