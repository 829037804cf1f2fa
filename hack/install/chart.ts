import { join } from 'node:path';
import { apply, kubectl, type Connection } from '../cluster/kubectl.ts';
import { CHECKOUT } from '../cluster/layout.ts';
import { run, waitFor } from '../cluster/process.ts';
import { tool } from '../cluster/tools.ts';

export const CHART = join(CHECKOUT, 'config', 'chart');

interface Rendering {
  namespace: string;
  values?: object;
  /** File names in the chart's `templates`. Default: all. */
  templates?: string[];
}

export function renderChart({ namespace, values = {}, templates = [] }: Rendering): Promise<string> {
  const only = templates.map((name) => `--show-only=templates/${name}`);
  const args = ['template', 'deckhand', CHART, `--namespace=${namespace}`, '--values=-', ...only];
  return run(tool('helm'), args, { input: JSON.stringify(values) });
}

export const restrictedNamespace = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
});

/** For a bare API server. Resolves once the CRDs are served and the admission policies are in force. */
export async function applyChart(server: Connection, namespace: string, values: object = {}): Promise<void> {
  const manifests = await renderChart({ namespace, values });
  await apply(server, `---\n${JSON.stringify(restrictedNamespace(namespace))}\n${manifests}`);
  const card = {
    apiVersion: 'deckhand.dev/v1alpha1',
    kind: 'KanbanCard',
    metadata: { name: 'probe', namespace },
    spec: { body: 'probe', depth: 1 },
  };
  const refusal = () => kubectl(server, ['create', '--dry-run=server', '--filename=-'], JSON.stringify(card));
  await waitFor('the admission policy', async () => (await refusal().catch(String)).includes('only the Deckhand'));
}
