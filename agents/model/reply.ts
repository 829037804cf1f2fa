import type { ChatCompletionAssistantMessageParam, ChatCompletionMessageParam } from 'openai/resources/chat';
import { isObject, listOf, parsedOrNone, type JsonObject } from '../json.ts';

export type Message = ChatCompletionMessageParam;

export interface Call {
  id: string;
  name: string;
  /** Undefined where they were not a JSON object. */
  args?: JsonObject;
}

interface Reply {
  /** For the history. */
  message: ChatCompletionAssistantMessageParam;
  text: string;
  calls: Call[];
}

function argumentsOf(given: unknown): JsonObject | undefined {
  const args = typeof given === 'string' ? parsedOrNone(given.trim() || '{}') : (given ?? {});
  // Models write null for an argument that they leave out.
  return isObject(args) ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) : undefined;
}

export function textOf(content: unknown): string {
  const parts = [content].flat().map((part) => (isObject(part) ? part.text : part));
  const text = parts.filter((part) => typeof part === 'string').join('');
  // Some servers leave a model's reasoning in its answer.
  return (text.split('</think>').at(-1) ?? '').trim();
}

/**
 * Reads an assistant's message, whatever its finish reason. The history keeps it whole, since Gemini wants its
 * signatures back, but for what would make a server refuse every later request: broken arguments and unusable ids.
 */
export function readReply(given: JsonObject, usedIds: Set<string>): Reply {
  const { tool_calls: listed, ...rest } = given;
  let next = usedIds.size;
  const parsed = listOf(listed)
    .filter(isObject)
    .map((raw) => {
      const own = isObject(raw.function) ? raw.function : {};
      let id = typeof raw.id === 'string' ? raw.id : '';
      // Nine letters and digits, which is all that Mistral's template takes.
      while (!id || usedIds.has(id)) id = `call${String(next++).padStart(5, '0')}`;
      usedIds.add(id);
      const name = typeof own.name === 'string' && own.name ? own.name : 'unnamed';
      const args = argumentsOf(own.arguments);
      const isIntact = args && typeof own.arguments === 'string' && own.arguments.trim();
      const stored = { ...own, name, arguments: isIntact ? own.arguments : JSON.stringify(args ?? {}) };
      return { call: { id, name, args }, stored: { ...raw, id, type: 'function', function: stored } };
    });
  const stored = parsed.length > 0 && { tool_calls: parsed.map((each) => each.stored) };
  const message = { ...rest, role: 'assistant', ...stored } as ChatCompletionAssistantMessageParam;
  return { message, text: textOf(given.content), calls: parsed.map(({ call }) => call) };
}
