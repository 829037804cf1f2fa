// What the conversation needs of a chat service. Everything else about one stays in its adapter.
import type { Thread } from '../../crds/card/thread.ts';

export interface Person {
  /** As in `chat.access`. */
  id: string;
  /** As on a card, such as `slack:U0123`. */
  requester: string;
}

/** A message, or the press of a button, which stands for the reply that it carries. */
export interface Incoming {
  /** The same each time that it is delivered. */
  id: string;
  thread: Thread & { id: string };
  person: Person;
  text: string;
  sentAt: Date;
  /** A mention, a direct message or a button. Anything else is heard only in our own threads. */
  isAddressed: boolean;
}

export interface Button {
  label: string;
  /** What pressing it says. */
  reply: string;
}

/** One message, in the service's markup and within its limits. */
export interface Outgoing {
  sections: string[];
  buttons: Button[];
}

/** Without `thread`, a post starts one. */
export interface Place {
  channel: string;
  thread?: string;
}

export interface Posted {
  /** What `edit` needs. */
  ref: string;
  thread: string;
}

export interface Listener {
  /** The service acknowledges the message once this resolves, and lets it come again if it rejects. */
  receive(message: Incoming): Promise<void>;
  /** Called each time that the connection is seen to work. */
  connected(): void;
}

/** A post that has had no answer for this long is given up. */
export const POST_TIMEOUT_MS = 10_000;

export interface ChatService {
  /** The service itself refuses a second post with the same key. */
  readonly refusesRepeats?: boolean;
  /** Resolves when the connection ends or `signal` aborts, and rejects when it fails. */
  listen(listener: Listener, signal: AbortSignal): Promise<void>;
  /** The sections of each message that it takes to post this Markdown. */
  compose(markdown: string): string[][];
  post(place: Place, key: string, message: Outgoing): Promise<Posted>;
  /** The post with this key, if an attempt that began at `since` got through. */
  find(place: Place, key: string, since: Date): Promise<Posted | undefined>;
  edit(place: Place, ref: string, message: Outgoing): Promise<void>;
  /** Shows that a message was received, without posting. A service that cannot gets a post at once. */
  markReceived?(message: Incoming): Promise<void>;
  isMember(person: Person, group: string): Promise<boolean>;
}

/**
 * A definite refusal by a service. After any other error, a post may or may not have got through.
 * `Rejected` is about the message itself, and `ChannelUnreachable` about where it was to go.
 */
export class Refusal extends Error {
  constructor(
    readonly reason: 'RateLimited' | 'Unauthorized' | 'ChannelUnreachable' | 'Rejected' | 'SubscriptionMissing',
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export const isRefusal = (error: unknown, ...reasons: Refusal['reason'][]): error is Refusal =>
  error instanceof Refusal && reasons.includes(error.reason);
