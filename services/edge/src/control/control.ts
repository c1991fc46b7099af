import { setTimeout as sleep } from 'node:timers/promises';
import { type ConfigDocument, type Deployment, type Env, hashKey, SKILLS, type SkillName } from '@ace/config';
import { Keyring, type Log } from '@ace/runtime';
import { type AuditEntry, type Stores, StoreUnavailableError } from '@ace/stores';
import type { AceError } from '../errors.ts';
import { inNoGroup, type Person } from '../identity/person.ts';
import type { Caller } from '../request/exchange.ts';
import type { ProcedureStore } from '../skills/knowledge/procedures.ts';
import { openName, sealName } from './audit-names.ts';
import { CALIBRATION, Calibrations } from './calibrations.ts';
import { fileKeyId, KEY, Keys } from './keys.ts';
import { CONFIG, LiveConfig } from './live-config.ts';
import { SealedCollection } from './records.ts';
import { REVOCATION, type RevocationNotes, Revocations } from './revocations.ts';
import { SAVE, Saves } from './saves.ts';

const BOOT_RETRY_MS = 500;
/** Stands for the key in usage and traces. No real key can have this name. */
export const SIGNED_IN = '(sign-in)';

/** The id of each record that the operator writes starts with the name of its kind. */
const operatorKindOf = (id: string) => [KEY, REVOCATION].find(({ name }) => id.startsWith(`${name}:`)) ?? CONFIG;

export interface ControlContext {
  deployment: Deployment;
  /** Where `${NAME}` references are looked up. */
  env: Env;
  stores: Stores;
  keyring: Keyring;
  procedures: ProcedureStore;
  revocationNotes?: RevocationNotes | undefined;
  log: Log;
}

/** The state that operators and keys change while ACE runs: the configuration, keys, saves and calibrations. */
export class Control {
  readonly context: ControlContext;
  readonly live: LiveConfig;
  readonly keys: Keys;
  readonly saves: Saves;
  readonly calibrations: Calibrations;
  /** Resolves once the services of the skills now on have started. */
  warmed: Promise<unknown> = Promise.resolve();
  /** Saves have a collection of their own, so that a busy key cannot push the operator out of the audit log. */
  readonly #records: [operator: SealedCollection, saves: SealedCollection, calibrations: SealedCollection];
  readonly #revocations: Revocations;
  #warm: ((skill: SkillName) => Promise<unknown> | undefined) | undefined;
  #bootProblem: string | undefined;

