import { isDeepStrictEqual } from 'node:util';
import type { Fix } from '../../crds/card/finding.ts';
import { clip, listed } from '../../crds/text.ts';
import { present } from '../collections.ts';
import { checkFix } from '../patch/check.ts';
import type { Redactor } from '../redaction/redactor.ts';
import { controllerOf, named, objectKey, refKey } from '../snapshot/objects.ts';
import type { Fault } from './cause.ts';
import { safeText } from './evidence.ts';
import type { Inquiry } from './inquiry.ts';
import type { Incident } from './join.ts';

const MAX_OPTIONS = 5;

async function checkedFixes(cluster: Inquiry, redactor: Redactor, fault: Fault): Promise<Fix[]> {
  const offered = present(fault.fixes);
  const isSame = (a: Fix, b: Fix) => isDeepStrictEqual([a.object, a.patch], [b.object, b.patch]);
  const fixes = offered
    .filter((fix, at) => offered.findIndex((other) => isSame(fix, other)) === at)
    .map((fix) => ({
      ...fix,
      title: safeText(redactor, fix.title, 400),
      ...(fix.tradeoff && { tradeoff: safeText(redactor, fix.tradeoff, 1000) }),
      // A patch that held a credential now holds a marker, and fails its check.
      patch: redactor.value(fix.patch),
    }));
  const checks = await Promise.all(fixes.map((fix) => checkFix(cluster.reader, fix, cluster.find(fix.object))));
  return fixes.filter((_, at) => checks[at]?.outcome !== 'invalid');
}

/** A patch to what they share, such as a quota, is not one for each. */
const mendsOnly = ({ subject }: Fault, fix?: Fix): fix is Fix =>
  fix !== undefined && refKey(fix.object) === objectKey(subject);

const amongSeveral = (fix: Fix): Fix => ({
  ...fix,
  title: clip(`${fix.object.kind} ${fix.object.name}: ${fix.title}`, 400),
  oneOfSeveral: true,
});

function ownerAdvice(cluster: Inquiry, fix?: Fix): string | undefined {
  const patched = fix && cluster.find(fix.object);
  const owner = patched && controllerOf(patched);
  return (
    owner && `${named(patched)} belongs to ${owner.kind} ${owner.name}, which may undo a patch: make the change there.`
  );
}

/** The fixes that pass their check, redacted: the best for each workload that needs its own, and then the alternatives. */
export async function fixesOf(cluster: Inquiry, redactor: Redactor, { root, peers }: Incident) {
  const [best, ...alternatives] = await checkedFixes(cluster, redactor, root);
  const needy = peers.filter((peer) => mendsOnly(peer, present(peer.fixes)[0]));
  const sharing = !best || mendsOnly(root, best) ? needy : [];
  const others = await Promise.all(
    sharing.slice(0, MAX_OPTIONS - 1).map(async (peer) => {
      const [fix] = await checkedFixes(cluster, await cluster.redactorWithSettings(peer.subject), peer);
      return mendsOnly(peer, fix) && fix;
    }),
  );
  const firsts = present([best, ...others]);
  const fixes = [...(firsts.length > 1 ? firsts.map(amongSeveral) : firsts), ...alternatives].slice(0, MAX_OPTIONS);
  const unpatched = sharing.filter((_, at) => !others[at]).map(({ subject }) => named(subject));
  const [wanted] = present(root.fixes);
  const advice = present([
    !best && wanted && `No patch can make this change, so make it by hand: ${wanted.title}.`,
    unpatched.length > 0 && `These need a change of their own too: ${listed(unpatched, 20)}.`,
    ownerAdvice(cluster, best),
  ]);
  return { fixes, advice };
}
