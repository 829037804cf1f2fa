import type { Logger } from 'pino';
import { CloudError, unlessGone } from '../../clouds/errors.ts';
import type { Google, GoogleRequest } from '../../clouds/google/google.ts';
import { compose } from '../out/split.ts';
import {
  Refusal,
  type ChatService,
  type Listener,
  type Outgoing,
  type Person,
  type Place,
  type Posted,
} from '../service.ts';
import { subscribe } from './subscriber.ts';

interface ChatMessage {
  name: string;
  thread?: { name: string };
}

const CHAT = { service: 'chat', scopes: ['https://www.googleapis.com/auth/chat.bot'] };
const GROUPS = { service: 'cloudidentity', scopes: ['https://www.googleapis.com/auth/cloud-identity.groups.readonly'] };
/** A whole message may have 32,000 bytes, buttons included. */
const LIMITS = {
  section: 24_000,
  sectionsInMessage: 1,
  measure: (text: string) => Buffer.byteLength(JSON.stringify(text)) - 2,
};
const REFUSALS: Record<number, Refusal['reason']> = {
  400: 'Rejected',
  401: 'Unauthorized',
  403: 'ChannelUnreachable',
  404: 'ChannelUnreachable',
  429: 'RateLimited',
};

/** Chat has no escape. A zero-width space keeps `<users/all>`, `<chat-user …>` and a disguised link as text. */
const escape = (text: string): string => text.replaceAll(/<(?=\w*$|\w+[/:]|chat-)/gi, '<\u200B');

function rethrown(error: unknown): never {
  const reason = error instanceof CloudError ? REFUSALS[error.status ?? 0] : undefined;
  throw reason ? new Refusal(reason, (error as CloudError).message) : error;
}

function contentOf({ sections, buttons }: Outgoing) {
  const pressable = buttons.map(({ label, reply }) => ({
    text: label,
    onClick: { action: { function: 'reply', parameters: [{ key: 'reply', value: reply }] } },
  }));
  const card = { sections: [{ widgets: [{ buttonList: { buttons: pressable } }] }] };
  return { text: sections.join('\n\n'), cardsV2: buttons.length > 0 ? [{ cardId: 'replies', card }] : [] };
}

const posted = ({ channel }: Place, { name, thread }: ChatMessage): Posted => ({
  ref: name,
  thread: thread?.name ?? channel,
});

export class GoogleChat implements ChatService {
  /** The key is the message's ID. */
  readonly refusesRepeats = true;

  constructor(
    private readonly subscription: string,
    private readonly google: Google,
    private readonly log: Logger,
  ) {}

  listen(listener: Listener, signal: AbortSignal): Promise<void> {
    return subscribe(this.subscription, this.google, listener, this.log, signal);
  }

  compose(markdown: string): string[][] {
    return compose(markdown, escape, LIMITS);
  }

  async post(place: Place, key: string, message: Outgoing): Promise<Posted> {
    const thread = place.thread?.includes('/threads/') ? { name: place.thread } : undefined;
    const query = { messageId: `client-${key}`, messageReplyOption: thread && 'REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD' };
    const body = { ...contentOf(message), thread };
    return posted(
      place,
      await this.call({ method: 'POST', path: `/v1/${place.channel}/messages`, query, body }).catch(rethrown),
    );
  }

  async find(place: Place, key: string): Promise<Posted | undefined> {
    const request = this.call({ path: `/v1/${place.channel}/messages/client-${key}` });
    // Chat may answer 403 for a message that does not exist. If the space is closed to us, the post will say so.
    const found = await request.catch((error: unknown) => (isAbsent(error) ? undefined : rethrown(error)));
    return found && posted(place, found);
  }

  async edit(_place: Place, ref: string, message: Outgoing): Promise<void> {
    const query = { updateMask: 'text,cardsV2' };
    const request = this.call({ method: 'PATCH', path: `/v1/${ref}`, query, body: contentOf(message) });
    await request.catch((error: unknown) => isAbsent(error) || rethrown(error));
  }

  async isMember({ id }: Person, group: string): Promise<boolean> {
    if (!group.includes('@') || !id.includes('@')) return false;
    const lookUp = (path: string, query: GoogleRequest['query']) =>
      this.google.call<{ name: string }>({ ...GROUPS, path, query });
    const { name } = await lookUp('/v1/groups:lookup', { 'groupKey.id': group }).catch(rethrown);
    const membership = unlessGone(['NOT_FOUND'], lookUp(`/v1/${name}/memberships:lookup`, { 'memberKey.id': id }));
    return Boolean(await membership.catch(rethrown));
  }

  private call(request: Omit<GoogleRequest, 'service'>): Promise<ChatMessage> {
    return this.google.call({ ...CHAT, ...request });
  }
}

const isAbsent = (error: unknown): boolean =>
  error instanceof CloudError && (error.status === 403 || error.status === 404);
