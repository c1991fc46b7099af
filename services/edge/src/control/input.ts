import { z } from 'zod';
import { AceError } from '../errors.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new AceError('invalid_request', problems.join('; '));
}

/** In milliseconds. */
export const duration = z
  .string()
  .regex(/^\d{1,6}[smhd]$/, 'must be a duration such as 90s, 15m, 12h or 30d')
  .transform((text) => Number.parseInt(text, 10) * (UNIT_MS[text.slice(-1)] ?? 0));

/** In milliseconds since 1970. */
export const futureTime = z
  .union(
    [
      duration.transform((ms) => Date.now() + ms),
      z.union([z.iso.date(), z.iso.datetime({ offset: true })]).transform((text) => Date.parse(text)),
    ],
    'must be a duration such as 30d, a date such as 2027-06-30, or a time such as 2027-06-30T12:00:00Z',
  )
  .refine((time) => time > Date.now(), 'must be in the future');

export const pageSize = (most: number) => z.coerce.number().int().min(1).max(most).default(100);

export const paging = (most: number) => ({ limit: pageSize(most), offset: z.coerce.number().int().min(0).default(0) });
