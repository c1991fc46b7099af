import { fitToClaude, limitMarkers } from '../claude/settings.ts';
import { replayThoughts } from '../claude/thoughts.ts';
import { refuse, refuseIfGiven } from '../errors.ts';
import { unlessEmpty, verbatim } from '../json.ts';
import { flatMap } from '../lists.ts';
import { Source } from '../literal.ts';
import type { Target } from '../pair.ts';
import { type Cacheable, type Context, type Media, outputCap, type Part, type Prompt, text } from '../prompt.ts';
import { levelOf } from '../reasoning.ts';
import { writeStops } from '../stops.ts';
import { alternating, isSpoken } from '../turns.ts';
import { converseReader } from './read-answer.ts';

const TAKES_MARKERS = /claude|nova/;
const DOCUMENT_FORMATS = new Map([
  ['application/pdf', 'pdf'],
  ['application/msword', 'doc'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
  ['application/json', 'txt'],
  ['text/csv', 'csv'],
  ['text/html', 'html'],
  ['text/markdown', 'md'],
]);

/** `ordinal` makes a document's name unique, as Converse demands. */
function writeMedia({ mime, base64, name = 'document', at }: Media, ordinal: number): object {
  const source = { bytes: base64 ?? refuse(at, 'it takes media only as data') };
  const [kind = '', subtype] = mime.split('/');
  if (kind === 'image' || kind === 'audio' || kind === 'video') return { [kind]: { format: subtype, source } };
  const format =
    DOCUMENT_FORMATS.get(mime) ?? (kind === 'text' ? 'txt' : refuse(at, 'it cannot read this type of file'));
  const plainName = name
    .slice(0, 150)
    .replace(/[^a-z\d()[\]-]+/gi, ' ')
    .trim();
  return { document: { format, name: `${plainName} (${ordinal})`.trim(), source } };
}

function blockWriter(): (part: Part) => object {
  let media = 0;
  return function write(part): object {
    switch (part.type) {
      case 'text':
        return { text: part.text };
      case 'media':
        return writeMedia(part, ++media);
      case 'call':
        return { toolUse: { toolUseId: part.id, name: part.name, input: new Source(part.args) } };
      case 'result':
        return { toolResult: { toolUseId: part.call.id, content: part.content.filter(isSpoken).map(write) } };
      case 'thinking': {
        const { text, signature } = part;
        return {
          reasoningContent: part.redacted ? { redactedContent: signature } : { reasoningText: { text, signature } },
        };
      }
    }
  };
}

function narrated(part: Part): Part[] {
  const { cache } = part;
  if (part.type === 'call') return [text(`Tool call ${part.id}: ${part.name}(${part.args})`, cache)];
  return part.type === 'result' ? [text(`Result of tool call ${part.call.id}:`, cache), ...part.content] : [part];
}

/** Converse cannot forbid calls, and takes tool blocks only beside tools. So without usable tools they become text. */
function withoutIdleTools(prompt: Prompt): Prompt {
  if (prompt.tools.length > 0 && prompt.toolChoice !== 'none') return prompt;
  const turns = prompt.turns.map(({ role, parts }) => ({ role, parts: flatMap(parts, narrated) }));
  return { ...prompt, turns, tools: [], toolChoice: undefined };
}

function fitToOther(given: Prompt, context: Context) {
  const { settings, reasoning } = given;
  refuseIfGiven(settings.topK, settings.seed, settings.frequencyPenalty, settings.presencePenalty);
  const ordered = alternating(given);
  const { turns, signing } = replayThoughts(ordered, context.model, false, context);
  const prompt = { ...ordered, turns };
  limitMarkers(prompt);
  const effort =
    reasoning && reasoning.effort !== 'none' ? levelOf(reasoning, ['low', 'medium', 'high'], context) : undefined;
  return { prompt, signing, maxTokens: outputCap(prompt, context), thinking: undefined, effort };
}

export const converseTarget: Target = (given, context) => {
  const { model } = context;
  const fit = model.includes('claude') ? fitToClaude : fitToOther;
  const { prompt, signing, maxTokens, thinking, effort } = fit(withoutIdleTools(given), context);
  const { settings, toolChoice } = prompt;
  refuseIfGiven(settings.serialCalls);
  const schema = prompt.format?.schema;

  const writeBlock = blockWriter();
  const marked = (block: object, { cache }: Cacheable) =>
    cache && TAKES_MARKERS.test(model)
      ? [block, { cachePoint: { type: 'default', ttl: cache === '1h' ? cache : undefined } }]
      : [block];
  const writeBlocks = (parts: Part[]) => flatMap(parts, (part) => marked(writeBlock(part), part));
  const tools = flatMap(prompt.tools, (tool) => {
    const { name, description, strict } = tool;
    return marked({ toolSpec: { name, description, inputSchema: { json: tool.schema }, strict } }, tool);
  });
  return {
    action: context.stream ? 'converse-stream' : 'converse',
    signing,
    reader: () => converseReader(signing),
    body: {
      toolConfig: unlessEmpty({
        tools: unlessEmpty(tools),
        toolChoice: typeof toolChoice === 'object' ? { tool: toolChoice } : toolChoice && { any: {} },
      }),
      system: unlessEmpty(writeBlocks(prompt.system)),
      messages: prompt.turns.map(({ role, parts }) => ({ role, content: writeBlocks(parts) })),
      inferenceConfig: unlessEmpty({
        maxTokens,
        temperature: verbatim(settings.temperature),
        topP: verbatim(settings.topP),
        stopSequences: writeStops(prompt, { needsText: true }),
      }),
      outputConfig: unlessEmpty({
        effort,
        textFormat: schema && {
          type: 'json_schema',
          structure: { jsonSchema: { name: prompt.format?.name, schema: schema.text } },
        },
      }),
      additionalModelRequestFields: unlessEmpty({ thinking, top_k: verbatim(settings.topK) }),
    },
  };
};
