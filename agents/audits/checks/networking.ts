import { listed } from '../../../crds/text.ts';
import { breachOf } from '../check.ts';
import { gkeRef, itemOf, onCloud, onCompute } from '../cloud/gke.ts';
import { isWholeInternet, SENSITIVE_PORTS } from '../exposure.ts';
import { percent, sum } from '../figures.ts';

const NEARLY_FULL = 0.85;
const EXHAUSTION = {
  severity: 'critical',
  rationale: 'Once it is full, no node can be added, whether to scale or to upgrade.',
} as const;

const subnet = onCompute(['subnetworks', 'Subnetwork'], {
  ...EXHAUSTION,
  id: 'SubnetExhausted',
  finds: `A subnet whose primary range is ${percent(NEARLY_FULL)} allocated`,
  advice: 'Expand the range.',
  test({ utilizationDetails, ipCidrRange }) {
    // GKE takes its secondary ranges whole, so for those only the cluster knows the use.
    const { totalAllocatedIp, totalFreeIp } = utilizationDetails?.ipv4Utilizations?.find((one) => !one.rangeName) ?? {};
    const used = Number(totalAllocatedIp) / sum([totalAllocatedIp, totalFreeIp]);
    return used >= NEARLY_FULL && `Its range ${ipCidrRange} is ${percent(used)} allocated.`;
  },
});

const podRange = onCloud({
  ...EXHAUSTION,
  id: 'PodRangeExhausted',
  finds: `A range of pod addresses that is ${percent(NEARLY_FULL)} allocated to nodes`,
  advice: 'Add a pod range to the cluster, or lower the pods for each node.',
  async run(cloud) {
    const gke = await cloud('cluster');
    const { clusterSecondaryRangeName, defaultPodIpv4RangeUtilization } = gke.ipAllocationPolicy ?? {};
    const ranges = [
      { podRange: clusterSecondaryRangeName, podIpv4RangeUtilization: defaultPodIpv4RangeUtilization },
      ...(gke.nodePools ?? []).map(({ networkConfig }) => networkConfig ?? {}),
    ];
    const full = ranges.flatMap(({ podRange: name, podIpv4RangeUtilization: used }) =>
      used && used >= NEARLY_FULL ? `${name} (${percent(used)})` : [],
    );
    return breachOf(gkeRef('Cluster', gke), full.length > 0 && `These pod ranges are nearly full: ${listed(full)}.`);
  },
});

const PORTS_OF_AN_ADDRESS = 64_512;

const nat = onCompute(['routers', 'Router'], {
  id: 'NatExhausted',
  severity: 'critical',
  finds: 'A Cloud NAT gateway that is short of addresses; as a warning, one with fixed addresses and few ports left',
  rationale: 'New nodes get no ports, and their outbound connections are dropped.',
  advice: 'Add addresses to the gateway, or lower its minimum ports for each VM.',
  async test(router, cloud) {
    if (!router.nats?.length) return undefined;
    const statuses = (await cloud('routerStatus', itemOf(router))).result?.natStatus ?? [];
    const short = statuses.find(({ minExtraNatIpsNeeded }) => minExtraNatIpsNeeded);
    if (short) return `Gateway ${short.name} needs ${short.minExtraNatIpsNeeded} more addresses.`;
    const shares = router.nats.map(({ name, natIps = [], minPortsPerVm, enableDynamicPortAllocation }) => {
      const machines = statuses.find((status) => status.name === name)?.numVmEndpointsWithNatMappings ?? 0;
      const ports = machines * (minPortsPerVm ?? (enableDynamicPortAllocation ? 32 : 64));
      return { name, used: natIps?.length ? ports / (natIps.length * PORTS_OF_AN_ADDRESS) : 0 };
    });
    const full = shares.find(({ used }) => used >= NEARLY_FULL);
    return (
      full && { summary: `Gateway ${full.name} has given out ${percent(full.used)} of its ports.`, severity: 'warning' }
    );
  },
});

