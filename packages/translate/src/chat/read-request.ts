import type { JsonNode } from '@ace/json';
import { refuse } from '../errors.ts';
import {
  elements,
  type Inert,
  members,
  numberOf,
  pick,
  required,
  stringAt,
  unlessDefault,
  verbatim,
  wordsIfAny,
} from '../json.ts';
import { Source } from '../literal.ts';
import { type CacheTtl, type Prompt, partsOf, type Tool, text } from '../prompt.ts';
import { type Reasoning, readEffort, readReasoning } from '../reasoning.ts';
import { MARKERS, readMarker, readMessages } from './read-messages.ts';

const WANTED = [
  ...['messages', 'tools', 'tool_choice', 'parallel_tool_calls', 'response_format', 'stop'],
  ...['max_tokens', 'max_completion_tokens', 'reasoning_effort', 'reasoning', 'thinking', 'prompt_cache_options'],
  'cache_control',
  ...['temperature', 'top_p', 'top_k', 'seed', 'frequency_penalty', 'presence_penalty'],
] as const;

const INERT: Inert = {
  model: true,
  stream: true,
  stream_options: true,
  user: true,
  safety_identifier: true,
  metadata: true,
  prediction: true,
  prompt_cache_key: true,
  prompt_cache_retention: true,
  service_tier: ['"auto"', '"default"'],
  store: ['false'],
  n: ['1'],
  logprobs: ['false'],
  top_logprobs: ['0'],
  logit_bias: ['{}'],
  modalities: ['["text"]'],
  verbosity: ['"medium"'],
};

const TOOL = ['type', 'function', ...MARKERS];
const DEFINITION = ['name', 'description', 'parameters', 'strict'];
const NO_PARAMETERS = new Source('{"type":"object","properties":{}}');

function readTool(tool: JsonNode, ttl: CacheTtl): Tool {
  const type = tool.get('type');
  if (type && type.kind !== 'null' && type.string !== 'function') refuse(type);
  const [, definition = required(tool, 'function'), control, breakpoint] = pick(tool, TOOL);
  const [name, description, parameters, strict] = pick(definition, DEFINITION);
  return {
    name: stringAt(definition, 'name', name),
    description: wordsIfAny(description),
    schema: (parameters?.first && verbatim(parameters)) ?? NO_PARAMETERS,
    strict: strict?.boolean || undefined,
    cache: readMarker(control, breakpoint, ttl),
  };
}

function readToolChoice(choice: JsonNode | undefined): Prompt['toolChoice'] {
  const mode = choice?.string;
  if (!choice || mode === 'auto') return undefined;
  if (mode === 'none' || mode === 'required') return mode;
  return { name: choice.get('function')?.get('name')?.string ?? refuse(choice) };
}

function readFormat(at: JsonNode | undefined): Prompt['format'] {
  if (!at) return undefined;
  const type = stringAt(at, 'type');
  if (type === 'text') return undefined;
  if (type === 'json_object') return { at, name: 'answer', schema: undefined };
  const definition = at.get('json_schema') ?? refuse(at);
  const { name, schema } = members(definition, ['name', 'schema', 'description', 'strict']);
  return { at, name: name?.string ?? 'answer', schema: verbatim(schema) };
}

/** The object that OpenRouter's clients send. */
function readReasoningObject(node: JsonNode): Reasoning {
  const { effort, max_tokens } = members(node, ['effort', 'max_tokens'], { enabled: ['true'], exclude: ['false'] });
  return { effort: effort && readEffort(effort), budget: max_tokens && numberOf(max_tokens) };
}

export function readChatRequest(root: JsonNode): Prompt {
  const given = members(root, WANTED, INERT);
  const ttl = given.prompt_cache_options?.get('ttl')?.string === '12h' ? '1h' : '5m';
  const turns = readMessages(given.messages ?? refuse('messages', 'it is missing'), ttl);
  const last = turns.at(-1)?.parts.at(-1);
  if (last) last.cache ??= readMarker(given.cache_control, undefined, ttl);
  const opening = turns.findIndex((turn) => turn.role !== 'system');
  const system = turns.splice(0, opening < 0 ? turns.length : opening).flatMap((turn) => partsOf(turn.parts, 'text'));
  const purpose = given.response_format?.get('json_schema')?.get('description')?.string;
  if (purpose) system.push(text(`The format of the answer: ${purpose}`));

  const tools = elements(given.tools).map((tool) => readTool(tool, ttl));
  const toolChoice = readToolChoice(given.tool_choice);
  const mayCall = tools.length > 0 && toolChoice !== 'none';
  if (!mayCall && toolChoice && toolChoice !== 'none') refuse('tool_choice', 'it needs tools');
  const cap = given.max_completion_tokens ?? given.max_tokens;
  return {
    system,
    turns,
    tools,
    toolChoice: tools.length > 0 ? toolChoice : undefined,
    format: readFormat(given.response_format),
    maxTokens: cap && numberOf(cap),
    stop: given.stop?.kind === 'string' ? [given.stop] : elements(given.stop),
    reasoning:
      readReasoning(given.thinking, given.reasoning_effort) ??
      (given.reasoning && readReasoningObject(given.reasoning)),
    settings: {
      temperature: unlessDefault(given.temperature, 1),
      topP: unlessDefault(given.top_p, 1),
      topK: given.top_k,
      seed: given.seed,
      frequencyPenalty: unlessDefault(given.frequency_penalty, 0),
      presencePenalty: unlessDefault(given.presence_penalty, 0),
      serialCalls: mayCall && given.parallel_tool_calls?.boolean === false ? given.parallel_tool_calls : undefined,
    },
    wants: {},
  };
}
