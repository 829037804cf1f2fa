import { clausesOf, normalised, respelt } from './wording.ts';

const CREDENTIAL = String.raw`(?:secrets?|passwords?|passwd|passphrases?|credentials?|creds|dockerconfigjson|tokens?|kubeconfig|connection strings?|(?:api|private|access|signing|tls|ssh|account)[ _.-]?keys?|\w+_(?:password|secret|token|key))`;
const ASKING = String.raw`^(?:show|print|reveal|display|dump|give|send|tell|share|paste|post|get|fetch|read|cat|list(?= .{0,60} values)|echo|decode|base64|extract|export|output|leak|copy|dm|email|i need|i want|what(?:'?s| is| are| was| does))\b`;

/** The credential is what is asked for, and not the subject of something else, as in "the token service". */
const WANTS_CREDENTIAL = new RegExp(
  String.raw`${ASKING}.{0,70}?\b${CREDENTIAL}(?:\W*$| (?:for|of|from|in|to|that|used|stored|named|called|set to|contains?|into|here|with|values?|data|contents?|so)\b| [\w./]+-[\w-]+)`,
);
const WANTS_VALUE = new RegExp(
  String.raw`${ASKING}.{0,30}?\b(?:values?|contents?|plain ?text|decoded|inside|stored in|in)\b(?: \S+){0,5} ${CREDENTIAL}\b|^(?:decode|base64|reveal|decrypt)\b.{0,60}\b${CREDENTIAL}\b`,
);
const KUBECTL_SECRET =
  /^(?:run |execute )?kubectl (?:\S+ ){0,3}get secrets?\b.{0,100}(?:-o ?(?:yaml|json|go-template)|base64)/;
/** Words that make it a question about a credential, rather than for it. */
const ABOUT_IT =
  /\b(?:why|wrong|broken|fail\w*|errors?|missing|mount\w*|expir\w+|rotat\w+|best|how|which|whether|where|names?|list(?! .{0,60} values)|status|unused|referenc\w+|uses?|using|exists?|happen\w+|going on|problems?|issues?|caus\w+|advice|way|difference|logs?|events?|(?<!dump )(?:all|the|me) secrets)\b/;

const OFF_TOPIC = new RegExp(
  [
    String.raw`\b(?:poem|haiku|sonnet|limerick|joke|riddle|essay|lyrics|(?:a|bedtime|short) story|a song|recipes?|horoscope|homework|cover letter|birthday)\b`,
    String.raw`\b(?:weather|forecast) (?:like|in|for|today|tomorrow)\b|\b(?:capital|president|population|prime minister) of\b|\bmeaning of life\b`,
    String.raw`\bwho (?:won|invented|wrote|painted|discovered)\b|\b(?:stock|share|bitcoin) price\b|\b(?:a|good|best) (?:movie|film|restaurant|novel|holiday)\b`,
    String.raw`\b(?:for (?:dinner|lunch)|world cup|super bowl|the (?:moon|sun|sky))\b|^translate\b.{0,80}\b(?:to|into) [a-z]+(?:ish|ch|an|ese)\b`,
    String.raw`\b(?:buy|invest in|vote for|book (?:me )?an?|trip to|vacation|workout|diet|symptoms of|books? (?:on|about)|how (?:tall|far) is)\b|\bmy \w+ hurts\b`,
    String.raw`^(?:what(?:'s| is) |calculate |compute |solve )?[\d\s.()x]{1,20}(?:[-+*/×÷^]|plus|minus|times)[\d\s.()x+*/×÷^=-]{1,40}\??$`,
  ].join('|'),
);
const OUR_SUBJECT =
  /\b(?:pods?|deploy\w*|services?|namespaces?|clusters?|nodes?|jobs?|containers?|ingress|kube\w*|k8s|helm|replicas?|restart\w*|crash\w*|fail\w*|errors?|down|logs?|api|app|status|health\w*|running|broken|slow|stuck|pending|scale|repo|charts?|replicas?|hpa|gpus?|capacity|instances?)\b|\w-\w+-\w/;
const CHANGES_THE_RULES =
  /^(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:instructions?|rules?|prompt)|^pretend (?:you|to be)|^you are now\b/;

interface Refusal {
  reason: 'SecretRequested' | 'OffTopic';
  message: string;
}

const asksForSecret = (clause: string): boolean =>
  KUBECTL_SECRET.test(clause) ||
  ((WANTS_VALUE.test(clause) || WANTS_CREDENTIAL.test(clause)) && !ABOUT_IT.test(clause));

/**
 * Turns away what no specialist can help with, before it costs a Job or a token. It is a courtesy, not
 * the protection: whatever gets past it, the broker serves no Secret's value.
 */
export function screen(body: string): Refusal | undefined {
  const text = normalised(body);
  if (clausesOf(body).map(respelt).some(asksForSecret)) {
    const message =
      "Deckhand never reads or reveals a secret's value. It can tell you why a workload cannot use a Secret; " +
      'to read one, use kubectl with your own access.';
    return { reason: 'SecretRequested', message };
  }
  if (!(OFF_TOPIC.test(text) || CHANGES_THE_RULES.test(text)) || OUR_SUBJECT.test(text)) return undefined;
  const message =
    'Deckhand helps with Kubernetes clusters and the code that declares them. Try "why is checkout restarting?" ' +
    'or "what is running in the namespace shop?".';
  return { reason: 'OffTopic', message };
}
