import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { IMPLEMENTATION } from '../../agents/tools/remote.ts';
import type { Tool } from '../../agents/tools/tool.ts';
import { messageOf } from '../../crds/text.ts';

interface Offer<Context> {
  /** With `name`, it need hold only that tool. */
  tools(name?: string): Tool<Context>[] | Promise<Tool<Context>[]>;
  context(call: { signal: AbortSignal; progress: (message: string) => void }): Context;
  /** Told of each call, with its error if it had one. */
  called?: (tool: string, error?: string) => void;
}

const answer = (text: string, isError = false) => ({ content: [{ type: 'text' as const, text }], isError });

export function toolServer<Context>(offer: Offer<Context>): Server {
  const server = new Server(IMPLEMENTATION, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await offer.tools()).map(({ name, description, parameters, writes }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: 'object' as const },
      annotations: { readOnlyHint: !writes },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let steps = 0;
    const progress = (message: string) => {
      if (progressToken === undefined) return;
      const note = { progressToken, progress: ++steps, message };
      sendNotification({ method: 'notifications/progress', params: note }).catch(() => undefined);
    };
    try {
      const tool = (await offer.tools(params.name)).find(({ name }) => name === params.name);
      if (!tool) throw new Error(`there is no tool ${params.name} here`);
      const text = await tool.run(params.arguments ?? {}, offer.context({ signal, progress }));
      offer.called?.(params.name);
      return answer(text);
    } catch (error) {
      offer.called?.(params.name, messageOf(error));
      return answer(messageOf(error), true);
    }
  });
  return server;
}
