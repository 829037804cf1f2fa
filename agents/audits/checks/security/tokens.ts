import { builtIn } from '../../../cluster/resources.ts';
import { editPods } from '../../../diagnosis/pods/edits.ts';
import { templateOf } from '../../../snapshot/workloads.ts';
import type { Auditee } from '../../auditee.ts';
import { onWorkloads } from '../../check.ts';
import type { Workload } from '../../workloads.ts';
import { BINDINGS } from './access.ts';

const accountOf = ({ spec }: Workload): string => spec.serviceAccountName ?? spec.serviceAccount ?? 'default';

function mountsToken(workload: Workload, cluster: Auditee): boolean {
  const account = cluster.get(builtIn.serviceAccounts, workload.namespace, accountOf(workload));
  return workload.spec.automountServiceAccountToken ?? account?.automountServiceAccountToken ?? true;
}

/** The user and group names that some role is bound to, apart from what every pod gets. */
function boundNames(cluster: Auditee): Set<string> {
  const names = BINDINGS.flatMap((kind) => cluster.all(kind))
    .filter(({ roleRef }) => !/^system:.*discovery$/.test(roleRef?.name ?? ''))
    .flatMap(({ metadata, subjects = [] }) =>
      subjects.map(({ kind, name, namespace = metadata.namespace }) =>
        kind === 'ServiceAccount' ? `system:serviceaccount:${namespace}:${name}` : name,
      ),
    );
  return new Set(names);
}

function isBound(workload: Workload, cluster: Auditee): boolean {
  const { namespace } = workload;
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`];
  const names = [`system:serviceaccount:${namespace}:${accountOf(workload)}`, ...groups];
  return names.some((name) => cluster.once(boundNames).has(name));
}

/** Vault's and Consul's sidecars sign in with the token, and need no role for that. */
const signsInElsewhere = ({ object }: Workload): boolean =>
  Object.keys(templateOf(object)?.metadata?.annotations ?? {}).some((key) => key.includes('.hashicorp.com/'));

/** Only where every binding was seen: one in another namespace may be what the token is for. */
function unmount(workload: Workload, cluster: Auditee) {
  const isUnused = cluster.isWhole && BINDINGS.every((kind) => cluster.knows(kind)) && !isBound(workload, cluster);
  const words = {
    title: "Stop mounting the service account's token",
    tradeoff: 'A program that signs in to another system with that token needs a projected one instead.',
  };
  const edit = () =>
    editPods({ workload: workload.object }, words, (spec) => (spec.automountServiceAccountToken = false));
  return isUnused && !signsInElsewhere(workload) && edit();
}

const UNMOUNTS = 'Turns the mount off, if no role is bound to the account';

const defaultToken = onWorkloads({
  id: 'DefaultAccountMounted',
  severity: 'warning',
  finds: "Pods that mount the default service account's token",
  rationale: 'Every such pod in the namespace shares one identity, and gains whatever any of them is granted.',
  advice: 'Set automountServiceAccountToken: false, or give the workload an account of its own.',
  fix: UNMOUNTS,
  prefers: [builtIn.serviceAccounts],
  test: (workload, cluster) =>
    accountOf(workload) === 'default' &&
    mountsToken(workload, cluster) && {
      summary: 'Its pods mount the token of the default service account.',
      fix: unmount(workload, cluster),
    },
});

const unboundToken = onWorkloads({
  id: 'UnboundAccountMounted',
  severity: 'info',
  finds: 'Pods that mount the token of a service account that no role is bound to',
  rationale: 'The program has no use for it, and an intruder does.',
  advice: 'Set automountServiceAccountToken: false.',
  fix: UNMOUNTS,
  needs: [builtIn.serviceAccounts, ...BINDINGS],
  test(workload, cluster) {
    const account = accountOf(workload);
    const isUsed = account === 'default' || isBound(workload, cluster) || signsInElsewhere(workload);
    if (isUsed || !mountsToken(workload, cluster)) return undefined;
    return {
      summary: `Its pods mount the token of service account ${account}, to which no role is bound.`,
      confidence: cluster.isWhole ? 'high' : 'medium',
      fix: unmount(workload, cluster),
    };
  },
});

export const TOKEN_CHECKS = [defaultToken, unboundToken];
