import type { Keyring } from '@ace/runtime';

export const DIGEST_LENGTH = 12;
const LONGEST_LABEL = 64;
const LABEL = `[A-Z][A-Z0-9_]{0,${LONGEST_LABEL - 1}}`;

export const PLACEHOLDER = new RegExp(`\\[${LABEL}_[0-9a-f]{${DIGEST_LENGTH}}\\]`, 'g');
/** Matches text that more characters could turn into a placeholder. */
export const PLACEHOLDER_START = new RegExp(`^\\[(?:${LABEL}(?:_[0-9a-f]{0,${DIGEST_LENGTH}})?)?$`);

/** A value that was only ever seen as a JSON number is marked as one. */
export type Value = string | { number: string };
/** Values by placeholder. Null marks one that stood for two values, which is never restored. */
export type Values = Record<string, Value | null>;

export const textOf = (value: Value): string => (typeof value === 'string' ? value : value.number);

export function placeholderFor(keyring: Keyring, tenant: string, label: string, value: string): string {
  return `[${label}_${keyring.digest('placeholder', tenant, value).slice(0, DIGEST_LENGTH)}]`;
}

export function labelOf(placeholder: string): string {
  return placeholder.slice(1, -DIGEST_LENGTH - 2);
}

/** For fields in which vendors allow no brackets, and some no underscore. */
export function asIdentifier(placeholder: string): string {
  return placeholder.slice(1, -1).replaceAll('_', '-');
}

export function addValue(values: Values, placeholder: string, value: Value | null): void {
  const known = values[placeholder];
  if (known === undefined) values[placeholder] = value;
  else if (known === null || value === null || textOf(known) !== textOf(value)) values[placeholder] = null;
  else if (typeof value === 'string') values[placeholder] = value;
}

export function mergeValues(sources: Iterable<Values | undefined>): Values {
  const merged: Values = {};
  for (const source of sources) {
    for (const [placeholder, value] of Object.entries(source ?? {})) addValue(merged, placeholder, value);
  }
  return merged;
}
