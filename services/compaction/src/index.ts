import { CompactionService, CompactRequestSchema } from '@ace/proto/compaction';
import { hasEnded, Pace, type Service, ShedError } from '@ace/runtime';
import { create } from '@bufbuild/protobuf';
import { compactSpan, type SpanTools } from './compact-span.ts';
import { Pruner, type PrunerParts } from './pruner.ts';
import { ToolYield } from './tool-yield.ts';

export function createCompactionService(parts: PrunerParts): Service<typeof CompactionService> {
  const pruner = new Pruner(parts);
  const toolYield = new ToolYield();
  return {
    desc: CompactionService,
    handlers: {
      async compact(fields, context) {
        const { tenant, spans, shadow, dryRun, ...settings } = create(CompactRequestSchema, fields);
        const call = { tenant, context, dryRun, priority: shadow ? 'shadow' : 'foreground' } as const;
        const tools: SpanTools = {
          prune: (job, background) => pruner.prune(job, call, background),
          yields: toolYield.forCall(tenant, settings.yieldWindow, settings.yieldResample),
          dropEmptyFields: settings.dropEmptyFields,
        };
        const results = [];
        const pace = new Pace();
        for (const span of spans) {
          if (pace.due) await pace.rest();
          if (hasEnded(context)) throw new ShedError('ceiling_exceeded');
          results.push(await compactSpan(span, tools));
        }
        return { results };
      },
    },
    status: async () => [pruner.pool.status()],
    ready: async () => {},
    close: () => pruner.pool.close(),
  };
}
