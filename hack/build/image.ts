// The dev cluster's image, put together from this machine's own programs. The Dockerfile builds the real one.
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../agents/hash.ts';
import { copyProgram, createLayer, hasImage, importImage, type Blob } from '../cluster/images.ts';
import { stateFile } from '../cluster/layout.ts';
import { exclusively } from '../cluster/lock.ts';
import { tool } from '../cluster/tools.ts';
import { bundle, DIST } from './bundle.ts';

const REPOSITORY = 'lab.local/deckhand';
const USER = 65532;
const CERTIFICATES = '/etc/ssl/certs/ca-certificates.crt';
const IN_IMAGE = ['manager', 'worker'] as const;

/** By their path in the image. */
function programs(): Record<string, string> {
  return {
    '/usr/local/bin/node': process.execPath,
    '/usr/local/bin/helm': tool('helm'),
    '/usr/local/bin/kustomize': tool('kustomize'),
  };
}

async function fillBase(root: string): Promise<void> {
  for (const [path, program] of Object.entries(programs())) await copyProgram(program, root, path);
  cpSync(CERTIFICATES, join(root, CERTIFICATES));
  writeFileSync(join(root, 'etc', 'passwd'), `deckhand:x:${USER}:${USER}::/tmp:/sbin/nologin\n`);
  mkdirSync(join(root, 'tmp'));
}

/** It takes seconds to make, and changes only when one of its programs does. */
async function baseLayer(): Promise<Blob> {
  const versions = Object.entries(programs()).map(([path, program]) => [path, program, statSync(program).mtimeMs]);
  const note = stateFile(`base-layer-${hashOf(versions, 16)}.json`);
  if (!existsSync(note)) writeFileSync(note, JSON.stringify(await createLayer(fillBase)));
  return JSON.parse(readFileSync(note, 'utf8')) as Blob;
}

function fillApp(root: string): void {
  for (const name of IN_IMAGE) cpSync(join(DIST, name), join(root, 'app', name), { recursive: true });
}

interface Image {
  repository: string;
  tag: string;
}

/** Builds the image from the checkout and imports it into the running dev cluster. Its tag follows its content. */
export function buildImage(): Promise<Image> {
  return exclusively('image', async () => {
    const [base] = await Promise.all([baseLayer(), ...IN_IMAGE.map(bundle)]);
    const layers = [base, await createLayer(fillApp)];
    const tag = hashOf(layers, 16);
    const name = `${REPOSITORY}:${tag}`;
    if (!(await hasImage(name))) {
      await importImage(name, layers, { Cmd: ['node', '/app/manager/main.js'], User: `${USER}:${USER}` });
    }
    return { repository: REPOSITORY, tag };
  });
}
