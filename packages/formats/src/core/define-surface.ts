import { tryScanJson } from '@ace/json';
import { Answer } from './answer/answer.ts';
import type { AnswerFormat } from './answer/format.ts';
import { Relay } from './answer/relay.ts';
import type { ReplayFormat } from './replay/format.ts';
import { Replay } from './replay/index.ts';
import type { RequestFormat } from './request/format.ts';
import { parseRequest } from './request/parse.ts';
import type { DoorError, OwnAnswer, Reply, Surface, SurfaceName } from './surface.ts';
import type { NeutralAnswer } from './translate/answer.ts';

/** A count or an error of ACE's own, on one surface. */
export interface Composer {
  count(tokens: number): object;
  error(error: DoorError): object;
  errorHeaders?(error: DoorError): Record<string, string>;
}

function jsonReply(body: object, headers?: Record<string, string>): Reply {
  return { headers: { 'content-type': 'application/json', ...headers }, body: Buffer.from(JSON.stringify(body)) };
}

export function defineSurface(
  name: SurfaceName,
  request: RequestFormat,
  answers: AnswerFormat,
  composer: Composer,
  replays: ReplayFormat,
  write: (answer: OwnAnswer & NeutralAnswer) => object,
): Surface {
  const replay = new Replay(replays, answers);
  return {
    name,
    replay,
    streams: answers,
    parse: (body, summaries) => parseRequest(body, request, summaries),
    readAnswer(body, restorer, threaded) {
      const answer = new Answer(restorer, threaded);
      const root = tryScanJson(body);
      if (root?.kind === 'object') {
        answer.facts.state = root.get('error')?.kind === 'object' ? 'failed' : 'complete';
        answers.readBody(root, answer);
        answer.seal(root.get('error'));
        answer.restoreRemainder(root);
      }
      return { body: answer.takeRestored() ?? body, facts: answer.facts };
    },
    relayStream: (options) => new Relay(answers, options),
    composeAnswer(answer, stream) {
      const whole = jsonReply(write({ ...answer, thinking: '', signature: '', calls: [], stop: 'end' }));
      return (stream && replay.stream(whole.body, true)) || whole;
    },
    composeCount: (tokens) => jsonReply(composer.count(tokens)),
    composeError: (error) => jsonReply(composer.error(error), composer.errorHeaders?.(error)),
  };
}
