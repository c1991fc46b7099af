import type { Keyring } from './keyring.ts';

const FORMAT_VERSION = 1;

export const sealJson = (keyring: Keyring, value: unknown): Buffer =>
  keyring.seal(Buffer.from(JSON.stringify({ format: FORMAT_VERSION, value })));

/** Undefined for a value that is absent, damaged, or of another format. */
export function openJson<Value>(keyring: Keyring, sealed: Buffer | undefined): Value | undefined {
  const plain = sealed && keyring.open(sealed);
  const record: { format: number; value: Value } | undefined = plain && JSON.parse(plain.toString());
  return record?.format === FORMAT_VERSION ? record.value : undefined;
}
