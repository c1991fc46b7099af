import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PiiService } from '@ace/proto/pii';
import { connectGrpc, createLog, Keyring, serveGrpc } from '@ace/runtime';
import { openStores } from '@ace/stores';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { createPiiService } from './index.ts';

const keyring = new Keyring(['test secret']);
const dataDir = mkdtempSync(join(tmpdir(), 'ace-pii-'));
const stores = await openStores({ dataDir });
const createReplica = (memoEntries = 5000) =>
  createPiiService({ stores, keyring, threads: 1, memoEntries, log: createLog('error') });

const [embedded, otherReplica] = [createReplica(), createReplica()];
const server = await serveGrpc([embedded], { host: '127.0.0.1', port: 0, keyring });
const remote = connectGrpc(PiiService, `127.0.0.1:${server.port}`, { keyring });

afterAll(async () => {
  for (const part of [remote, server, embedded, otherReplica, stores]) await part.close();
  rmSync(dataDir, { recursive: true });
});

const NAME = 'Sarah Johnson';
const letter = (lines) =>
  Array.from({ length: lines }, (_, line) => `Please send invoice ${line} to ${NAME} before the end of the week.`).join(
    ' ',
  );
const found = (text, { entities }) => entities.map(({ start, end, label }) => `${label} ${text.slice(start, end)}`);
const tagWith = (service, request, ms = 25_000) =>
  service.handlers.tag(request, { deadline: performance.now() + ms, signal: new AbortController().signal });

describe.each([
  ['called directly', embedded],
  ['over gRPC', remote],
])('the pii service %s', (transport, service) => {
  const tag = (request, ms?) => tagWith(service, { tenant: transport, ...request }, ms);

  it('finds names at UTF-16 offsets, and remembers them for that tenant', async () => {
    const texts = [`📦📦 Please send the parcel to ${NAME} today.`, '', 'The build passed.'];
    const first = await tag({ texts });
    expect(first.results.map((result, index) => found(texts[index], result))).toEqual([[`PERSON ${NAME}`], [], []]);
    expect(first).toMatchObject({ memoHits: 0 });
    expect(first.spentMs).toBeGreaterThan(0);
    expect(await tag({ texts })).toMatchObject({ results: first.results, memoHits: 2, spentMs: 0 });
    expect((await tag({ texts, tenant: `${transport} too`, shadow: true })).memoHits).toBe(0);
  });

  it('answers an empty request', async () => {
    expect(await tagWith(service, {})).toMatchObject({ results: [], spentMs: 0 });
  });

  it('cuts at the end, and resumes inside a long text on another replica', async () => {
    const request = { tenant: transport, texts: ['Hello.', letter(200)], budgetMs: 0.001 };
    let response = await tag(request);
    expect(response.results).toHaveLength(1);
    for (let tries = 1; response.results.length < 2; tries++) {
      response = await tagWith(tries % 2 ? otherReplica : service, request);
      expect(response.memoHits).toBe(tries);
    }
    expect(found(request.texts[1], response.results[1])).toEqual(Array(200).fill(`PERSON ${NAME}`));
  });

  it('sheds at the deadline, and a retry builds on what was done', async () => {
    const request = { texts: [letter(5000)] };
    await expect(tag(request, 15)).rejects.toMatchObject({ reason: 'ceiling_exceeded' });
    const retry = async () => (await tag(request, 200)).memoHits;
    await expect.poll(retry, { timeout: 25_000 }).toBeGreaterThan(0);
  });

  it('reports its pool', async () => {
    await expect.poll(() => service.status()).toMatchObject([{ reachable: true, workers: 1, queued: 0, running: [] }]);
  });
});

it('remembers nothing with the memo off', async () => {
  const forgetful = createReplica(0);
  onTestFinished(() => forgetful.close());
  await tagWith(forgetful, { texts: [NAME] });
  expect((await tagWith(forgetful, { texts: [NAME] })).memoHits).toBe(0);
});
