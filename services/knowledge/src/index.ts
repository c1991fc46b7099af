import { KnowledgeService, MiningJobSchema, RecallRequestSchema } from '@ace/proto/knowledge';
import { Keyring, type Log, type Service, withinDeadline } from '@ace/runtime';
import type { Stores } from '@ace/stores';
import { openEmbedder, openVectorIndex, type VectorIndexOptions } from '@ace/vectors';
import { create, fromBinary } from '@bufbuild/protobuf';
import { editingOf } from './editing.ts';
import { Library } from './library.ts';
import { Miner } from './miner.ts';
import { Recall } from './recall.ts';

const MAX_TASK_GROUPS = 20_000;
const JOB_FORMAT = 1;

interface KnowledgeOptions extends Omit<VectorIndexOptions, 'purpose' | 'maxPoints'> {
  stores: Pick<Stores, 'table' | 'collection' | 'queue'>;
  keyring: Keyring;
  /** Newest first. */
  secrets?: string[] | undefined;
  modelDir: string | undefined;
  log: Log;
}

/** Edits procedures straight on a deployment's store, with no service running. */
export const openProcedures = ({ stores, keyring }: Pick<KnowledgeOptions, 'stores' | 'keyring'>) =>
  editingOf(new Library(stores, keyring));

/** The model is not fetched until there is a procedure or a conversation to mine. */
export function createKnowledgeService(options: KnowledgeOptions): Service<typeof KnowledgeService> {
  const { stores, keyring, secrets = [], log } = options;
  const embedder = openEmbedder(options);
  const recall = new Recall(embedder);
  const library = new Library(stores, keyring, (entry) => {
    void embedder.loaded().then(() => recall.prepare(entry));
  });
  const editing = editingOf(library);
  const index = openVectorIndex({ ...options, purpose: 'tasks', maxPoints: MAX_TASK_GROUPS });
  const miner = new Miner({ stores, keyring, embedder, index, library });

  stores.queue('procedure-mining').work(async (sealed) => {
    const plain = keyring.open(sealed);
    const job = plain && fromBinary(MiningJobSchema, plain);
    if (job?.format !== JOB_FORMAT) return;
    await embedder.loaded();
    await miner.observe(job);
  });

  const opened = library.load(secrets.length > 1 ? new Keyring(secrets.slice(0, 1)) : undefined).catch((error) => {
    // The collection is followed until the store is back; only the resealing waits for the next start.
    log.warn({ cause: String(error) }, 'The procedures could not be loaded');
  });

  return {
    desc: KnowledgeService,
    handlers: {
      ...editing,
      async save(request, context) {
        const outcome = await editing.save(request, context);
        // So that the request which follows a deployment's first procedure is not shed while the model starts.
        if (!library.isEmpty) await withinDeadline(embedder.ready(), context).catch(() => {});
        return outcome;
      },
      async recall(fields, context) {
        const request = create(RecallRequestSchema, fields);
        return recall.find(await withinDeadline(library.known(request.tenant), context), request, context);
      },
    },
    status: async () => [{ ...embedder.status(), ...(await index.health()) }],
    async ready() {
      await opened;
      if (!library.isEmpty) await embedder.ready();
    },
    async close() {
      library.close();
      await Promise.all([opened, embedder.close(), index.close()]);
    },
  };
}
