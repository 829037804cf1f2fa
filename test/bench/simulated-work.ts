import assert from 'node:assert/strict';
import pLimit from 'p-limit';
import { hasSettled, phaseOf } from '../../crds/card/predicates.ts';
import { LABELS } from '../../crds/names.ts';
import { timed } from '../../hack/bench/measure.ts';
import { untilSeen } from '../../hack/bench/watching.ts';

const REPORT = 'The container was killed for running out of memory, at its limit.\n'.repeat(112);
let batches = 0;

/** A worker that reads nothing and reports 8 KiB. */
export async function answerAtOnce(link) {
  while (!(await link.post('/assignment', {})));
  await link.post('/outcome', { end: 'complete', summary: 'Out of memory', result: REPORT });
}

function batchOf(crew, count) {
  const batch = String(++batches);
  const metadata = { labels: { batch, [LABELS.origin]: 'cli' } };
  const done = new Set();
  const isLast = (card) => {
    if (!hasSettled(card)) return false;
    assert.equal(phaseOf(card), 'Done', card.status.summary);
    return done.add(card.metadata.name).size === count;
  };
  const file = () => crew.file({ body: 'Why does it keep restarting?', assignee: 'local' }, metadata);
  return {
    file: () => pLimit(4).map(Array.from({ length: count }), file),
    untilDone: () => untilSeen(crew.cards, { labelSelector: `batch=${batch}` }, isLast),
  };
}

export async function fileCards(crew, count) {
  const batch = batchOf(crew, count);
  await batch.file();
  return batch;
}

/** Milliseconds from filing the first of `count` cards until all are Done. */
export function runCards(crew, count) {
  const { untilDone, file } = batchOf(crew, count);
  return timed(() => Promise.all([untilDone(), file()]));
}
