import { crc32 } from 'node:zlib';
import type { SkillName } from '@ace/config';
import type { Block, Edit, RequestView, Turn } from '@ace/formats';
import { Pace } from '@ace/runtime';
import type { Chain } from './chain.ts';
import { addFoldTo } from './fold.ts';
import { type ChangeReason, Page } from './page.ts';
import {
  checksumsDiffer,
  covers,
  type Fold,
  type Layer,
  type Print,
  printsDiffer,
  rewriteOf,
  type TurnRecord,
} from './record.ts';
import { isDueRenewal, type SealedRecords } from './sealed-records.ts';

export interface HistoryChange {
  reason: ChangeReason;
  /** The first turn known to differ; -1 is the system prompt. */
  turn?: number;
}

/** What goes upstream once the skills have written their layers. */
export interface SheetOutcome {
  edits: Edit[];
  historyChange: HistoryChange | undefined;
  thinkingDropped: boolean;
}

/** One request's pages of the ledger. Skills write layers on them, and `commit` makes those the record. */
export class Sheet {
  readonly system: Page;
  readonly turns: readonly Page[];
  /** What the operator wrote, and many conversations share: the system prompt, then any definitions. */
  readonly instructions: readonly Page[];
  /** The turns, then any extras. */
  readonly conversation: readonly Page[];
  /** All of them. The definitions come last, since a turn's place is part of the prints on record. */
  readonly pages: readonly Page[];
  readonly #records: SealedRecords<TurnRecord>;
  readonly #rewritten: boolean;
  readonly #unvaried: [key: string, record: TurnRecord][] = [];
  #definitionsMark = '';
  #repeated: HistoryChange | undefined;

  /** The turns before `from` get no page. */
  constructor(
    records: SealedRecords<TurnRecord>,
    chain: Chain,
    view: RequestView,
    order: readonly SkillName[],
    from = 0,
  ) {
    this.#records = records;
    this.#rewritten = order.length > 0;
    this.system = new Page(chain.system, view.system, undefined, order);
    this.turns = view.turns
      .slice(from)
      .map((turn, index) => new Page(chain.turns[from + index] ?? '', undefined, turn, order));
    const extras = chain.extras ? [new Page(chain.extras, view.extras, undefined, order)] : [];
    const definitions = chain.definitions
      ? [new Page(chain.definitions, () => view.definitions.spans(), undefined, order)]
      : [];
    this.instructions = [this.system, ...definitions];
    this.conversation = [...this.turns, ...extras];
    this.pages = [this.system, ...this.conversation, ...definitions];
  }

