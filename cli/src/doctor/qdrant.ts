import type { Deployment } from '@ace/config';
import {
  ANSWER_MS,
  about,
  type Finding,
  isAboutCertificate,
  reasonOf,
  TRUST_ADVICE,
  withoutCredentials,
} from './finding.ts';

export async function checkQdrant({ qdrantUrl, qdrantApiKey }: Deployment): Promise<Finding[]> {
  if (!qdrantUrl) return [];
  const { ok, fail } = about('Qdrant');
  const address = withoutCredentials(qdrantUrl);
  const mend = 'Start Qdrant, or mend ACE_QDRANT_URL: it takes the REST port, usually 6333.';
  try {
    const response = await fetch(`${address}${new URL(qdrantUrl).pathname.replace(/\/$/, '')}/collections`, {
      headers: qdrantApiKey ? { 'api-key': qdrantApiKey } : {},
      redirect: 'error',
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    const { status } = response;
    const body = (await response.json().catch(() => undefined)) as { result?: { collections?: unknown } } | undefined;
    if (status === 401 || status === 403) return [fail(`${address} refuses us`, 'Set ACE_QDRANT_API_KEY to its key.')];
    if (body?.result?.collections) return [ok(`${address} answers`)];
    return [fail(`${address} answered ${status}, and not as Qdrant does`, mend)];
  } catch (error) {
    const reason = reasonOf(error);
    return [fail(`${address}: ${reason}`, isAboutCertificate(reason) ? TRUST_ADVICE : mend)];
  }
}