const serviceConnect = onCompute(['forwardingRules', 'ForwardingRule'], {
  id: 'ServiceConnectDeadlock',
  severity: 'critical',
  finds:
    'A Private Service Connect endpoint that was rejected or closed, needs attention, or has been pending for a day',
  rationale: 'It has an address and a route, and carries no traffic.',
  advice: "Have the producer accept this project or free some NAT addresses. If it's closed, make the endpoint again.",
  test({ pscConnectionStatus: status, creationTimestamp, target }, _cloud, cluster) {
    const isStuck =
      status === 'PENDING'
        ? cluster.daysSince(creationTimestamp) >= 1
        : /^(?:REJECTED|CLOSED|NEEDS_)/.test(status ?? '');
    return isStuck && `Its connection to ${target?.split('/').at(-1)} is ${status}.`;
  },
});

const DEFAULT_MTU = 1460;

const mtu = onCompute(['networks', 'Network'], {
  id: 'MtuMismatch',
  severity: 'warning',
  finds: 'A network peered with one that has another MTU',
  rationale: 'Large UDP packets, and TCP behind anything that drops ICMP, are lost while small ones get through.',
  advice: 'Give both networks the same MTU.',
  test(network) {
    const own = network.mtu ?? DEFAULT_MTU;
    const others = (network.peerings ?? []).filter(
      ({ state, peerMtu }) => state === 'ACTIVE' && (peerMtu ?? own) !== own,
    );
    const names = others.map(({ name, peerMtu }) => `${peerMtu} over ${name}`);
    return others.length > 0 && `Its MTU is ${own}, against ${listed(names)}.`;
  },
});

/** With no sensitivity given, a rule set runs every signature, as at level 4. */
const isUntuned = (expression: string): boolean =>
  /evaluatePreconfigured(?:Waf|Expr)\(\s*'[^']*'\s*\)|['"]sensitivity['"]\s*:\s*[34]/.test(expression);

const armor = onCompute(['securityPolicies', 'SecurityPolicy'], {
  id: 'CloudArmorFalsePositives',
  severity: 'warning',
  finds:
    'An enforced Cloud Armor rule that denies on a preconfigured WAF set at sensitivity 3 or 4, with no exclusions',
  rationale: 'At those levels, ordinary JSON bodies and cookies are taken for attacks.',
  advice: 'Start at sensitivity 1 in preview, and exclude the fields that match by mistake.',
  test({ rules = [] }) {
    const strict = rules.filter(
      ({ action, preview, match, preconfiguredWafConfig }) =>
        action?.startsWith('deny') &&
        !preview &&
        !preconfiguredWafConfig?.exclusions?.length &&
        isUntuned(match?.expr?.expression ?? ''),
    );
    const summary = `The rules at priority ${listed(strict.map(({ priority }) => priority ?? 0))} enforce untuned WAF sets.`;
    return strict.length > 0 && { summary, confidence: 'medium' };
  },
});

function covers(range: string, port: number): boolean {
  const [low = 0, high = low] = range.split('-').map(Number);
  return low <= port && port <= high;
}

const firewall = onCompute(['firewalls', 'Firewall'], {
  id: 'FirewallOpenToTheWorld',
  severity: 'critical',
  finds: "A firewall rule that lets any address reach every port, or a database's, a shell's or a control plane's",
  rationale: 'Such ports are scanned within minutes.',
  advice: "Narrow the source ranges. For SSH and RDP, allow only IAP's range.",
  test({ direction, disabled, sourceRanges, allowed }) {
    if (direction === 'EGRESS' || disabled || !sourceRanges?.some(isWholeInternet)) return undefined;
    const open = (allowed ?? [])
      .filter(({ IPProtocol }) => ['all', 'tcp', '6'].includes(IPProtocol ?? ''))
      .flatMap(({ ports }): (string | number)[] =>
        ports ? SENSITIVE_PORTS.filter((port) => ports.some((range) => covers(range, port))) : ['any'],
      );
    return open.length > 0 && `It lets any address reach TCP port: ${listed(open)}.`;
  },
});

export const NETWORKING_CHECKS = [subnet, podRange, nat, serviceConnect, mtu, armor, firewall];
