import type { SkillName } from '@ace/config';
import type { Edit } from '@ace/formats';
import type { Flight } from '../accounting/finaliser.ts';
import { withoutMessage } from '../errors.ts';
import type { Chain } from '../ledger/chain.ts';
import type { HistoryChange, Sheet } from '../ledger/sheet.ts';
import type { AnswerHook } from '../request/answer.ts';
import { type Exchange, logIds } from '../request/exchange.ts';
import { mediaPolicyOf } from '../skills/media/policy.ts';
import type { Plan, Substitute } from '../skills/plan.ts';
import type { Skill, StageInput } from '../skills/stage.ts';
import type { Parts } from './parts.ts';
import type { Read } from './read.ts';

export interface Rewritten {
  chain: Chain;
  sheet: Sheet;
  /** To the conversation, as the ledger has settled them. */
  history: readonly Edit[];
  historyChange: HistoryChange | undefined;
  plan: Plan;
  substitute: Substitute | undefined;
  hooks: [SkillName, AnswerHook][];
}

/** Runs the skills in prod over the ledger's record of the conversation, commits it, and sets those in shadow going. */
export async function rewrite(
  parts: Parts,
  flight: Flight,
  { request, known, keep, held, target }: Read,
): Promise<Rewritten> {
  const { ledger, runner } = parts;
  const { exchange, notes, late } = flight;
  const { view } = request;
  const acting = runner.active(exchange, 'prod');
  const chain = await ledger.chain(
    exchange.caller.tenant.name,
    view,
    held,
    mediaPolicyOf(exchange.caller.tenant) !== 'pass',
    known,
  );
  keep?.(chain);
  const hasShadows = runner.active(exchange, 'shadow').length > 0;
  const isRead = acting.length > 0 || hasShadows || exchange.inbound.dryRun || exchange.caller.tenant.exportText;
  const sheet = await (isRead ? ledger.open('prod', chain, view, rewriters(acting)) : ledger.openForRelay(chain, view));
  const input: StageInput = { exchange, request, view, sheet, held, plan: { target, edits: [], hooks: [] } };
  const { plan, substitute } = await runner.run('prod', input, flight);

  const { edits, historyChange, thinkingDropped } = leavesRecord(exchange) ? await sheet.commit() : sheet.preview();
  notes.historyChange = historyChange;
  if (historyChange) notes.warnings.add('history_changed');
  if (thinkingDropped) notes.warnings.add('thinking_dropped');

  if (exchange.strained) runner.shedShadows(exchange, notes);
  else if (hasShadows) late.add(runShadows(parts, flight, { ...input, plan }, chain));
  const warn = notes.warnings.add.bind(notes.warnings);
  return {
    chain,
    sheet,
    history: edits,
    historyChange,
    plan,
    substitute,
    hooks: plan.hooks.map(([skill, make]) => [skill, make(warn)]),
  };
}

/** They write on a sheet of their own, which begins with the prod layers ahead of them. */
async function runShadows(
  { ledger, runner, log }: Parts,
  flight: Flight,
  prod: StageInput,
  chain: Chain,
): Promise<void> {
  const { exchange, view } = prod;
  try {
    await flight.late.lull();
    const shadows = runner.active(exchange, 'shadow');
    const ahead = runner.skills.slice(0, runner.skills.indexOf(shadows[0] as Skill));
    const inherited = rewriters(runner.active(exchange, 'prod').filter((skill) => ahead.includes(skill)));
    const sheet = await ledger.open('shadow', chain, view, [...inherited, ...rewriters(shadows)]);
    for (const [index, page] of sheet.pages.entries()) {
      for (const skill of inherited) page.adopt(prod.sheet.pages[index]?.layer(skill));
    }
    await runner.run('shadow', { ...prod, sheet }, flight);
    if (leavesRecord(exchange) && rewriters(shadows).length > 0) await sheet.commit();
  } catch (error) {
    log.error({ ...logIds(exchange), error: withoutMessage(error) }, 'a shadow stage failed');
  }
}

function rewriters(skills: readonly Skill[]): SkillName[] {
  return skills.filter((skill) => skill.rewrites).map((skill) => skill.name);
}

/** Only a conversation that really goes upstream has a history to keep. */
function leavesRecord({ inbound: { route, dryRun, remember } }: Exchange): boolean {
  return (remember ?? !dryRun) && (route.operation === 'generate' || route.operation === 'count');
}
