import { isDeepStrictEqual } from 'node:util';
import { DeleteRequestSchema, type KnowledgeService, SaveRequestSchema } from '@ace/proto/knowledge';
import { type CallContext, type Handlers, withinDeadline } from '@ace/runtime';
import { create } from '@bufbuild/protobuf';
import { dependantsOf, type Graph, Refused } from './graph.ts';
import type { Changes, Library } from './library.ts';

async function outcomeOf(edit: Promise<void>, context: CallContext) {
  try {
    await withinDeadline(edit, context);
    return {};
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

/** The calls that need only the store. */
export function editingOf(library: Library): Omit<Handlers<typeof KnowledgeService>, 'recall'> {
  return {
    async list({ tenant = '', id }, context) {
      const entries = [...(await withinDeadline(library.current(tenant), context)).values()];
      const procedures = entries.map(({ procedure }) => procedure).filter((one) => !id || one.id === id);
      return { procedures: procedures.sort((left, right) => left.id.localeCompare(right.id)) };
    },

    async save(fields, context) {
      const { tenant, procedures, createOnly, writeId, who } = create(SaveRequestSchema, fields);
      let keptMined: string[] = [];
      const change = (graph: Graph): Changes => {
        keptMined = [];
        const changes: Changes = new Map();
        for (const { id, title, when, steps, requires } of procedures) {
          const old = graph.get(id);
          if (createOnly && old && old.writeId !== writeId) throw new Refused('conflict', `"${id}" exists already.`);
          // A mined procedure's `when` describes no task, so until that is rewritten its tasks still find it.
          const tasks = old?.procedure.when === when ? old.tasks : undefined;
          const procedure = { id, title, when, steps, requires, mined: false };
          if (isDeepStrictEqual(old?.procedure, { ...procedure, mined: true })) keptMined.push(id);
          else changes.set(id, { tenant, procedure, tasks, writeId, writtenAt: Date.now() });
        }
        return changes;
      };
      const what = `saved the procedures ${procedures.map(({ id }) => id).join(', ')} of ${tenant}`;
      return { ...(await outcomeOf(library.edit(tenant, change, { who, what }), context)), keptMined };
    },

    delete(fields, context) {
      const { tenant, id, who } = create(DeleteRequestSchema, fields);
      const change = (graph: Graph): Changes => {
        if (!graph.has(id)) throw new Refused('not_found', `There is no procedure "${id}".`);
        const dependants = dependantsOf(graph, id);
        if (dependants.length > 0) throw new Refused('conflict', `"${id}" is required by ${dependants.join(', ')}.`);
        return new Map([[id, undefined]]);
      };
      return outcomeOf(
        library.edit(tenant, change, { who, what: `removed the procedure ${id} of ${tenant}` }),
        context,
      );
    },
  };
}
