import type { Action } from '../../crds/action-request.ts';
import { clausesOf, isQuestion, respelt } from '../crew/wording.ts';

/** What a request orders, before its object is looked up. */
export interface Order {
  action: Action;
  /** The words of the order, in which its object is named. */
  clause: string;
  nodePool?: string;
  count?: number;
  revision?: number;
}

const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
/** Not the start of "1,000", "50 percent" or "3 or 4". */
const NUMBER = String.raw`(\d{1,5}|${NUMBER_WORDS.join('|')})(?![\w-]| ?%|(?:[.,/ ]| or )\d| (?:percent|times|hundred|thousand))`;
const NEW_SIZE = new RegExp(String.raw`(?:\bto |--replicas[= ]|--num-nodes[= ])${NUMBER}`);
const RESIZING =
  /^(?:scale|resize|set|bump|increase|raise|reduce|decrease|lower|take|bring|grow|shrink|expand|downsize|turn|restore)\b/;
const OTHER_QUANTITY = /\b(?:memory|cpu|limits?|requests?|timeout|port|hpa|autoscaler|storage|pvc|volume|disk)\b/;
const POOL = String.raw`(?:node ?-?|agent ?)?pool`;
const POOL_NAME = new RegExp(
  String.raw`(?:^| )${POOL} (?!to |in |on |of |up |down |from )([a-z][\w-]*)|(?<![\w-])([a-z][\w-]*) ${POOL}(?= |$)`,
);
const THE_CLUSTER =
  /^\S+(?: (?:up|down|on|off))? (?:the |this |our |my )?(?:aks )?(?:[\w-]+ )?cluster(?![\w-]| autoscaler)/;
/** A rollback to a version or by several steps, which the revision before need not be. */
const OTHER_DESTINATION = new RegExp(
  String.raw`(?<!due )\bto (?:(?:the|an?|old|version|image|tag|release|build|commit|chart|rev) ){0,3}(?:[\w./-]{0,200}:)?[a-z]?#?\d|` +
    String.raw`\b(?:${NUMBER}|few|several|couple(?: of)?) (?:revisions|versions|releases|steps)\b`,
);

const VERBS: [Action, RegExp][] = [
  ['rollback', /^(?:roll ?back|rollout undo|revert|undo|back out)\b|^roll\b.{1,80}\bback\b/],
  ['restart', /^(?:(?:rollout |rolling )?restart|bounce|recycle|cycle|kick|reboot|redeploy)\b/],
  ['delete-pod', /^(?:delete|kill|nuke|zap|evict|terminate|(?:remove|rm) pod)\b/],
];

/** "Need a restart on web", "give web a kick" and "I'd like web restarted" are all "restart web". */
const verbFirst = (clause: string): string =>
  clause
    .replace(/^(?:kubectl|k) |^(?:(?:i|we) )?(?:do|run|trigger|perform|force|needs?) an? /, '')
    .replace(
      /^(?:give (\S+) a (?:kick|bounce|restart)|(?:(?:i|we)(?:'d)? )?(?:need|want|like) (\S+) restarted)\b/,
      'restart $1$2',
    )
    .replace(/^\w+/, respelt);

function resizing(clause: string): Omit<Order, 'clause'> | undefined {
  const size = NEW_SIZE.exec(clause)?.[1];
  if (size === undefined || OTHER_QUANTITY.test(clause)) return undefined;
  const count = NUMBER_WORDS.includes(size) ? NUMBER_WORDS.indexOf(size) : Number(size);
  const pool = POOL_NAME.exec(clause.replace(/\bthe (?=(?:node|agent)? ?-?pool)/, '').replace(RESIZING, '.'));
  const nodePool = pool?.[1] ?? pool?.[2];
  return nodePool ? { action: 'scale-node-pool', nodePool, count } : { action: 'scale', count };
}

function orderIn(clause: string): Omit<Order, 'clause'> | undefined {
  if (THE_CLUSTER.test(clause)) {
    if (/^(?:stop|halt|shut ?down|hibernate|(?:power|turn|spin|switch) (?:off|down))\b/.test(clause))
      return { action: 'stop-cluster' };
    return /^(?:start|wake|resume|(?:power|turn|spin|switch|boot|fire) (?:on|up))\b/.test(clause)
      ? { action: 'start-cluster' }
      : undefined;
  }
  if (RESIZING.test(clause)) return resizing(clause);
  const [action] = VERBS.find(([, pattern]) => pattern.test(clause)) ?? [];
  const revision = action === 'rollback' ? /\brevision[= ]#?(\d{1,9})\b/.exec(clause)?.[1] : undefined;
  if (action === 'rollback' && !revision && OTHER_DESTINATION.test(clause)) return undefined;
  return action && { action, revision: revision ? Number(revision) : undefined };
}

/** Whether it acts on a cluster or a node pool, and not on an object. */
export const isOnCluster = (action: Action): boolean => action === 'scale-node-pool' || action.endsWith('-cluster');

/** The orders in a request. A question is none, and neither is anything that it would take a guess to carry out. */
export function ordersIn(body: string): Order[] {
  return clausesOf(body).flatMap((written) => {
    const clause = verbFirst(written);
    const order = isQuestion(written) ? undefined : orderIn(clause);
    return order ? [{ ...order, clause }] : [];
  });
}