  constructor(context: ControlContext) {
    const { stores, keyring, log } = context;
    const operator = new SealedCollection(stores.collection('control'), keyring, operatorKindOf);
    const saves = new SealedCollection(stores.collection('saves'), keyring, () => SAVE);
    const calibrations = new SealedCollection(stores.collection('router-calibrations'), keyring, () => CALIBRATION);
    this.context = context;
    this.#records = [operator, saves, calibrations];
    this.live = new LiveConfig(operator, context);
    this.#revocations = new Revocations(operator, context.revocationNotes, stores.health().kind === 'redis');
    this.keys = new Keys(operator, context, this.#revocations);
    this.saves = new Saves(saves, log, () => this.#warmUp());
    this.calibrations = new Calibrations(calibrations, this.live, context.deployment);
  }

  /** True only when the store answers, and has never held a configuration. */
  async isBlank(): Promise<boolean> {
    const reached = await this.#refresh().then(
      () => true,
      () => false,
    );
    return reached && !this.live.exists;
  }

  /** Starts serving. While the store is out, `file` is served, and the boot is finished once it is back. */
  async boot(file: ConfigDocument | undefined): Promise<void> {
    if (file) this.live.standIn(file);
    const finished = await this.#tryBoot(file);
    this.#revocations.keepInStep();
    this.live.follow(() => this.#warmUp());
    if (finished) return;
    this.context.log.warn('the store is not answering; serving without it until it does');
    void this.#retryBoot(file);
  }

  /** `warm` is called for each skill that is on for some tenant or key, now and after each change. */
  keepWarm(warm: (skill: SkillName) => Promise<unknown> | undefined): Promise<unknown> {
    this.#warm = warm;
    this.#warmUp();
    return this.warmed;
  }

  /** Until the store has been read, only the file's keys can be told good or bad. */
  canJudge(secret: string): boolean {
    return this.#records[0].collection.loaded || this.live.serving.config.keys.has(hashKey(secret));
  }

  authenticate(secret: string): Caller | undefined {
    const { config, revision } = this.live.serving;
    const hash = hashKey(secret);
    const inFile = config.keys.get(hash);
    if (inFile && this.keys.isFileKeyRevoked(hash, inFile.name)) return undefined;
    const named = inFile ? undefined : this.keys.named(hash);
    const tenant = named ? config.tenants.get(named.tenant) : inFile?.tenant;
    const keyName = (named ?? inFile)?.name;
    if (!tenant || !keyName) return undefined;
    const keyId = named?.id ?? fileKeyId(tenant.name, keyName);
    return { tenant, keyId, keyName, skills: this.saves.skillsOf(keyId, keyName, tenant), config, revision };
  }

  /** A person is a key of their own, so what is kept for each key, such as saves and cached answers, is theirs alone. */
  admit(person: Person): Caller | AceError {
    const { config, revision } = this.live.serving;
    const tenant = config.identity?.tenantFor(person.groups);
    if (!tenant) return inNoGroup(person, config.identity, 'tenants');
    const keyId = `${tenant.name}/${SIGNED_IN}/${person.id}`;
    const skills = this.saves.skillsOf(keyId, SIGNED_IN, tenant);
    return { tenant, keyId, keyName: SIGNED_IN, subject: person.subject, person, skills, config, revision };
  }

  /** A caller, as the audit log has it. */
  auditNameOf({ person, keyName, tenant }: Caller): string {
    if (!person) return `key ${keyName} of ${tenant.name}`;
    return sealName(this.context.keyring, `${person.name} (signed in to ${tenant.name})`);
  }

  health(): { revision: number; problem: string | undefined } {
    const unreadable = this.#records.some((records) => records.unreadable.size > 0);
    const problem = unreadable ? 'ACE_SECRET does not open some stored settings' : undefined;
    return { revision: this.live.serving.revision, problem: problem ?? this.#bootProblem ?? this.live.problem };
  }

  /** Newest first. */
  async audit(limit: number): Promise<AuditEntry[]> {
    const collections = [
      ...this.#records.map(({ collection }) => collection),
      this.context.stores.collection('procedures'),
      this.context.stores.collection('cache-generations'),
    ];
    const logs = await Promise.all(collections.map((collection) => collection.audit(limit)));
    return logs
      .flat()
      .filter(({ who }) => who !== 'mining')
      .sort((a, b) => b.at - a.at)
      .slice(0, limit)
      .map((entry) => ({ ...entry, who: openName(this.context.keyring, entry.who) }));
  }

  #refresh(): Promise<unknown> {
    return Promise.all(this.#records.map(({ collection }) => collection.refresh()));
  }

  async #tryBoot(file: ConfigDocument | undefined): Promise<boolean> {
    const [newest, ...older] = this.context.deployment.secrets ?? [];
    try {
      await this.#refresh();
      if (file) await this.live.applyAtBoot(file);
      if (newest && older.length > 0) for (const records of this.#records) await records.reseal(new Keyring([newest]));
      this.#bootProblem = undefined;
    } catch (error) {
      if (!(error instanceof StoreUnavailableError)) throw error;
      this.#bootProblem = 'the store has not answered since boot';
    }
    return this.#bootProblem === undefined;
  }

  async #retryBoot(file: ConfigDocument | undefined): Promise<void> {
    try {
      do await sleep(BOOT_RETRY_MS, undefined, { ref: false });
      while (!(await this.#tryBoot(file)));
    } catch (error) {
      this.#bootProblem = (error as Error).message;
      this.context.log.error({ problem: this.#bootProblem }, 'the stored configuration cannot be used');
    }
  }

  #warmUp(): void {
    const warm = this.#warm;
    if (!warm) return;
    const tenants = [...this.live.serving.config.tenants.values()];
    const isOn = (skill: SkillName) =>
      this.saves.turnedOn.has(skill) || tenants.some((tenant) => tenant.skills[skill].mode !== 'off');
    this.warmed = Promise.allSettled(SKILLS.filter(isOn).map(warm));
  }
}
