import { describe, expect, test, vi } from 'vitest';
import { deferred } from '#protocol';
import type { Auth, User } from '#server';
import { connect, Peer, set, valuesOf } from './peer.js';
import { space, useRedis } from './stage.js';

const { start, redis } = useRedis();
const ada = { token: 'ada' };
const byToken: Auth = { authenticate: (id) => (id ? { id } : null), authorize: () => true };

describe('a handshake', () => {
  test.each([
    ['another version', { ...ada, version: 2 }, 'version'],
    ['no device', { ...ada, device: undefined }, 'invalid'],
    ['a token that is no string', { token: { id: 'ada' } }, 'invalid'],
    ['a user that is no string', { ...ada, user: 7 }, 'invalid'],
    ['no token', {}, 'unauthenticated'],
    ["another user's storage", { ...ada, user: 'bob' }, 'wrong-user'],
  ])('with %s is refused', async (_, handshake, code) => {
    const { join } = await start({ auth: byToken });
    await expect(join(handshake)).rejects.toEqual({ code, message: expect.any(String) });
  });

  test.each<[string, () => unknown]>([
    ['throws', () => Promise.reject(new Error('a secret'))],
    ['never answers', () => deferred().promise],
    ['gives true', () => true],
    ['gives an empty id', () => ({ id: '' })],
    ['gives expiresAt in seconds', () => ({ id: 'ada', expiresAt: Date.now() / 1000 + 3600 })],
    ['gives expiresAt as a Date', () => ({ id: 'ada', expiresAt: new Date() })],
  ])('fails, and only the log says why, if authenticate %s', async (_, authenticate) => {
    const auth = { ...byToken, authenticate } as Auth;
    const { join, errors } = await start({ auth, limits: { hookTime: 50 } });
    const message = "On the server, authenticate failed. The server's log has the cause.";
    await expect(join(ada)).rejects.toEqual({ code: 'hook-failed', message });
    expect(errors).toHaveLength(1);
  });

  test('names the user, and tags the device by user', async () => {
    const { join } = await start({ auth: byToken });
    const tokens = ['ada', 'ada', 'bob'];
    const welcomes = await Promise.all(
      tokens.map(async (token) => (await join({ token, device: 'd' })).welcomed),
    );
    expect(welcomes.map(({ user }) => user)).toEqual(tokens);
    expect(new Set(welcomes.map(({ tag }) => tag)).size).toBe(2);
  });
});

test('origins', async () => {
  const open = await start();
  const listed = await start({ auth: byToken, origins: ['https://app.example.com/'] });
  const unlisted = await start({ auth: byToken });
  const cases: [string, Record<string, string>, string][] = [
    [open.url, {}, 'ok'],
    [open.url, { origin: 'http://localhost:5173' }, 'ok'],
    [open.url, { origin: 'http://[::1]:5173' }, 'ok'],
    [open.url, { origin: 'https://app.example.com', host: 'app.example.com' }, 'ok'],
    [open.url, { origin: 'https://app.example.com' }, 'forbidden'],
    [open.url, { origin: 'http://localhost.example.com' }, 'forbidden'],
    [open.url, { origin: 'http://127.0.0.1.example.com' }, 'forbidden'],
    [open.url, { origin: 'null' }, 'forbidden'],
    [listed.url, {}, 'ok'],
    [listed.url, { origin: 'https://app.example.com' }, 'ok'],
    [listed.url, { origin: 'http://app.example.com' }, 'forbidden'],
    [listed.url, { origin: 'http://localhost:5173' }, 'forbidden'],
    [unlisted.url, { origin: 'https://app.example.com' }, 'ok'],
  ];
  for (const [url, extraHeaders, wanted] of cases) {
    const code = await connect(url, ada, { extraHeaders }).then(
      () => 'ok',
      (failure) => failure.code,
    );
    expect([extraHeaders, code]).toEqual([extraHeaders, wanted]);
  }
});

describe('a token', () => {
  const lasting = (time: number): Auth => ({
    ...byToken,
    authenticate: (id) => ({ id, expiresAt: Date.now() + time }),
  });

  test('that has expired is refused', async () => {
    const { join } = await start({ auth: lasting(-1) });
    await expect(join(ada)).rejects.toMatchObject({ code: 'unauthenticated' });
  });

  test('that expires closes its socket', async () => {
    const { join, metric } = await start({ auth: lasting(300) });
    const peer = await join(ada);
    await peer.closed;
    expect(peer.goodbye?.code).toBe('unauthenticated');
    await expect.poll(() => metric('sockets')).toBe(0);
  });

  test('may last longer than a timer can', async () => {
    const warned = vi.spyOn(process, 'emitWarning');
    const peer = await (await start({ auth: lasting(2 ** 32) })).join(ada);
    await peer.write(space, set('a', 1));
    expect([peer.goodbye, warned.mock.calls]).toEqual([undefined, []]);
    warned.mockRestore();
  });
});

