import type { Schema } from '@ace/formats';
import { PART_LABELS, placeholderOf, placeholdersPattern, withLabel } from '@ace/patterns/placeholder';
import type { SettingEdit } from '../../plan.ts';
import { partsOf } from '../name-parts.ts';
import type { OnRecord } from '../on-record.ts';
import { formsOf } from './forms.ts';
import { type Demand, demandOf, kindOf } from './kinds.ts';
import type { Scalar } from './limits.ts';
import { type NarrowPlace, SchemaOutline } from './outline.ts';

/**
 * A small model makes a value up wherever a schema lets it, rather than copy a placeholder. Where only a placeholder is
 * likely to be meant, the place is steered: any other value has to follow this mark, which takes a deliberate choice.
 */
export const NEW_VALUE_MARK = '[ACE_NEW]';
const NEW_VALUE_USE = `For any value other than a placeholder in the text, write ${NEW_VALUE_MARK} and then the value.`;
/** Values that look alike fit alike, so one of each look is tried, up to this many. */
const MAX_LOOKS = 128;
/** Any phone would fit such a number. Widening it would spoil the vendor's cache of the tools for nothing. */
const QUANTITY =
  /(?:^|[_\W])(?:limit|offset|count|timeout|size|length|index|page|lines?|depth|max|min|total|amount|price|quantity|year|age|ms|seconds|minutes|days|time|timestamp|duration|tokens|port|pid|context|[a-z])s?(?:$|[_\W])/i;

export interface Widening {
  /** Its place among the request's schemas. */
  schema: number;
  path: string[];
  /** Those whose placeholders the place must take. */
  labels: string[];
  demand: Demand | undefined;
}

interface Sample {
  label: string;
  forms: Scalar[];
  hidden: string;
}

/** The schemas of one request's tools and answer. */
export class Schemas {
  readonly #outlines: { tool: string | undefined; outline: SchemaOutline }[];

  constructor(schemas: readonly Schema[]) {
    this.#outlines = schemas.map(({ tool, json }) => ({ tool, outline: new SchemaOutline(json) }));
  }

  /** `tool` is undefined for the answer's own. */
  of(tool: string | undefined): SchemaOutline | undefined {
    return this.#outlines.find((each) => each.tool === tool)?.outline;
  }

  /** The places that would take a value on record and refuse its placeholder. A model would have to invent there. */
  widenings(record: OnRecord): Widening[] {
    let samples: Sample[] | undefined;
    return this.#outlines.flatMap(({ tool, outline }, index) =>
      outline.narrowPlaces.flatMap((place): Widening[] => {
        if (tool !== undefined && isQuantity(place)) return [];
        const { limits, path } = place;
        samples ??= samplesOf(record);
        // A value that fits in no form still belongs in a place that is named for its kind.
        const kind = limits.takesStrings && !limits.choices ? kindOf(place) : undefined;
        const belongs = ({ label, forms }: Sample) => label === kind || forms.some((form) => limits.accepts(form));
        const fitting = samples.filter(belongs);
        const demand = demandOf(place, labelsOf(fitting), tool !== undefined);
        // A choice that holds a value is redacted like any text, so only what else limits it matters.
        const labels = labelsOf(
          fitting.filter(({ label, hidden }) => label === demand?.label || !limits.acceptsShape(hidden, false)),
        );
        return labels.length > 0 ? [{ schema: index, path, labels, demand }] : [];
      }),
    );
  }
}

const labelsOf = (samples: Sample[]) => [...new Set(samples.map(({ label }) => label))].sort();

/** `steered` says, for each place, whether its demand is to be pressed. */
export function editsFor(
  widenings: readonly Widening[],
  schemas: readonly Schema[],
  steered: readonly boolean[],
): SettingEdit[] {
  return widenings.map(({ schema, path, labels, demand }, index) => {
    const place = { op: 'widen_schema', schema: schemas[schema] as Schema, path } as const;
    const pattern = placeholdersPattern(labels);
    if (!demand || !steered[index]) return { ...place, branch: { pattern } };
    const marked = `${NEW_VALUE_MARK.replace(/[[\]]/g, '\\$&')}(${demand.subpattern})`;
    const branch = { pattern: `^(${[marked, ...demand.nones].join('|')})$`, description: NEW_VALUE_USE };
    return { ...place, branch, ownPattern: pattern };
  });
}

const isQuantity = ({ limits, member }: NarrowPlace) =>
  !limits.takesStrings && QUANTITY.test(member.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));

function samplesOf(record: OnRecord): Sample[] {
  const samples = new Map<string, Sample>();
  const add = (label: string, text: string, parts: number) => {
    const look = `${label} ${text
      .replace(/\d/g, '0')
      .replace(/\p{Lu}/gu, 'A')
      .replace(/\p{Ll}+/gu, 'a')}`;
    if (samples.has(look) || samples.size === MAX_LOOKS) return;
    // At its longest.
    const hidden = Array(parts)
      .fill(withLabel(placeholderOf(label, '0', 0), label === 'PERSON' ? PART_LABELS.first : label))
      .join(' ');
    samples.set(look, { label, forms: formsOf(label, text), hidden });
  };
  for (const [label, text] of record.found()) {
    const parts = label === 'PERSON' ? partsOf(text) : [];
    add(label, text, parts.length || 1);
    for (const part of parts) add(label, part.text, 1);
  }
  return [...samples.values()];
}
