import { BlockList, isIP } from 'node:net';

/** Whether an address, or the whole of a range, lies in a range. False for anything that is neither. */
export function liesInside(inner: string, outer: string): boolean {
  const [[address = '', innerBits], [network = '', outerBits]] = [inner.split('/'), outer.split('/')];
  const [family, most] = isIP(network) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const bits = Number(outerBits ?? most);
  const isWideEnough = /^\d+$/.test(outerBits ?? '0') && bits <= Math.min(most, Number(innerBits ?? most));
  if (!isIP(address) || isIP(address) !== isIP(network) || !isWideEnough) return false;
  const range = new BlockList();
  range.addSubnet(network, bits, family);
  return range.check(address, family);
}
