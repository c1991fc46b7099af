import { ShedError } from '@ace/runtime';

/** The store is frozen, full or down, which sheds a stage. A write that failed this way may still take effect later. */
export class StoreUnavailableError extends ShedError {
  override readonly name = 'StoreUnavailableError';

  constructor(message: string, options?: ErrorOptions) {
    super('unavailable', message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
