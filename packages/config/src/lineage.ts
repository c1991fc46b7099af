/** A tenant's declared ancestors and itself, root first. Levels that nobody declared are passed over. */
export function lineageOf(name: string, declared: object): string[] {
  const lineage: string[] = [];
  for (let end = name.indexOf(':'); end >= 0; end = name.indexOf(':', end + 1)) {
    if (Object.hasOwn(declared, name.slice(0, end))) lineage.push(name.slice(0, end));
  }
  return [...lineage, name];
}

/** Whether `name` is that tenant or one of its descendants. */
export const isWithin = (name: string, tenant: string): boolean => name === tenant || name.startsWith(`${tenant}:`);

/** A tenant, declared or not, and then its descendants among `names`. */
export const familyOf = (tenant: string, names: Iterable<string>): string[] => [
  tenant,
  ...[...names].filter((name) => name !== tenant && isWithin(name, tenant)),
];
