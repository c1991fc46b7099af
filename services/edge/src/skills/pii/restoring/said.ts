import type { OffsetUnit } from '@ace/formats';
import type { Value } from '../note.ts';

export interface Restoration {
  /** In the text that the caller received. */
  start: number;
  end: number;
  placeholder: string;
  value: Value;
  /** What the model wrote in its place. */
  spelling: string;
}

const LOW_SURROGATES = /[\udc00-\udfff]/g;
const MEASURES: Record<OffsetUnit, (text: string) => number> = {
  'code points': (text) => text.length - (text.match(LOW_SURROGATES)?.length ?? 0),
  bytes: (text) => Buffer.byteLength(text),
};

/** One text of an answer as the caller received it. */
export class Said {
  readonly format: 'text' | 'json';
  text = '';
  readonly restorations: Restoration[] = [];
  /** By unit: where each restored place ended in the model's text, with the growth up to there. */
  readonly #moves: Partial<Record<OffsetUnit, [end: number, growth: number][]>> = {};

  constructor(format: Said['format']) {
    this.format = format;
  }

  /** The text with a space in place of each restored value. */
  get ownWords(): string {
    const starts = [0, ...this.restorations.map(({ end }) => end)];
    return starts.map((start, index) => this.text.slice(start, this.restorations[index]?.start)).join(' ');
  }

  /** Where an offset in the model's text lies in this one. */
  offsetOf(offset: number, unit: OffsetUnit): number {
    const measure = MEASURES[unit];
    this.#moves[unit] ??= [];
    const moves = this.#moves[unit];
    for (const { start, end, spelling } of this.restorations.slice(moves.length)) {
      const [position, growth] = moves.at(-1) ?? [0, 0];
      const between = measure(this.text.slice(this.restorations[moves.length - 1]?.end ?? 0, start));
      moves.push([
        position + between + spelling.length,
        growth + measure(this.text.slice(start, end)) - spelling.length,
      ]);
    }
    return offset + (moves.findLast(([end]) => end <= offset)?.[1] ?? 0);
  }
}
