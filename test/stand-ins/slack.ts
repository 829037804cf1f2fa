import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { waitFor } from '../../hack/cluster/process.ts';
import { CloudStandIn } from './cloud.ts';

const BOT_USER = 'UDECKHAND';
const ACK_MS = 3000;
const MAX_RETRIES = 3;
/** A channel takes one post a second, and short bursts. */
const BURST = 30;
const PAGE = 5;

const JSON_FIELDS = ['blocks', 'metadata'];

function problemWith({ text = '', blocks = [] }) {
  const sections = blocks.filter(({ type }) => type === 'section').map((block) => block.text.text);
  const buttons = blocks.flatMap(({ elements = [] }) => elements);
  if (!text && blocks.length === 0) return 'no_text';
  if (text.length > 4000) return 'msg_too_long';
  if (sections.join('').length > 13_000) return 'msg_blocks_too_long';
  const isBad =
    blocks.length > 50 ||
    sections.some((section) => !section || section.length > 3000) ||
    buttons.some((button) => button.text.text.length > 75 || button.value.length > 2000);
  return isBad ? 'invalid_blocks' : undefined;
}

/**
 * Slack's Web API and Socket Mode, with its limits on size and rate, and its retries of an event that is not
 * acknowledged. Inject faults with `fail(/chat.postMessage/, …)`.
 */
class SlackStandIn extends CloudStandIn {
  tokens = { bot: 'xoxb-test', app: 'xapp-test' };
  /** What the app has posted: `{ channel, ts, thread_ts, text, blocks, metadata, edits, postedAt }`. */
  readonly messages = [];
  readonly reactions = [];
  /** Members by user group. */
  readonly groups = new Map();
  /** Channels that the app has not been invited to. */
  readonly closed = new Set();
  /** Envelopes that have not been acknowledged, by ID. */
  readonly pending = new Map();
  /** Called with each message as it is stored, before Slack answers. */
  onPost = (_message) => undefined;
  /** A post is stored only once this resolves, whether or not its sender is still there. */
  beforePost = (_message) => Promise.resolve();
  private readonly drained = new Map();
  private sockets;
  private lastTs = 0;

  constructor() {
    super((status) => ({ ok: false, error: status === 429 ? 'ratelimited' : 'internal_error' }));
    this.app.post('/slack.com/api/:method', async (c) => {
      const method = c.req.param('method');
      const form = Object.entries(await c.req.parseBody());
      const args = Object.fromEntries(
        form.map(([key, value]) => [key, JSON_FIELDS.includes(key) ? JSON.parse(value) : value]),
      );
      const token = method === 'apps.connections.open' ? this.tokens.app : this.tokens.bot;
      if (c.req.header('authorization') !== `Bearer ${token}`) return c.json({ ok: false, error: 'token_revoked' });
      if (method === 'chat.postMessage' && this.isOverRate(args.channel)) return this.error(c, 429);
      if (method === 'chat.postMessage') await this.beforePost(args);
      const answer = this.closed.has(args.channel)
        ? 'not_in_channel'
        : (this.methods[method]?.(args) ?? 'unknown_method');
      return c.json(typeof answer === 'string' ? { ok: false, error: answer } : { ok: true, ...answer });
    });
  }

  override error(c, status) {
    if (status === 429) c.header('retry-after', '1');
    return super.error(c, status);
  }

  private readonly methods = {
    'auth.test': () => ({ user_id: BOT_USER, bot_id: 'BDECKHAND', team_id: 'T1' }),
    'apps.connections.open': () => ({
      url: `ws://${this.sockets.address().address}:${this.sockets.address().port}/link`,
    }),
    'chat.postMessage': (args) => problemWith(args) ?? this.store(args),
    'chat.update': ({ channel, ts, ...content }) => {
      const message = this.messages.find((each) => each.channel === channel && each.ts === ts);
      if (!message) return 'message_not_found';
      return problemWith(content) ?? { ts: Object.assign(message, content, { edits: message.edits + 1 }).ts };
    },
    'conversations.replies': (args) => this.page(args, args.ts),
    'conversations.history': (args) => this.page(args, undefined),
    'reactions.add': (args) => this.reactions.push(args) && {},
    'usergroups.users.list': ({ usergroup }) =>
      this.groups.has(usergroup) ? { users: this.groups.get(usergroup) } : 'no_such_subteam',
  };

  override async start(host = '127.0.0.1') {
    this.sockets = new WebSocketServer({ host, port: 0 });
    this.sockets.on('connection', (socket) => {
      socket.on('error', () => undefined);
      socket.on('message', (data) => this.pending.delete(JSON.parse(data).envelope_id));
      socket.send(JSON.stringify({ type: 'hello' }));
      for (const envelope of this.pending.values()) this.transmit(envelope);
    });
    await once(this.sockets, 'listening');
    return super.start(host);
  }

