import type { Deployment, Tenant } from '@ace/config';
import { labelOf } from '@ace/patterns/placeholder';
import type { PiiService } from '@ace/proto/pii';
import { type Handlers, type Keyring, Pace } from '@ace/runtime';
import type { Page } from '../../ledger/page.ts';
import { CatchUp } from '../catch-up.ts';
import type { SkillContext } from '../index.ts';
import { Files } from '../media/files.ts';
import { MediaScan } from '../media/scan.ts';
import { ModelPass } from '../model-pass.ts';
import type { Skill, Stage } from '../stage.ts';
import { Agreement } from './agreement.ts';
import { Answering } from './answering.ts';
import { OwnWords } from './own-words.ts';
import { noteOf, Records } from './records.ts';
import { Redaction } from './redaction.ts';
import { type Rules, rulesOf } from './rules.ts';
import { Writing } from './writing.ts';

/** `pii_ner`: patterns and known values here at the edge, where they always hold; the name model in its service. */
export class PiiSkill implements Skill {
  readonly name = 'pii_ner';
  readonly operations = ['generate', 'count', 'embed', 'lookup'] as const;
  readonly rewrites = true;
  readonly pool = 'pii';
  readonly skipReport = { header: 'x-ace-pii-skipped', part: 'ner_model' };
  readonly #service: Handlers<typeof PiiService>;
  readonly #settings: Deployment['pii'];
  readonly #keyring: Keyring;
  readonly #files: Files;
  readonly #ownWords: OwnWords;
  readonly #records: Records;
  readonly #agreement: Agreement;
  readonly #answering: Answering;
  readonly #catchUp = new CatchUp();
  readonly #rules = new WeakMap<Tenant['redaction'], Rules>();

  constructor(context: SkillContext) {
    const { services, deployment, stores, keyring } = context;
    this.#files = new Files(context);
    this.#service = services.pii.handlers;
    this.#settings = deployment.pii;
    this.#keyring = keyring;
    this.#ownWords = new OwnWords(stores, keyring);
    this.#records = new Records(keyring);
    this.#agreement = new Agreement(this.#records);
    this.#answering = new Answering(this.#records, this.#ownWords, deployment.pii.restore);
  }

  async run(stage: Stage): Promise<void> {
    const { input } = stage;
    const { sheet, exchange } = input;
    const { tenant } = exchange.caller;
    const rules = this.#rulesOf(tenant);
    const scansInstructions = this.#settings.scanSystem ?? tenant.requiredSkills.includes(this.name);
    const media = new MediaScan(this.#files, stage);
    await media.recall();
    const writing = new Writing(input, rules, scansInstructions, this.#records, this.#agreement, media);
    const pending = await writing.pendingPages();

    stage.report('x-ace-pii-stages', 'ner_regex');
    if (pending.length > 0) await this.#redact(stage, pending, rules, writing, media);
    await this.#records.settleLong(input);
    if (scansInstructions) await this.#agreement.varyInstructions(input, rules);
    if (rules.learned.length > 0 && !stage.record.skipped) stage.report('x-ace-pii-stages', 'ner_regex,ner_model');
    await media.attach();

    const entities = countByLabel(sheet.pages);
    stage.measure(Object.keys(entities).length > 0, { entities, turns_scanned: pending.length });
    this.#answering.prepare(stage);
  }

  async #redact(
    stage: Stage,
    pending: readonly Page[],
    rules: Rules,
    writing: Writing,
    media: MediaScan,
  ): Promise<void> {
    const { sheet, exchange } = stage.input;
    const tenant = exchange.caller.tenant.name;
    const redaction = new Redaction(tenant, rules.detector, new Pace(stage.background ? 'bulk' : undefined));
    const ownWords = await this.#ownWords.recall(sheet.turns, new Set(pending));
    await media.read(pending);
    for (const page of pending) await redaction.read(page, ownWords, media.spansOf(page));
    const pass = new ModelPass(this.#service, tenant, rules.learned.length > 0 ? redaction.texts() : []);
    await Promise.all([this.#runModel(stage, pass), redaction.findPatterns()]);
    if (stage.required && !pass.done) stage.enforceRequired(this.#catchUp.start(pending.at(-1)?.key ?? '', pass));

    const entitiesOf = (index: number) => (rules.learned.length > 0 ? pass.entities(index) : []);
    const finished = [...(await redaction.addEntities(entitiesOf, rules.learned))].filter((page) => media.isRead(page));
    await writing.write(redaction, pending, new Set(finished));
  }

  async #runModel(stage: Stage, pass: ModelPass): Promise<void> {
    if (pass.done) return;
    const options = {
      budgetMs: stage.required ? 0 : this.#settings.budgetMs,
      shadow: stage.shadow,
      background: stage.background,
      dryRun: stage.dryRun,
    };
    const withinBudget = await stage.underCeiling((context) => pass.run(context, options));
    if (withinBudget === false) stage.skip('budget_exceeded');
    stage.measure(false, { model_ms: Math.round(pass.spentMs * 100) / 100, memo_hits: pass.memoHits });
  }

  #rulesOf({ redaction }: Tenant): Rules {
    const rules = this.#rules.get(redaction) ?? rulesOf(redaction, this.#settings, this.#keyring);
    this.#rules.set(redaction, rules);
    return rules;
  }
}

/** Distinct values per page, summed over the request. A name counts once, whatever its parts. */
function countByLabel(pages: readonly Page[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const page of pages) {
    const { values, names = [] } = noteOf(page) ?? {};
    if (names.length > 0) counts.PERSON = (counts.PERSON ?? 0) + names.length;
    for (const placeholder in values) {
      const label = labelOf(placeholder);
      if (label !== 'PERSON' || names.length === 0) counts[label] = (counts[label] ?? 0) + 1;
    }
  }
  return counts;
}