  async load(): Promise<void> {
    for (const page of this.pages) page.load(this.#records.local(page.recordKey));
    const doubtful = this.#doubtfulPages();
    if (doubtful.length > 0) {
      await this.#read(doubtful);
      // Another replica may have rewritten turns that we hold a copy of.
      if (this.#changedSince(this.#settle().records, checksumsDiffer)) await this.#read(this.pages);
    }
    const lastSent = this.turns.findLastIndex((page) => page.stored);
    for (const page of this.pages) {
      page.sent = page.stored !== undefined;
      page.retireUnusedLayers();
    }
    for (const page of this.turns.slice(0, lastSent + 1)) page.sent = true;
  }

  /**
   * Conversations that begin with the same words share pages, though a skill may have treated them differently.
   * Writes `layer` as what this conversation has always had on `page`, which is then no change of history.
   * `foreign` are the later pages whose records were made after some other layer.
   */
  assume(page: Page, layer: Layer, foreign: readonly Page[]): void {
    const old = page.layer(layer.skill);
    if (layer !== old) page.write(layer, undefined);

    const differs = rewriteOf(old ? [old] : []).mark !== rewriteOf([layer]).mark;
    const recast = new Set([...(differs ? [page] : []), ...foreign].filter(({ stored }) => stored));
    if (recast.size === 0) return;
    let print = this.#firstPrint();
    for (const [index, each] of this.pages.entries()) {
      let layers = each.stored?.value.layers ?? each.layers;
      if (each === page) layers = [...layers.filter(({ skill }) => skill !== layer.skill), layer];
      print = printAfter(print, index, rewriteOf(layers).mark);
      if (recast.has(each)) each.ownPast = { layers, print };
    }
  }

  /**
   * Turns a page of instructions into a variant with a record of its own, which has no layers when it is new. The usual
   * one stays on record for other conversations.
   */
  async vary(page: Page, variant: string): Promise<void> {
    if (page.stored?.value.layers !== page.layers)
      this.#unvaried.push([page.key, { layers: page.layers, print: NO_PRINT }]);
    page.variant = variant;
    page.load(this.#records.local(page.recordKey));
    if (!page.stored) await this.#read([page]);
    page.retireUnusedLayers();
  }

  /** `mark` stands for edits of the definitions that no layer holds, so that a change in them is one of history. */
  noteDefinitionsEdited(mark: string): void {
    this.#definitionsMark = mark;
  }

  /** Declares a change that is on record from an earlier run with the same words, and now befalls this one. */
  repeatChange(change: HistoryChange): void {
    this.#repeated = change;
  }

  /** The fold in force. */
  fold(): Fold | undefined {
    const page = this.turns.findLast(hasFold);
    return page && rewriteOf(page.layers).fold;
  }

  /** The earliest sent turn that the layers so far make go differently. */
  firstChange(): Required<HistoryChange> | undefined {
    let first: Required<HistoryChange> | undefined;
    for (const [index, { past, layers, changeReason }] of [this.system, ...this.turns].entries()) {
      if (past ? past.layers === layers : !hasFold({ layers })) continue;
      const [was, now] = [past && rewriteOf(past.layers), rewriteOf(layers)];
      const folded = now.fold !== was?.fold && now.fold && this.turns[now.fold.from]?.sent ? now.fold.from : Infinity;
      if (was?.mark === now.mark) continue;
      if (was) first ??= { reason: changeReason ?? 'changed_by_another_request', turn: index - 1 };
      if (folded < (first?.turn ?? Infinity)) first = { reason: first?.reason ?? 'folded', turn: folded };
    }
    return first;
  }

  /** What would go upstream, leaving no record. */
  preview(): SheetOutcome {
    return this.#outcome(this.#settle());
  }

  /** Records the pages. Where another request recorded one first, its version goes upstream unless ours is stricter. */
  async commit(): Promise<SheetOutcome> {
    // Most of the work of settling is kept by page, and so can be done in slices.
    if (this.pages.length > MANY_PAGES) await new Pace().map(this.pages, ({ layers }) => rewriteOf(layers));
    const settled = this.#settle();
    const changed = settled.records.filter(isNews);
    const now = Date.now();
    this.#records.renew(this.pages.filter(({ stored }) => isDueRenewal(stored, now)).map((page) => page.recordKey));
    for (const [key, record] of this.#unvaried) void this.#records.write(key, record);
    if (changed.length === 0) return this.#outcome(settled);

    const claims = changed.map(({ page, record }) => ({ key: page.recordKey, expected: page.stored, value: record }));
    // With no skill rewriting, the records are blank and there is nothing that two replicas could disagree on.
    if (!this.#rewritten) void this.#records.claimSoon(claims);
    const winners = this.#rewritten ? await this.#records.claim(claims) : [];
    if (!winners.some(Boolean)) return this.#outcome(settled);

    for (const [index, { page, record }] of changed.entries()) {
      const winner = winners[index];
      if (!winner) continue;
      const yields = covers(winner.layers, page.layers);
      page.load(this.#records.local(page.recordKey), yields ? winner.layers : page.layers);
      if (!yields) void this.#records.write(page.recordKey, record);
    }
    return this.#outcome(this.#settle());
  }

  #firstPrint(): Print {
    const definitions = this.instructions[1];
    const edits = definitions ? rewriteOf(definitions.layers).mark + this.#definitionsMark : '';
    return [this.system.key.slice(0, 8), 0, definitions?.key.slice(0, 8) ?? '', edits];
  }

  #doubtfulPages(): Page[] {
    if (!this.#rewritten) {
      // Only a rewrite that has just been switched off matters here, and the newest exchange cannot hold one.
      const previousHead = this.turns[previousHeadOf(this.turns.map(({ turn }) => turn))];
      return previousHead && !previousHead.stored ? [...this.pages] : [];
    }
    const doubtful = this.pages.filter((page) => !page.stored || page.layers.some((layer) => !layer.final));
    const lastKnown = this.turns.findLast((page) => page.stored);
    return lastKnown && doubtful.length > 0 && !doubtful.includes(lastKnown) ? [...doubtful, lastKnown] : doubtful;
  }

  async #read(pages: readonly Page[]): Promise<void> {
    const found = await this.#records.read(pages.map((page) => page.recordKey));
    for (const [index, page] of pages.entries()) page.load(found[index]);
  }

  /** The record that each page would now get, and the thinking whose signature no longer fits the history. */
  #settle(): Settled {
    const records: Settled['records'] = [];
    const staleThinking: Block[] = [];
    let print = this.#firstPrint();
    let previous: Page | undefined;
    for (const page of this.pages) {
      let { mark } = rewriteOf(page.layers);
      let signedAfter: Print | undefined;
      if (page.turn?.blocks.some(isThinking)) {
        signedAfter = page.past?.signedAfter ?? previous?.past?.print ?? print;
        if (printsDiffer(signedAfter, print)) {
          staleThinking.push(...page.turn.blocks.filter(isThinking));
          mark += ' unsigned';
        }
      }
      print = printAfter(print, records.length, mark);
      // Instructions are shared, so their records say nothing of one conversation.
      const isShared = this.instructions.includes(page);
      records.push({ page, record: { layers: page.layers, print: isShared ? NO_PRINT : print, signedAfter } });
      previous = page;
    }
    return { records, staleThinking };
  }

  #changedSince(records: Settled['records'], differ = printsDiffer): boolean {
    const lastSent = this.turns.findLast((page) => page.stored);
    const now = records.findLast(({ page }) => page === lastSent)?.record;
    return lastSent?.past !== undefined && now !== undefined && differ(lastSent.past.print, now.print);
  }

  #outcome({ records, staleThinking }: Settled): SheetOutcome {
    const edits: Edit[] = staleThinking.map((block) => ({ op: 'drop_block', block }));
    for (const page of this.pages) page.addEditsTo(edits);
    const fold = this.fold();
    const unsigned = fold ? addFoldTo(edits, fold, this.turns) : false;
    return {
      edits,
      historyChange: this.#historyChange(records),
      thinkingDropped: unsigned || staleThinking.length > 0,
    };
  }

