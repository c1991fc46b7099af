import { SchemaLimits, type SchemaObject } from './limits.ts';

/** A place in a schema that takes only some strings or numbers. */
export interface NarrowPlace {
  /** The keys that lead to it from the schema's root. */
  path: string[];
  /** The name of the nearest member. */
  member: string;
  limits: SchemaLimits;
}

type Path = readonly (string | number)[];

const BRANCHES = ['anyOf', 'any_of', 'oneOf', 'allOf'];
const ELEMENTS = ['items', 'prefixItems', 'additionalProperties'];
const NAMED = ['properties', '$defs', 'definitions', 'defs'];

const isObject = (value: unknown): value is SchemaObject => typeof value === 'object' && value !== null;
const memberOf = (holder: unknown, key: string | number): unknown =>
  isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;

/** One schema of a tool's arguments or of the answer, read for what it demands of strings and numbers. */
export class SchemaOutline {
  readonly narrowPlaces: NarrowPlace[] = [];
  readonly #root: unknown;
  readonly #limits = new Map<SchemaObject, SchemaLimits>();

  constructor(json: string) {
    this.#root = JSON.parse(json);
    this.#findNarrowPlaces(this.#root, [], '');
  }

  /** The limits on the value at a path of an answer. Meeting one of them is enough, and with none anything will do. */
  limitsAt(path: Path): SchemaLimits[] {
    return this.#reachedAt(path)
      .filter((schema) => 'type' in schema || 'properties' in schema || this.#further(schema).length === 0)
      .map((schema) => this.#limitsOf(schema))
      .filter((limits) => limits.takesStrings || limits.takesNumbers);
  }

  /** What is said of the value at a path, or of the list that holds it. */
  descriptionAt(path: Path): string {
    const own = this.#reachedAt(path).map(({ description }) => description ?? '');
    return own.join('\n') + (typeof path.at(-1) === 'number' ? `\n${this.descriptionAt(path.slice(0, -1))}` : '');
  }

  #limitsOf(schema: SchemaObject): SchemaLimits {
    const limits = this.#limits.get(schema) ?? new SchemaLimits(schema);
    this.#limits.set(schema, limits);
    return limits;
  }

  /** With all that their references and branches lead to. */
  #reachedAt(path: Path): SchemaObject[] {
    const withFurther = (schemas: unknown[]) => {
      const reached = new Set(schemas.filter(isObject));
      for (const schema of reached) for (const each of this.#further(schema)) reached.add(each);
      return [...reached];
    };
    return path.reduce(
      (schemas, step) => withFurther(schemas.map((schema) => childOf(schema, step))),
      withFurther([this.#root]),
    );
  }

  #further(schema: SchemaObject): SchemaObject[] {
    return [this.#referredBy(schema), ...BRANCHES.flatMap((key) => schema[key])].filter(isObject);
  }

  #referredBy(schema: SchemaObject): unknown {
    const reference = schema.$ref ?? schema.ref;
    if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined;
    const keys = reference.split('/').slice(1);
    return keys.reduce((holder, key) => memberOf(holder, key.replaceAll('~1', '/').replaceAll('~0', '~')), this.#root);
  }

  #findNarrowPlaces(schema: unknown, path: string[], member: string): void {
    if (!isObject(schema)) return;
    if (Array.isArray(schema)) {
      for (const [index, each] of schema.entries()) this.#findNarrowPlaces(each, [...path, String(index)], member);
      return;
    }
    const limits = this.#limitsOf(schema);
    if (limits.isNarrow) {
      this.narrowPlaces.push({ path, member, limits });
      return;
    }
    for (const key of [...BRANCHES, ...ELEMENTS]) this.#findNarrowPlaces(schema[key], [...path, key], member);
    for (const key of NAMED) {
      const named = Object.entries(isObject(schema[key]) ? schema[key] : {});
      for (const [name, each] of named) this.#findNarrowPlaces(each, [...path, key, name], name);
    }
  }
}

function childOf(schema: SchemaObject, step: string | number): unknown {
  if (typeof step === 'string') return memberOf(schema.properties, step) ?? schema.additionalProperties;
  return memberOf(schema.prefixItems, step) ?? (Array.isArray(schema.items) ? schema.items[step] : schema.items);
}
