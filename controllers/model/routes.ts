import { Type } from '@sinclair/typebox';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { textOf } from '../../agents/model/reply.ts';
import { customRedaction } from '../../agents/redaction/custom.ts';
import { mayUse } from '../../agents/tools/names.ts';
import { InvalidInput } from '../../crds/errors.ts';
import { validator } from '../../crds/schema/validate.ts';
import { forbidden, type BrokerEnv, type Caller } from '../broker/caller.ts';
import type { Manager } from '../manager/manager.ts';
import { endpointsFor, privacyOf } from './access.ts';
import type { Gateway } from './gateway.ts';

// Only text: a server would fetch a picture's URL, and a tool of another type could search the web.
const message = Type.Union([
  Type.Object({ role: Type.Literal('assistant'), content: Type.Optional(Type.Unknown()) }),
  Type.Object({ role: Type.String({ pattern: '^(system|user|tool)$' }), content: Type.String() }),
]);
const tool = Type.Object({ type: Type.Literal('function'), function: Type.Object({ name: Type.String() }) });
const chatRequest = validator(
  'request',
  Type.Object({
    model: Type.String(),
    messages: Type.Array(message, { minItems: 1, maxItems: 2000 }),
    tools: Type.Optional(Type.Array(tool, { maxItems: 128 })),
    tool_choice: Type.Optional(Type.Literal('required')),
  }),
);

/** What may be sent for a worker's request, and where. Its other fields are dropped. */
async function vetted(manager: Manager, { card, profile }: Caller, body: unknown) {
  const { model, messages, tools, tool_choice } = chatRequest(body);
  const endpoint = endpointsFor(manager, card).find(({ slot }) => slot === model);
  if (!endpoint) throw forbidden(`no ${model} model is configured`);
  const { refusal, patterns } = await privacyOf(manager, card);
  if (refusal) throw forbidden(refusal);
  const stranger = tools?.find((each) => !mayUse(profile, each.function.name));
  if (stranger) throw forbidden(`the role ${profile.name} may not use ${stranger.function.name}`);
  // A question to the fleet, or a file, has not met the clusters' own patterns yet.
  const redact = await customRedaction(patterns);
  const redacted = messages.map((each) => {
    if (each.role !== 'assistant') return { ...each, content: redact(each.content as string) };
    // Some servers answer in parts, so those are let in, and only their text goes on.
    return each.content instanceof Object ? { ...each, content: textOf(each.content) } : each;
  });
  return { endpoint, prompt: { messages: redacted, tools, tool_choice } };
}

export function serveModel(manager: Manager, gateway: Gateway): void {
  async function complete(c: Context<BrokerEnv>) {
    const { caller } = c.var;
    if (caller.card.spec.showPrompt) throw forbidden('this card only shows its prompt');
    const { endpoint, prompt } = await vetted(manager, caller, await c.req.json());
    const answer = await gateway.complete(endpoint, prompt, { ...caller, hangUp: c.req.raw.signal });
    if (!('problem' in answer)) return c.json(answer);
    c.header('x-should-retry', String(answer.isWorthRetrying));
    if (answer.retryAfterMs) c.header('retry-after-ms', String(answer.retryAfterMs));
    return c.json({ error: { message: `${endpoint.name} ${answer.problem}` } }, 502);
  }

  manager.broker.post('/model/ping', (c) => c.json({}));
  manager.broker.post('/model/preview', async (c) => {
    const { endpoint, prompt } = await vetted(manager, c.var.caller, await c.req.json());
    return c.json(gateway.bodyOf(endpoint, prompt));
  });
  manager.broker.post('/model/chat/completions', (c) =>
    complete(c).catch((error: unknown) => {
      if (!(error instanceof HTTPException || error instanceof InvalidInput)) throw error;
      c.var.caller.log.warn({ reason: error.message }, 'model call refused');
      // In the shape that OpenAI's client reads.
      return c.json({ error: { message: error.message } }, error instanceof HTTPException ? error.status : 400);
    }),
  );
}
