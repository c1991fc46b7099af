import type { Span } from '@ace/formats';
import type { TextEdit } from '@ace/json';
import {
  type Decoded,
  type Detector,
  type Finding,
  type ModelFinding,
  mergeFindings,
  PUBLIC,
  readEscapesInSteps,
  settleByPlace,
  withoutAttachments,
} from '@ace/patterns';
import { labelOf } from '@ace/patterns/placeholder';
import { Pace } from '@ace/runtime';
import type { Page } from '../../ledger/page.ts';
import { TextSearch } from '../../load/text-search.ts';
import type { Carries } from './carried.ts';
import { type Placer, plainEdit, SpanHider } from './hiding.ts';
import { isSureInLink, outsideCredentials } from './links.ts';
import { withoutLead } from './name-parts.ts';
import type { Found, Note } from './note.ts';
import { NoteTaker } from './note-taker.ts';
import type { OwnFinding } from './own-words.ts';

/** The model can take one for a name, since names so often follow. */
const GREETING =
  /^(?:h[ae]llo|hi|hiya|hey|howdy|greetings|good (?:morning|afternoon|evening|day)|hola|olá|oi|ciao|salut|bonjour|bonsoir|guten (?:tag|morgen|abend)|buen[oa]s (?:días|tardes|noches)|bom dia|boa (?:tarde|noite))(?: there)?[,.!]?$/i;

/** One span on its way to being redacted. Findings are offsets in the decoded text. */
interface Reading {
  span: Span;
  decoded: Decoded;
  /** True for an answer that we relayed: `found` then lists what we restored in it, and only known values are added. */
  ownWords: boolean;
  found: Finding[];
}

export interface RedactedSpan {
  edits: Record<number, TextEdit[]>;
  note: Note;
}

/** Gathers what patterns, the model and the conversation's known values find in some pages, and turns it into edits. */
export class Redaction {
  readonly #readings = new Map<Page, Reading[]>();
  readonly #tenant: string;
  readonly #detector: Detector;
  readonly #search: TextSearch;
  readonly #pace: Pace;

  constructor(tenant: string, detector: Detector, pace = new Pace()) {
    this.#pace = pace;
    this.#tenant = tenant;
    this.#detector = detector;
    this.#search = new TextSearch(tenant, detector);
  }

  async read(page: Page, ownWords?: ReadonlyMap<Span, OwnFinding[]>, spans = page.spans): Promise<void> {
    const readings: Reading[] = [];
    for (const span of spans) {
      const restored = span.verbatim ? [] : ownWords?.get(span);
      const decoded = await this.#pace.finish(readEscapesInSteps(span.verbatim ? '' : span.text));
      readings.push({ span, decoded, ownWords: restored !== undefined, found: restored ?? [] });
    }
    this.#readings.set(page, readings);
  }

  /** Takes what earlier edits of a page hid as found, in place of searching it again. */
  assumeFound(page: Page, edits: Record<number, readonly TextEdit[]>): void {
    for (const [index, reading] of this.#readingsOf([page]).entries()) {
      const { fromSource } = reading.decoded;
      reading.found = (edits[index] ?? []).map(({ start, end, text }) => ({
        start: fromSource(start),
        end: fromSource(end),
        label: labelOf(text),
      }));
    }
  }

