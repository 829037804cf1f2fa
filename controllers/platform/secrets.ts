import type { V1Secret } from '@kubernetes/client-node';
import { builtIn } from '../../agents/cluster/resources.ts';
import { InvalidInput } from '../../crds/errors.ts';
import type { Stored } from '../../crds/kube.ts';
import { LABELS } from '../../crds/names.ts';
import type { Informer } from '../kube/informer.ts';
import type { Runtime } from '../manager/runtime.ts';

interface SecretRef {
  name: string;
  key: string;
}

/** Resolves Secret references, which reach only labelled Secrets in the install's namespace. */
export class Secrets {
  readonly cache: Informer<Stored<V1Secret>>;

  constructor(runtime: Runtime) {
    this.cache = runtime.watch(builtIn.secrets, { labelSelector: `${LABELS.credential}=true` });
  }

  /** The current value, without the line end that `echo` and editors add. */
  value({ name, key }: SecretRef): string {
    const secret = this.cache.get(name);
    if (!secret) {
      throw new InvalidInput(
        `There is no Secret ${name} with the label ${LABELS.credential}=true in ${this.cache.api.namespace}. Create it, or label it.`,
      );
    }
    const keys = Object.keys(secret.data ?? {});
    const encoded = keys.includes(key) ? secret.data?.[key] : undefined;
    if (!encoded)
      throw new InvalidInput(`The Secret ${name} has no value for ${key}. Its keys: ${keys.join(', ') || 'none'}.`);
    return Buffer.from(encoded, 'base64').toString().trimEnd();
  }
}
