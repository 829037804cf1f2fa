import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { selfSign } from '../../hack/cluster/control-plane.ts';
import { inTemporaryFolder } from '../../hack/cluster/process.ts';

/** A key and a certificate for 127.0.0.1 and 127.0.0.2. */
export const selfSigned = () =>
  inTemporaryFolder(async (folder) => {
    await selfSign(folder, 'test', '/CN=test', ['IP:127.0.0.1', 'IP:127.0.0.2']);
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    return { key: read('test.key'), cert: read('test.crt') };
  });
