// The mock vendor. It parses nothing and plays a recorded answer, so that it stays far cheaper than any gateway.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Recording, Seen } from './vendor.ts';
import { PRIVATE_EMAIL } from './words.ts';

let recording: Recording = { contentType: '', frames: [] };
let seen: Seen = { requests: 0, inClear: 0 };

function play(response: ServerResponse, answer: Recording, index = 0): void {
  const { contentType, frames, paceMs = 0 } = answer;
  if (!index) response.setHeader('content-type', contentType);
  if (index === frames.length - 1) return void response.end(frames[index]);
  response.write(frames[index]);
  if (paceMs >= 1) setTimeout(play, paceMs, response, answer, index + 1);
  else spinUntil(performance.now() + paceMs, () => play(response, answer, index + 1));
}

/** For waits that are too short for a timer. */
function spinUntil(time: number, then: () => void): void {
  setImmediate(() => (performance.now() < time ? spinUntil(time, then) : then()));
}

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let inClear = false;
  request.on('data', (chunk: Buffer) => (inClear ||= chunk.includes(PRIVATE_EMAIL)));
  request.on('end', () => {
    seen.requests++;
    if (inClear) seen.inClear++;
    if (recording.delayMs) setTimeout(play, recording.delayMs, response, recording);
    else play(response, recording);
  });
});

process.on('message', (next: Recording) => {
  process.send?.(seen);
  recording = next;
  seen = { requests: 0, inClear: 0 };
});
process.on('disconnect', () => process.exit());
server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
