import {
  countUp,
  expect,
  goOffline,
  reload,
  seed,
  synced,
  test,
  valuesIn,
  valuesOn,
  visit,
} from '../harness/test.js';

test('two people offline merge their edits, and one wins a claim', async ({ server, newDevice }) => {
  await seed(server, { task: { title: 'Sweep' } });
  const [ada, bob] = [await newDevice(), await newDevice()];
  for (const [owner, device] of Object.entries({ ada, bob })) {
    const page = await synced(await visit(device));
    await goOffline(device);
    await countUp(page);
    await page.evaluate(async (owner) => {
      await space.mutate('claim', { key: 'owner', owner });
      await space.patch('task', { [owner]: true });
    }, owner);
    expect(await valuesIn(page)).toMatchObject({ count: 1, owner });
  }

  for (const device of [ada, bob]) {
    device.goOnline();
    await synced(device.page);
  }
  const merged = { count: 2, owner: 'ada', task: { title: 'Sweep', ada: true, bob: true } };
  for (const { page } of [ada, bob]) await expect.poll(() => valuesIn(page)).toEqual(merged);
  expect(await ada.page.evaluate(() => space.rejected())).toEqual([]);
  expect(await bob.page.evaluate(() => space.rejected())).toMatchObject([{ code: 'taken' }]);
});

test('refusals are kept across a reload, to retry or dismiss', async ({ server, newDevice }) => {
  const device = await newDevice();
  const page = await synced(await visit(device));
  await goOffline(device);
  await page.evaluate(async () => {
    await space.patch('absent', { done: true });
    await space.batch([
      { op: 'set', key: 'title', value: 'mine' },
      { op: 'patch', key: 'task', value: { done: true } },
    ]);
  });
  device.goOnline();
  await synced(page);
  await reload(page);
  expect(await valuesIn(page)).toEqual({});
  const refused = await page.evaluate(() => space.rejected());
  expect(refused).toMatchObject([{ code: 'missing' }, { code: 'missing' }]);

  await seed(server, { task: {} });
  await synced(page);
  await page.evaluate((id) => space.dismiss(id), refused[0]?.id as string);
  await page.evaluate((id) => space.retry(id), refused[1]?.id as string);
  await synced(page);
  expect(await valuesOn(server)).toEqual({ title: 'mine', task: { done: true } });
  await reload(page);
  expect(await page.evaluate(() => space.rejected())).toEqual([]);
});

test('a stored space uploads without being open, and can then be forgotten', async ({
  server,
  newDevice,
}) => {
  const device = await newDevice();
  device.goOffline();
  const page = await visit(device, { space: 'drafts' });
  await countUp(page, 2);
  expect(await page.evaluate(() => tools.codeOf(space.forget()))).toBe('pending');

  await visit(device);
  await expect.poll(() => page.evaluate(() => client.status.pending)).toBe(2);
  device.goOnline();
  await page.evaluate(() => client.synced());
  expect(await valuesOn(server, 'drafts')).toEqual({ count: 2 });

  const storedSpaces = (): Promise<string> =>
    page.evaluate(async () => JSON.stringify(await client.spaces()));
  expect(await storedSpaces()).toContain('drafts');
  await page.evaluate(async () => (await client.open('drafts')).forget());
  expect(await storedSpaces()).not.toContain('drafts');
});
