import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { openSocket } from '#client';
import { deferred, type Failure, ignore } from '#protocol';

const GREETING = ['0{"pingInterval":25000,"pingTimeout":20000}', '40{}'];

let server: WebSocketServer;
beforeAll(() => {
  server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  return once(server, 'listening').then(ignore);
});
afterAll(() => server.close());

/** Has a server send these frames in answer to a request, then a hint, and hang up. */
async function hear(frames: (string | Uint8Array)[]) {
  server.once('connection', (socket) => {
    for (const frame of [...GREETING, '42["welcome",{}]']) socket.send(frame);
    socket.on('message', (message) => {
      if (!String(message).startsWith('421')) return;
      for (const frame of [...frames, '42["hint","last"]']) socket.send(frame);
      socket.close();
    });
  });
  const [welcomed, closed] = [deferred<unknown>(), deferred<Failure | undefined>()];
  const hints: unknown[] = [];
  const wire = openSocket(
    { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, path: '/ifnewer' },
    { version: 1, device: 'device' },
    {
      welcome: welcomed.resolve,
      hint: (space) => hints.push(space),
      change: ignore,
      recheck: ignore,
      goodbye: ignore,
      closed: closed.resolve,
    },
    { sent: 0, received: 0 },
  );
  await welcomed.promise;
  const answer = await wire.request('pull', {}).catch(() => 'no answer');
  return { answer, failure: await closed.promise, hints };
}

test('a reply gets its attachment, and an unknown notice is passed over', async () => {
  const heard = await hear([
    '42["news",1]',
    '461-1[null,{"page":{"_placeholder":true,"num":0}}]',
    Uint8Array.of(1, 2),
  ]);
  expect(heard).toEqual({
    answer: [null, { page: Uint8Array.of(1, 2).buffer }],
    failure: undefined,
    hints: ['last'],
  });
});

test('a frame that is not JSON ends the connection, and the error names the server', async () => {
  expect(await hear(['431<html>'])).toEqual({
    answer: 'no answer',
    failure: { code: 'unavailable', message: expect.stringContaining('/ifnewer does not answer as ifnewer') },
    hints: [],
  });
});

test('whatever frames come, the request ends, and the wire reads on or says why not', async () => {
  const header = fc.constantFrom('', '2', '4', '40', '42', '43', '431', '432', '44', '461-1', '469-', '9');
  const body = fc.oneof(fc.json(), fc.string(), fc.constantFrom('["hint"]', '["__proto__"]', '[null]', ''));
  const text = fc.tuple(header, body).map((parts) => parts.join(''));
  // These two are a server's own ways to open and to end a connection.
  const frame = fc.oneof(
    text.filter((each) => !/^(0|41)/.test(each)),
    fc.uint8Array(),
  );
  const property = fc.asyncProperty(fc.array(frame, { maxLength: 6 }), async (frames) => {
    const { failure, hints } = await hear(frames);
    expect(hints.includes('last')).toBe(!failure);
    if (failure) expect(failure).toEqual({ code: 'unavailable', message: expect.any(String) });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
