import { AWS_REGION, type MockVendors, type VendorKind, vendorKey } from '../vendors/index.ts';

/** Each tenant's settings, without its keys. */
export type Tenants = Record<string, object>;

export const REDACTING = { skills: { pii_ner: { mode: 'prod' } } };
export const REQUIRING = { ...REDACTING, required_skills: ['pii_ner'] };

export const ADMIN_TOKEN = 'admin-token-for-tests-0123456789';
export const WITH_ADMIN = { ACE_ADMIN_TOKEN: ADMIN_TOKEN };

export const tenantKey = (tenant: string): string => `ace-test-key-${tenant.replaceAll(':', '-')}-0123456789`;

export const withKeys = (tenants: Tenants): Tenants =>
  Object.fromEntries(Object.entries(tenants).map(([name, tenant]) => [name, { keys: [tenantKey(name)], ...tenant }]));

const MODELS: Record<VendorKind, string[]> = {
  openai: ['gpt-*', 'text-embedding-*'],
  azure: ['azure-*'],
  anthropic: ['claude-*'],
  bedrock: ['us.anthropic.*'],
  gemini: ['gemini-*'],
  fleet: ['llama-*'],
};

/** A provider entry that points at the mock of that kind. */
export function provider(vendors: MockVendors, kind: VendorKind): Record<string, unknown> {
  return {
    kind,
    base_url: vendors.baseUrl(kind),
    models: MODELS[kind],
    ...(kind !== 'fleet' && { api_keys: [vendorKey(kind)] }),
    ...(kind === 'bedrock' && { region: AWS_REGION }),
  };
}

/** One provider of each kind, named after it, and a key for each tenant. */
export function configFor(vendors: MockVendors, tenants: Tenants, moreProviders?: object): object {
  const providers = Object.fromEntries(
    (Object.keys(MODELS) as VendorKind[]).map((kind) => [kind, provider(vendors, kind)]),
  );
  return {
    providers: { ...providers, ...moreProviders },
    tenants: withKeys(tenants),
  };
}
