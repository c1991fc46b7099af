import { type JsonNode, JsonPatch } from '@ace/json';
import type { Edit, Turn } from '../view.ts';
import { PlacedSchema } from './definitions.ts';
import type { Draft, PlacedBlock, Slot } from './draft.ts';
import { PlacedFile } from './files.ts';
import type { RequestFormat } from './format.ts';
import { ValueSpan } from './spans.ts';
import { type AnyTurn, isOwnTurn } from './turns.ts';

/** Vendors refuse both an empty content list and a blank text. */
const LAST_BLOCK_NOTICE = '[omitted]';

const STRING_LIMITS = /^(?:pattern|format|(?:min|max)_?length)$/i;

function foreign(): never {
  throw new TypeError('An edit names something that is not part of this request');
}

/** Turns edits of the view into changes of the request's bytes. */
export class Splicer {
  private readonly root: JsonNode;
  private readonly draft: Draft;
  private readonly format: RequestFormat;
  private readonly outer: JsonPatch;
  private readonly inner = new Map<JsonNode['tape'], JsonPatch>();
  private readonly insertions = new Map<AnyTurn, string[]>();
  private cachedTurn: AnyTurn | undefined;
  private readonly droppedTurns = new Set<Turn>();
  private readonly drops = new Map<Slot, { block: PlacedBlock; notice: string | undefined }>();

  constructor(root: JsonNode, draft: Draft, format: RequestFormat) {
    this.root = root;
    this.draft = draft;
    this.format = format;
    this.outer = new JsonPatch(root);
    for (const nested of draft.nested) this.inner.set(nested.root.tape, new JsonPatch(nested.root));
  }

  add(edit: Edit): void {
    switch (edit.op) {
      case 'replace_text': {
        const span = edit.span instanceof ValueSpan ? edit.span : foreign();
        span.write(this.patchOf(span.node), edit.edits);
        break;
      }
      case 'replace_file': {
        const file = edit.file instanceof PlacedFile ? edit.file : foreign();
        file.write(this.patchOf(file.node), edit.base64);
        break;
      }
      case 'insert_text': {
        const turn = isOwnTurn(edit.turn) ? edit.turn : foreign();
        if (edit.text.trim() !== '') this.insertions.set(turn, [...(this.insertions.get(turn) ?? []), edit.text]);
        if (edit.cached) this.cachedTurn = turn;
        break;
      }
      case 'drop_turn': {
        const turn = isOwnTurn(edit.turn) ? edit.turn : foreign();
        if (turn.node.parent?.kind === 'array') this.patchOf(turn.node).remove(turn.node);
        this.droppedTurns.add(turn);
        break;
      }
      case 'drop_block': {
        const block = edit.block as PlacedBlock;
        if (block.slot) this.drops.set(block.slot, { block, notice: edit.notice });
        break;
      }
      case 'widen_schema':
        this.widen(edit.schema instanceof PlacedSchema ? edit.schema : foreign(), edit);
        break;
      case 'set_parameter': {
        const node = this.draft.parameters.get(edit.parameter) ?? foreign();
        this.patchOf(node).replace(node, spellLike(node, edit.value));
        break;
      }
      case 'add_max_output_tokens': {
        const path = this.format.outputCapPath(this.root);
        if (path) this.set(path, String(edit.value));
        break;
      }
      case 'set_model':
        this.setModel(edit.model);
    }
  }

  set(path: readonly string[], json: string): void {
    this.outer.set(this.root, path, json);
  }

  finish(): Buffer {
    const markers = this.orphanedMarkers();
    for (const [turn, texts] of this.insertions) this.insert(turn, texts, markers.get(turn) ?? this.addedMarker(turn));
    this.dropBlocks();
    for (const { holder, root, encoding } of this.draft.nested.toReversed()) {
      const body = this.patchOf(root).apply();
      if (body !== root.tape.bytes) this.patchOf(holder).replace(holder, JSON.stringify(body.toString(encoding)));
    }
    return this.outer.apply();
  }

  private patchOf(node: JsonNode): JsonPatch {
    return node.tape === this.root.tape ? this.outer : (this.inner.get(node.tape) ?? foreign());
  }

