import { isDeepStrictEqual } from 'node:util';
import type { SkillName } from '@ace/config';
import type { Edit, Span, Turn } from '@ace/formats';
import { applyTextEdits } from '@ace/json';
import { asRedacted, type Redacted } from '@ace/runtime';
import { type Layer, rewriteOf, type TurnRecord } from './record.ts';
import type { Stored } from './sealed-records.ts';

/** Why text that had gone upstream now goes differently. */
export type ChangeReason =
  | 'settings_changed'
  | 'redaction_caught_up'
  | 'instructions_changed'
  | 'guard_caught_up'
  | 'folded'
  | 'late_prune'
  | 'procedure_disabled'
  | 'changed_by_another_request';

const NO_LAYERS: readonly Layer[] = [];

/** One turn of a request (or its system prompt, definitions or extras) beside the ledger's record of it. */
export class Page {
  /** Stands for this page and everything before it. */
  readonly key: string;
  /** Names the variant of a shared page that this request sends. Empty for the usual one. */
  variant = '';
  readonly #spans: readonly Span[] | (() => readonly Span[]) | undefined;
  /** Undefined for a page that is not a turn. */
  readonly turn: Turn | undefined;
  readonly #order: readonly SkillName[];
  #stored: Stored<TurnRecord> | undefined;
  #layers = NO_LAYERS;
  #changeReason: ChangeReason | undefined;
  /** Whether an earlier request took it upstream. */
  sent = false;
  /** Set where the stored record was left by another conversation with the same words. */
  ownPast: TurnRecord | undefined;

  /** `order` lists the skills that rewrite this request, in the order in which they run. A turn has its own `spans`. */
  constructor(
    key: string,
    spans: readonly Span[] | (() => readonly Span[]) | undefined,
    turn: Turn | undefined,
    order: readonly SkillName[],
  ) {
    this.key = key;
    this.#spans = spans;
    this.turn = turn;
    this.#order = order;
  }

  get spans(): readonly Span[] {
    return typeof this.#spans === 'function' ? this.#spans() : (this.#spans ?? this.turn?.spans ?? []);
  }

  get stored(): Stored<TurnRecord> | undefined {
    return this.#stored;
  }

  get layers(): readonly Layer[] {
    return this.#layers;
  }

  /** Why it now goes differently than it did, as the first skill to change it said. */
  get changeReason(): ChangeReason | undefined {
    return this.#changeReason;
  }

  /** Where its record is kept. */
  get recordKey(): string {
    return this.variant ? this.key + this.variant : this.key;
  }

  /** How this conversation last sent the page. */
  get past(): TurnRecord | undefined {
    return this.ownPast ?? this.stored?.value;
  }

  /** For the sheet, which alone reads the store. */
  load(stored: Stored<TurnRecord> | undefined, layers = stored?.value.layers ?? NO_LAYERS): void {
    this.#stored = stored;
    this.#layers = layers;
  }

  layer<Note>(skill: SkillName): Layer<Note> | undefined {
    return this.layers.find((layer) => layer.skill === skill) as Layer<Note> | undefined;
  }

  /** A span's text as the rewriting skills ahead of `skill` left it, of which redaction is the first. */
  textFor<Skill extends SkillName>(skill: Skill, index: number): 'pii_ner' extends Skill ? string : Redacted {
    let text = this.spans[index]?.text ?? '';
    for (const layer of this.#before(skill)) text = applyTextEdits(text, layer.edits[index] ?? []);
    return asRedacted(text);
  }

  /** The one way for a skill to change a page. `reason` is given to the caller if that changes what was sent before. */
  write(layer: Layer, reason: ChangeReason | undefined): void {
    this.#replace(layer.skill, layer, this.#before(layer.skill), reason);
  }

  addEditsTo(all: Edit[]): void {
    const { edits, droppedBlocks, inserts, mark } = rewriteOf(this.layers);
    if (!mark) return;
    const { turn } = this;
    for (const [index, changes] of edits) {
      const span = this.spans[index];
      if (span) all.push({ op: 'replace_text', span, edits: changes });
    }
    for (const [index, notice] of droppedBlocks) {
      const block = turn?.blocks[Number(index)];
      if (block) all.push({ op: 'drop_block', block, notice });
    }
    if (turn) for (const text of inserts) all.push({ op: 'insert_text', turn, text });
  }

  /** Mirrors a layer of another sheet. */
  adopt(layer: Layer | undefined): void {
    if (layer && !isDeepStrictEqual(layer, this.layer(layer.skill))) this.write(layer, 'settings_changed');
  }

  /** Takes out the work of a skill that no longer runs here. */
  retire(skill: SkillName): void {
    const position = this.layers.findIndex((layer) => layer.skill === skill);
    if (position >= 0) this.#replace(skill, undefined, this.layers.slice(0, position), 'settings_changed');
  }

  retireUnusedLayers(): void {
    for (const { skill } of this.layers) if (!this.#order.includes(skill)) this.retire(skill);
  }

  #before(skill: SkillName): Layer[] {
    const position = this.#order.indexOf(skill);
    return this.layers.filter((layer) => position < 0 || this.#order.indexOf(layer.skill) < position);
  }

  #replace(skill: SkillName, layer: Layer | undefined, before: Layer[], reason: ChangeReason | undefined): void {
    const old = this.layer(skill);
    const markOf = (one: Layer | undefined) => (one ? rewriteOf([one]).mark : '');
    if (this.stored && markOf(old) !== markOf(layer)) this.#changeReason ??= reason;
    const unchanged = ([span]: [string, unknown]) =>
      isDeepStrictEqual(old?.edits[Number(span)], layer?.edits[Number(span)]);
    const after = this.layers.slice(before.length).flatMap((later) => {
      if (later.skill === skill) return [];
      // Later layers hold offsets into the text that this one leaves.
      const edits = Object.entries(later.edits);
      return edits.every(unchanged)
        ? later
        : { ...later, final: false, edits: Object.fromEntries(edits.filter(unchanged)) };
    });
    this.#layers = layer ? [...before, layer, ...after] : [...before, ...after];
  }
}