  override stop() {
    this.pending.clear();
    this.dropSockets();
    this.sockets.close();
    super.stop();
  }

  /** Gives a crew this Slack, with these other chat settings, and waits for its socket. */
  async connect(crew, chat = {}) {
    await crew.secret('slack', this.tokens);
    const [botTokenRef, appTokenRef] = ['bot', 'app'].map((key) => ({ name: 'slack', key }));
    await crew.configure({
      chat: { slack: { botTokenRef, appTokenRef, apiUrl: `${this.url}/slack.com/api/` }, ...chat },
    });
    await waitFor('the socket', () => this.isConnected);
  }

  get isConnected() {
    return this.sockets.clients.size > 0;
  }

  dropSockets() {
    for (const socket of this.sockets.clients) socket.terminate();
  }

  /** Sends a frame as it is. */
  frame(text) {
    [...this.sockets.clients].at(-1)?.send(text);
  }

  event(event) {
    const payload = { type: 'event_callback', team_id: 'T1', event_id: randomUUID(), event };
    this.envelope('events_api', payload);
  }

  /** A person's message. As in Slack, a mention in a channel arrives as two events. Resolves to the event. */
  say(user, text, { channel = 'COPS', thread_ts } = {}) {
    const isDirect = channel.startsWith('D');
    const event = {
      type: 'message',
      user,
      text,
      channel,
      channel_type: isDirect ? 'im' : 'channel',
      ts: this.nextTs(),
      thread_ts,
    };
    this.event(event);
    if (!isDirect && text.includes(`<@${BOT_USER}>`))
      this.event({ ...event, type: 'app_mention', channel_type: undefined });
    return event;
  }

  mention(user, text, place = {}) {
    return this.say(user, `<@${BOT_USER}> ${text}`, place);
  }

  press(user, message, label) {
    const button = message.blocks.flatMap(({ elements = [] }) => elements).find(({ text }) => text.text === label);
    if (!button) throw new Error(`the message has no button ${label}`);
    const { channel, ts, thread_ts } = message;
    const payload = {
      type: 'block_actions',
      team: { id: 'T1' },
      user: { id: user },
      channel: { id: channel },
      message: { ts, thread_ts },
    };
    this.envelope('interactive', { ...payload, actions: [{ ...button, action_ts: this.nextTs() }] });
  }

  /** The app's replies under a message, or with no `ts`, its messages at the top of the channel. */
  thread({ channel, ts }) {
    return this.messages.filter((message) => message.channel === channel && message.thread_ts === ts);
  }

  private nextTs() {
    this.lastTs = Math.max(this.lastTs + 1, Date.now() * 1000);
    return `${Math.floor(this.lastTs / 1e6)}.${String(this.lastTs % 1e6).padStart(6, '0')}`;
  }

  private isOverRate(channel) {
    const drainedAt = Math.max(this.drained.get(channel) ?? 0, Date.now());
    if (drainedAt - Date.now() >= BURST * 1000) return true;
    this.drained.set(channel, drainedAt + 1000);
    return false;
  }

  private store(args) {
    const message = { ...args, ts: this.nextTs(), edits: 0, postedAt: performance.now() };
    this.messages.push(message);
    this.onPost(message);
    // Slack tells an app of its own messages too.
    this.event({ ...args, type: 'message', ts: message.ts, user: BOT_USER, bot_id: 'BDECKHAND' });
    return { ts: message.ts, channel: args.channel };
  }

  private page({ channel, oldest = 0, cursor = 0, include_all_metadata }, ts) {
    const all = this.thread({ channel, ts }).filter((message) => Number(message.ts) > Number(oldest));
    const end = Number(cursor) + PAGE;
    const shown = (message) => (include_all_metadata === 'true' ? message : { ...message, metadata: undefined });
    return {
      messages: all.slice(Number(cursor), end).map(shown),
      response_metadata: { next_cursor: end < all.length ? String(end) : '' },
    };
  }

  private envelope(type, payload) {
    const envelope = { type, envelope_id: randomUUID(), payload, retry_attempt: -1 };
    if (type === 'events_api') this.pending.set(envelope.envelope_id, envelope);
    this.transmit(envelope);
  }

  private transmit(envelope) {
    if (this.sockets.clients.size === 0) return;
    const attempt = ++envelope.retry_attempt;
    this.frame(JSON.stringify(envelope));
    const retry = () =>
      this.pending.has(envelope.envelope_id) && envelope.retry_attempt === attempt && this.transmit(envelope);
    if (attempt < MAX_RETRIES) setTimeout(retry, ACK_MS).unref();
  }
}

export const startSlack = (host?) => new SlackStandIn().start(host);

/** All that a Slack or Google Chat message says. */
export const textOf = ({ blocks, text }) => blocks?.flatMap((block) => block.text?.text ?? []).join('\n\n') ?? text;
