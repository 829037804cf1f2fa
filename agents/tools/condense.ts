import { LAST_APPLIED } from '../../crds/kube.ts';
import { clip } from '../../crds/text.ts';
import { printable } from '../report/markdown.ts';

export const MAX_RESULT_BYTES = 6000;
const MAX_LOG_LINE = 300;
const TROUBLE = /err|fail|fatal|panic|exception|warn|denied|refused|time(?:d )?out|unable|cannot/i;
const CLUTTER = new Set([
  'managedFields',
  'uid',
  'resourceVersion',
  LAST_APPLIED,
  'terminationMessagePath',
  'terminationMessagePolicy',
  'lastHeartbeatTime',
  'containerID',
  'imageID',
]);

/** Bytes bound tokens far better than characters do, in any script. */
export function bounded(text: string, maxBytes = MAX_RESULT_BYTES): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  return read === text.length ? text : `${text.slice(0, read)}\n[${text.length - read} more characters were cut]`;
}

function withoutClutter(this: object, key: string, field: unknown): unknown {
  const isCachedOnNode = key === 'images' && 'nodeInfo' in this;
  return CLUTTER.has(key) || isCachedOnNode || field === null ? undefined : field;
}

/** As compact JSON, without what only machines read. */
export const condensedObject = (value: unknown): string => JSON.stringify(value, withoutClutter);

/** Lines that differ only in numbers appear once, with a count. Trouble is kept first, and then the newest. */
export function condensedLog(log: string, maxBytes = MAX_RESULT_BYTES - 100): string {
  const lines = log.split('\n').filter((line) => line.trim());
  const shapes = new Map<string, { text: string; at: number; times: number }>();
  for (const [at, line] of lines.entries()) {
    const text = clip(line, MAX_LOG_LINE);
    // Three digits alone stay apart: they tell a 500 from a 200.
    const shape = text.replaceAll(/\b[\da-f-]{8,}\b|[\d.]+/g, (digits) =>
      /^[1-5]\d\d$/.test(digits) ? (digits[0] ?? '') : '#',
    );
    shapes.set(shape, { text, at, times: (shapes.get(shape)?.times ?? 0) + 1 });
  }
  const ranked = [...shapes.values()]
    .map(({ text, at, times }) => ({
      at,
      line: printable(times > 1 ? `${text} [${times} like it]` : text),
      isTrouble: TROUBLE.test(text),
    }))
    .sort((first, second) => Number(second.isTrouble) - Number(first.isTrouble) || second.at - first.at);
  let room = maxBytes;
  const kept = ranked.filter(({ line }) => (room -= Buffer.byteLength(line) + 1) >= 0);
  const heading = `${kept.length} of ${lines.length} lines:`;
  return [heading, ...kept.sort((first, second) => first.at - second.at).map(({ line }) => line)].join('\n');
}
