import type { Page } from '../../ledger/page.ts';
import type { Layer } from '../../ledger/record.ts';
import type { MediaScan } from '../media/scan.ts';
import type { StageInput } from '../stage.ts';
import { type Agreement, clearBasis, scannedBasis } from './agreement.ts';
import { placerForEmbeddings } from './hiding.ts';
import { speaksOfParts } from './name-parts.ts';
import type { Note } from './note.ts';
import { foundIn, type OnRecord } from './on-record.ts';
import { noteOf, type Records } from './records.ts';
import type { RedactedSpan, Redaction } from './redaction.ts';
import type { Rules } from './rules.ts';

/** Decides which of one request's pages need redacting, and writes their layers. */
export class Writing {
  readonly #input: StageInput;
  readonly #rules: Rules;
  readonly #scansInstructions: boolean;
  readonly #records: Records;
  readonly #agreement: Agreement;
  readonly #media: MediaScan;
  /** Whether the model has yet finished a page that had been cut. */
  #learnedMore = false;

  constructor(
    input: StageInput,
    rules: Rules,
    scansInstructions: boolean,
    records: Records,
    agreement: Agreement,
    media: MediaScan,
  ) {
    this.#media = media;
    this.#input = input;
    this.#rules = rules;
    this.#scansInstructions = scansInstructions;
    this.#records = records;
    this.#agreement = agreement;
  }

  /** Those that are new or unfinished, and those redacted under other rules or for other instructions. Oldest first. */
  async pendingPages(): Promise<Page[]> {
    const { sheet } = this.#input;
    const { policy, releasedPolicy } = this.#rules;
    if (!this.#scansInstructions) for (const page of sheet.instructions) page.retire('pii_ner');
    const instructions = this.#scansInstructions ? sheet.instructions.filter((page) => !this.#isFinal(page)) : [];
    const clearBases = this.#scansInstructions ? undefined : await this.#agreement.clearBases(this.#input, this.#rules);
    const scanned = instructions.length > 0 ? undefined : scannedBasis(sheet.instructions);
    const lastAnswer = sheet.turns.findLastIndex(({ turn }) => turn?.role === 'assistant');

    const isCurrent = (page: Page, index: number) => {
      const layer = page.layer<Note>('pii_ner');
      if (!layer?.note || !this.#isFinal(page)) return false;
      const isHistory = index <= lastAnswer;
      const basis = this.#scansInstructions ? scanned : (clearBases?.get(layer.note) ?? '');
      if (layer.policy === releasedPolicy) return isHistory || this.#scansInstructions || basis === '';
      // Values that reach the system prompt later do not reach back into history, as no later value does.
      return (this.#scansInstructions && isHistory && !layer.note.clear) || layer.policy === policy + basis;
    };
    return [...instructions, ...sheet.conversation.filter((page, index) => !isCurrent(page, index))];
  }

  async write(redaction: Redaction, pending: readonly Page[], finished: ReadonlySet<Page>): Promise<void> {
    const input = this.#input;
    const { sheet, exchange } = input;
    const { policy } = this.#rules;
    const [shared, turns] = [true, false].map((is) =>
      pending.filter((page) => sheet.instructions.includes(page) === is),
    );
    for (const page of shared ?? []) {
      await redaction.spread([page], this.#foundBefore([page]));
      const record = withNames(this.#records.empty(exchange.caller.tenant.name), redaction, [page]);
      if (!this.#isDue(page, finished)) continue;
      const redacted = await redaction.redact(page, record);
      if (page === sheet.system && page.spans.some(({ text }) => speaksOfParts(text)))
        redacted.note.speaksOfParts = true;
      await this.#write(page, policy, finished, redacted);
    }
    if (!turns?.length) return;

    const record = this.#records.draft(input);
    await redaction.spread(turns, [...record.found(), ...this.#foundBefore(turns)]);
    withNames(record, redaction, turns);
    const placer = exchange.inbound.route.operation === 'embed' ? placerForEmbeddings(record) : record;
    const carries = this.#scansInstructions
      ? undefined
      : await this.#agreement.carries(input, redaction.foundIn(turns), this.#rules);
    for (const page of turns) {
      if (!this.#isDue(page, finished, carries && ((note) => clearBasis(note, carries)))) continue;
      const redacted = await redaction.redact(page, placer, carries, noteOf(sheet.system)?.speaksOfParts);
      const basis = carries ? clearBasis(redacted.note, carries) : scannedBasis(sheet.instructions);
      await this.#write(page, policy + basis, finished, redacted);
    }
  }

  #isFinal(page: Page): boolean {
    const layer = page.layer('pii_ner');
    return layer?.final === true && this.#followsRules(layer);
  }

  #followsRules({ policy }: Layer): boolean {
    return policy.startsWith(this.#rules.policy) || policy === this.#rules.releasedPolicy;
  }

  /** What was found in a page stays found, even if the model is shed this time. */
  #foundBefore(pages: readonly Page[]) {
    return pages.flatMap((page) => noteOf(page) ?? []).flatMap(foundIn);
  }

  /** A turn that was cut keeps its bytes until the model has something to add, or the instructions carry other values. */
  #isDue(page: Page, finished: ReadonlySet<Page>, basisOf?: (note: Note) => string): boolean {
    const layer = page.layer<Note>('pii_ner');
    if (!layer?.note || layer.final || !this.#followsRules(layer)) return true;
    this.#learnedMore ||= finished.has(page);
    const isReleased = layer.policy === this.#rules.releasedPolicy;
    return (
      this.#learnedMore ||
      (!isReleased && basisOf !== undefined && layer.policy !== this.#rules.policy + basisOf(layer.note))
    );
  }

  async #write(page: Page, policy: string, finished: ReadonlySet<Page>, redacted: RedactedSpan): Promise<void> {
    const { sheet } = this.#input;
    const old = page.layer('pii_ner');
    const layer = await this.#media.rewrite(page, { skill: 'pii_ner', policy, final: finished.has(page), ...redacted });
    if (!old || !this.#followsRules(old)) page.write(layer, 'settings_changed');
    else if (!old.final) page.write(layer, 'redaction_caught_up');
    // Conversations under other system prompts open with the same words.
    else if (this.#isOpening(page)) sheet.assume(page, layer, []);
    else page.write(layer, 'instructions_changed');
  }

  #isOpening(page: Page): boolean {
    const { turns } = this.#input.sheet;
    return turns.find((each) => each === page || each.turn?.role === 'assistant') === page;
  }
}

function withNames(record: OnRecord, redaction: Redaction, pages: readonly Page[]): OnRecord {
  for (const [label, text] of redaction.foundIn(pages)) if (label === 'PERSON') record.addName(text);
  return record;
}
