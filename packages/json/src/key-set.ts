import { hash } from 'node:crypto';

/** V8 hashes longer strings by their length alone, which would make a set of them quadratic. */
const LONG_KEY = 8192;

/** The keys seen in one object. */
export class KeySet {
  private readonly members = new Set<string>();

  /** False if the key was already there. */
  add(key: string): boolean {
    const { size } = this.members;
    // The prefixes part digests from keys, and keep integer-like keys on V8's seeded hash.
    const member = key.length > LONG_KEY ? `#${hash('sha256', Buffer.from(key, 'utf16le'))}` : `=${key}`;
    return this.members.add(member).size > size;
  }
}
