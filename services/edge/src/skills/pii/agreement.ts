// The model can match a question to a record in the system prompt only if both hide a value alike, or neither does.
import { crc32 } from 'node:zlib';
import { isEverydayWord } from '@ace/patterns';
import type { Page } from '../../ledger/page.ts';
import type { StageInput } from '../stage.ts';
import { CarriedValues, type Carries, withParts } from './carried.ts';
import { partsOf } from './name-parts.ts';
import type { Found, Note } from './note.ts';
import { foundIn, type OnRecord } from './on-record.ts';
import { noteOf, type Records, type Settled } from './records.ts';
import { Redaction } from './redaction.ts';
import type { Rules } from './rules.ts';

/** What a page's edits owe to the instructions. It ends the policy of its layer. */
const basisOf = (influences: readonly unknown[]) =>
  influences.length > 0 ? `+${crc32(JSON.stringify(influences))}` : '';

/** What `staysClear` let through, or would. */
export const clearBasis = (note: Note, carries: Carries): string => basisOf(withParts(foundIn(note)).filter(carries));

const bases = new WeakMap<Note, string>();

/** What scanned instructions decide for the turns: their values, which spread, and how names are shown. */
export const scannedBasis = (instructions: readonly Page[]): string =>
  instructions
    .map((page) => {
      const note = noteOf(page);
      if (note && !bases.has(note))
        bases.set(note, basisOf([...Object.keys(note.values), ...(note.speaksOfParts ? ['parts'] : [])]));
      return note ? bases.get(note) : '';
    })
    .join('');

/** Keeps the instructions, which are the system prompt and the definitions, and the conversation in step. */
export class Agreement {
  readonly #carried = new CarriedValues();
  readonly #records: Records;

  constructor(records: Records) {
    this.#records = records;
  }

  /** Which of `values`, and of their parts, unscanned instructions take to the vendor anyway. */
  carries({ sheet, exchange }: StageInput, values: Iterable<Found>, { detector }: Rules): Promise<Carries> {
    return this.#carried.in(sheet.instructions, withParts(values), exchange.caller.tenant.name, detector);
  }

  /** For unscanned instructions: the basis that each note on record should have. */
  async clearBases(input: StageInput, rules: Rules): Promise<ReadonlyMap<Note, string> | undefined> {
    const settled = this.#records.settled(input);
    return settled?.once('bases', keysOf(input), async () => {
      const carries = await this.carries(input, settled.notes.flatMap(foundIn), rules);
      return new Map(settled.notes.map((note) => [note, clearBasis(note, carries)]));
    });
  }

  /**
   * Scanned instructions are redacted by themselves, so that every conversation sends the same bytes. One that knows a
   * value which was missed there, or knows it by another placeholder, gets a variant of its own.
   */
  async varyInstructions(input: StageInput, rules: Rules): Promise<void> {
    if (input.view.system.length + input.view.definitions.raw.length === 0) return;
    const settled = this.#records.settled(input);
    if (!settled) return;
    const strays = await settled.once('strays', keysOf(input), () => this.#straysOf(input, settled, rules));
    for (const [page, values] of input.sheet.instructions.map((each, index) => [each, strays[index]] as const)) {
      const layer = page.layer<Note>('pii_ner');
      if (!values || !layer?.note) continue;
      const { record } = settled;
      const placeholders = withParts([...values, ...foundIn(layer.note)]).map((found) => record.find(...found));
      await input.sheet.vary(page, basisOf([layer.policy, layer.final, values, placeholders]));
      if (page.layer('pii_ner')) continue;

      const redaction = new Redaction(input.exchange.caller.tenant.name, rules.detector);
      await redaction.read(page);
      redaction.assumeFound(page, layer.edits);
      await redaction.spread([page], [...values, ...foundIn(layer.note)]);
      const { edits, note } = await redaction.redact(page, this.#records.draft(input));
      if (layer.note.speaksOfParts) note.speaksOfParts = true;
      page.write({ ...layer, edits, note }, 'redaction_caught_up');
    }
  }

  /** For each page of instructions that needs a variant, the values that it holds in clear or under another placeholder. */
  async #straysOf(
    { sheet, exchange }: StageInput,
    { record }: Settled,
    rules: Rules,
  ): Promise<(Found[] | undefined)[]> {
    const sure = withParts(record.found()).filter(([, text]) => !isEverydayWord(text));
    const strays: (Found[] | undefined)[] = [];
    for (const page of sheet.instructions) {
      const note = noteOf(page);
      const absent = note ? sure.filter((found) => !isHiddenIn(note, found, record)) : [];
      const carried = absent.filter(
        await this.#carried.in([page], absent, exchange.caller.tenant.name, rules.detector),
      );
      strays.push(carried.length > 0 || (note && record.atOdds.has(note)) ? carried : undefined);
    }
    return strays;
  }
}

const keysOf = ({ sheet }: StageInput) => sheet.instructions.map(({ key }) => key).join();

function isHiddenIn({ values }: Note, [label, text]: Found, record: OnRecord): boolean {
  const texts = label === 'PERSON' && !record.find(label, text) ? partsOf(text).map((part) => part.text) : [text];
  return texts.flatMap((each) => record.find(label, each) ?? []).every((placeholder) => placeholder in values);
}
