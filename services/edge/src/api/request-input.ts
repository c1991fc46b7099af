import { scanJson } from '@ace/json';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { checked } from '../control/input.ts';
import { AceError } from '../errors.ts';
import { readBody } from '../http/request.ts';

/** A body that is settings rather than a prompt, so that its bytes need not survive. */
export async function readJson(request: FastifyRequest, maxBytes = Number.POSITIVE_INFINITY): Promise<unknown> {
  const body = await readBody(request.raw, (bytes) =>
    bytes > maxBytes ? new AceError('request_too_large', `The body is larger than ${maxBytes} bytes.`) : undefined,
  );
  // The scanner refuses deep nesting, and its errors quote nothing.
  return JSON.parse(scanJson(body).source);
}

export const readQuery = <T>(schema: z.ZodType<T>, { query }: FastifyRequest): T =>
  checked(schema, { ...(query as object) });