  #variesInstructions(): boolean {
    return this.#definitionsMark !== '' || this.instructions.some(({ variant }) => variant);
  }

  #historyChange(records: Settled['records']): HistoryChange | undefined {
    return (
      this.firstChange() ??
      this.#repeated ??
      (this.#changedSince(records)
        ? { reason: this.#variesInstructions() ? 'instructions_changed' : 'changed_by_another_request' }
        : undefined)
    );
  }
}

/** The index of the turn that ended the conversation's last request, or -1. */
export function previousHeadOf(turns: readonly (Turn | undefined)[]): number {
  const answered = turns.findLastIndex((turn) => turn?.role === 'assistant');
  return turns.findLastIndex((turn, index) => index < answered && turn?.role !== 'assistant');
}

const isThinking = ({ kind }: Block) => kind === 'thinking';
const hasFold = ({ layers }: Pick<Page, 'layers'>) => layers.some(({ fold }) => fold);

const MANY_PAGES = 1000;
const NO_PRINT: Print = ['', 0];

interface Settled {
  records: { page: Page; record: TurnRecord }[];
  staleThinking: Block[];
}

function printAfter(print: Print, position: number, mark: string): Print {
  if (!mark) return print;
  const [system, checksum, ...definitions] = print;
  return [system, crc32(`${position}:${mark}`, checksum), ...definitions];
}

function isNews({ page: { stored }, record }: Settled['records'][number]): boolean {
  return (
    stored?.renewedAt === undefined ||
    stored.value.layers !== record.layers ||
    printsDiffer(stored.value.print, record.print) ||
    (record.signedAfter !== undefined && stored.value.signedAfter === undefined)
  );
}
