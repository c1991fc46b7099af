import type { TaggedEntity } from './entities.ts';
import { featurise, pairKey } from './features.ts';
import type { Lexicon } from './lexicon.ts';
import { tokenise } from './tokenise.ts';

/** The kind that models/names/training/pairs.py gives two words of a name in a list of famous people. */
const FAMOUS = 7;
const WHOLE_NAME = /^\p{Lu}\p{Ll}\S*(?: \S+)* \p{Lu}\S+$/u;

/**
 * Marks the private names that someone well known also has. The network takes a list of people under a question for
 * an exam, so whole names on several lines, of which none is well known, are private whatever it said.
 */
export function settleByFame(text: string, entities: TaggedEntity[], pairs: Lexicon): void {
  const nameOf = ({ start, end }: TaggedEntity) => text.slice(start, end);
  const whole = entities.filter((entity) => entity.label === 'PUBLIC' && WHOLE_NAME.test(nameOf(entity)));
  const [first] = whole;
  const isList = whole.some(
    (other) => first && nameOf(other) !== nameOf(first) && text.slice(first.end, other.start).includes('\n'),
  );
  if (isList && !whole.some((entity) => isFamous(nameOf(entity), pairs)))
    for (const entity of whole) entity.label = 'PERSON';
  for (const entity of entities) if (entity.label === 'PERSON' && isFamous(nameOf(entity), pairs)) entity.famous = true;
}

/** Whether each two words in a row are those of a well-known name. One word never is. */
function isFamous(name: string, pairs: Lexicon): boolean {
  const words = Array.from(tokenise([name]), ({ word }) => word);
  if (words.length < 2) return false;
  const { keys } = featurise(words, []);
  const kinds = new Int8Array(words.length - 1);
  for (const at of kinds.keys()) pairs.copyRow(pairKey(keys[at] as number, keys[at + 1] as number), kinds, at);
  return kinds.every((kind) => kind === FAMOUS);
}
