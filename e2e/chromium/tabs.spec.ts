// Only Chromium lets a test crash or freeze a tab.
import type { CDPSession, Page } from '@playwright/test';
import { harnessOrigin, INSECURE_HOST } from '../harness/serve.js';
import {
  countUp,
  expect,
  newTab,
  reload,
  seed,
  synced,
  test,
  valuesIn,
  valuesOn,
  visit,
} from '../harness/test.js';

type Wake = () => Promise<unknown>;

/** Stops all of a tab's script with no warning. It keeps its locks and its socket. */
async function freeze(devTools: CDPSession): Promise<Wake> {
  await devTools.send('Debugger.enable');
  const paused = new Promise((resolve) => devTools.once('Debugger.paused', resolve));
  await devTools.send('Runtime.evaluate', { expression: 'setTimeout(() => { debugger; })' });
  await paused;
  return () => devTools.send('Debugger.disable');
}

async function expectToWorkAlone(tab: Page, count: number): Promise<void> {
  const outcome = await tab.evaluate(async () => (await space.increment('count', 1)).outcome);
  expect(outcome).toMatchObject({ ok: true, result: count });
  expect(await valuesIn(await synced(tab))).toMatchObject({ count });
}

for (const [where, host] of Object.entries({ with: undefined, without: INSECURE_HOST })) {
  test.describe(`${where} Web Locks`, () => {
    test.use({ serverOptions: { origins: [harnessOrigin(host)] } });

    test('a leader that crashes with a write in flight stalls and doubles nothing', async ({
      server,
      newDevice,
    }) => {
      const device = await newDevice();
      const leader = await synced(await visit(device, { host }));
      const other = await synced(await newTab(device, { host }));
      device.link.dropReplies();
      await countUp(leader);
      await expect.poll(() => valuesOn(server)).toEqual({ count: 1 });

      const devTools = await device.context.newCDPSession(leader);
      const crashed = leader.waitForEvent('crash');
      // A tab that has crashed sends no answer.
      devTools.send('Page.crash').catch(() => {});
      await crashed;
      device.link.restore();
      await expectToWorkAlone(other, 2);
      expect(await valuesOn(server)).toEqual({ count: 2 });
    });

    test('a frozen tab holds up neither a logout nor the next login', async ({ server, newDevice }) => {
      await seed(server, { note: 'hello' });
      const device = await newDevice();
      const awake = await synced(await visit(device, { host }));
      const sleeper = await synced(await newTab(device, { host }));
      const wake = await freeze(await device.context.newCDPSession(sleeper));
      await awake.evaluate(() => client.erase());
      expect(await awake.evaluate(() => tools.storedBytes())).toBeLessThan(100);
      await reload(awake);
      expect(await valuesIn(await synced(awake))).toEqual({ note: 'hello' });
      await wake();
      expect(await sleeper.evaluate(() => tools.codeOf(space.set('note', 'too late')))).toBe('closed');
      expect(await sleeper.evaluate(() => tools.codeOf(space.get('note')))).toBe('closed');
      expect(await valuesIn(await synced(awake))).toEqual({ note: 'hello' });
    });

    for (const role of ['leader', 'follower']) {
      test(`a frozen ${role} stalls no other tab, and catches up when it wakes`, async ({
        server,
        newDevice,
      }) => {
        const device = await newDevice();
        const leader = await synced(await visit(device, { host }));
        const follower = await synced(await newTab(device, { host }));
        const [sleeper, other] = role === 'leader' ? [leader, follower] : [follower, leader];
        await countUp(sleeper);
        for (const tab of [other, sleeper]) await synced(tab);

        const wake = await freeze(await device.context.newCDPSession(sleeper));
        await seed(server, { note: 'while frozen' });
        await expect.poll(() => valuesIn(other)).toEqual({ count: 1, note: 'while frozen' });
        await expectToWorkAlone(other, 2);

        await wake();
        await expectToWorkAlone(sleeper, 3);
        expect(await valuesOn(server)).toEqual({ count: 3, note: 'while frozen' });
        await expect.poll(() => valuesIn(other)).toEqual({ count: 3, note: 'while frozen' });
        if (where === 'with') await expect.poll(() => device.link.connections).toBe(1);
      });
    }
  });
}
