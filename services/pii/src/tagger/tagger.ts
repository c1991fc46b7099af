import { EntityCollector, type TaggedEntity } from './entities.ts';
import { settleByFame } from './fame.ts';
import type { Tagger } from './index.ts';
import { loadTables } from './lexicon.ts';
import { manifest } from './manifest.ts';
import { loadNetwork, type Network, REACH } from './network.ts';
import { type Token, tokenise } from './tokenise.ts';

/** Tokens that are read as one text. Training saw few longer ones. */
const PASSAGE = 512;
/** Bounds the memory of one run, in which short passages are padded to the longest. */
const PADDED_RUN = 2 * PASSAGE;

/** The network reads all the tokens, and is believed about `[from, to)`. */
interface Passage {
  tokens: Token[];
  from: number;
  to: number;
}

/** A long text is cut into passages that overlap by all that a token sees one by one. */
function* passagesOf(texts: string[]): Generator<Passage> {
  let tokens: Token[] = [];
  let from = 0;
  for (const token of tokenise(texts)) {
    if (tokens.length > 0 && token.owner !== tokens[0]?.owner) {
      yield { tokens, from, to: tokens.length };
      [tokens, from] = [[], 0];
    } else if (tokens.length === PASSAGE) {
      yield { tokens, from, to: PASSAGE - REACH };
      [tokens, from] = [tokens.slice(-2 * REACH), REACH];
    }
    tokens.push(token);
  }
  if (tokens.length > 0) yield { tokens, from, to: tokens.length };
}

function* runsOf(passages: Iterable<Passage>): Generator<Passage[]> {
  let run: Passage[] = [];
  let longest = 0;
  for (const passage of passages) {
    const { length } = passage.tokens;
    if ((run.length + 1) * Math.max(longest, length) > PADDED_RUN) {
      yield run;
      [run, longest] = [[], 0];
    }
    run.push(passage);
    longest = Math.max(longest, length);
  }
  if (run.length > 0) yield run;
}

async function tag(network: Network, texts: string[]): Promise<TaggedEntity[][]> {
  const collector = new EntityCollector(texts);
  for (const run of runsOf(passagesOf(texts))) {
    const chances = await network(run.map(({ tokens }) => tokens));
    let first = 0;
    for (const { tokens, from, to } of run) {
      for (let index = from; index < to; index++) {
        collector.add(tokens[index] as Token, chances, (first + index) * manifest.labels.length);
      }
      first += tokens.length;
    }
  }
  return collector.finish();
}

export async function createTagger(threads: number): Promise<Tagger> {
  const tables = loadTables();
  const network = await loadNetwork(threads, tables);
  return {
    async tag(texts) {
      const found = await tag(network, texts);
      for (const [index, text] of texts.entries()) settleByFame(text, found[index] ?? [], tables.pairs);
      return found;
    },
  };
}
