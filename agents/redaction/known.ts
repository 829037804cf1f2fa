import { unescape } from 'node:querystring';
import { unique } from '../collections.ts';
import { REDACTED } from './text.ts';
import { withoutUnseen } from './unseen.ts';

const MAX_REMEMBERED = 200;

/** Names under which even a plain word is the credential. Under others, such as AUTH_BACKEND, it is a setting. */
const HOLDS_A_WORD = /(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key)$/i;
/** Everyone knows these defaults, and logs need the words. */
const STOCK =
  /^(?:postgres(?:ql)?|mysql|mariadb|mongo(?:db)?|redis|rabbitmq|root|admin|guest|user|test|default|pass(?:word)?|secret|token|\d+)$/i;

/** Too short or too plain to be told from a part of another word. */
const isWord = (value: string): boolean => value.length < 6 || /^[a-z]{1,10}$/.test(value);

/** As it is, and as a URL or JSON would write it or has written it. */
const spellingsOf = (value: string): string[] =>
  unique([
    value,
    unescape(value),
    new URLSearchParams({ '': value }).toString().slice(1),
    JSON.stringify(value).slice(1, -1),
  ]);

function without(text: string, value: string): string {
  if (!isWord(value)) return text.replaceAll(value, REDACTED);
  const isJoined = (at: number) => /[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + value.length));
  return text.replaceAll(value, (_, at: number) => (isJoined(at) ? value : REDACTED));
}

/** The latest are kept, since a pod is read just before its log. */
function keep<Value>(memory: Map<string, Value>, key: string, value: Value): void {
  memory.delete(key);
  memory.set(key, value);
  const [oldest = ''] = memory.keys();
  if (memory.size > MAX_REMEMBERED) memory.delete(oldest);
}

/** What objects have told of their credentials, by which those can be known again in a log. */
export class KnownCredentials {
  private readonly spellings = new Map<string, string[]>();
  private readonly newWords = new Set<string>();
  /** The variables that Secrets fill, whose values are never seen. An empty name stands for a whole Secret. */
  private readonly variables = new Map<string, true>();

  /** `name` is that of its field, variable or flag, where it has one. */
  meet(written: string, name?: string): void {
    const value = written.trim();
    if (isWord(value)) {
      if (value.length < 4 || STOCK.test(value) || (name && !HOLDS_A_WORD.test(name))) return;
      this.newWords.add(value);
    }
    keep(this.spellings, value, spellingsOf(value));
  }

  meetVariable(name: string): void {
    keep(this.variables, name, true);
  }

  /** A word that its object still shows once redacted, as a host or a user, cannot be hidden, and the log needs it. */
  forgetWordsShownIn(redacted: unknown): void {
    if (this.newWords.size === 0) return;
    const shown = JSON.stringify(redacted);
    for (const word of this.newWords) {
      if (this.spellings.has(word) && without(shown, word) !== shown) this.spellings.delete(word);
    }
    this.newWords.clear();
  }

  removeFrom(text: string): string {
    // Longest first, or one that starts as another does would keep its end.
    const values = [...this.spellings.values()].flat().sort((a, b) => b.length - a.length);
    const rest = values.reduce(without, text);
    return this.variables.size > 0 ? withoutUnseen(rest, [...this.variables.keys()]) : rest;
  }
}
