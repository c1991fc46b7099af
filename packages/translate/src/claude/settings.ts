import { refuse, refuseIfGiven } from '../errors.ts';
import { type Cacheable, type Context, outputCap, type Prompt, partsOf, type Turn } from '../prompt.ts';
import { budgetOf, type Effort, levelOf, type Reasoning } from '../reasoning.ts';
import { alternating } from '../turns.ts';
import { replayThoughts } from './thoughts.ts';

const MIN_BUDGET = 1024;
const LEAST_THINKING_TOP_P = 0.95;
const MAX_MARKERS = 4;
/** The part of the output cap that thinking may take. */
const THINKING_SHARE = 0.75;
const ALWAYS_THINKS = /fable|mythos/;

/** A name without a version is taken for the newest generation. */
function versionOf(model: string): number {
  const [, major, minor = 0] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(model) ?? [];
  return major ? Number(`${major}.${minor}`) : Infinity;
}

function defaultCap(version: number): number {
  if (version >= 3.7) return 32_000;
  return version >= 3.5 ? 8192 : 4096;
}

/** A fixed budget cannot start in the middle of a tool loop whose first step has no thinking. */
function canThink(turns: Turn[]): boolean {
  const asked = turns.findLastIndex(({ role, parts }) => role === 'user' && partsOf(parts, 'result').length === 0);
  const firstStep = turns[asked + 1];
  return !firstStep || firstStep.parts[0]?.type === 'thinking';
}

function fixedThinking(reasoning: Reasoning, maxTokens: number, possible: boolean, { warnings }: Context) {
  const asked = budgetOf(reasoning) ?? Infinity;
  if (asked === 0) return undefined;
  const room =
    reasoning.budget && reasoning.budget < maxTokens ? reasoning.budget : Math.floor(maxTokens * THINKING_SHARE);
  const budget = Math.max(MIN_BUDGET, Math.min(asked, room));
  const fits = possible && budget < maxTokens;
  if (!fits || (budget < asked && asked !== Infinity)) warnings.add('reasoning_capped');
  return fits ? { type: 'enabled', budget_tokens: budget } : undefined;
}

function adaptiveThinking(reasoning: Reasoning, version: number, context: Context) {
  if (reasoning.effort === 'none' && version < 5.5 && !ALWAYS_THINKS.test(context.model)) {
    return { thinking: { type: 'disabled' }, effort: undefined };
  }
  const levels: Effort[] = version < 4.7 ? ['low', 'medium', 'high', 'max'] : ['low', 'medium', 'high', 'xhigh', 'max'];
  return { thinking: { type: 'adaptive' }, effort: levelOf(reasoning, levels, context) };
}

/** Keeps the last four markers, as OpenAI does, and no longer lifetime after a shorter one. */
export function limitMarkers({ tools, system, turns }: Prompt): void {
  const marked: Cacheable[] = [];
  for (const places of [tools, system, ...turns.map((turn) => turn.parts)]) {
    for (const place of places) if (place.cache) marked.push(place);
  }
  for (const place of marked.splice(0, Math.max(0, marked.length - MAX_MARKERS))) place.cache = undefined;
  const lastLong = marked.findLastIndex((place) => place.cache === '1h');
  for (const place of marked.slice(0, lastLong + 1)) place.cache = '1h';
}

function fitSampling(settings: Prompt['settings'], version: number, thinks: boolean): Prompt['settings'] {
  const { temperature, topP, topK } = settings;
  refuseIfGiven(settings.seed, settings.frequencyPenalty, settings.presencePenalty);
  const sampling = temperature ?? topP ?? topK;
  if (sampling && version >= 4.7) refuse(sampling, 'this model takes only its default');
  if (temperature && Number(temperature.number) > 1) refuse(temperature, 'it must be at most 1');
  const narrowing = temperature ?? topK ?? (Number(topP?.number) < LEAST_THINKING_TOP_P ? topP : undefined);
  if (thinks && narrowing) refuse(narrowing, 'this model does not take that value while it reasons');
  if (!temperature || !topP || version < 4.1) return settings;
  // At a temperature of 0 the likeliest token is taken, whatever top_p is.
  if (temperature.number !== 0) refuse(topP, 'this model takes temperature or top_p, not both');
  return { ...settings, topP: undefined };
}

function fitThinking(prompt: Prompt, maxTokens: number, version: number, context: Context) {
  const { reasoning, toolChoice, turns } = prompt;
  if (!reasoning) return { thinking: undefined, effort: undefined };
  if (version >= 4.6) return adaptiveThinking(reasoning, version, context);
  const possible = version >= 3.7 && (toolChoice === undefined || toolChoice === 'none') && canThink(turns);
  return { thinking: fixedThinking(reasoning, maxTokens, possible, context), effort: undefined };
}

/** Fits a prompt to a generation of Claude, wherever it is hosted. */
export function fitToClaude(given: Prompt, context: Context) {
  const version = versionOf(context.model);
  const ordered = alternating(given);
  const { turns, signing } = replayThoughts(ordered, 'claude', version >= 5.1, context);
  const prompt = { ...ordered, turns };
  if (version >= 4.6 && turns.at(-1)?.role === 'assistant')
    refuse('messages', 'this model cannot continue an assistant message');
  limitMarkers(prompt);

  const maxTokens = outputCap(prompt, context) ?? context.maxOutputTokens ?? defaultCap(version);
  const { thinking, effort } = fitThinking(prompt, maxTokens, version, context);
  const settings = fitSampling(prompt.settings, version, thinking !== undefined && thinking.type !== 'disabled');
  return { prompt: { ...prompt, settings }, signing, maxTokens, thinking, effort };
}
