import { manifest } from './manifest.ts';
import type { Token } from './tokenise.ts';

/** Offsets are UTF-16 code units. A text's entities are sorted and never overlap. */
export interface TaggedEntity {
  start: number;
  end: number;
  label: string;
  /** For a `PERSON`: someone well known has this name. */
  famous?: boolean;
}

/** Labels that the network confuses with one another, so that one entity may hold tokens of each. */
interface Kind {
  labels: string[];
  /** A token that may begin or end an entity. */
  word: RegExp;
  /** A mark that may stand inside one. */
  joiner: RegExp;
  /** The least that an entity holds. */
  plausible: RegExp;
  /** Matches where an entity ends if it is really an identifier: a function that is called, or a member's name. */
  identifier?: RegExp;
  /** Half a code or date is no use hidden, so an entity takes in what these match before and after it. */
  grows?: [before: RegExp, after: RegExp];
  /** Matches at an entity's start what the network tends to take in, though it only introduces the value. */
  lead?: RegExp;
}

const CODE: Kind['grows'] = [/(?<=((?:[A-Za-z\d]-?){0,80}))/y, /(?:[-_]?[A-Za-z\d]){0,80}/y];
const DATE: Kind['grows'] = [/(?<=((?:[A-Za-z\d]-?|\d[./]){0,16}))/y, /(?:[-_]?[A-Za-z\d]|[./]\d){0,16}/y];
/** Verbs that take a person and are nobody's given name, as Mark and Bill are. A sentence's capital makes them look like one. */
const VERBS =
  'Ring|Call|Phone|Dial|Text|Message|Email|Mail|Fax|Page|Notify|Contact|Remind|Invite|Ask|Tell|Thank|Meet|Greet|Pay|Refund|Save|Put|Add';

