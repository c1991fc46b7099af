import type { EditPiece } from './edit-pieces.ts';
import type { JsonNode } from './node.ts';
import { KeptValues } from './origin.ts';
import { exportScan, importScan } from './scan.ts';

/** Spare room, so that a document can grow for a while in place. */
const ROOM = 1.25;

/**
 * A private copy of a scanned document, for scanning its successor. Holding the document itself would move it to V8's
 * old generation, where collecting it costs more than copying what has changed.
 */
export class EarlierDocument {
  #bytes = Buffer.alloc(0);
  #slots = new Int32Array(0);
  #length = 0;
  #used = 0;
  #tailStart = 0;
  /** How many bytes of the last successor the copy already holds. */
  #shared = 0;

  get memoryBytes(): number {
    return this.#bytes.length + this.#slots.byteLength;
  }

  opensLike(bytes: Buffer, length: number): boolean {
    return length <= this.#length && this.#bytes.compare(bytes, 0, length, 0, length) === 0;
  }

  /** Scans what is new in `bytes`, after which `scanJson(bytes)` has nothing to do. Gives the length of the shared start. */
  resume(bytes: Buffer): number {
    const shared = sharedStart(this.#bytes.subarray(0, this.#length), bytes);
    const pieces: EditPiece[] = [[0, shared]];
    const tailAt = bytes.length - (this.#length - this.#tailStart);
    if (tailAt >= shared && this.#bytes.compare(bytes, tailAt, bytes.length, this.#tailStart, this.#length) === 0) {
      pieces.push(bytes.subarray(shared, tailAt), [this.#tailStart, this.#length]);
    }
    importScan(bytes, exportScan(bytes, new KeptValues({ slots: this.#slots, used: this.#used, pieces })));
    this.#shared = shared;
    return shared;
  }

  /** Becomes a copy of the document last resumed, if any was. The next one may also end as this does from `tailStart`. */
  follow({ tape }: JsonNode, tailStart: number): void {
    const { bytes, slots } = tape;
    const used = tape.after(0);
    const fits = bytes.length <= this.#bytes.length;
    const from = fits ? this.#shared : 0;
    if (!fits) this.#bytes = Buffer.allocUnsafeSlow(Math.ceil(bytes.length * ROOM));
    if (used > this.#slots.length) this.#slots = new Int32Array(Math.ceil(used * ROOM));
    bytes.copy(this.#bytes, from, from);
    this.#slots.set(slots.subarray(0, used));
    [this.#length, this.#used, this.#tailStart, this.#shared] = [bytes.length, used, tailStart, 0];
  }
}

function sharedStart(a: Buffer, b: Buffer): number {
  let [same, most] = [0, Math.min(a.length, b.length)];
  while (same < most) {
    const middle = (same + most + 1) >>> 1;
    if (a.compare(b, same, middle, same, middle) === 0) same = middle;
    else most = middle - 1;
  }
  return same;
}
