import assert from 'node:assert/strict';
import pLimit from 'p-limit';
import { hasSettled, phaseOf } from '../../crds/card/predicates.ts';
import { completed } from '../../crds/card/transitions.ts';
import { LABELS } from '../../crds/names.ts';
import { range } from '../../hack/bench/fill.ts';
import { timed } from '../../hack/bench/measure.ts';
import { untilSeen } from '../../hack/bench/watching.ts';

const REPORT = 'The container was killed for running out of memory, at its limit.\n'.repeat(112);
const OUTCOME = { end: 'complete', summary: 'Out of memory', result: REPORT };
let batches = 0;

/** A worker that reads nothing and reports 8 KiB. */
export async function answerAtOnce(link) {
  while (!(await link.post('/assignment', {})));
  await link.post('/outcome', OUTCOME);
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

/** Adds cards that are Done, with 8 KiB each. They are filed as cancelled, so that no manager runs them. */
export async function storeCards(crew, count) {
  await pLimit(16).map(range(0, count), async (index) => {
    const { metadata } = await crew.file({ body: `Why does service ${index} keep restarting?`, cancel: true });
    await crew.cards.updateStatus(metadata.name, (card) => completed(card, OUTCOME, new Date()));
  });
}
