import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from 'fastify';
import type { Edge } from '../edge.ts';
import { AceError, withoutMessage } from '../errors.ts';
import { isSession } from '../identity/sessions.ts';
import type { Caller } from '../request/exchange.ts';
import { DOORS, OPENAI_ROOTS, surfaceAt } from './doors.ts';
import { createListener } from './listener.ts';
import { errorAnswer, refuse } from './outlet.ts';
import { withOwnCredential } from './own-credential.ts';
import { ACE_KEY_HEADER, offeredKeys, queryOf } from './request.ts';
import { tokenChecker, verdictOn } from './tokens.ts';
import { visit } from './visit.ts';

function noSchemas(): never {
  throw new Error('Routes take no schema: check input with zod.');
}

export function createApp(edge: Edge): FastifyInstance {
  const fail = async (error: unknown, request: FastifyRequest, reply: FastifyReply) => {
    const refusal = isFrameworkRefusal(error) ? new AceError('invalid_request', error.message) : AceError.from(error);
    if (refusal.cause) edge.log.error({ error: withoutMessage(refusal.cause) }, 'a request failed');
    await refuse(request.raw, reply.hijack().raw, errorAnswer(surfaceAt(request.url), refusal));
  };
  const app = fastify({
    serverFactory: (handler) => createListener(handler, () => edge.drain.started),
    forceCloseConnections: true,
    // Bedrock's model ids can be ARNs.
    routerOptions: { maxParamLength: 2048, ignoreDuplicateSlashes: true },
    frameworkErrors: fail,
    // Without compilers of ours, Fastify loads Ajv and its serializer.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.setErrorHandler(fail);
  app.setNotFoundHandler(notFound);
  app.addHook('onRequest', tokenChecker(edge.signIn));
  // Handlers read the body themselves, once they know the caller.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  for (const root of OPENAI_ROOTS)
    app.get(`${root}/responses`, () => {
      throw new AceError('websocket_unsupported', 'ACE serves Responses over HTTP only. Use POST.');
    });
  for (const door of DOORS) {
    const onRequest = async (request: FastifyRequest<{ Params: Record<string, string> }>, reply: FastifyReply) => {
      const route = door.route(request.params) ?? notFound(request);
      const query = queryOf(request.url);
      const caller = callerOf(edge, request, query);
      query.delete('key');
      await visit(edge, reply, {
        caller,
        surface: route.surface,
        inboundOf: (body) => ({ route, query, headers: request.headers, body }),
        serve: edge.serve,
      });
    };
    // A visit takes the reply over, so the steps between Fastify's first hook and its handler are spared.
    for (const url of door.paths)
      app.route({ method: door.method, url, onRequest, handler() {}, exposeHeadRoute: false });
  }
  return app;
}

export function callerOf(edge: Edge, request: FastifyRequest, query = queryOf(request.url)): Caller {
  const keys = offeredKeys(request.headers, query);
  let refusal: AceError | undefined;
  for (const key of keys) {
    const found = holderOf(edge, request, key);
    if (found instanceof AceError) refusal = found;
    else if (found) return withOwnCredential(edge, found, key, request.headers, query);
  }
  if (refusal) throw refusal;
  if (!keys.every((key) => edge.control.canJudge(key)))
    throw new AceError('store_unavailable', 'ACE cannot check this key until its store answers. Try again.');
  if (request.headers[ACE_KEY_HEADER]) throw new AceError('invalid_api_key', 'x-ace-key holds no valid ACE key.');
  const problem = keys.length > 0 ? 'That is not a valid ACE key.' : 'The request has no key.';
  throw new AceError('invalid_api_key', `${problem} Give your ACE key to the SDK where the vendor's key would go.`);
}

/** An error is the reason why a sign-in token is refused. */
function holderOf(edge: Edge, request: FastifyRequest, key: string): Caller | AceError | undefined {
  // A session opens the console only.
  const verdict = isSession(key) ? undefined : verdictOn(request, key);
  if (verdict && !(verdict instanceof AceError)) return edge.control.admit(verdict);
  // A key may happen to look like a token.
  return edge.authenticate(key) ?? verdict;
}

function notFound(request: FastifyRequest): never {
  throw new AceError('not_found', `ACE does not serve ${request.method} ${request.url.split('?')[0]}.`);
}

function isFrameworkRefusal(error: unknown): error is Error {
  return error instanceof Error && 'statusCode' in error && Number(error.statusCode) < 500;
}
