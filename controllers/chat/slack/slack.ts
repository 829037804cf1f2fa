import { App, webApi, type Context, type types } from '@slack/bolt';
import type { Logger } from 'pino';
import { pause } from '../../kube/pause.ts';
import { compose } from '../out/split.ts';
import {
  isRefusal,
  POST_TIMEOUT_MS,
  type ChatService,
  type Incoming,
  type Listener,
  type Outgoing,
  type Person,
  type Place,
} from '../service.ts';
import { explained } from './errors.ts';
import { fromButton, fromMessage } from './events.ts';
import { contentOf, escape, LIMITS } from './message.ts';
import { throughProxy } from './proxy.ts';
import { SILENT, StoreThenAck } from './receiver.ts';

interface SlackAccess {
  botToken: string;
  appToken: string;
  apiUrl?: string;
}

const GREETING_MS = 20_000;
const TOKEN_CHECK_MS = 60_000;
const CLOCK_SKEW_MS = 120_000;
const DELIVERY = 'deckhand_delivery';

const rethrown = (error: unknown): never => {
  throw explained(error);
};

export class Slack implements ChatService {
  private readonly proxy = throughProxy();
  private readonly options: webApi.WebClientOptions;
  private readonly web: webApi.WebClient;

  constructor(
    private readonly access: SlackAccess,
    private readonly log: Logger,
  ) {
    // The client's own retries could post twice.
    const once = { retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
    this.options = {
      ...once,
      slackApiUrl: access.apiUrl,
      timeout: POST_TIMEOUT_MS,
      logger: SILENT,
      fetch: this.proxy.fetch,
    };
    this.web = new webApi.WebClient(access.botToken, this.options);
  }

  async listen(listener: Listener, signal: AbortSignal): Promise<void> {
    const { user_id: botUserId = '', bot_id: botId } = await this.web.auth.test().catch(rethrown);
    const socket = {
      appToken: this.access.appToken,
      clientOptions: { ...this.options },
      dispatcher: this.proxy.dispatcher,
    };
    const receiver = new StoreThenAck(socket, listener, this.log);
    const over = new AbortController();
    const ended = AbortSignal.any([signal, over.signal]);
    // The socket stays open when the bot token is revoked.
    const checkToken = async () => {
      const answer = await this.web.auth.test().catch(explained);
      if (isRefusal(answer, 'Unauthorized')) over.abort(answer);
    };
    const app = this.appOn(receiver, { botUserId, botId }, checkToken);
    const ungreeted = setTimeout(() => void app.stop(), GREETING_MS).unref();
    try {
      await app.start().catch((error: unknown) => Promise.reject(explained(error, 'appTokenRef')));
      clearTimeout(ungreeted);
      void receiver.closed.then(() => over.abort());
      while (!ended.aborted) {
        listener.connected();
        await pause(TOKEN_CHECK_MS, ended);
        if (!ended.aborted) await checkToken();
      }
    } finally {
      clearTimeout(ungreeted);
      void app.stop();
    }
    if (isRefusal(over.signal.reason, 'Unauthorized')) throw over.signal.reason;
  }

  private appOn(
    receiver: StoreThenAck,
    bot: { botUserId: string; botId?: string },
    checkToken: () => Promise<void>,
  ): App {
    const authorize = () => Promise.resolve({ ...bot, botToken: this.access.botToken });
    const app = new App({ receiver, authorize, logger: SILENT, convoStore: false, clientOptions: { ...this.options } });
    const hear = async ({ heard }: Context, message?: Incoming) => {
      if (message) (heard as Incoming[]).push(message);
    };
    app.event('message', ({ event, context }) => hear(context, fromMessage(event, bot.botUserId)));
    app.event('app_mention', ({ event, context }) => hear(context, fromMessage(event, bot.botUserId)));
    app.action(/^reply-/, ({ body, context }) => hear(context, fromButton(body)));
    app.event('tokens_revoked', checkToken);
    app.event('app_uninstalled', checkToken);
    return app;
  }

  compose(markdown: string): string[][] {
    return compose(markdown, escape, LIMITS);
  }

  /** The key is also the first block's ID, since Slack drops metadata that it does not accept with only a warning. */
  async post({ channel, thread }: Place, key: string, message: Outgoing) {
    const metadata = { event_type: DELIVERY, event_payload: { key } };
    const request = {
      ...contentOf(message, key),
      channel,
      thread_ts: thread,
      metadata,
      unfurl_links: false,
      unfurl_media: false,
    };
    const { ts = '' } = await this.web.chat.postMessage(request).catch(rethrown);
    return { ref: ts, thread: thread ?? ts };
  }

  async find({ channel, thread }: Place, key: string, since: Date) {
    const oldest = ((since.getTime() - CLOCK_SKEW_MS) / 1000).toFixed(6);
    const method = thread ? 'conversations.replies' : 'conversations.history';
    try {
      for await (const page of this.web.paginate(method, { channel, ts: thread, oldest, include_all_metadata: true })) {
        const { messages = [] } = page as {
          messages?: { ts: string; metadata?: types.MessageMetadata; blocks?: types.Block[] }[];
        };
        const ours = messages.find(
          ({ metadata, blocks }) => (metadata?.event_payload?.key ?? blocks?.[0]?.block_id) === key,
        );
        if (ours) return { ref: ours.ts, thread: thread ?? ours.ts };
      }
    } catch (error) {
      // A thread that has been deleted holds nothing.
      if (!isRefusal(explained(error), 'Rejected')) rethrown(error);
    }
    return undefined;
  }

  async edit({ channel }: Place, ts: string, message: Outgoing): Promise<void> {
    await this.web.chat.update({ ...contentOf(message), channel, ts }).catch(rethrown);
  }

  async markReceived({ thread, id }: Incoming): Promise<void> {
    await this.web.reactions.add({ channel: thread.channel, timestamp: id, name: 'eyes' });
  }

  async isMember({ id }: Person, group: string): Promise<boolean> {
    if (group.includes('@')) return false;
    const { users = [] } = await this.web.usergroups.users.list({ usergroup: group }).catch(rethrown);
    return users.includes(id);
  }
}
