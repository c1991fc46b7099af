import type { Deployment } from '@ace/config';
import { inspectGrpc, Keyring, type ReplicaReport } from '@ace/runtime';
import type { RunningFleet } from '../local-redis.ts';
import { contractOf, SERVICE_NAMES, type ServiceName, variableOf } from '../services.ts';
import { ANSWER_MS, about, type Finding, isAboutCertificate } from './finding.ts';
import { secretsOf } from './stores.ts';

export async function checkServices(deployment: Deployment, fleet: RunningFleet | undefined): Promise<Finding[]> {
  return (
    await Promise.all(SERVICE_NAMES.map((name) => checkService(name, deployment, fleet?.serviceUrls[name])))
  ).flat();
}

async function checkService(name: ServiceName, deployment: Deployment, inFleet?: string): Promise<Finding[]> {
  const { ok, fail } = about(name);
  const target = deployment.serviceUrls[name] ?? inFleet;
  if (!target) return [ok(`${variableOf(name)} is not set, so \`ace serve\` or \`ace fleet\` starts it; not checked`)];
  const secrets = secretsOf(deployment);
  if (!secrets) return [fail('there is no secret to call it with', "Set ACE_SECRET to the service's.")];
  const inspection = { service: contractOf(name), tls: deployment.grpcTls, timeoutMs: ANSWER_MS };
  const replicas = await inspectGrpc(target, { ...inspection, keyring: new Keyring(secrets) });
  return replicas.map((replica) => judge(name, replica, target === inFleet));
}

function judge(name: ServiceName, { address, state, workers, detail = '' }: ReplicaReport, inFleet: boolean): Finding {
  const { ok, fail } = about(name);
  const variable = variableOf(name);
  const revive = inFleet
    ? 'Read the log of `ace fleet`, which starts a replica again once it exits.'
    : `Start it with \`ace serve ${name}\`, or mend ${variable}. TLS must be on at both ends, or at neither.`;
  switch (state) {
    case 'serving':
      return ok(`${address} accepts our secret; ${workers ? 'its model is loaded' : 'no worker has been needed yet'}`);
    case 'no_model':
      return fail(`${address} cannot load its model`, 'Read its log, and run `ace doctor` where it runs.');
    case 'other_secret':
      return fail(`${address} refuses our secret`, 'Give every process the same ACE_SECRET.');
    case 'other_service':
      return fail(`${address} does not host ${name}`, `Mend ${variable}, or add ${name} to its \`ace serve\`.`);
    case 'unresolved':
      return fail(`${address} has no address`, `Mend ${variable}. A headless Service has none until a pod is ready.`);
    case 'unreachable':
      return fail(
        `${address}: ${detail.replace(/^.*Last error: |\.? Resolution note:.*$/gs, '').trim()}`,
        isAboutCertificate(detail)
          ? `Its certificate must hold the name in ${variable}, and be signed by ACE_GRPC_TLS_CA.`
          : revive,
      );
  }
}
