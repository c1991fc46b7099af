import { crc32 } from 'node:zlib';
import { applyTextEdits } from '@ace/json';
import { LRUCache } from 'lru-cache';
import type { Page } from '../../ledger/page.ts';
import type { AnswerHook } from '../../request/answer.ts';
import type { Stage, StageInput } from '../stage.ts';
import type { OwnWords } from './own-words.ts';
import type { Records, Settled } from './records.ts';
import { PlaceholderRestorer, type Restoring } from './restoring/restorer.ts';
import { Spellings } from './restoring/spellings.ts';
import { editsFor, Schemas } from './schemas/index.ts';
import { isInSight } from './schemas/kinds.ts';

const KEPT_SCHEMA_BYTES = 4 * 2 ** 20;
const NO_SPELLINGS = new Spellings(undefined);

const textsSent = (page: Page) =>
  page.spans.map(({ text }, index) => applyTextEdits(text, page.layer('pii_ner')?.edits[index] ?? []));

/** A steered place quotes its own pattern, which must not bring back a value that was hidden there. */
const hidesInPattern = (page: Page) =>
  page.spans.some(({ format }, index) => format === 'link' && page.layer('pii_ner')?.edits[index]);

/** What a request's values mean for its answer: schemas that let the model write their placeholders, and restoring. */
export class Answering {
  readonly #records: Records;
  readonly #ownWords: OwnWords;
  readonly #restores: boolean;
  /** By the key of the definitions. */
  readonly #schemas = new LRUCache<string, Schemas>({ maxSize: KEPT_SCHEMA_BYTES });

  constructor(records: Records, ownWords: OwnWords, restores: boolean) {
    this.#records = records;
    this.#ownWords = ownWords;
    this.#restores = restores;
  }

  prepare(stage: Stage): void {
    const { input } = stage;
    if (input.exchange.inbound.route.operation === 'embed') return;
    const settled = this.#records.settled(input);
    const { schemas, marks } = (settled && this.#widenSchemas(stage, settled)) ?? {};
    // A stored answer's schema is not known.
    const unmarks = marks || input.exchange.inbound.route.operation === 'lookup';
    // The values are read again, since the commit may swap in another request's layers.
    stage.onAnswer((warn) => this.#hook(input, this.#records.settled(input), { schemas, unmarks, warn }));
  }

  #widenSchemas(stage: Stage, settled: Settled): { schemas: Schemas; marks?: boolean } | undefined {
    const { sheet, view } = stage.input;
    const definitions = sheet.instructions[1];
    if (!definitions) return undefined;
    const { key } = definitions;
    const schemas = this.#schemas.get(key) ?? new Schemas(view.definitions.schemas());
    if (!this.#schemas.has(key))
      this.#schemas.set(key, schemas, { size: view.definitions.raw.reduce((sum, { length }) => sum + length, 0) });
    const widenings = settled.once('widenings', key, () => schemas.widenings(settled.record));
    if (widenings.length === 0) return { schemas };
    const maySteer = widenings.some(({ demand }) => demand) && !hidesInPattern(definitions);
    const texts = maySteer ? [[sheet.system], sheet.turns] : [];
    const [system = [], turns = []] = texts.map((pages) => pages.flatMap(textsSent));
    const steered = widenings.map(
      ({ demand }) => maySteer && demand !== undefined && !isInSight(demand.label, system, turns),
    );
    stage.edit(...editsFor(widenings, view.definitions.schemas(), steered));
    stage.measure(true, { schemas_widened: widenings.length });
    sheet.noteDefinitionsEdited(String(crc32(JSON.stringify([widenings, steered]))));
    return { schemas, marks: steered.includes(true) };
  }

  #hook(
    { sheet }: StageInput,
    settled: Settled | undefined,
    { schemas, unmarks, warn }: Omit<Restoring, 'record' | 'spellings'>,
  ): AnswerHook {
    const promptKey = sheet.turns.findLast((page) => page.turn?.role !== 'assistant')?.key;
    const restored = this.#restores ? settled : undefined;
    const restorer = new PlaceholderRestorer({
      record: restored?.record,
      spellings: restored?.once('spellings', '', () => new Spellings(restored.record)) ?? NO_SPELLINGS,
      schemas,
      unmarks,
      warn: (problem) => this.#restores && warn(problem),
    });
    return {
      restorer,
      answered: () => this.#ownWords.remember(promptKey, restorer.said),
      heldNote: () => settled?.once('note', '', () => settled.record.asNote()),
    };
  }
}
