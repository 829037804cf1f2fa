import { LogLevel, type App, type Logger as SlackLogger, type Receiver } from '@slack/bolt';
import { SocketModeClient, type SocketModeOptions } from '@slack/socket-mode';
import type { Logger } from 'pino';
import { messageOf } from '../../../crds/text.ts';
import type { Incoming, Listener } from '../service.ts';

interface Envelope {
  ack: () => Promise<void>;
  body: Record<string, unknown>;
}

const ignore = () => undefined;

/** Slack's libraries log whole payloads, and each error that they also throw. We log what we catch. */
export const SILENT: SlackLogger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

class Socket extends SocketModeClient {
  /** The base class lets an error here go unhandled, which would end the process. */
  protected override async onWebSocketMessage(...frame: Parameters<SocketModeClient['onWebSocketMessage']>) {
    await super.onWebSocketMessage(...frame).catch((error: unknown) => this.emit('malformed', error));
  }
}

/**
 * Socket Mode, acknowledging a message only once it is stored. Bolt acknowledges before it calls its listeners,
 * so it is given an `ack` that does nothing, and its listeners put what they hear in `context.heard`.
 */
export class StoreThenAck implements Receiver {
  /** Resolves when the socket has closed. */
  readonly closed: Promise<void>;
  private readonly socket: Socket;
  private app?: App;

  constructor(
    options: SocketModeOptions,
    private readonly listener: Listener,
    private readonly log: Logger,
  ) {
    // Its own reconnection ends the process if the token is refused.
    this.socket = new Socket({ ...options, logger: SILENT, autoReconnectEnabled: false });
    this.closed = new Promise((resolve) => this.socket.once('disconnected', () => resolve()));
    this.socket.on('malformed', (error: unknown) => this.drop(error));
    this.socket.on('slack_event', (envelope: Envelope) => {
      this.handle(envelope).catch((error: unknown) =>
        log.warn({ error: messageOf(error) }, 'message not acknowledged'),
      );
    });
  }

  init(app: App): void {
    this.app = app;
  }

  async start(): Promise<void> {
    await this.socket.start().catch((error: unknown) => {
      throw error ?? new Error('Slack closed the socket before greeting it');
    });
  }

  stop(): Promise<void> {
    return this.socket.disconnect();
  }

  private async handle({ body, ack }: Envelope): Promise<void> {
    const heard: Incoming[] = [];
    const event = { body, ack: () => Promise.resolve(), customProperties: { heard } };
    await this.app?.processEvent(event).catch((error: unknown) => this.drop(error));
    for (const message of heard) await this.listener.receive(message);
    await ack();
  }

  private drop(error: unknown): void {
    this.log.warn({ service: 'Slack', error: messageOf(error) }, 'malformed message dropped');
  }
}
