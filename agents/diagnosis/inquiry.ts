import { refOf, type KubeObject } from '../../crds/kube.ts';
import { isUnread } from '../cluster/reader.ts';
import { builtIn, type Pod } from '../cluster/resources.ts';
import { tailOf } from '../cluster/tail.ts';
import { remembered, unique } from '../collections.ts';
import { Redactor } from '../redaction/redactor.ts';
import { controllerOf, named } from '../snapshot/objects.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { referencesOf, templateOf } from '../snapshot/workloads.ts';
import { messageOf } from '../../crds/text.ts';

const FAILING_LINES = 10_000;
const WELL_LINES = 100;
/** Every pod mounts this ConfigMap. */
export const ROOT_CERTIFICATE = 'kube-root-ca.crt';
/** The kubelet's answers for a container that has been cleaned up or has not run. */
const NO_LOG =
  /^(?:unable to retrieve container logs|failed to try resolving symlinks|failed to open log file)|previous terminated container|is waiting to start|is terminated/;

/** One that knows a workload's own credentials. A shared one would forget some in a large cluster. */
export function redactorFor(workload: KubeObject, settings: unknown[] = []): Redactor {
  const redactor = new Redactor();
  redactor.value([refOf(workload), templateOf(workload)?.spec, settings]);
  return redactor;
}

/** The snapshot of one diagnosis, with its logs. */
export class Inquiry extends Snapshot {
  /** Whether the scope is small enough to glance at the logs of pods that look well. */
  readsWellPods = false;
  private readonly logs = new Map<string, Promise<string>>();

  /** A pod's workload. An owner that was not read, such as an operator's resource, stands as its name alone. */
  holderOf(pod: Pod): KubeObject {
    const workload = this.workloadOf(pod);
    const owner = workload === pod ? controllerOf(pod) : undefined;
    if (!owner || owner.kind === builtIn.nodes.kind) return workload;
    return {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      metadata: { name: owner.name, namespace: owner.namespace },
    };
  }

  /** Redacted, and empty where there is none. */
  log(pod: Pod, container: string, run: 'current' | 'previous' | 'well'): Promise<string> {
    if (run === 'well' && !this.readsWellPods) return Promise.resolve('');
    const { namespace = '', name } = pod.metadata;
    return remembered(this.logs, `${namespace}/${name}/${container}/${run}`, async () => {
      const tailLines = run === 'well' ? WELL_LINES : FAILING_LINES;
      const previous = run === 'previous' || undefined;
      // First, so that a reader which redacts has met the same credentials.
      const redactor = await this.redactorWithSettings(pod);
      const read = await tailOf(this.reader, { namespace, pod: name, container, previous, tailLines });
      if (isUnread(read) && run !== 'well' && !NO_LOG.test(read.reason)) {
        this.addGap(`the log of ${container} in pod ${namespace}/${name}`, read);
      }
      if (read.outcome !== 'found' || NO_LOG.test(read.value.slice(0, 40))) return '';
      return redactor.log(read.value);
    });
  }

  /** One that also knows the credentials in the ConfigMaps that a workload uses. */
  async redactorWithSettings(workload: KubeObject): Promise<Redactor> {
    return redactorFor(workload, await this.guarded(workload, 'its settings', () => this.settingsOf(workload), []));
  }

  /** A malformed object or a cause's mistake costs that one check, and is reported. */
  async guarded<T>(object: KubeObject, what: string, check: () => T | Promise<T>, otherwise: T): Promise<T> {
    try {
      return await check();
    } catch (error) {
      const place = object.metadata.namespace ? ` in ${object.metadata.namespace}` : '';
      this.addGap(named(object) + place, { outcome: 'failed', reason: `Checking ${what} failed: ${messageOf(error)}` });
      return otherwise;
    }
  }

  private async settingsOf(workload: KubeObject): Promise<unknown[]> {
    const { namespace } = workload.metadata;
    const used = referencesOf(templateOf(workload)?.spec).filter(
      ({ kind, name }) =>
        kind === 'ConfigMap' && name !== ROOT_CERTIFICATE && this.get(builtIn.configMaps, namespace, name),
    );
    const settings = used.map(async ({ name, key = '', variable }) => {
      const read = await this.fetch(builtIn.configMaps, namespace, name);
      const data = read.outcome === 'found' ? read.value.data : undefined;
      // The variable's name may say what the key's does not.
      return [data, variable && { name: variable, value: data?.[key] }];
    });
    return unique((await Promise.all(settings)).flat());
  }
}