const NAME: Kind = {
  labels: ['PERSON', 'PUBLIC'],
  word: /^[\p{L}\p{M}]/u,
  joiner: /^[-‐‑'’.·・]$/,
  plausible: /^\P{L}*(?:\p{L}\P{L}*){2}/u,
  identifier: /(?<=\b[a-z]{2,32})\(/y,
  lead: new RegExp(String.raw`(?:(?:e\.g|i\.e)\.|(?<=(?:^|[\n.!?:*-]) {0,4})(?:${VERBS})(?= \p{Lu})) `, 'uy'),
};
const WORD = /^[\p{L}\p{M}\p{Nd}]/u;
const KINDS: Kind[] = [
  NAME,
  { labels: ['ADDRESS'], word: WORD, joiner: /^[-‐‑–'’.,،/#&()°º]$/, plausible: /^.{4}/, grows: CODE },
  { labels: ['DOB'], word: WORD, joiner: /^[-./,]$/, plausible: /^(?:\P{Nd}*\p{Nd}){3}/u, grows: DATE },
  {
    labels: ['ACCOUNT', 'ID', 'PHONE', 'CARD', 'SSN'],
    word: /^[\p{L}\p{Nd}+]/u,
    joiner: /^[-‐‑./_()]$/,
    plausible: /^(?=.{4})(?:\P{Nd}*\p{Nd}){2}|[A-Z]{8}/u,
    grows: CODE,
  },
  {
    labels: ['SECRET'],
    word: /^[\p{L}\p{Nd}!#-&(-+\-/<-@^_~]/u,
    joiner: /^[.:;[\]{|}]/,
    plausible: /^.{4}/,
    identifier: /(?<="\w{1,15})":/y,
    grows: CODE,
    // The name of a variable or a field, as code writes it. A password may hold `=` too, but seldom after such a word.
    lead: /(?=\w{1,64}=[^\s=]{4})(?<=(?:^|[\s"'`?&;])(?:--)?(?:\w{1,64}[_.])?)(?<![:=] ?["']?)(?:[A-Z]{2,}|[a-z]{2,}(?:[A-Z][a-z]{2,})*|(?=[^=]*_)(?:[A-Z\d_]+|[a-z\d_]+))=/y,
  },
];
/** A line break, a tab or a column's padding ends an entity. */
const SPACES = /^\p{Zs}{0,2}$/u;

const { seed, extend } = manifest.thresholds;
const SCRIPTS = Object.entries(manifest.odds).map(([script, odds]) => ({
  letter: new RegExp(`^\\p{Script=${script}}`, 'u'),
  odds,
}));
/** Spares most tokens the search for their script. */
const CERTAINLY_NONE = 0.995;
const COLUMNS = new Map(manifest.labels.map((label, column) => [label, column]));

const oddsOf = (word: string) => SCRIPTS.find(({ letter }) => letter.test(word))?.odds ?? 1;

type Chances = ArrayLike<number>;
const chanceOf = (label: string, chances: Chances, at = 0) => chances[at + (COLUMNS.get(label) as number)] as number;
const likeliest = <Item>(items: Item[], chance: (item: Item) => number) =>
  items.reduce((best, item) => (chance(item) > chance(best) ? item : best));

/** An entity being read: `end` closes its last word, `reached` its last token, which may be a mark. */
interface Open {
  kind: Kind;
  owner: number;
  start: number;
  end: number;
  reached: number;
  seeded: boolean;
  /** Of each label, summed over its words. */
  chances: number[];
}

function labelOf({ kind, chances }: Open): string {
  if (kind !== NAME) return likeliest(kind.labels, (label) => chanceOf(label, chances));
  const [known, unknown] = [chanceOf('PUBLIC', chances), chanceOf('PERSON', chances)];
  return known > manifest.thresholds.public * (known + unknown) ? 'PUBLIC' : 'PERSON';
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Gathers scored tokens, given in order, into each text's entities. */
export class EntityCollector {
  readonly #texts: string[];
  readonly #entities: TaggedEntity[][];
  #open: Open | undefined;

  constructor(texts: string[]) {
    this.#texts = texts;
    this.#entities = texts.map(() => []);
  }

  /** The token's chance of each label begins at `at`. */
  add(token: Token, chances: Chances, at: number): void {
    const none = chances[at] as number;
    const odds = none < CERTAINLY_NONE ? oddsOf(token.word) : 1;
    const weight = odds / (none + odds * (1 - none));
    const chance = weight * (1 - none);
    if (chance < extend) {
      this.#close();
      return;
    }
    const share = ({ labels }: Kind) => weight * labels.reduce((sum, label) => sum + chanceOf(label, chances, at), 0);
    if (this.#open && !(share(this.#open.kind) >= extend && this.#continues(this.#open, token))) this.#close();
    const kind = this.#open?.kind ?? likeliest(KINDS, share);
    const end = token.start + token.word.length;
    if (kind.word.test(token.word)) {
      const { owner, start } = token;
      this.#open ??= { kind, owner, start, end, reached: end, seeded: false, chances: manifest.labels.map(() => 0) };
      this.#open.end = end;
      this.#open.seeded ||= chance >= seed;
      this.#open.chances = this.#open.chances.map((sum, column) => sum + (chances[at + column] as number));
    }
    if (this.#open) this.#open.reached = end;
  }

  finish(): TaggedEntity[][] {
    this.#close();
    return this.#entities;
  }

  #continues({ kind, owner, reached }: Open, token: Token): boolean {
    const text = this.#texts[owner] as string;
    if (owner !== token.owner || !(kind.word.test(token.word) || kind.joiner.test(token.word))) return false;
    // A comma with no space after it parts the cells of a table.
    if (reached === token.start) return text[reached - 1] !== ',';
    return SPACES.test(text.slice(reached, token.start));
  }

  #close(): void {
    const open = this.#open;
    this.#open = undefined;
    if (!open?.seeded) return;
    const text = this.#texts[open.owner] as string;
    const entities = this.#entities[open.owner] as TaggedEntity[];
    let { start, end } = open;
    const { grows, lead, identifier } = open.kind;
    if (grows) {
      start -= matchAt(grows[0], text, start)?.[1]?.length ?? 0;
      end += matchAt(grows[1], text, end)?.[0].length ?? 0;
    }
    if (identifier && matchAt(identifier, text, end)) return;
    start += (lead && matchAt(lead, text, start)?.[0].length) ?? 0;
    const last = entities.at(-1);
    if (last && last.end > start) last.end = Math.max(last.end, end);
    else if (open.kind.plausible.test(text.slice(start, end))) entities.push({ start, end, label: labelOf(open) });
  }
}
