import { isUnread, type Unread } from '../../../cluster/reader.ts';
import { builtIn } from '../../../cluster/resources.ts';
import { present } from '../../../collections.ts';
import { conditionIs, named } from '../../../snapshot/objects.ts';
import { objectCause } from '../../cause.ts';
import { CERTIFICATES } from '../../certificates.ts';
import { fromSpec, refTo } from '../../evidence.ts';
import type { Inquiry } from '../../inquiry.ts';
import { PROGRESS_SECONDS } from '../../words.ts';

/** Across namespaces it is one gap, as there may be hundreds. */
function noteUnseen(cluster: Inquiry, name: string, { outcome, reason }: Unread): void {
  const { namespace } = cluster;
  const command = `deckhand diagnose ${namespace ? `-n ${namespace}` : '-A'}`;
  const byDesign = `Secrets may not be read here, and no status shows that an Ingress lacks one. To check, run "${command}" as someone who may read them.`;
  cluster.addGap(namespace ? `whether the TLS Secret ${name} exists` : 'whether the TLS Secrets of Ingresses exist', {
    outcome,
    reason: outcome === 'forbidden' ? byDesign : reason,
  });
}

export default objectCause({
  name: 'TlsSecretMissing',
  finds: "An Ingress whose TLS Secret does not exist. Where Secrets' names cannot be read, that is a gap.",
  kinds: [builtIn.ingresses],
  async detect(ingress, cluster) {
    const { namespace, annotations = {}, creationTimestamp } = ingress.metadata;
    const isIssued = Object.keys(annotations).some((key) => /cert-manager\.io|tls-acme/.test(key));
    if (isIssued && cluster.secondsSince(creationTimestamp) < PROGRESS_SECONDS) return undefined;
    for (const name of present(ingress.spec?.tls?.map(({ secretName }) => secretName))) {
      const read = await cluster.fetch(builtIn.secrets, namespace, name);
      const issuing = cluster.all(CERTIFICATES, namespace).filter(({ spec }) => spec?.secretName === name);
      if (isUnread(read) && !issuing.some((one) => conditionIs(one, 'Ready', 'True'))) noteUnseen(cluster, name, read);
      if (read.outcome !== 'absent') continue;
      return {
        root: refTo(builtIn.secrets, namespace, name),
        summary: `${named(ingress)} has no TLS certificate: its Secret ${name} does not exist (not found).`,
        evidence: [fromSpec(ingress, `tls refers to Secret ${name}`)],
        because: issuing,
        advice: `Create the Secret ${name}, or check what should issue it.`,
      };
    }
    return undefined;
  },
});
