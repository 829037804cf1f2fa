import type { KubeObject } from '../../crds/kube.ts';
import { unique } from '../collections.ts';
import { nearMatches } from '../target/near.ts';

export const MINUTE = 60;
export const HOUR = 3600;
/** How long a controller that is running takes to react, with room to spare. */
export const REACTION_SECONDS = 30;
/** How long work with no deadline of its own may take. It is a Deployment's default. */
export const PROGRESS_SECONDS = 10 * MINUTE;

export function duration(seconds: number): string {
  if (seconds < 2 * MINUTE) return `${Math.round(seconds)} s`;
  if (seconds < 2 * HOUR) return `${Math.round(seconds / MINUTE)} min`;
  return seconds < 48 * HOUR ? `${Math.round(seconds / HOUR)} h` : `${Math.round(seconds / (24 * HOUR))} days`;
}

/** A summary may end in the cluster's own words, which seldom have a full stop. */
export const asSentence = (text: string): string => text.trimEnd().replace(/[^.!?]$/, '$&.');

export const namesOf = (objects: KubeObject[] = []): string[] => objects.map(({ metadata }) => metadata.name);

const folded = (name: string): string => name.toLowerCase().replaceAll(/[_.]/g, '-');

/** The one name that a name which does not exist was probably meant to be. */
export function likelyMeant(wanted: string, names: string[]): string | undefined {
  // Names that differ only in a number, such as api-v1 and api-v2, are different things.
  const shape = (name: string) => name.replaceAll(/\d+/g, '#');
  const others = unique(names).filter((name) => shape(name) !== shape(wanted));
  const near = nearMatches(
    folded(wanted),
    others.map((written) => ({ written, name: folded(written) })),
  );
  const isPart = ({ name }: { name: string }) => Math.abs(name.length - wanted.length) > 2;
  return near[0] && (near.length === 1 || !isPart(near[0])) ? near[0].written : undefined;
}
