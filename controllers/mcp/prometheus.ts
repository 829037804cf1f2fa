import { Type } from '@sinclair/typebox';
import { defineTool, word } from '../../agents/tools/tool.ts';
import { optional } from '../../crds/schema/fields.ts';
import { forbidden, type Caller } from '../broker/caller.ts';
import type { Desk } from './desk.ts';

type Sample = [time: number, value: string];

interface Series {
  metric: Record<string, string>;
  value?: Sample;
  values?: Sample[];
}

const POINTS = 60;
const SHOWN_POINTS = 8;
const MAX_SERIES = 40;
export const minutesField = (description: string) =>
  optional(Type.Integer({ description, minimum: 1, maximum: 30 * 24 * 60 }));

/** PromQL can name any namespace, so a card that is kept to some gets none of it. */
const sourceOf = ({ cluster, grant }: Caller) => (grant.namespaces ? undefined : cluster?.spec.telemetry?.prometheus);

/** The series now, or with `minutes`, over that long. */
export async function seriesOf({ manager, caller }: Desk, promql: string, minutes?: number): Promise<Series[]> {
  const source = sourceOf(caller);
  if (!source)
    throw forbidden('this card has no Prometheus: none is configured, or the card is kept to some namespaces');
  const { query } = await import('./telemetry-query.ts');
  const end = manager.now().getTime() / 1000;
  const range = minutes && { start: end - minutes * 60, end, step: (minutes * 60) / POINTS };
  const { resultType, result } = await query<{ resultType: string; result: unknown }>(
    source,
    manager.secrets,
    range ? 'api/v1/query_range' : 'api/v1/query',
    { query: promql, ...range },
  );
  const series = ['scalar', 'string'].includes(resultType)
    ? [{ metric: {}, value: result as Sample }]
    : (result as Series[]);
  return series.map((each) => ({ ...each, metric: caller.redactor.value(each.metric) }));
}

const figure = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
const peakOf = ({ value, values = value ? [value] : [] }: Series): number =>
  values.reduce((most, [, each]) => (Number(each) > most ? Number(each) : most), -Infinity);

function described(series: Series): string {
  const { metric, value, values = [] } = series;
  const labels = Object.entries(metric).map(([name, each]) => `${name}=${each}`);
  const stride = Math.ceil(values.length / SHOWN_POINTS);
  const points = values
    .filter((_sample, at) => (values.length - 1 - at) % stride === 0)
    .map(([time, each]) => `${new Date(time * 1000).toISOString().slice(5, 16)}=${figure(Number(each))}`);
  return `{${labels.join(',')}} ${value ? figure(Number(value[1])) : `peak ${figure(peakOf(series))}; ${points.join(' ')}`}`;
}

export const queryPrometheus = defineTool({
  name: 'query_prometheus',
  description: "Run PromQL on this cluster's metrics.",
  fields: { query: word(undefined, 4000), minutes: minutesField('For a range that ends now') },
  applies: ({ caller }: Desk) => sourceOf(caller) !== undefined,
  async run({ query, minutes }, desk) {
    const series = (await seriesOf(desk, query, minutes)).map((each) => ({ each, peak: peakOf(each) }));
    const highest = series.sort((first, second) => second.peak - first.peak || 0).slice(0, MAX_SERIES);
    return [`${series.length} series, the highest first`, ...highest.map(({ each }) => described(each))].join('\n');
  },
});
