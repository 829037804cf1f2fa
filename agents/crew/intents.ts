// The built-in roles' intent patterns. They run on lower-cased text of bounded length, with its greeting removed.

import { ASKS_ABOUT_REVERTING } from '../diagnosis/load-bearing/question.ts';

type Intents = { pattern: string; weight: number }[];

/** A sign is a weight and its alternatives; it counts once, however many of them match. */
const intents = (...signs: [weight: number, ...alternatives: RegExp[]][]): Intents =>
  signs.map(([weight, ...alternatives]) => ({ pattern: alternatives.map(({ source }) => source).join('|'), weight }));

export const TRIAGE_INTENTS = intents(
  [
    4,
    /^(?:list|show|display|get|count|print|enumerate|describe|summari[sz]e|top(?! \w+ (?:things|ways))|give me|tell me (?:which|what|how many))\b/,
    /^(?:kubectl|k) (?:get|top|describe)\b|\bcan i (?:get|see|have)\b/,
  ],
  [5, /\bhow (?:many|much|old|long|full|busy|big)\b/, /\bcounts?\b|\b(?:number|list|inventory|breakdown|tally) of\b/],
  [
    5,
    /\b(?:overview|summary|rundown|run-down|sitrep|roundup|recap|at a glance|picture|table of|how are things|things looking|names only|lay of the land|uptime|tl;?dr)\b/,
    /\bstatus\b(?! (?:code|\d))|\bstate of\b|\bhealth(?: ?check)?\b(?! (?:probes?|endpoint|checks? (?:is |are )?fail))/,
  ],
  [
    4,
    /\bwhat(?:'?s| is| are| do we have| have we got)? (?:\w+ ){0,2}(?:running|deployed|installed|live|up)\b(?! with)/,
    /^(?:which|what|whats|what's)(?: is| are)?(?: the)? (?:\w+ )?(?:pods?|nodes?|deploy\w*|namespaces?|services?|svcs|clusters?|\w*jobs|workloads?|apps|ingresses|\w+sets|pvcs|hpas|volumes|events|containers|versions?|images?|tag)\b/,
    /^(?:do we (?:have|run)|(?:is|are) there|where (?:is|are|do we run|does)\b.{0,50}\b(?:run|running|deployed|scheduled))\b/,
    /^(?:which of|total|tell me (?:if|whether)|(?:just )?checking|check (?:if|whether|that)|any\b.{0,40}\b(?:pods|jobs|nodes|alerts|restarts|events)\b|when (?:did|was)|(?:has|have|did)\b.{0,50}\b(?:back|recover\w*|finish\w*|complete\w*|joined|yet|succeed\w*|run|ran|rolled out|up|through))\b/,
  ],
  [
    5,
    /^how(?:'?s| is| are| do| does| we)\b.{0,60}\b(?:doing|look|looking|going|things|holding up|today|health)\b|^how(?:'?s| is| are)\b/,
    /^(?:is|are|r)\b.{0,60}\b(?:healthy|well|working|alright|all right|up|running|ready|ok|okay|fine|green|good|alive|live|online|available|deployed|done|finished|bound|stable|happy|back|out|synced|reachable|serving|responding)\W*(?:$|(?:in|on|now|yet|today|right now|atm|again|across|and|after|everywhere)\b)/,
    /\b(?:everything|all|we)\b.{0,20}\b(?:ok|okay|good|fine|green|clear|quiet)\b|\bon fire\b/,
  ],
  [
    3,
    /^(?:any|anything|check|quick|current)\b/,
    /\b(?:right now|at the moment|currently|atm|per (?:namespace|node|cluster)|across the|busiest|biggest|largest|oldest|newest|versions|still going|usage|utili[sz]ation)\b/,
  ],
);

export const DEBUGGER_INTENTS = intents(
  [
    7,
    /(?<![\w-])(?:debug|diagnos\w+|troubleshoot\w*|investigat\w+|root.?cause|rca|figure out|look(?:ing)? into|dig in(?:to)?|track down)(?![\w-])/,
    /\b(?:why|wy|how come)\b|\bwhat(?:'?s| is)? (?:caus\w+|killing|killed|eating|blocking|holding|keeping|preventing|stopping|broke)\b/,
  ],
  [
    6,
    /\b(?:wrong|off|happened|happening|the matter|the deal|up) (?:with|to)\b(?! \d)|\bwent wrong\b|\bgoing on\b|\bwhat (?:happened|triggered|made)\b|\bwhat gives\b|\bthe deal\b|\bwhat(?:'?s| is) behind\b|\bwhat(?:'?s| is) making\b|\bused to\b/,
    /\bwhat(?:'?s| is) (?:wrong|broken)\b|\b(?:set up|configured|wired) (?:right|correctly|properly)\b|\btak(?:e|ing) a look\b/,
  ],
  [
    4,
    /crash|back-?off|\boom|errimage|\bevict|\bstuck\b|\bhang(?:s|ing)\b|\bhung\b|\bflap|\bbroken?\b|unschedulable|segfault|\bpanic/,
    /\bwedged\b|\bstall|createcontainer|notready|\bunready\b|\bdying\b|\bdie[sd]\b|\[firing|\binsufficient\b|\bx509\b|\bthrowing\b/,
  ],
  [
    4,
    /\b(?:won't|wont|will not|can't|cant|cannot|couldn't|isn't|isnt|aren't|doesn't|doesnt|does not|didn't|did not|never|unable to|no longer)\b/,
    /^can (?!i |we )\S+(?: \S+)? (?:reach|connect to|talk to|resolve)\b/,
    /\bnobody can\b|\bstopped \w+ing\b|\bnothing \w+s\b|\bonly (?:some|ever|half)\b|\bnot (?:\w+ing|ready|bound|reachable|found)\b|\b(?:has|have|with) no\b/,
    /\bkeeps? \w+ing\b|\brestarts (?:every|constantly|all)|\b(?:is|are) (?:still )?(?:down|pending|slow|restarting|empty|missing)\b|\bfix\b/,
  ],
  [
    3,
    /fail|\berror(?! budget)|\btim(?:ing|es|ed) ?out|\btimeouts?\b|\brefus|\bdenied\b|\bforbidden\b|\bunreachable\b|\bexceed|\bexpired\b|\bunavailable\b|\bnot available\b|\blost\b/,
    /\b[45]\d\ds?\b(?! replicas)|\b5xx|\bexit(?:s|ed|ing)?\b|\blatency\b|\bexception|\bno (?:healthy|such|space)\b/,
  ],
  [
    2,
    /\b(?:issue|problem|trouble|outage|firing|spik\w+|degraded|unhealthy|terminating|since|suddenly|intermittent\w*|help|halp)\b/,
  ],
  [15, ASKS_ABOUT_REVERTING],
);

/** Each is enough by itself to show an order. */
export const ORDERS = [
  /(?:^|[.,;:!-] (?:(?:please|pls|so|just|now|can you|could you|let's) ){0,2})(?:(?:rollout|rolling|hard|force)[ -])?(?:restart|bounce|recycle|kick|cycle|reboot|scale|downscale|upscale|resize|roll ?back|roll\b.{1,60}\bback|rollout undo|roll (?!out)\S+|rm|fire up|halve|double|triple|revert|undo|delete|kill|nuke|zap|evict|terminate|stop|start|shut|power|spin|turn\b.{0,40}\b(?:on|off)|drain|cordon|uncordon|redeploy|wake|hibernate)(?![\w-])(?! (?:by|with|counts?|loop|policy|history|managing|is|of|was|failed|fails|keeps|didn't)\b)/,
  /^(?:set|bump|increase|raise|reduce|decrease|lower|take|bring|put|add|remove|drop|grow|shrink|cut|get|give|turn|make|max out)\b(?! me\b).{0,80}\b(?:(?:\d+|one|two|three|more|fewer|another) (?:replicas?|nodes?|pods?|instances?)|(?:to|by|at|it) (?:\d+|zero)\b|replicas ?= ?\d|\bonline\b|to sleep|pod \S|a (?:restart|kick|bounce)|back (?:on|to|up|online)|(?:down|up) to|rid of)/,
  /\bmake it (?:\d+|so)\b|^(?:az aks|gcloud container) .{0,30}\b(?:stop|start|scale|resize)\b|^(?:do|run|trigger|perform|force|kick off|initiate) (?:an?|the) (?:\w+ )?(?:restart|rollback|redeploy|scale)\b|^(?:kubectl|k) (?:rollout (?:restart|undo)|scale|delete)\b/,
  /\b(?:needs?|want|like|have|get)\b.{0,50}(?:\ban? (?:\w+ )?(?:restart|rollback|bounce|kick)\b|\b(?:restarted|bounced|recycled|scaled|rolled back|deleted|stopped|shut down)\W*(?:$|(?:to|up|down|back|in|on|please|pls|asap|now|for)\b))/,
  /^(?:mind|would you mind) (?:restarting|bouncing|scaling|rolling|deleting|stopping|starting|killing)\b/,
];

export const OPERATOR_INTENTS = intents(
  [14, ...ORDERS],
  // The state that is wanted, whatever the verb. It is weak, as "we scaled it to 10 pods and…" tells of a fault.
  [
    5,
    /(?:\b(?:to|at)|->|=) ?(?:\d+|zero|one|two|three)(?: (?:replicas?|pods?|nodes?|machines|instances|copies|for|while|until|please|pls|now)\b|\W*$)/,
    /\b(?:\d+|one|two|three|a couple|a few) (?:more|extra|fewer|less|nodes? (?:off|from|to))\b|\bscaled (?:up |down )?to \d+ (?:right now|please|pls|asap)/,
    /\b(?:to|on) (?:the|its) (?:previous|prior|last|old|earlier)\b.{0,20}\b(?:revision|version|release|image|build|one)\b|^back out\b|\bto revision \d/,
    /^(?:resume|halt|boot|pause|suspend|switch|park|bring|unpause|deallocate|sleep|cluster (?:stop|start))\b/,
    /^(?:expand|downsize|upsize|push|knock|restore|flip|trim|ramp|dial|throttle|refresh|reload|respawn|recreate|replace|whack|zero)\b/,
  ],
);

export const ADVISOR_INTENTS = intents(
  [
    7,
    /\bbest (?:practices?|way|approach|option)\b|\brecommend(?:ed|s)?\b|\badvi[cs]e\b|\bsuggest|\bguid(?:ance|elines?)\b|\btips?\b/,
    /\b(?:any|your|some|\d|me|cost|security|sizing) recommendations?\b|^recommendations? (?:for|on)\b|\bpros and cons\b|\btrade-?offs?\b/,
    /\b(?:thoughts|ideas|opinion|pointers|feedback)\b|\byou think\b|\byour take\b|\bthinking (?:of|about)\b|\bconsidering\b|\bways to\b|\bwhere (?:do|should) (?:i|we) (?:start|begin)\b/,
  ],
  [
    7,
    /\bshould\b(?! know)|\bought to\b|\bwould (?:you|it be)\b|^(?:use|pick|choose|go with)\b.{0,60} or |\bdo (?:i|we) (?:really |even )?need\b|\bdoes \S+ (?:really )?need\b|\bget away with\b|\bworth\b/,
  ],
  [
    6,
    /\b(?:good|bad) (?:idea|practice|fit|default|value|number|choice)\b|\bmakes? sense\b|\bis it (?:a )?(?:bad|safe|smart|(?:ok|okay|fine)(?! now| again| yet|\W*$))\b/,
    /\b(?:better|safer|cheaper|wise|advisable|sensible|sane|reasonable|appropriate|adequate|sufficient|overkill|risky|(?<!\bin |-n )risks?|downsides?|ideal|optimal|realistic|candidates? for|decide|choose between|works (?:well |best )?for|smartest|safest|cheapest|valuable|quick wins?|low.hanging)\b/,
    /\btoo (?!many (?:open|conn|req|red))\w+|\benough\b|\b(?:survive|withstand|tolerate|cope with)\b|\bwhat(?:'?s| is| are) (?:a good|good|the right|a safe)\b/,
  ],
  [
    6,
    /\boptimi[sz]|\bright-?siz|\bharden|\btighten|\bimprov|\block(?:ing)? down\b|\bprod(?:uction)?.(?:ready|grade|readiness)|\bresilien|\bcapacity plan|\bplan (?:for|capacity)\b/,
    /\b(?:over|under)-?(?:provision|siz|request|utili)|\bmore (?:reliable|secure|available|efficient|robust|stable)|\bhigh(?:ly)? availab|\bha\b/,
    /\bblast radius\b|\bsingle points? of failure\b|\bspofs?\b|\bzero.downtime\b|\banti-?patterns?\b|\bred flags\b|\bweak (?:spots|points)\b/,
    /\b(?:spend\w*|costs?|money|wast\w+|savings?|expensive)(?![\w-])|\bin (?:the )?future\b|\bgoing forward\b|\b(?:get ready|prepare|prep) for\b/,
  ],
  [
    6,
    /^how (?:can|do|could|would|might|to)\b(?: (?:i|we|you))? (?:\w+ )?(?:make|prevent|avoid|reduce|cut|save|lower|protect|secure|keep|handle|achieve|ensure|size|tune|structure|design|limit|isolate|spread|speed|stop|pick|choose|decide|plan|approach)\b/,
    /\b(?:review|audit(?! (?:will|is|keeps|does|won't))|assess\w*|critique|evaluate|rate(?= (?:the|our|my))|grade|sanity.check|look over)(?![\w-])/,
  ],
  [
    3,
    /\b(?:strategy|approach|posture|vs\.?|versus)\b|\bdifference between\b|^\S+(?: \S+)? or \S+(?: \S+)? (?:for|on|here)\b/,
  ],
);

export const IAC_INTENTS = intents(
  [
    10,
    /\b(?:terraform|terragrunt|opentofu|tf|tfvars|tfstate|hcl|crossplane|xrds?|compositions?|kustomiz\w+|overlays?|applicationsets?|appsets?)\b/,
    /\.(?:tf|ya?ml)\b|\b(?:configmap|secret)generator\b|\b(?:gitops|iac|infra(?:structure)?.as.code|source of truth|codebase|app.of.apps|appprojects?|targetrevision|(?<=the )schema of|ignoredifferences|ignore_changes|sync.?(?:waves?|policy)|(?:argo ?(?:cd)?) (?:app|application|manifest)s?|(?:its|the|our) values)\b/,
    /\b(?:in|from|of|the|our|infra|does|to) (?:\w+ )?(?:git|repo|repos|repository|code)\b|^grep\b|\bfile and line\b/,
    /\b(?:which|what) (?:\w+ )?(?:files?|ya?mls?|manifests?|modules?|charts?|templates?|repo|folder|directory|path|line)\b/,
    /\bhelm (?:charts?|templates?|values|release)|\bvalues files?\b|\bchart(?:'s)? (?:values|version|templates?|dependenc\w+)/,
  ],
  [
    8,
    /\bwhere(?:'?s)?\b.{0,90}\b(?:defined?|declared?|configured?|set|specified|specify|pinned|created?|provisioned|overrid\w+|come from|lives?|edit|change|kept|written)\b/,
    /\b(?:declared?s?|pinn(?:ed|ing)|templated?|(?<!^)renders?|(?:the|our) \w+ module|provider (?:versions?|block|config))\b/,
  ],
  [
    4,
    /\b(?:helm|charts?|values|argo ?(?:cd)?|flux|helmreleases?|config sync|modules?|manifests?|ya?ml|repo|defined?s?|variables|outputs)(?![\w-])/,
  ],
);
