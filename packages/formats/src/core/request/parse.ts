import type { JsonNode } from '@ace/json';
import { askedOf } from '../billing/asked.ts';
import { InvalidRequestError } from '../invalid-request.ts';
import type { ParsedRequest } from '../surface.ts';
import type { RequestView } from '../view.ts';
import { PlacedDefinitions } from './definitions.ts';
import { demandsOf } from './demands.ts';
import { Draft, scanRequest } from './draft.ts';
import type { RequestFormat } from './format.ts';
import { toolNamesIn } from './settings.ts';
import { Splicer } from './splice.ts';

export function parseRequest(body: Buffer, format: RequestFormat, summaries: Draft['summaries'] = []): ParsedRequest {
  const root = scanRequest(body, 'The request body');
  const draft = new Draft(root.tape, summaries);
  format.read(root, draft.scope('user', draft.extras));
  if (!draft.hasConversation && !format.conversationIsOptional?.(root)) {
    throw new InvalidRequestError(`'${format.conversationKey}' is required`);
  }

  // The members of a body come in any order.
  const breakpoint = draft.breakpoints.sort((a, b) => a.turn - b.turn).at(-1);
  const view: RequestView = {
    model: format.modelInBody ? root.get('model')?.string : undefined,
    stream: format.modelInBody && root.get('stream')?.boolean === true,
    system: draft.system,
    turns: draft.turns,
    extras: draft.extras,
    definitions: new PlacedDefinitions(draft),
    files: draft.files,
    parameters: [...draft.parameters.keys()],
    toolBytes: draft.toolBytes,
    toolNames: () => draft.toolLists.flatMap(toolNamesIn),
    cacheBreakpoint: breakpoint && {
      turn: Math.min(breakpoint.turn, draft.turns.length - 1),
      ttlSeconds: breakpoint.ttlSeconds ?? format.defaultTtlSeconds(root),
    },
    takesBreakpoint: draft.takesBreakpoint,
    asked: askedOf(root, draft.toolLists, draft.longestTtlSeconds),
    hasPackedIds: draft.packedIds > 0,
    heldState: draft.heldState,
    fileIds: draft.fileIds,
  };
  const usageFlag = view.stream ? format.usageFlagPath : undefined;
  const omitsStreamUsage =
    usageFlag !== undefined && !usageFlag.reduce<JsonNode | undefined>((node, key) => node?.get(key), root)?.boolean;

  return {
    view,
    root,
    omitsStreamUsage,
    demands: () => demandsOf(root, view, format),
    threaded: draft.threaded,
    splice(edits, options) {
      const asksUsage = options?.requestUsage && omitsStreamUsage;
      if (edits.length === 0 && !asksUsage) return body;
      const splicer = new Splicer(root, draft, format);
      for (const edit of edits) splicer.add(edit);
      if (asksUsage) splicer.set(usageFlag, 'true');
      return splicer.finish();
    },
  };
}
