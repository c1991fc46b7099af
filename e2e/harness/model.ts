import { createLog } from '@ace/runtime';
import { provideModelDir } from '@ace/vectors';

/** A process under test has a home of its own, and would otherwise download the embedder again. */
export const WITH_MODEL = { ACE_MODEL_DIR: process.env.ACE_MODEL_DIR ?? (await provideModelDir(createLog('error'))) };
