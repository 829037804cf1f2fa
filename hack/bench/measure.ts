import { table } from '../../agents/report/markdown.ts';

export function percentile(samples: number[], fraction: number): number {
  const sorted = samples.toSorted((one, other) => one - other);
  const position = (sorted.length - 1) * fraction;
  const [below = NaN, above = NaN] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}

export const median = (samples: number[]): number => percentile(samples, 0.5);

/** Milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each contender's median time. They take turns after one unmeasured round, so that noise falls on all alike. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => unknown>,
  prepare?: () => Promise<void>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => unknown>(contenders).map(([name, work]) => ({ name, work, times: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { work, times } of runs) {
      await prepare?.();
      times.push(await timed(work));
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times.slice(1))])) as Record<Name, number>;
}

export const ms = (time: number): string => (time < 1000 ? `${time.toFixed(0)} ms` : `${(time / 1000).toFixed(2)} s`);

/** As Markdown, ready for the docs. */
export const printTable = (header: string[], rows: string[][]): void => console.log(`${table(header, rows)}\n`);

/** Prints a figure beside its target. A miss fails the benchmark, which still runs on. */
export function checkTarget(what: string, figure: number, target: { atMost: number } | { atLeast: number }): void {
  const isMet = 'atMost' in target ? figure <= target.atMost : figure >= target.atLeast;
  const wanted = 'atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
  console.log(`- ${what}: ${Number(figure.toPrecision(3))} (${wanted}: ${isMet ? 'met' : 'MISSED'})`);
  if (!isMet) process.exitCode = 1;
}
