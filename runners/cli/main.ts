import { messageOf } from '../../crds/text.ts';
import { buildProgram } from './program.ts';
import { note } from './terminal/output.ts';

// The reader went away, as in `deckhand diagnose | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

buildProgram(process.argv.slice(2))
  .then((program) => program.parseAsync())
  .catch((error: unknown) => {
    note(`error: ${messageOf(error)}`);
    process.exitCode = 1;
  });
