import { hash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import { ADMIN_PREFIX, OPERATIONS } from '../control/operations.ts';
import type { Edge } from '../edge.ts';
import { AceError } from '../errors.ts';
import { readJson } from './request-input.ts';

const digest = (text: string) => hash('sha256', text, 'buffer');

export function isOperator({ deployment: { adminToken } }: Edge, request: FastifyRequest): boolean {
  const offered = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  return adminToken !== undefined && offered !== undefined && timingSafeEqual(digest(offered), digest(adminToken));
}

/** Guards every route under the prefix, whoever adds it later, and serves the operator's operations. */
export function addAdminRoutes(app: FastifyInstance, edge: Edge): void {
  const guard: onRequestHookHandler = (request, _reply, done) => {
    if (isOperator(edge, request)) return done();
    const message = edge.deployment.adminToken
      ? 'The admin API takes ACE_ADMIN_TOKEN as a bearer token.'
      : 'The admin API is closed, because this edge has no ACE_ADMIN_TOKEN.';
    done(new AceError('invalid_api_key', message));
  };
  // The matched route decides, since one route has many spellings in a URL.
  app.addHook('onRoute', (route) => {
    if (route.url.startsWith(ADMIN_PREFIX)) route.onRequest = [guard, route.onRequest ?? []].flat();
  });
  // Without the token, a path that does not exist looks like any other.
  app.all(`${ADMIN_PREFIX}*`, (_request, reply) => reply.callNotFound());

  for (const { method, path, run } of Object.values(OPERATIONS)) {
    app.route({
      method,
      url: path,
      async handler(request, reply) {
        const input = method === 'GET' ? { ...(request.query as object) } : await readJson(request);
        // One token serves every operator, so a name is the caller's own claim.
        const name = /^[\w.@-]{1,64}$/.exec(String(request.headers['x-ace-operator'] ?? ''))?.[0];
        await edge.finaliser.recorded();
        reply.header('cache-control', 'no-store');
        return run(edge.control, input, `${name ?? 'operator'} (admin API, ${request.ip})`);
      },
    });
  }
}
