import { LAST_APPLIED } from '../../crds/kube.ts';
import { holdsCredential } from './names.ts';
import { isHarmless, REDACTED, redactText } from './text.ts';
import { isObject, type JsonObject } from '../json.ts';
import { withoutColour } from '../report/markdown.ts';
import { KnownCredentials } from './known.ts';

/** Labels select objects, so a changed one would make a false finding. */
const LABEL_FIELDS = new Set(['labels', 'matchLabels', 'selector', 'nodeSelector', 'fieldsV1']);

/** Texts in which nothing was found lately. A workload's pods share nearly all of theirs. */
const harmless = new Set<string>();
const MAX_HARMLESS = 10_000;
const MAX_HARMLESS_LENGTH = 256;

const FROM_A_COMMAND = /^(?:Unhealthy|ProbeWarning|Failed\w{1,16}Hook)$/;
const FROM_THE_KUBELET = /^\w+ probe failed: (?:HTTP probe|Get "|dial tcp)/;

/** Whether an event's message is what a probe's or a hook's command printed. */
export const quotesCommand = ({
  reason,
  message,
  note,
}: Partial<Record<'reason' | 'message' | 'note', unknown>>): boolean =>
  FROM_A_COMMAND.test(String(reason)) && !FROM_THE_KUBELET.test(String(message ?? note));

/** Takes credentials out of text and objects. Use one for a whole card, as it remembers the ones that it has met. */
export class Redactor {
  private readonly known = new KnownCredentials();

  /** `custom` applies the user's own patterns. */
  constructor(private readonly custom: (text: string) => string = (text) => text) {}

  text(text: string): string {
    return this.custom(redactText(text));
  }

  /** As `text`, and also removes bare copies of the values met in objects, which programs like to print. */
  log(text: string): string {
    // A colour code can stand between a field's name and its value.
    return this.text(this.known.removeFrom(withoutColour(text)));
  }

  /** A redacted copy of any JSON value. */
  value<T>(value: T): T {
    const redacted = this.copy(value);
    this.known.forgetWordsShownIn(redacted);
    return redacted as T;
  }

  private copy(value: unknown): unknown {
    if (typeof value === 'string') return this.setting(value);
    if (Array.isArray(value)) return value.map((item: unknown, at) => this.item(item, value[at - 1]));
    if (!isObject(value)) return value;
    const copy = { ...value };
    for (const key of Object.keys(copy)) copy[key] = this.field(value, key);
    return copy;
  }

  /** As `text`, and remembers what it takes out, such as the password in a URL or in a settings file. */
  private setting(text: string): string {
    if (harmless.has(text)) return this.custom(text);
    const redacted = redactText(text, (credential, name) => this.credential(credential, name));
    if (harmless.size >= MAX_HARMLESS) harmless.clear();
    if (redacted === text && text.length <= MAX_HARMLESS_LENGTH) harmless.add(text);
    return this.custom(redacted);
  }

  private item(item: unknown, before: unknown): unknown {
    const followsFlag = typeof before === 'string' && /^--?[\w.-]+$/.test(before) && holdsCredential(before);
    return followsFlag && typeof item === 'string' && !item.startsWith('-')
      ? this.credential(item, before)
      : this.copy(item);
  }

  private textField(object: JsonObject, key: string, value: string): string {
    if (key === LAST_APPLIED) return this.embeddedJson(value);
    // A termination message is a program's own output too.
    if ((key === 'message' || key === 'note') && ('exitCode' in object || quotesCommand(object)))
      return this.log(value);
    const name = key === 'value' && typeof object.name === 'string' ? object.name : key;
    return holdsCredential(name) ? this.credential(value, name) : this.setting(value);
  }

  private field(object: JsonObject, key: string): unknown {
    const value = object[key];
    if (typeof value === 'string') return this.textField(object, key, value);
    if (typeof value !== 'object' || value === null || LABEL_FIELDS.has(key)) return value;
    const isFromSecret = key === 'secretRef' || (key === 'valueFrom' && 'secretKeyRef' in value);
    if (isFromSecret) this.known.meetVariable(typeof object.name === 'string' ? object.name : '');
    const isOpaque = key === 'binaryData' || (object.kind === 'Secret' && (key === 'data' || key === 'stringData'));
    return isOpaque ? Object.fromEntries(Object.keys(value).map((name) => [name, REDACTED])) : this.copy(value);
  }

  private embeddedJson(text: string): string {
    try {
      return JSON.stringify(this.copy(JSON.parse(text)));
    } catch {
      return REDACTED;
    }
  }

  private credential(value: string, name?: string): string {
    if (isHarmless(value)) return value;
    this.known.meet(value, name);
    return REDACTED;
  }
}

/** A patch that holds a marker would write the marker over the real value. */
export const holdsRedaction = (value: unknown): boolean => JSON.stringify(value).includes(REDACTED);
