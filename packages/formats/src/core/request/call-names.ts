import type { ToolCall } from '../view.ts';

/** A result nearly always answers one of the last few calls. */
export const NEAR_CALLS = 16;

/** The calls that a request has made so far, for results that name them only by id. */
export class CallNames {
  readonly calls: ToolCall[];
  /** How many names were not among the near calls. */
  farLookups = 0;
  readonly #byId = new Map<string, string>();
  #indexed = 0;

  constructor(calls: ToolCall[] = []) {
    this.calls = calls;
  }

  /** Of the last call with this id. */
  nameOf(id: string): string | undefined {
    const { calls } = this;
    for (let at = calls.length - 1; at >= Math.max(0, calls.length - NEAR_CALLS); at--) {
      if (calls[at]?.id === id) return calls[at]?.name;
    }
    this.farLookups++;
    for (const call of calls.slice(this.#indexed)) this.#byId.set(call.id, call.name);
    this.#indexed = calls.length;
    return this.#byId.get(id);
  }
}
