import { Pace } from '@ace/runtime';
import { DAY_MS, dayOf } from '../calendar.ts';
import type { BufferedWriter, Database } from '../sqlite/database.ts';
import { Tally } from '../tally.ts';
import { KEPT_DAYS, type RowName, type UsageBackend, type UsageRow } from './usage.ts';

const SCHEMA = `CREATE TABLE IF NOT EXISTS usage (
  day TEXT NOT NULL, tenant TEXT NOT NULL, key TEXT NOT NULL, model TEXT NOT NULL, counters TEXT NOT NULL,
  PRIMARY KEY (day, tenant, key, model)) WITHOUT ROWID`;
// One JSON text for a day crosses into JavaScript several times faster than its rows would.
const SELECT_DAY = `SELECT json_group_array(
  json_object('day', day, 'tenant', tenant, 'key', key, 'model', model, 'counters', json(counters))) AS rows
  FROM usage WHERE day = ?`;
const SELECT_TENANTS = `${SELECT_DAY} AND tenant IN (SELECT value FROM json_each(?))`;

export class EmbeddedUsage implements UsageBackend, BufferedWriter {
  readonly #db: Database;
  readonly #pending = new Tally();

  constructor(db: Database) {
    this.#db = db;
    db.define(SCHEMA);
  }

  add(row: string, counter: string, amount: number): void {
    this.#pending.add(row, counter, amount);
    this.#db.flushSoon(this);
  }

  async read(days: string[], tenants: string[] | undefined): Promise<UsageRow[]> {
    this.#db.flushWaiting();
    const [select, ...filter] = tenants ? [SELECT_TENANTS, JSON.stringify(tenants)] : [SELECT_DAY];
    const found = await new Pace().map(days, (day): UsageRow[] =>
      JSON.parse(this.#db.read(() => this.#db.get<{ rows: string }>(select, day, ...filter))?.rows ?? '[]'),
    );
    return found.flat();
  }

  write(): void {
    const select = 'SELECT counters FROM usage WHERE day = ? AND tenant = ? AND key = ? AND model = ?';
    for (const [row, added] of this.#pending) {
      const name: RowName = JSON.parse(row);
      const stored = this.#db.get<{ counters: string }>(select, ...name)?.counters ?? '{}';
      const sums = new Map(Object.entries<number>(JSON.parse(stored)));
      for (const [counter, amount] of added) sums.set(counter, (sums.get(counter) ?? 0) + amount);
      this.#db.run(
        'INSERT OR REPLACE INTO usage VALUES (?, ?, ?, ?, ?)',
        ...name,
        JSON.stringify(Object.fromEntries(sums)),
      );
    }
    this.#db.run('DELETE FROM usage WHERE day < ?', dayOf(Date.now() - KEPT_DAYS * DAY_MS));
  }

  written(): void {
    this.#pending.clear();
  }
}
