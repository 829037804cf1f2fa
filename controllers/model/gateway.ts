import type { Logger } from 'pino';
import { estimatedTokens } from '../../agents/model/access.ts';
import type { Usage } from '../../crds/usage.ts';
import type { Manager } from '../manager/manager.ts';
import type { Endpoint } from './access.ts';
import { Budgets, NOTHING, type Payer } from './budget.ts';
import type { Completion, Failure } from './upstream.ts';

/** All that a worker decides of a request. */
interface Prompt {
  messages: object[];
  tools?: object[];
  tool_choice?: 'required';
}

const REASONING_FIELD = 'max_completion_tokens';

function priced({ price }: Endpoint, inputTokens: number, outputTokens: number): Usage {
  const cost = price && (inputTokens * price.input + outputTokens * price.output) / 1e6;
  return { requests: 1, inputTokens, outputTokens, cost };
}

const countOf = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;

/** Estimated where the server reports none. Gemini counts its reasoning only in the total. */
function usageOf(endpoint: Endpoint, sent: number, answer: Completion | Failure): Usage {
  if ('problem' in answer) return answer.mayBeBilled ? priced(endpoint, sent, 0) : NOTHING;
  const input = countOf(answer.usage?.prompt_tokens) ?? sent;
  const output = countOf(answer.usage?.completion_tokens) ?? estimatedTokens(answer.choices[0]?.message);
  return priced(endpoint, input, Math.max(output, (countOf(answer.usage?.total_tokens) ?? 0) - input));
}

/** The only way to a model: it adds the key and the model's name, and keeps the books. */
export class Gateway {
  private readonly budgets;
  private readonly requests;
  private readonly tokens;
  /** The models that have refused `max_tokens`, as OpenAI's reasoning models do. */
  private readonly reasoning = new Set<string>();

  constructor(private readonly manager: Manager) {
    this.budgets = new Budgets(manager);
    this.requests = manager.counter('model_requests_total', 'Requests to a model.', ['model', 'outcome']);
    this.tokens = manager.counter('model_tokens_total', 'Tokens sent and received.', ['model', 'direction']);
  }

  bodyOf({ name, maxTokensField, maxReplyTokens }: Endpoint, prompt: Prompt): object {
    const field = maxTokensField ?? (this.reasoning.has(name) ? REASONING_FIELD : 'max_tokens');
    return { model: name, ...prompt, [field]: maxReplyTokens };
  }

  /** Rejects where a budget is spent or the key is missing. */
  async complete(endpoint: Endpoint, prompt: Prompt, payer: Payer & { log: Logger; hangUp: AbortSignal }) {
    const { name: model, apiKey, maxReplyTokens, maxTokensField } = endpoint;
    const key = apiKey && this.manager.secrets.value(apiKey);
    const { send } = await import('./upstream.ts');
    const sent = estimatedTokens(prompt);
    const settle = await this.budgets.reserve(payer, priced(endpoint, sent, maxReplyTokens));
    let answer = await send(endpoint, key, this.bodyOf(endpoint, prompt), payer.hangUp);
    if ('problem' in answer && answer.status === 400 && answer.problem.includes(REASONING_FIELD) && !maxTokensField) {
      this.reasoning.add(model);
      answer = await send(endpoint, key, this.bodyOf(endpoint, prompt), payer.hangUp);
    }
    const used = usageOf(endpoint, sent, answer);
    // The answer is paid for either way.
    await settle(used).catch((error: unknown) => payer.log.warn({ err: error }, 'usage stays at its reserve'));
    const problem = 'problem' in answer ? answer.problem : undefined;
    this.requests.inc({ model, outcome: problem ? 'failed' : 'answered' });
    this.tokens.inc({ model, direction: 'input' }, used.inputTokens);
    this.tokens.inc({ model, direction: 'output' }, used.outputTokens);
    payer.log.info({ model, ...used, problem }, 'model call');
    return answer;
  }
}
