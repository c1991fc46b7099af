/** Dollars are whole nano-dollars. An absent limit is no limit. */
export interface ScopeLimits {
  requestsPerMinute?: number | undefined;
  tokensPerMinute?: number | undefined;
  nanoUsdPerDay?: number | undefined;
  nanoUsdPerMonth?: number | undefined;
}

/** Whom a request counts against: list the tenant and each of its ancestors, with or without limits. */
export interface Scope {
  id: string;
  limits?: ScopeLimits | undefined;
}

export interface Amount {
  tokens: number;
  nanoUsd: number;
}

export interface Reservation {
  admitted: true;
  /**
   * Replaces what was reserved by what was used. Only the first call counts, and it never waits or throws.
   * A figure that is not a number is charged as reserved.
   */
  settle(used: Amount): void;
}

/** Of the limits in the way, the one that takes longest to clear. */
export interface Refusal {
  admitted: false;
  scope: string;
  limit: keyof ScopeLimits;
  /** Undefined when the request is larger than the limit itself, so that no wait would help. */
  retryAfterMs: number | undefined;
}

export interface Limits {
  /**
   * Counts one request and holds `estimate` in every scope, or in none. On Redis that takes a round trip, unless no
   * scope has a limit or this process has room set aside. While Redis is out it answers from the last known counts
   * rather than rejecting. A list of scopes must not change once it has been given.
   */
  reserve(scopes: Scope[], estimate: Amount): Promise<Reservation | Refusal>;
}