describe('revoke', () => {
  test('ends subscriptions on every server, and access is asked again', async () => {
    const readers = new Set(['ada', 'bob']);
    const auth: Auth = { ...byToken, authorize: ({ user }) => readers.has(user.id) };
    const one = await start({ auth });
    const two = await start({ auth, prefix: one.prefix });
    const [near, far, bob] = [await one.join(ada), await two.join(ada), await two.join({ token: 'bob' })];
    await Promise.all([near.pull(space), far.ask('fetch', { space, keys: [['a', 0]] }), bob.pull(space)]);
    readers.delete('ada');
    await one.server.revoke('ada');
    await one.team.set('a', 1);
    await expect.poll(() => valuesOf(...bob.changes)).toEqual({ a: 1 });
    for (const peer of [near, far]) {
      await expect(peer.pull(space)).rejects.toMatchObject({ code: 'forbidden' });
      expect([peer.rechecks, peer.changes, peer.hints]).toEqual([1, [], []]);
    }
    expect(bob.rechecks).toBe(0);
  });

  test('takes effect though its message is lost', async () => {
    let mayRead = true;
    const { join, prefix } = await start({ auth: { ...byToken, authorize: () => mayRead } });
    const peer = await join(ada);
    await peer.pull(space);
    mayRead = false;
    await redis().incr(`${prefix}revocations`);
    await expect.poll(() => peer.rechecks).toBe(1);
    await expect(peer.pull(space)).rejects.toMatchObject({ code: 'forbidden' });
  });

  test.each<[string, User | null]>([
    ['unauthenticated', null],
    ['wrong-user', { id: 'bob' }],
  ])('closes a socket whose token is now %s', async (code, later) => {
    let user: User | null = { id: 'ada' };
    const { join, server } = await start({ auth: { ...byToken, authenticate: () => user } });
    const peer = await join(ada);
    user = later;
    await server.revoke('ada');
    await peer.closed;
    expect([peer.goodbye?.code, peer.rechecks]).toEqual([code, 0]);
  });

  test('gives authorize the user as authenticate now sees them', async () => {
    let admin = true;
    const auth: Auth = {
      authenticate: (id) => ({ id, admin }),
      authorize: ({ user }) => 'admin' in user && user.admin === true,
    };
    const { join, server } = await start({ auth });
    const peer = await join(ada);
    await peer.pull(space);
    admin = false;
    await server.revoke('ada');
    expect(await peer.write(space, set('a', 1))).toMatchObject({ code: 'forbidden' });
  });

  test('stops a read that was being allowed', async () => {
    const [asked, verdict] = [deferred(), deferred<boolean>()];
    const authorize = (): Promise<boolean> => {
      asked.resolve();
      return verdict.promise;
    };
    const { join, server, team } = await start({ auth: { ...byToken, authorize } });
    await team.set('a', 1);
    const pulling = (await join(ada)).pull(space);
    await asked.promise;
    await server.revoke('ada');
    verdict.resolve(true);
    await expect(pulling).rejects.toMatchObject({ code: 'busy', retryAfter: expect.any(Number) });
  });

  test('reaches a handshake that was under way', async () => {
    const first = deferred<User>();
    const authenticate = vi.fn<Auth['authenticate']>(() => null).mockReturnValueOnce(first.promise);
    const { url, server } = await start({ auth: { ...byToken, authenticate } });
    const peer = new Peer(url, ada);
    await expect.poll(() => authenticate).toHaveBeenCalled();
    await server.revoke('ada');
    first.resolve({ id: 'ada' });
    await peer.closed;
    expect(peer.goodbye?.code).toBe('unauthenticated');
  });

  test('that a server missed takes effect when it is subscribed again', async () => {
    let user: User | null = { id: 'ada' };
    const peer = await (await start({ auth: { ...byToken, authenticate: () => user } })).join(ada);
    user = null;
    await redis().call('client', 'kill', 'type', 'pubsub');
    await peer.closed;
    expect(peer.goodbye?.code).toBe('unauthenticated');
  });
});
