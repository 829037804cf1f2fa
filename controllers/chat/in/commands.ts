import { oneLine } from '../../../crds/text.ts';

export type Command =
  | { verb: 'apply'; options: string[]; card?: string }
  | { verb: 'approve' | 'deny'; request?: string; reason?: string }
  | { verb: 'snooze'; minutes: number }
  | { verb: 'help' }
  /** Thanks and the like, which ask nothing. */
  | { verb: 'chatter' };

const MAX_LENGTH = 600;
const DEFAULT_SNOOZE_MINUTES = 60;
const MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };

const NAME = String.raw`[a-z\d][a-z\d.]*-[a-z\d.-]*[a-z\d]`;
const APPLY = new RegExp(
  String.raw`^apply(?: (?:it|this|that|the fix))?(?: (?!of |from )([a-z, &]+?))?(?: (?:of|from) (${NAME}))?$`,
  'i',
);
const DECIDE = new RegExp(
  String.raw`^(approved?|deny|denied|reject(?:ed)?)(?: (?:it|this))?(?: (${NAME}))?(?:(?::|,| -| because) (.+))?$`,
  'i',
);
const SNOOZE =
  /^snooze(?: (?:it|this))?(?:(?: for)? (\d{1,5}|an?) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?))?$/i;
const CHATTER =
  /^(?:(?:thanks?|thank you|thx|ty|ok|okay|great|nice|cool|got it|on it|looking|ack|lgtm|\+1)\b[ ,!]*|:[\w+-]{1,40}: ?){0,4}[^\p{L}\d?]*$/iu;
const OPTION = /^[a-z]{1,2}$/i;
const FILLER = /^(?:options?|and|&)?$/i;

function apply(text: string): Command | undefined {
  const [match, listed = '', card] = APPLY.exec(text) ?? [];
  const words = listed.split(/[ ,]+/).filter((word) => !FILLER.test(word));
  // A word of two letters in "apply it to db" is no option.
  const isOption = (word: string) =>
    OPTION.test(word) && (word.length === 1 || word === word.toUpperCase() || /^option/i.test(listed));
  if (!match || !words.every(isOption) || (listed && words.length === 0)) return undefined;
  return { verb: 'apply', options: words.map((word) => word.toUpperCase()), card: card?.toLowerCase() };
}

function decide(text: string): Command | undefined {
  const [, verb, request, reason] = DECIDE.exec(text) ?? [];
  if (!verb) return undefined;
  const isApproval = verb.toLowerCase().startsWith('approve');
  // "approve, but only after the backup" is no approval.
  if (isApproval && reason) return undefined;
  return { verb: isApproval ? 'approve' : 'deny', request: request?.toLowerCase(), reason };
}

function snooze(text: string): Command | undefined {
  if (/^unsnooze$/i.test(text)) return { verb: 'snooze', minutes: 0 };
  const [match, count, unit = ''] = SNOOZE.exec(text) ?? [];
  if (!match) return undefined;
  const minutes = (Number.isNaN(Number(count)) ? 1 : Number(count)) * (MINUTES[unit.charAt(0).toLowerCase()] ?? 0);
  return { verb: 'snooze', minutes: count ? minutes : DEFAULT_SNOOZE_MINUTES };
}

/** Only a message that is nothing but a command is one: "should we apply B?" is a question. */
export function commandIn(message: string): Command | undefined {
  if (message.length > MAX_LENGTH) return undefined;
  const text = oneLine(message.replaceAll(/[`*'"‘’“”]/g, ''))
    .replace(/^(?:(?:yes|ok|okay),? )?(?:please )?(?=\w)/i, '')
    .replace(/,? please[.!]?$|[.!]$/i, '');
  if (/^(?:help|hi|hello|\?)?$/i.test(text)) return { verb: 'help' };
  return apply(text) ?? decide(text) ?? snooze(text) ?? (CHATTER.test(text) ? { verb: 'chatter' } : undefined);
}
