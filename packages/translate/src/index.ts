import { type SurfaceName, surfaces } from '@ace/surfaces';
import { readChatRequest } from './chat/read-request.ts';
import { chatWriter } from './chat/write-answer.ts';
import { chatTarget } from './chat/write-request.ts';
import { claudeOnBedrock } from './claude/on-bedrock.ts';
import { withTrimmedPrefill } from './claude/prefill.ts';
import { readClaudeRequest } from './claude/read-request.ts';
import { claudeWriter } from './claude/write-answer.ts';
import { claudeTarget } from './claude/write-request.ts';
import { converseTarget } from './converse/write-request.ts';
import { geminiTarget } from './gemini/write-request.ts';
import { withJsonMode } from './json-mode.ts';
import { type Door, pair } from './pair.ts';
import type { TargetKind, Translator } from './translator.ts';

export { withoutCarriedState } from './carried.ts';
export { FailedAnswerError, UntranslatableError } from './errors.ts';
export type * from './translator.ts';

const chat: Door = { surface: surfaces.openai, read: readChatRequest, writer: () => chatWriter };
const claude: Door = { surface: surfaces.anthropic, read: readClaudeRequest, writer: claudeWriter };

const TRANSLATORS: Partial<Record<SurfaceName, Partial<Record<TargetKind, Translator>>>> = {
  openai: {
    anthropic: pair(chat, withJsonMode(withTrimmedPrefill(claudeTarget))),
    bedrock: pair(chat, withJsonMode(withTrimmedPrefill(converseTarget))),
    gemini: pair(chat, geminiTarget),
  },
  anthropic: {
    openai: pair(claude, chatTarget('openai')),
    azure: pair(claude, chatTarget('azure')),
    fleet: pair(claude, chatTarget('fleet')),
    bedrock: claudeOnBedrock,
  },
};

/** Undefined for a pair that is not translated, and for one that needs no translation. `openai` means Chat. */
export function translatorFor(door: SurfaceName, target: TargetKind): Translator | undefined {
  return TRANSLATORS[door]?.[target];
}
