import { JsonPatch, tryScanJson } from '@ace/json';
import { InvokeFraming, sseText, surfaces } from '@ace/surfaces';
import { withoutCarriedState } from '../carried.ts';
import { errorsFor, FailedAnswerError, forDoor, readFailure, refuse } from '../errors.ts';
import { rootOf } from '../json.ts';
import { toJson } from '../to-json.ts';
import type { RequestOptions, StreamTranslation, Translation, Translator } from '../translator.ts';

const door = surfaces.anthropic;
/** The ARN of a profile or of provisioned throughput does not name its model. */
const MAY_BE_CLAUDE = /claude|^arn:/;

/** The same body, with the model left to the path, and the version and betas moved in from the headers. */
function invokeBody(body: Buffer, options: RequestOptions, counting: boolean): Buffer {
  const { model, headers } = options;
  if (!MAY_BE_CLAUDE.test(model)) refuse('model', 'on Bedrock, this door reaches only Claude');
  const root = rootOf(withoutCarriedState('anthropic', body), options);
  const patch = new JsonPatch(root).set(root, ['anthropic_version'], '"bedrock-2023-05-31"');
  for (const member of root) if (member.key === 'model' || member.key === 'stream') patch.remove(member);
  const inBody = [...(root.get('anthropic_beta') ?? [])].map((beta) => beta.string);
  const inHeader = [headers?.['anthropic-beta'] ?? []].flat().flatMap((list) => list.split(','));
  const betas = new Set([...inBody, ...inHeader].flatMap((beta) => beta?.trim() || []));
  if (betas.size > 0) patch.set(root, ['anthropic_beta'], JSON.stringify([...betas]));
  // Bedrock counts only a body that it could answer.
  if (counting && !root.get('max_tokens')) {
    patch.set(root, ['max_tokens'], `${(root.get('thinking')?.get('budget_tokens')?.number ?? 0) + 1}`);
  }
  return patch.apply();
}

function stream(): StreamTranslation {
  const framing = new InvokeFraming();
  const reframe = (frame: Buffer) => {
    const event = framing.decode(frame);
    if (!event.isError) return sseText(event);
    const failure = forDoor(door, readFailure(tryScanJson(event.data), event.type));
    return sseText({ type: 'error', data: door.composeError(failure).body });
  };
  return { push: (chunk) => Buffer.from(framing.split(chunk).map(reframe).join('')), end: () => Buffer.alloc(0) };
}

function translation(action: string, body: Buffer, answer: Translation['answer']): Translation {
  return { action, body, warnings: [], answer, stream, error: errorsFor(door) };
}

function readCount(body: Buffer): Buffer {
  const tokens = tryScanJson(body)?.get('inputTokens')?.number;
  if (tokens === undefined) throw new FailedAnswerError('The provider sent no token count.');
  return door.composeCount(tokens).body;
}

export const claudeOnBedrock: Translator = {
  reaches: (model) => MAY_BE_CLAUDE.test(model),
  request(body, options) {
    const action = options.stream ? 'invoke-with-response-stream' : 'invoke';
    return translation(action, invokeBody(body, options, false), (answer) => answer);
  },
  count(body, options) {
    const invokeModel = { body: invokeBody(body, options, true).toString('base64') };
    return translation('count-tokens', toJson({ input: { invokeModel } }, body), readCount);
  },
};
