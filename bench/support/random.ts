const MODULUS = 0x7fffffff;

/** The same sequence on every run. The shipped models' training examples depend on it. */
export function seeded(seed = 1) {
  let state = seed;
  function next(): number {
    state = (state * 48_271) % MODULUS;
    return state;
  }
  return {
    below: (limit: number): number => next() % limit,
    /** Undefined, whatever its type says, for an empty list. */
    pick: <Item>(items: readonly Item[]): Item => items[next() % items.length] as Item,
    /** Uniform in [0, 1). */
    fraction: (): number => next() / MODULUS,
  };
}
