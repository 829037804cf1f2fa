import type { KubeObject, Resource } from '../../../crds/kube.ts';
import { builtIn } from '../../cluster/resources.ts';
import { isKind, namespaceOf, type StatusCondition } from '../../snapshot/objects.ts';

interface GatewayRef {
  group?: string;
  kind?: string;
  namespace?: string;
  name: string;
  port?: number;
  weight?: number;
  sectionName?: string;
}

export interface Route extends KubeObject {
  spec?: { parentRefs?: GatewayRef[]; rules?: { backendRefs?: GatewayRef[] }[] };
  status?: { parents?: { parentRef: GatewayRef; conditions?: StatusCondition[] }[] };
}

interface Gateway extends KubeObject {
  spec?: { gatewayClassName: string; listeners?: { name: string }[] };
}

const gatewayKind = <T extends KubeObject>(kind: string, plural: string, namespaced = true): Resource<T> => ({
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind,
  plural,
  namespaced,
});

export const ROUTES = [gatewayKind<Route>('HTTPRoute', 'httproutes'), gatewayKind<Route>('GRPCRoute', 'grpcroutes')];
export const GATEWAYS = gatewayKind<Gateway>('Gateway', 'gateways');
export const GATEWAY_CLASSES = gatewayKind('GatewayClass', 'gatewayclasses', false);

export interface Backend {
  namespace: string;
  name: string;
  port?: number | string;
  /** Points the object that the backend was read from at another Service or port. */
  set(to: { name?: string; port?: number }): void;
}

/** The Services that an Ingress or a Gateway API route sends traffic to. */
export function backendsOf(object: KubeObject): Backend[] {
  const namespace = namespaceOf(object);
  if (isKind(object, builtIn.ingresses)) {
    const paths = (object.spec?.rules ?? []).flatMap((rule) => rule.http?.paths ?? []);
    return (
      [object.spec?.defaultBackend, ...paths.map(({ backend }) => backend)]
        .flatMap((backend) => backend?.service ?? [])
        // The AWS load balancer controller's way to name an action, which is no Service.
        .filter(({ port }) => port?.name !== 'use-annotation')
        .map((service) => ({
          namespace,
          name: service.name,
          port: service.port?.number ?? service.port?.name,
          set: ({ name = service.name, port }) => Object.assign(service, { name }, port && { port: { number: port } }),
        }))
    );
  }
  if (!ROUTES.some((kind) => isKind(object, kind))) return [];
  return ((object as Route).spec?.rules ?? [])
    .flatMap(({ backendRefs = [] }) => backendRefs)
    .filter(({ group, kind = 'Service', weight }) => !group && kind === 'Service' && weight !== 0)
    .map((ref) => ({
      namespace: ref.namespace ?? namespace,
      name: ref.name,
      port: ref.port,
      set: (to) => Object.assign(ref, to),
    }));
}
