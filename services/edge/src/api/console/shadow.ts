import { SKILLS, type SkillName, type Tenant } from '@ace/config';
import type { Paged, ShadowRow } from '@ace/console';
import { stringify } from 'yaml';
import { addTo } from '../../accounting/usage-report.ts';
import { type Digest, entryOf } from './digests.ts';

/** Quoted for YAML 1.1 too, whose readers take a bare `no` or `12:30` for something other than text. */
export function promotion(tenant: string, skill: SkillName): string {
  const tenants = new Map([[tenant, { skills: { [skill]: { mode: 'prod' } } }]]);
  return stringify({ tenants }, { compat: 'yaml-1.1', lineWidth: 0 });
}

/** A row for each skill that is in shadow now, or that a key has run in shadow. The largest savings come first. */
export function shadowReport(
  tenants: Tenant[],
  digests: Digest[],
  { offset, limit }: { offset: number; limit: number },
): Paged<ShadowRow> {
  const sums = new Map<string, Map<string, number>>();
  for (const { shadow } of digests) {
    for (const [tenant, counters] of shadow) {
      const sum = entryOf(sums, tenant, () => new Map());
      for (const [name, amount] of counters) addTo(sum, name, amount);
    }
  }

  const count = (tenant: Tenant, skill: SkillName, name: string) =>
    sums.get(tenant.name)?.get(`${skill}.shadow.${name}`) ?? 0;
  const all = tenants
    .flatMap((tenant) =>
      SKILLS.filter((skill) => {
        const { mode } = tenant.skills[skill];
        return mode === 'shadow' || (mode === 'off' && count(tenant, skill, 'runs') > 0);
      }).map((skill) => ({
        tenant,
        skill,
        runs: count(tenant, skill, 'runs'),
        saved: count(tenant, skill, 'saved_nano_usd'),
      })),
    )
    .sort((a, b) => Math.sign(b.runs) - Math.sign(a.runs) || b.saved - a.saved || b.runs - a.runs);

  const rows = all.slice(offset, offset + limit).map(({ tenant, skill, runs, saved }): ShadowRow => {
    const under = (group: string) => {
      const prefix = `${skill}.shadow.${group}.`;
      const counters = [...(sums.get(tenant.name) ?? [])].filter(([name]) => name.startsWith(prefix));
      return counters.map(([name, amount]) => [name.slice(prefix.length), amount] as const);
    };
    const { mode, sources } = tenant.skills[skill];
    return {
      tenant: tenant.name,
      skill,
      source: mode === 'shadow' ? (sources.mode ?? null) : null,
      runs,
      applied: count(tenant, skill, 'applied'),
      refused: count(tenant, skill, 'refused'),
      skipped: under('skipped').reduce((sum, [, amount]) => sum + amount, 0),
      mean_ms: runs && count(tenant, skill, 'microseconds') / runs / 1000,
      saved_tokens: count(tenant, skill, 'saved_tokens'),
      saved_usd: saved / 1e9,
      found: Object.fromEntries(under('found').sort(([, a], [, b]) => b - a)),
      yaml: promotion(tenant.name, skill),
    };
  });
  return { total: all.length, rows };
}
