// The kinds of value that a place in a schema asks for, by its name or its shape.
import type { NarrowPlace } from './outline.ts';

interface Kind {
  /** In the names of the members that ask for it. */
  member: RegExp;
  /** What might be one in a turn, or be made into one. */
  inTurns: RegExp;
  /** What the system prompt must hold too, for one there to count. */
  inSystem?: RegExp;
}

const LONG_NUMBER = /\d(?:[ ().-]{0,2}\d){6}/;
const BIRTH = /birth|born|dob/i;
const NONE_GIVEN = ['', 'N/A', 'none', 'unknown'];
/** A place that takes one of these may be meant for any code or amount. */
const SHORT_VALUES = ['a', 'A1', '1', '12', '1.5', '123', '1234', '12345', '123456'];
/** A model that has this much room writes a placeholder unasked. */
const ROOMY = 'Reach me at [PHONE_K48291]';

const KINDS = {
  // Many system prompts give today's date.
  DOB: { member: BIRTH, inTurns: /\b(?:19|20)\d\d\b/, inSystem: BIRTH },
  EMAIL: { member: /mail(?:.?address)?$/i, inTurns: /@|\w\.[a-z]{2}/ },
  PHONE: { member: /(?:phone|mobile|fax)(?:.?(?:number|no))?$/i, inTurns: LONG_NUMBER },
  CARD: { member: /card.?(?:number|no)$/i, inTurns: LONG_NUMBER },
  SSN: { member: /ssn$|social.?security.?(?:number|no)$/i, inTurns: LONG_NUMBER },
} satisfies Record<string, Kind>;

type KindLabel = keyof typeof KINDS;

/** A place that is meant for one kind of value. */
export interface Demand {
  label: KindLabel;
  /** The ways to give none that it takes. */
  nones: string[];
  /** Its own strings, as part of a pattern. */
  subpattern: string;
}

export const kindOf = ({ member }: NarrowPlace): KindLabel | undefined =>
  (Object.keys(KINDS) as KindLabel[]).find((label) => KINDS[label].member.test(member));

/**
 * `labels` are those whose values belong there. Any date has a birth date's shape. Tools must keep their bytes as turns
 * come and go, or the vendor's cache is lost.
 */
export function demandOf(place: NarrowPlace, labels: string[], isTool: boolean): Demand | undefined {
  const { limits } = place;
  const { subpattern } = limits;
  const takes = (text: string) => limits.acceptsShape(text, true);
  if (!limits.takesStrings || limits.choices || !subpattern || takes(ROOMY)) return undefined;
  const [only = '', other] = labels;
  const isShaped = !other && only !== 'DOB' && Object.hasOwn(KINDS, only) && !SHORT_VALUES.some(takes);
  const label = kindOf(place) ?? (isShaped ? (only as KindLabel) : undefined);
  if (!label || !labels.includes(label) || (isTool && label !== 'DOB')) return undefined;
  return { label, nones: NONE_GIVEN.filter(takes), subpattern };
}

/** Whether the model can see something of that kind in clear. The texts are as the vendor gets them. */
export function isInSight(label: KindLabel, system: string[], turns: string[]): boolean {
  const { inTurns, inSystem = inTurns }: Kind = KINDS[label];
  return turns.some((text) => inTurns.test(text)) || system.some((text) => inSystem.test(text) && inTurns.test(text));
}
