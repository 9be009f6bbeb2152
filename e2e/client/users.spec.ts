import type { Page } from '@playwright/test';
import type { Device } from 'ifnewer/testing';
import { rows } from '../harness/data.js';
import { harnessOrigin, INSECURE_HOST } from '../harness/serve.js';
import {
  countUp,
  expect,
  goOffline,
  newTab,
  pendingIn,
  record,
  reload,
  seed,
  synced,
  test,
  valuesIn,
  valuesOn,
  visit,
} from '../harness/test.js';

const writes: string[] = [];
const barred = new Set<string>();
/** When a token ends, for those that do. */
const deadlines = new Map<string, number>();

function errorIn(page: Page): Promise<string | undefined> {
  return page.evaluate(() => space.status.error?.code);
}

/** Replaces the token of every tab, as logging in replaces a cookie. A token is a user's name and any digits. */
async function logIn(device: Device, token: string): Promise<void> {
  const page = await device.context.newPage();
  await page.goto(`${harnessOrigin()}/blank.html`);
  await page.evaluate((token) => localStorage.setItem('token', token), token);
  await page.close();
}

test.describe('with users', () => {
  test.beforeEach(() => {
    writes.length = 0;
    barred.clear();
    deadlines.clear();
  });
  test.use({
    serverOptions: {
      auth: {
        authenticate: async (token) => {
          const expiresAt = deadlines.get(token);
          const isOver = expiresAt !== undefined && expiresAt <= Date.now();
          return token && !isOver ? { id: token.replace(/\d+$/, ''), expiresAt } : null;
        },
        authorize: async ({ user, action, key }) => {
          if (action === 'write') writes.push(`${user.id} wrote ${key}`);
          return !barred.has(user.id);
        },
      },
    },
  });

  test('the next user of a tab neither sees nor sends the last one’s writes', async ({
    server,
    newDevice,
  }) => {
    const device = await newDevice();
    await logIn(device, 'ada');
    const page = await synced(await visit(device, { user: 'ada' }));
    await goOffline(device);
    await page.evaluate(() => space.set('diary', 'private'));

    await logIn(device, 'bob');
    await visit(device, { user: 'bob' });
    device.goOnline();
    await countUp(page);
    await page.evaluate(() => client.synced());
    expect(await valuesIn(page)).toEqual({ count: 1 });
    expect(await valuesOn(server)).toEqual({ count: 1 });

    await logIn(device, 'ada');
    await synced(await visit(device, { user: 'ada' }));
    expect(new Set(writes)).toEqual(new Set(['bob wrote count', 'ada wrote diary']));
  });

  for (const [storage, user] of Object.entries({ 'names its user': 'ada', 'names no user': undefined })) {
    test(`a tab that ${storage} holds its writes when another logs in`, async ({ newDevice }) => {
      const device = await newDevice();
      await logIn(device, 'ada');
      const ada = await synced(await visit(device, { user }));
      await goOffline(device);
      await ada.evaluate(() => space.set('diary', 'private'));

      await logIn(device, 'bob');
      const bob = await newTab(device, { user: 'bob' });
      device.goOnline();
      await expect.poll(() => errorIn(ada)).toBe('wrong-user');
      expect(await valuesIn(await synced(bob))).toEqual({});
      expect(await pendingIn(ada)).toBe(1);
      expect(writes).toEqual([]);

      await logIn(device, 'ada');
      await synced(ada);
      expect(new Set(writes)).toEqual(new Set(['ada wrote diary']));
    });
  }

  test('a second login in a tab that names no user is told so, and not served by the first', async ({
    newDevice,
  }) => {
    const device = await newDevice();
    await logIn(device, 'ada');
    await synced(await visit(device));
    await logIn(device, 'bob');
    const bob = await newTab(device);
    await expect.poll(() => errorIn(bob)).toBe('wrong-user');
    expect(await bob.evaluate(() => tools.codeOf(space.set('note', 1)))).toBe('wrong-user');
  });

  test('a leader whose token is refused gives way to a tab with a good one', async ({ newDevice }) => {
    const device = await newDevice();
    const stale = await visit(device, { user: 'ada' });
    await expect.poll(() => errorIn(stale)).toBe('unauthenticated');
    await stale.evaluate(async (url) => {
      const fresh = tools.createClient({ url, user: 'ada', token: () => 'ada' });
      await (await (await fresh.open('team')).set('note', 1)).outcome;
    }, device.url);
    expect(writes).toContain('ada wrote note');
  });

  test('a token that ends is asked for again until it is good, with no lost write', async ({
    server,
    newDevice,
  }) => {
    const device = await newDevice();
    await logIn(device, 'ada1');
    const page = await synced(await visit(device, { user: 'ada' }));
    // The deadline is set only now, so that a slow start cannot use it up.
    deadlines.set('ada1', Date.now() + 1000);
    await server.revoke('ada');
    await countUp(page);
    await expect.poll(() => errorIn(page)).toBe('unauthenticated');
    await countUp(page);

    await logIn(device, 'ada2');
    await synced(page);
    expect(await valuesOn(server)).toEqual({ count: 2 });
    expect(await errorIn(page)).toBeUndefined();
  });

  test('revoke empties a page that is online, and no other user’s', async ({ server, newDevice }) => {
    await seed(server, { secret: 1 });
    const [ada, bob] = [await newDevice(), await newDevice()];
    for (const [user, device] of Object.entries({ ada, bob })) {
      await logIn(device, user);
      await synced(await visit(device, { user }));
    }
    const history = await record(ada.page, 'secret');

    barred.add('ada');
    await server.revoke('ada');
    await expect.poll(history).toEqual([1, null]);
    await seed(server, { secret: 2 });
    await expect.poll(() => valuesIn(bob.page)).toEqual({ secret: 2 });
    expect(await history()).toEqual([1, null]);
    expect(await errorIn(ada.page)).toBe('forbidden');
  });

  test('losing read access empties every tab, and refuses what was pending', async ({
    server,
    newDevice,
  }) => {
    await seed(server, rows(500, 200));
    const device = await newDevice();
    await logIn(device, 'ada');
    const page = await synced(await visit(device, { user: 'ada' }));
    const other = await synced(await newTab(device, { user: 'ada' }));
    await goOffline(device);
    await countUp(other);

    barred.add('ada');
    device.goOnline();
    for (const tab of [page, other]) await expect.poll(() => valuesIn(tab)).toEqual({});
    await reload(page);
    expect(await page.evaluate(() => space.rejected())).toMatchObject([{ code: 'forbidden' }]);
    expect(await page.evaluate(() => tools.storedBytes())).toBeLessThan(5000);
  });

  test('erase closes that user’s clients in every tab and leaves nothing', async ({ server, newDevice }) => {
    await seed(server, rows(500, 200));
    const device = await newDevice();
    await logIn(device, 'ada');
    const first = await synced(await visit(device, { user: 'ada' }));
    const second = await synced(await newTab(device, { user: 'ada' }));
    await goOffline(device);
    await countUp(first);
    const bob = await newTab(device, { user: 'bob' });
    await bob.evaluate(() => space.set('note', 'kept'));

    expect(await second.evaluate(() => tools.codeOf(client.erase()))).toBe('pending');
    await second.evaluate(() => client.erase({ force: true }));
    for (const tab of [first, second]) {
      await expect.poll(() => tab.evaluate(() => tools.codeOf(space.get('count')))).toBe('closed');
    }
    expect(await first.evaluate(() => tools.storedBytes())).toBeLessThan(5000);
    for (const tab of [first, bob]) await reload(tab);
    expect(await valuesIn(first)).toEqual({});
    expect(await valuesIn(bob)).toEqual({ note: 'kept' });
  });
});

for (const { origins, allowed, refused } of [
  { origins: undefined, allowed: 'localhost', refused: INSECURE_HOST },
  { origins: [harnessOrigin(INSECURE_HOST)], allowed: INSECURE_HOST, refused: 'localhost' },
]) {
  test.describe(origins ? 'with a list of origins' : 'with the default origins', () => {
    test.use({ serverOptions: { origins } });

    test(`a page on ${allowed} connects, and one on ${refused} does not`, async ({ server, newDevice }) => {
      await seed(server, { secret: 1 });
      const [stranger, friend] = [await newDevice(), await newDevice()];
      await countUp(await visit(stranger, { host: refused }));
      await expect.poll(() => errorIn(stranger.page)).toBeDefined();
      expect(stranger.link.bytes.down).toBeGreaterThan(0);

      expect(await valuesIn(await synced(await visit(friend, { host: allowed })))).toEqual({ secret: 1 });
      expect(await valuesIn(stranger.page)).toEqual({ count: 1 });
    });
  });
}
