import type { Fix } from '../../../crds/card/finding.ts';
import type { Resource } from '../../../crds/kube.ts';
import { builtIn } from '../../cluster/resources.ts';
import { fixByEditing } from '../../patch/edit.ts';
import type { Kind } from '../../snapshot/objects.ts';
import { isReady } from '../../snapshot/workloads.ts';
import type { Inquiry } from '../inquiry.ts';
import { fetchService, podsBehind, selectorOf } from './services.ts';

type WebhookConfiguration = Kind<'validatingWebhooks'> | Kind<'mutatingWebhooks'>;
type Webhook = NonNullable<WebhookConfiguration['webhooks']>[number];

export const WEBHOOK_KINDS: Resource<WebhookConfiguration>[] = [builtIn.validatingWebhooks, builtIn.mutatingWebhooks];

/** The Service of a webhook or an APIService, and what is wrong with it, if anything is. */
export async function backendState(cluster: Inquiry, ref?: { namespace?: string; name?: string }) {
  const { namespace = '', name } = ref ?? {};
  if (!name || !cluster.canSee(namespace)) return {};
  const read = await fetchService(cluster, namespace, name);
  if (read.outcome === 'absent') return { problem: `its Service ${namespace}/${name} does not exist` };
  if (read.outcome !== 'found') return {};
  const service = read.value;
  const isEmpty =
    selectorOf(service) && cluster.knows(builtIn.pods, namespace) && !podsBehind(cluster, service).some(isReady);
  return { service, problem: isEmpty ? `its Service ${namespace}/${name} has no ready endpoints` : undefined };
}

export function failOpen(configuration: WebhookConfiguration, { name }: Webhook): Fix | undefined {
  const words = {
    title: `Set the failurePolicy of ${name} to Ignore`,
    tradeoff:
      'Requests pass unchecked while the webhook is down. If it was uninstalled, delete its configuration instead.',
  };
  return fixByEditing(configuration, words, ({ webhooks = [] }) => {
    for (const webhook of webhooks) if (webhook.name === name) webhook.failurePolicy = 'Ignore';
  });
}