  /** What the place said before stays as one branch. */
  private widen(schema: PlacedSchema, { path, branch, ownPattern }: Extract<Edit, { op: 'widen_schema' }>): void {
    const place = path.reduce((node, key) => node.get(key) ?? Array.from(node)[Number(key)] ?? foreign(), schema.node);
    const type = place.get('type');
    const string = /^[A-Z]+$/.test(type?.string ?? '') ? 'STRING' : 'string';
    const patch = this.patchOf(place);
    if (ownPattern) {
      for (const limit of place) if (STRING_LIMITS.test(limit.key)) patch.remove(limit);
      patch.append(place, `"pattern":${JSON.stringify(ownPattern)}`);
    }
    // A redacted number among the choices has become a string.
    if (type?.string && (place.get('enum')?.first ?? place.get('const'))?.kind === 'number')
      patch.wrap(type, '[', `,"${string}"]`);
    else patch.wrap(place, '{"anyOf":[', `,${JSON.stringify({ type: string, ...branch })}]}`);
  }

  private setModel(model: string): void {
    if (this.format.modelInBody) this.set(['model'], JSON.stringify(model));
    else {
      for (const node of this.draft.modelNodes) {
        const folder = node.string?.startsWith('models/') ? 'models/' : '';
        this.patchOf(node).replace(node, JSON.stringify(folder + model));
      }
    }
  }

  /** For each turn, the last cache breakpoint on the dropped turns straight after it. */
  private orphanedMarkers(): Map<Turn | undefined, JsonNode> {
    const markers = new Map<Turn | undefined, JsonNode>();
    let standing: Turn | undefined;
    for (const turn of this.droppedTurns.size > 0 ? this.draft.turns : []) {
      if (!this.droppedTurns.has(turn)) standing = turn;
      else if (turn.marker) markers.set(standing, turn.marker);
    }
    return markers;
  }

  /** A copy of the next one keeps lifetimes in the falling order that Claude demands. */
  private addedMarker(turn: AnyTurn): JsonNode | undefined {
    if (turn !== this.cachedTurn || !this.draft.takesBreakpoint) return undefined;
    const index = this.draft.turns.indexOf(turn);
    return this.draft.breakpoints.find((breakpoint) => breakpoint.turn > index)?.node;
  }

  /** Text that takes the place of dropped turns also takes their breakpoint. */
  private insert(turn: AnyTurn, texts: string[], marker: JsonNode | undefined): void {
    const { node, textBlock } = turn.content ?? {};
    if (!node || !textBlock) return;
    const patch = this.patchOf(node);
    const blocks = texts.map((text) => textBlock(text, 'user'));
    if (marker)
      blocks.push({ ...(marker.key === 'cachePoint' ? {} : blocks.pop()), [marker.key]: JSON.parse(marker.source) });
    const added = blocks.map((block) => JSON.stringify(block)).join(',');
    // Where a bare string is the whole conversation, its blocks need a message around them.
    const [open, close] = node === turn.node ? ['[{"role":"user","content":[', ']}]'] : ['[', ']'];
    if (node.kind === 'array') patch.append(node, added);
    else if (node.kind === 'object') patch.wrap(node, open, `,${added}${close}`);
    else if (node.prefix(1) === '') patch.replace(node, open + added + close);
    else {
      const [before, after] = JSON.stringify(textBlock('', 'user')).split('""');
      patch.wrap(node, open + before, `${after},${added}${close}`);
    }
  }

  private dropBlocks(): void {
    const left = new Map<JsonNode, number>();
    for (const [{ node, textBlock }, { block, notice }] of this.drops) {
      const list = node.parent?.kind === 'array' ? node.parent : undefined;
      const others = list ? (left.get(list) ?? countContent(list)) - 1 : 0;
      const text = notice?.trim() ? notice : others === 0 ? LAST_BLOCK_NOTICE : undefined;
      if (text !== undefined && textBlock) {
        this.patchOf(node).replace(node, JSON.stringify({ ...textBlock(text, block.part), ...breakpointsOn(node) }));
      } else if (list) {
        this.patchOf(node).remove(node);
        left.set(list, others);
      }
    }
  }
}

function countContent(list: JsonNode): number {
  let count = 0;
  for (const block of list) if (!block.get('cachePoint')) count++;
  return count;
}

function breakpointsOn(block: JsonNode): object {
  const markers = ['cache_control', 'prompt_cache_breakpoint'].flatMap((key) => block.get(key) ?? []);
  return Object.fromEntries(markers.map((marker) => [marker.key, JSON.parse(marker.source)]));
}

function spellLike(original: JsonNode, value: number | string): string {
  const plain = value === Number.POSITIVE_INFINITY ? -1 : value;
  const spelled = original.string;
  if (spelled === undefined) return JSON.stringify(plain);
  const text = String(plain);
  return JSON.stringify(spelled === spelled.toUpperCase() ? text.toUpperCase() : text);
}
