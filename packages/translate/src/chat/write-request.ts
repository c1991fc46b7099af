import { geminiSignature, OWN_SIGNATURE } from '../carried.ts';
import { refuse, refuseIfGiven } from '../errors.ts';
import { unlessEmpty, verbatim } from '../json.ts';
import { flatMap } from '../lists.ts';
import { isEmpty } from '../literal.ts';
import type { Target } from '../pair.ts';
import {
  type Call,
  dataUrl,
  isContent,
  joinWords,
  type Media,
  outputCap,
  type Part,
  partsOf,
  type Text,
  type Turn,
  text,
  wordsIn,
} from '../prompt.ts';
import { type Effort, levelOf } from '../reasoning.ts';
import { writeStops } from '../stops.ts';
import { asUserTurn, merged, shortDigest } from '../turns.ts';
import { ChatReader, REASONING_KEYS } from './read-answer.ts';

const MAX_NAME_LENGTH = 64;
const MAX_STOPS = 4;
const OPENAI_MODEL = /^(?:ft:)?(?:gpt-(?!oss)|chatgpt|o\d)/;
const COMMON_LEVELS: Effort[] = ['low', 'medium', 'high'];

const versionOf = (model: string) => Number(/\bgpt-(\d(?:\.\d)?)/.exec(model)?.[1] ?? Number.NaN);
const isReasoner = (model: string) => /^(?:ft:)?o\d/.test(model) || (versionOf(model) >= 5 && !model.includes('-chat'));
const mostStops = (model: string) => (isReasoner(model) && !/^o(?:1|3-mini)/.test(model) ? 0 : MAX_STOPS);

/** OpenAI's reasoning models take sampling only with reasoning off, which is the default from GPT-5.1 to 5.4. */
function takesSampling(model: string, effort: Effort | undefined): boolean {
  const version = versionOf(model);
  return !isReasoner(model) || (effort ? effort === 'none' : version >= 5.1 && version <= 5.4);
}

function levelsOf(model: string): Effort[] {
  const version = versionOf(model);
  if (version < 5 || (version && model.includes('-chat'))) return [];
  if (version === 5) return ['minimal', ...COMMON_LEVELS];
  if (version === 5.1) return ['none', ...COMMON_LEVELS];
  return version ? ['none', ...COMMON_LEVELS, 'xhigh'] : COMMON_LEVELS;
}

/** Claude takes longer tool names than Chat does, and MCP tools have them. */
function shortName(name: string): string {
  if (name.length <= MAX_NAME_LENGTH) return name;
  const digest = shortDigest(name).slice(0, 8);
  return `${name.slice(0, MAX_NAME_LENGTH - digest.length - 1)}_${digest}`;
}

function writePart(part: Text | Media): object {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.mime.startsWith('image/')) return { type: 'image_url', image_url: { url: dataUrl(part) } };
  if (part.url) refuse(part.at, 'it takes documents only as data');
  return { type: 'file', file: { filename: part.name ?? 'document.pdf', file_data: dataUrl(part) } };
}

function writeCall({ id, name, args, carried }: Call): object {
  const signature = geminiSignature(carried);
  return {
    id,
    type: 'function',
    function: { name: shortName(name), arguments: args },
    extra_content: signature && { google: { thought_signature: signature } },
  };
}

function writeAssistant(parts: Part[]): object {
  const calls = partsOf(parts, 'call').map(writeCall);
  const thoughts = partsOf(parts, 'thinking');
  const key = REASONING_KEYS.find((name) => thoughts[0]?.signature === OWN_SIGNATURE + name);
  return {
    role: 'assistant',
    content: calls.length > 0 && wordsIn(parts).every(isEmpty) ? null : joinWords(parts, ''),
    ...(key && { [key]: thoughts.map((thought) => thought.text).join('') }),
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

/** A tool message holds only text, so a result's media follow in a user message. */
function writeUser(parts: Part[]): object[] {
  const results = partsOf(parts, 'result');
  const attached = flatMap(results, ({ call, content }) => {
    const media = partsOf(content, 'media');
    return media.length > 0 ? [text(`Attached to the result of tool call ${call.id}:`), ...media] : [];
  });
  const said = parts.filter(isContent);
  const messages = results.map(({ call, content }) => ({
    role: 'tool',
    tool_call_id: call.id,
    content: joinWords(content),
  }));
  if (attached.length + said.length === 0) return messages;
  const isPlain = attached.length === 0 && said.every((part) => part.type === 'text');
  return [...messages, { role: 'user', content: isPlain ? joinWords(said) : [...attached, ...said].map(writePart) }];
}

function writeTurn({ role, parts }: Turn): object[] {
  if (role === 'system') return [{ role, content: joinWords(parts) }];
  return role === 'user' ? writeUser(parts) : [writeAssistant(parts)];
}

export function chatTarget(kind: 'openai' | 'azure' | 'fleet'): Target {
  return (prompt, context) => {
    const { model, stream } = context;
    const { tools, toolChoice, format, reasoning, settings } = prompt;
    const isOpenAi = kind === 'azure' || OPENAI_MODEL.test(model);
    if (isOpenAi) refuseIfGiven(settings.topK);
    if (prompt.maxTokens === 0) refuse('max_tokens', 'it cannot warm a cache without answering');
    if (prompt.turns.at(-1)?.role === 'assistant') refuse('messages', 'it cannot continue a prefilled answer');
    // The chat templates of many open models take a system message only at the start.
    const turns = merged([
      { role: 'system', parts: prompt.system },
      ...(isOpenAi ? prompt.turns : prompt.turns.map(asUserTurn)),
    ]);
    const levels = levelsOf(model);
    const unasked = reasoning?.effort === 'none' && levels === COMMON_LEVELS && !OPENAI_MODEL.test(model);
    const cap = outputCap(prompt, context);
    const effort = reasoning && !unasked ? levelOf(reasoning, levels, context) : undefined;
    const sampling = settings.temperature ?? settings.topP;
    if (sampling && isOpenAi && !takesSampling(model, effort))
      refuse(sampling, 'this model takes only its default while it reasons');
    const shortened = tools.filter(({ name }) => name.length > MAX_NAME_LENGTH);
    const longNames = new Map(shortened.map(({ name }) => [shortName(name), name]));
    return {
      action: 'chat/completions',
      reader: () => new ChatReader(longNames),
      body: {
        model,
        messages: flatMap(turns, writeTurn),
        tools: unlessEmpty(
          tools.map(({ name, description, schema, strict }) => ({
            type: 'function',
            function: { name: shortName(name), description, parameters: schema, strict },
          })),
        ),
        tool_choice:
          typeof toolChoice === 'object'
            ? { type: 'function', function: { name: shortName(toolChoice.name) } }
            : toolChoice,
        parallel_tool_calls: settings.serialCalls && false,
        response_format: format && {
          type: 'json_schema',
          json_schema: { name: format.name, schema: format.schema, strict: true },
        },
        [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: cap,
        reasoning_effort: effort,
        temperature: verbatim(settings.temperature),
        top_p: verbatim(settings.topP),
        top_k: verbatim(settings.topK),
        stop: writeStops(prompt, { most: isOpenAi ? mostStops(model) : Infinity }),
        ...(stream && { stream, stream_options: { include_usage: true } }),
      },
    };
  };
}
