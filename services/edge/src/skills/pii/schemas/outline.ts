import { type Scalar, SchemaLimits, type SchemaObject } from './limits.ts';

/** A place in a schema that takes only some strings or numbers. */
export interface NarrowPlace {
  /** The keys that lead to it from the schema's root. */
  path: string[];
  /** The name of the nearest member. */
  member: string;
  limits: SchemaLimits;
}

type Path = readonly (string | number)[];

/** The members, as far as they are known, of the object that stands at this depth on a path. */
export type MembersAt = (depth: number) => Iterable<[name: unknown, value: unknown]>;

const UNIONS = ['anyOf', 'any_of', 'oneOf'];
const BRANCHES = [...UNIONS, 'allOf'];
/** References and branches are followed this far, which keeps a chain of them from overflowing the stack. */
const MAX_STEPS = 256;
const ELEMENTS = ['items', 'prefixItems', 'additionalProperties', 'propertyNames'];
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

  /** Whether the value at a path of an answer is meant to be a string or a number. */
  hasScalarAt(path: Path): boolean {
    return this.#reachedAt(path)
      .map((schema) => this.#limitsOf(schema))
      .some((limits) => limits.takesStrings || limits.takesNumbers);
  }

  /**
   * Whether a value may stand at a path of an answer. It must meet all of an `allOf`, and one branch of a union. With
   * `whateverFollows`, it must meet every branch that an object around it may yet take.
   */
  accepts(path: Path, scalar: Scalar, membersAt: MembersAt, whateverFollows: boolean): boolean {
    const known = [...path, 'end'].map(() => new Map<unknown, boolean[]>());
    // No verdict means that the schema says nothing of that place.
    const verdictsOf = (schema: unknown, depth: number, steps: number): boolean[] => {
      if (!isObject(schema) || steps > MAX_STEPS) return [];
      const earlier = known[depth]?.get(schema);
      if (earlier) return earlier;
      known[depth]?.set(schema, []);
      const ofEach = (schemas: unknown[]) => schemas.flatMap((each) => verdictsOf(each, depth, steps + 1));
      const step = path[depth];
      const verdicts = [
        ...(step === undefined
          ? [this.#limitsOf(schema).accepts(scalar)]
          : verdictsOf(childOf(schema, step), depth + 1, steps + 1)),
        ...ofEach(this.#alsoDemandedBy(schema)),
        ...UNIONS.map((key) => ofEach(this.#openBranchesOf(schema[key], membersAt(depth))))
          .filter((branches) => branches.length > 0)
          .map((branches) =>
            whateverFollows && step !== undefined ? !branches.includes(false) : branches.includes(true),
          ),
      ];
      const verdict = verdicts.length > 0 ? [!verdicts.includes(false)] : [];
      known[depth]?.set(schema, verdict);
      return verdict;
    };
    return !verdictsOf(this.#root, 0, 0).includes(false);
  }

  /** The branches of a union that an object's members leave open, by their names or by a value such as its `type`. */
  #openBranchesOf(union: unknown, members: Iterable<[unknown, unknown]>): SchemaObject[] {
    let open = [union].flat().filter(isObject);
    for (const [name, value] of open.length > 1 ? members : []) {
      const takesIt = ({ properties }: SchemaObject) => {
        const schema = memberOf(properties, String(name));
        return (
          isObject(schema) && (typeof value !== 'string' || this.#limitsOf(schema).choices?.includes(value) !== false)
        );
      };
      const taking = open.filter((branch) => [branch, ...this.#alsoDemandedBy(branch)].some(takesIt));
      if (taking.length > 0) open = taking;
    }
    return open;
  }

  #alsoDemandedBy(schema: SchemaObject): SchemaObject[] {
    return [this.#referredBy(schema), schema.allOf].flat().filter(isObject);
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