  /** What the model should read, oldest first. */
  texts(): string[] {
    return [...this.#readings.values()]
      .flat()
      .map(({ span, decoded, ownWords }) =>
        ownWords || span.format === 'link' ? '' : withoutAttachments(decoded.text),
      );
  }

  async findPatterns(): Promise<void> {
    for (const reading of [...this.#readings.values()].flat()) {
      if (reading.ownWords) continue;
      const { span, decoded } = reading;
      const found = await this.#search.patterns(decoded.text);
      reading.found = span.format === 'link' ? outsideCredentials(decoded.text, found.filter(isSureInLink)) : found;
      if (this.#pace.due) await this.#pace.rest();
    }
  }

  /** Takes the model's findings, by position in `texts()`, for the pages that it finished. Returns those pages. */
  async addEntities(
    entitiesOf: (index: number) => ModelFinding[] | undefined,
    labels: readonly string[],
  ): Promise<Set<Page>> {
    const finished = new Set<Page>();
    let index = 0;
    for (const [page, readings] of this.#readings) {
      const entities = readings.map(({ ownWords }, position) => (ownWords ? [] : entitiesOf(index + position)));
      index += readings.length;
      if (entities.includes(undefined)) continue;
      finished.add(page);
      const settled = await this.#pace.finish(
        settleByPlace(
          readings.map(({ span, decoded: { text } }, position) => ({
            text,
            entities: entities[position] ?? [],
            isInstruction: span.part === 'system',
            optionOf: span.optionOf,
          })),
        ),
      );
      for (const [position, reading] of readings.entries()) {
        const { text } = reading.decoded;
        const tagged = (settled[position] ?? [])
          .filter(({ label }) => labels.includes(label))
          .map((entity) => (entity.label === PUBLIC ? { ...entity, label: 'PERSON' } : entity))
          .map((entity) => (entity.label === 'PERSON' ? withoutLead(text, entity) : entity));
        const wanted = this.#detector
          .wanted(text, tagged)
          .filter(({ start, end }) => !GREETING.test(text.slice(start, end)));
        if (wanted.length > 0) reading.found = mergeFindings(reading.found, wanted);
      }
    }
    return finished;
  }

  /** Finds the `known` values, and all that was found in these pages, wherever they recur in them. */
  async spread(pages: readonly Page[], known: Iterable<Found>): Promise<void> {
    const search = new TextSearch(this.#tenant, this.#detector);
    for (const [label, text] of [...known, ...this.foundIn(pages)]) {
      if (this.#detector.wants(label, text)) search.addKnown(label, text);
      if (this.#pace.due) await this.#pace.rest();
    }
    for (const reading of this.#readingsOf(pages)) {
      const { span, decoded, found, ownWords } = reading;
      const recurring = this.#detector.wanted(decoded.text, await search.known(decoded.text));
      if (recurring.length > 0 && ownWords) reading.found = besides(found, recurring);
      else if (recurring.length > 0) {
        reading.found = mergeFindings(
          found,
          span.format === 'link' ? outsideCredentials(decoded.text, recurring) : recurring,
        );
      }
      if (this.#pace.due) await this.#pace.rest();
    }
  }

  foundIn(pages: readonly Page[]): Found[] {
    return this.#readingsOf(pages).flatMap(({ found, decoded }) =>
      found.map(({ start, end, label }): Found => [label, decoded.text.slice(start, end)]),
    );
  }

  async redact(
    page: Page,
    placer: Placer,
    staysClear: Carries = () => false,
    systemSpeaksOfParts = false,
  ): Promise<RedactedSpan> {
    const edits: RedactedSpan['edits'] = {};
    const taker = new NoteTaker();
    for (const [index, reading] of this.#readingsOf([page]).entries()) {
      const { span, decoded, found } = reading;
      taker.addLookalikes(decoded.text);
      const hider = new SpanHider(span, decoded, placer, taker, systemSpeaksOfParts);
      await this.#pace.map(found, (finding) => hider.add(finding, staysClear));
      for (const finding of await this.#literalFindings(reading)) hider.addAsWritten(finding);
      const { findings } = hider;
      if (findings.length === 0) continue;
      const pieces = await this.#search.fit(span.text, findings, span.format === 'json');
      const hidings = await this.#pace.map(pieces, (piece) => hider.hide(piece));
      taker.add(span, hidings, !reading.ownWords && span.format !== 'identifier');
      edits[index] = hidings.map(plainEdit);
    }
    return { edits, note: taker.finish() };
  }

  #readingsOf(pages: readonly Page[]): Reading[] {
    return pages.flatMap((page) => this.#readings.get(page) ?? []);
  }

  /** Matches of the tenant's patterns that decoding would have broken up, such as `corp\nina`, in the source's offsets. */
  async #literalFindings({ span, decoded, ownWords, found }: Reading): Promise<Finding[]> {
    if (ownWords || span.format === 'link' || decoded.text === span.text) return [];
    const taken = new Set(found.map(({ start }) => decoded.toSource(start)));
    const isDecoded = ({ start, end }: Finding) =>
      span.text.slice(start, end) !== decoded.text.slice(decoded.fromSource(start), decoded.fromSource(end));
    const literal = await this.#search.patterns(span.text, 'findAsWritten');
    return literal.filter((finding) => !taken.has(finding.start) && isDecoded(finding));
  }
}

/** Both lists as one, in order, less those of `more` that overlap one of `kept`. */
function besides(kept: Finding[], more: Finding[]): Finding[] {
  let next = 0;
  const apart = more.filter(({ start, end }) => {
    while ((kept[next]?.end ?? Infinity) <= start) next++;
    return (kept[next]?.start ?? Infinity) >= end;
  });
  return [...kept, ...apart].sort((a, b) => a.start - b.start);
}
