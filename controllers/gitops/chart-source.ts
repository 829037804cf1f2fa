import maxSatisfying from 'semver/ranges/max-satisfying.js';
import { fetch, type Response } from 'undici';
import type { RemoteChart } from '../../agents/gitops/releases/release.ts';
import { valueAt } from '../../agents/patch/changes.ts';
import { Obstacle } from '../../agents/repository/obstacle.ts';
import { readYaml } from '../../agents/yaml/read.ts';
import { causeOf } from '../platform/outbound.ts';
import { proxiedAgent } from '../platform/proxy.ts';

const MAX_REDIRECTS = 4;
const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const dispatcher = proxiedAgent({
  maxResponseSize: 48 * 1024 * 1024,
  headersTimeout: 30_000,
  bodyTimeout: 30_000,
});

const unavailable = (why: string, isTransient = false) => new Obstacle('ChartUnavailable', why, isTransient);
const bare = (url: string): string => url.replace(/^\w+:\/\//, '').replace(/\/$/, '');

/** Charts are often kept on another host than their index, which is followed only over TLS. */
async function get(home: URL, url: URL, headers: Record<string, string> = {}, redirects = 0): Promise<Response> {
  if ((url.origin !== home.origin && url.protocol !== 'https:') || redirects > MAX_REDIRECTS)
    throw unavailable(`${home.href} leads to ${url.origin}, which is not followed`);
  const response = await fetch(url, {
    dispatcher,
    redirect: 'manual',
    headers: url.origin === home.origin ? headers : {},
  }).catch((error: unknown) => {
    throw unavailable(`${url.origin} did not answer: ${causeOf(error)}`, true);
  });
  const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
  if (!location) return response;
  await response.body?.cancel();
  return get(home, new URL(location, url), headers, redirects + 1);
}

function ok(response: Response): Response {
  if (response.ok) return response;
  throw unavailable(
    `${response.url.split('?')[0]} answered ${response.status}`,
    response.status === 429 || response.status >= 500,
  );
}

async function fromIndex(home: URL, { name, version = '*' }: RemoteChart): Promise<Response> {
  const index = await ok(await get(home, new URL('index.yaml', home))).text();
  // Only this chart's part is parsed: a whole index can take hundreds of megabytes.
  const [, rest = ''] = index.replaceAll('\r\n', '\n').split(`\n  ${name}:\n`, 2);
  const entries = (readYaml(rest.split(/\n(?= {0,2}[^\s-])/, 1)[0] ?? '', 'index.yaml')[0] ?? []) as {
    version: string;
    urls?: string[];
  }[];
  const best = maxSatisfying(
    entries.map((each) => String(each.version)),
    version,
  );
  const url = entries.find((each) => String(each.version) === best)?.urls?.[0];
  if (!url) throw unavailable(`${home.href} has no chart ${name} of version ${version}`);
  return get(home, new URL(url, home));
}

/** A registry gives anyone a token for a public chart, at the address that its refusal names. */
async function anonymousToken(home: URL, refusal: Response): Promise<string | undefined> {
  const fields = (refusal.headers.get('www-authenticate') ?? '').matchAll(/\b(realm|service|scope)="([^"]{0,2048})"/g);
  const { realm, ...query } = Object.fromEntries([...fields].map(([, name = '', value = '']) => [name, value]));
  if (refusal.status !== 401 || !realm) return undefined;
  const answer = ok(await get(home, new URL(`${realm}?${new URLSearchParams(query).toString()}`, home)));
  const { token, access_token } = (await answer.json()) as { token?: string; access_token?: string };
  return token ?? access_token;
}

async function fromRegistry(home: URL, { name, version = 'latest' }: RemoteChart): Promise<Response> {
  const at = (path: string) => new URL(`/v2${home.pathname}${name}/${path}`, home);
  const manifest = at(`manifests/${encodeURIComponent(version.replace('+', '_'))}`);
  const headers: Record<string, string> = { accept: 'application/vnd.oci.image.manifest.v1+json' };
  const first = await get(home, manifest, headers);
  const token = await anonymousToken(home, first);
  if (token) headers.authorization = `Bearer ${token}`;
  const response = ok(token ? await get(home, manifest, headers) : first);
  const digest = valueAt(await response.json(), ['layers', { key: 'mediaType', is: CHART_LAYER }, 'digest']);
  return get(home, at(`blobs/${String(digest)}`), headers);
}

/** A public chart's archive, from one of the allowed Helm repositories or OCI registries. */
export async function fetchChart(allowed: string[], chart: RemoteChart): Promise<ReadableStream> {
  const listed = allowed.find((url) => bare(url) === bare(chart.repository));
  if (!listed)
    throw unavailable(
      `the chart ${chart.name} comes from ${chart.repository}: add that to gitops.chartRepositories of the PlatformAgent`,
    );
  const home = new URL(listed.replace(/\/?$/, '/'));
  return ok(await (chart.repository.startsWith('http') ? fromIndex : fromRegistry)(home, chart)).body as ReadableStream;
}
