import type { Service } from '../diagnosis/network/services.ts';

const INTERNAL_ANNOTATIONS: Record<string, RegExp> = {
  'networking.gke.io/load-balancer-type': /^internal$/i,
  'cloud.google.com/load-balancer-type': /^internal$/i,
  'service.beta.kubernetes.io/azure-load-balancer-internal': /^true$/i,
  'service.beta.kubernetes.io/aws-load-balancer-internal': /^(?!false)./,
  'service.beta.kubernetes.io/aws-load-balancer-scheme': /^internal$/,
};
const PRIVATE_ADDRESS = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|f[cd])/;

export const isWholeInternet = (range: string | null | undefined): boolean => range?.trim().endsWith('/0') ?? false;

export function isOpenToTheWorld({ metadata, spec, status }: Service): boolean {
  const annotations = metadata.annotations ?? {};
  const addresses = status?.loadBalancer?.ingress ?? [];
  const isInternal =
    Object.entries(INTERNAL_ANNOTATIONS).some(([key, value]) => value.test(annotations[key] ?? '')) ||
    (addresses.length > 0 && addresses.every(({ ip = '' }) => PRIVATE_ADDRESS.test(ip)));
  const ranges =
    spec?.loadBalancerSourceRanges ?? annotations['service.beta.kubernetes.io/load-balancer-source-ranges']?.split(',');
  return spec?.type === 'LoadBalancer' && !isInternal && (!ranges?.length || ranges.some(isWholeInternet));
}

/** Remote shells, databases, queues and control planes. */
export const SENSITIVE_PORTS = [
  22, 23, 445, 1433, 1521, 2375, 2376, 2379, 3306, 3389, 5432, 5672, 5900, 6379, 6443, 9042, 9092, 9200, 10250, 11211,
  27017,
];
