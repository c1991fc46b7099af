import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { AceError } from '../errors.ts';

const CIPHER = 'aes-256-ctr';
/** Under a socket's chunk, so that those are written without another copy. */
const PIECE_BYTES = 32 * 1024;

/** Bytes that wait on the disk, under a key that only this object has, in a file that has no name. */
export class Spool {
  readonly #file: FileHandle;
  readonly #secret = [randomBytes(32), randomBytes(16)] as const;
  readonly #cipher = createCipheriv(CIPHER, ...this.#secret);
  #unwritten: Buffer[] = [];
  #written = 0;
  size = 0;

  private constructor(file: FileHandle) {
    this.#file = file;
  }

  static async open(folder: string): Promise<Spool> {
    const path = join(folder, `upload-${randomUUID()}`);
    await mkdir(folder, { recursive: true, mode: 0o700 }).catch(noRoom);
    const file = await open(path, 'wx+', 0o600).catch(noRoom);
    await unlink(path);
    return new Spool(file);
  }

  /** One at a time. */
  async write(bytes: Buffer): Promise<void> {
    this.#unwritten.push(this.#cipher.update(bytes));
    this.size += bytes.length;
    if (this.size - this.#written >= PIECE_BYTES) await this.#flush();
  }

  /** From the start, as often as needed. */
  async *read(): AsyncGenerator<Buffer> {
    await this.#flush();
    const decipher = createDecipheriv(CIPHER, ...this.#secret);
    const piece = Buffer.allocUnsafe(PIECE_BYTES);
    for (let at = 0; at < this.size; ) {
      const { bytesRead } = await this.#file.read(piece, 0, PIECE_BYTES, at);
      at += bytesRead;
      yield decipher.update(piece.subarray(0, bytesRead));
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  async #flush(): Promise<void> {
    const pieces = this.#unwritten.splice(0);
    this.#written = this.size;
    await this.#file.writeFile(pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces)).catch(noRoom);
  }
}

function noRoom({ code }: NodeJS.ErrnoException): never {
  throw new AceError('overloaded', `ACE cannot keep the upload in its data folder (${code}).`, {
    onRecord: true,
    retryAfterSeconds: 30,
  });
}
