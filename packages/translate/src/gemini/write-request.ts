import { geminiSignature } from '../carried.ts';
import { refuse, refuseIfGiven } from '../errors.ts';
import { unlessEmpty, verbatim } from '../json.ts';
import { withJsonMode } from '../json-mode.ts';
import { flatMap } from '../lists.ts';
import { Source } from '../literal.ts';
import type { Target } from '../pair.ts';
import {
  type Context,
  isContent,
  joinWords,
  type Media,
  outputCap,
  type Part,
  type Prompt,
  partsOf,
  type Text,
  type Turn,
} from '../prompt.ts';
import { budgetOf, type Effort, levelOf, type Reasoning } from '../reasoning.ts';
import { writeStops } from '../stops.ts';
import { alternating } from '../turns.ts';
import { geminiReader } from './read-answer.ts';

/** Google's stand-in for the signature of a call that Gemini did not make. */
const NO_SIGNATURE = 'skip_thought_signature_validator';
const BEFORE_GEMINI_3 = /gemini-[12]\b/;
const CANNOT_THINK = /gemini-(?:1|2\.0)\b/;
const MAX_STOPS = 5;
const IMAGE_EXTENSION = /\.(png|jpe?g|webp|gif|heic|heif)(?:$|[?#])/i;

function writeContent(part: Text | Media): object {
  if (part.type === 'text') return { text: part.text };
  if (!part.url) return { inlineData: { mimeType: part.mime, data: part.base64 } };
  const extension =
    IMAGE_EXTENSION.exec(part.url)?.[1] ?? refuse(part.at, 'the link does not show its type; send a data URL');
  return { fileData: { mimeType: `image/${extension.toLowerCase().replace('jpg', 'jpeg')}`, fileUri: part.url } };
}

function writeModelParts(parts: Part[], { model, warnings }: Context): object[] {
  const calls = partsOf(parts, 'call').map(({ id, name, args, carried }, index) => {
    const signature = geminiSignature(carried);
    if (carried && !signature) warnings.add('thinking_dropped');
    const standIn = index === 0 && !BEFORE_GEMINI_3.test(model) ? NO_SIGNATURE : undefined;
    return { functionCall: { id, name, args: new Source(args) }, thoughtSignature: signature ?? standIn };
  });
  return [...parts.filter(isContent).map(writeContent), ...calls];
}

/** Gemini pairs results with calls by their order. */
function writeUserParts(parts: Part[], before: Turn | undefined): object[] {
  const results = partsOf(parts, 'result');
  if (results.length > 1) {
    const order = new Map(before?.parts.map((part, index) => [part, index]));
    results.sort((a, b) => (order.get(a.call) ?? 0) - (order.get(b.call) ?? 0));
  }
  return [
    ...results.map(({ call: { id, name }, content }) => ({
      functionResponse: { id, name, response: { output: joinWords(content) } },
    })),
    ...flatMap(results, ({ content }) => partsOf(content, 'media')).map(writeContent),
    ...parts.filter(isContent).map(writeContent),
  ];
}

function writeThinking(reasoning: Reasoning, context: Context): object | undefined {
  const { model, warnings } = context;
  const isPro = model.includes('-pro');
  if (!BEFORE_GEMINI_3.test(model)) {
    const proLevels: Effort[] = model.includes('gemini-3-pro') ? ['low', 'high'] : ['low', 'medium', 'high'];
    const level = levelOf(reasoning, isPro ? proLevels : ['minimal', 'low', 'medium', 'high'], context);
    return level && { thinkingLevel: level.toUpperCase() };
  }
  const asked = budgetOf(reasoning);
  const most = CANNOT_THINK.test(model) ? 0 : isPro ? 32_768 : 24_576;
  if (asked && asked > most) warnings.add('reasoning_capped');
  if (most === 0) return undefined;
  return { thinkingBudget: asked === undefined ? -1 : Math.min(most, Math.max(asked, isPro ? 128 : 0)) };
}

function writeCalling({ toolChoice, tools }: Prompt): object | undefined {
  if (typeof toolChoice === 'object') return { mode: 'ANY', allowedFunctionNames: [toolChoice.name] };
  if (toolChoice) return { mode: toolChoice === 'none' ? 'NONE' : 'ANY' };
  return tools.some((tool) => tool.strict) ? { mode: 'VALIDATED' } : undefined;
}

const writeRequest: Target = (given, context) => {
  const prompt = alternating(given);
  const { system, turns, settings, format, reasoning } = prompt;
  refuseIfGiven(settings.serialCalls);
  if (context.model.includes('gemini-2.5')) refuseIfGiven(settings.frequencyPenalty, settings.presencePenalty);
  const declarations = prompt.tools.map(({ name, description, schema }) => ({
    name,
    description,
    parametersJsonSchema: schema,
  }));
  return {
    ...(context.stream ? { action: 'streamGenerateContent', query: { alt: 'sse' } } : { action: 'generateContent' }),
    reader: geminiReader,
    body: {
      tools: declarations.length > 0 ? [{ functionDeclarations: declarations }] : undefined,
      systemInstruction: unlessEmpty({ parts: unlessEmpty(system.map(writeContent)) }),
      contents: turns.map(({ role, parts }, index) =>
        role === 'assistant'
          ? { role: 'model', parts: writeModelParts(parts, context) }
          : { role, parts: writeUserParts(parts, turns[index - 1]) },
      ),
      toolConfig: unlessEmpty({ functionCallingConfig: writeCalling(prompt) }),
      generationConfig: unlessEmpty({
        maxOutputTokens: outputCap(prompt, context),
        temperature: verbatim(settings.temperature),
        topP: verbatim(settings.topP),
        topK: verbatim(settings.topK),
        seed: verbatim(settings.seed),
        frequencyPenalty: verbatim(settings.frequencyPenalty),
        presencePenalty: verbatim(settings.presencePenalty),
        stopSequences: writeStops(prompt, { most: MAX_STOPS }),
        responseMimeType: format && 'application/json',
        responseJsonSchema: format?.schema,
        thinkingConfig: reasoning && writeThinking(reasoning, context),
      }),
    },
  };
};

/** Gemini takes no JSON format beside a forced call, and before Gemini 3 none beside any tool. */
export const geminiTarget: Target = (prompt, context) => {
  const { format, tools, toolChoice } = prompt;
  if (!format || tools.length === 0) return writeRequest(prompt, context);
  // A forced call leaves no text to format.
  if (toolChoice && toolChoice !== 'none') return writeRequest({ ...prompt, format: undefined }, context);
  if (!BEFORE_GEMINI_3.test(context.model)) return writeRequest(prompt, context);
  if (toolChoice === 'none') return writeRequest({ ...prompt, tools: [], toolChoice: undefined }, context);
  if (format.schema) refuse(format.at, 'this model takes a schema or tools, not both');
  return withJsonMode(writeRequest)(prompt, context);
};
