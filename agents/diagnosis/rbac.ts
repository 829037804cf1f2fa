import { builtIn } from '../cluster/resources.ts';
import type { Kind } from '../snapshot/objects.ts';
import type { Inquiry } from './inquiry.ts';

export interface Access {
  verb: string;
  resource: string;
  group: string;
  /** Left out: cluster-wide. */
  namespace?: string;
}

export interface Account {
  namespace: string;
  name: string;
}

type RbacRole = Kind<'roles'> | Kind<'clusterRoles'>;
type Binding = Kind<'roleBindings'> | Kind<'clusterRoleBindings'>;
type RbacRule = NonNullable<RbacRole['rules']>[number];

const DENIAL =
  /system:serviceaccount:([\w.-]+):([\w.-]+)\W{0,4} cannot (\w+) resource \W{1,4}([\w./-]+)\W{1,4} in API group \W{1,4}?([\w.-]*)\W{1,4}? (?:in the namespace \W{1,4}([\w-]+)|at the cluster)/;

/** Reads the API server's "forbidden" message, however a log has escaped it. */
export function deniedIn(line: string): { account: Account; access: Access } | undefined {
  const [, home, name = '', verb = '', resource = '', group = '', namespace] = DENIAL.exec(line) ?? [];
  return home ? { account: { namespace: home, name }, access: { verb, resource, group, namespace } } : undefined;
}

const has = (values: string[] | undefined, value: string): boolean =>
  Boolean(values?.includes(value) || values?.includes('*'));

export const coversResource = (rule: RbacRule, { group, resource }: Access): boolean =>
  has(rule.apiGroups, group) && has(rule.resources, resource);

export const allowsAccess = ({ rules }: RbacRole, access: Access): boolean =>
  (rules ?? []).some(
    (rule) => coversResource(rule, access) && has(rule.verbs, access.verb) && !rule.resourceNames?.length,
  );

function isBound({ subjects, metadata }: Binding, { namespace, name }: Account): boolean {
  const aliases = [
    'system:authenticated',
    'system:serviceaccounts',
    `system:serviceaccounts:${namespace}`,
    `system:serviceaccount:${namespace}:${name}`,
  ];
  return (subjects ?? []).some((subject) =>
    subject.kind === 'ServiceAccount'
      ? subject.name === name && (subject.namespace ?? metadata.namespace) === namespace
      : aliases.includes(subject.name),
  );
}

export interface Grant {
  binding: Binding;
  /** Undefined where the binding names a role that does not exist. */
  role?: RbacRole;
  isAccounts: boolean;
}

/** Every binding that applies in a namespace, or cluster-wide. Undefined where RBAC cannot be read. */
export async function grantsIn(cluster: Inquiry, account: Account, namespace?: string): Promise<Grant[] | undefined> {
  const [local, wide, roles, clusterRoles] = await Promise.all([
    namespace ? cluster.list(builtIn.roleBindings, namespace) : [],
    cluster.list(builtIn.clusterRoleBindings),
    namespace ? cluster.list(builtIn.roles, namespace) : [],
    cluster.list(builtIn.clusterRoles),
  ]);
  if (!local || !wide || !roles || !clusterRoles) return undefined;
  return [...local, ...wide].map((binding) => ({
    binding,
    role: cluster.get<RbacRole>(
      binding.roleRef.kind === 'Role' ? builtIn.roles : builtIn.clusterRoles,
      namespace,
      binding.roleRef.name,
    ),
    isAccounts: isBound(binding, account),
  }));
}
