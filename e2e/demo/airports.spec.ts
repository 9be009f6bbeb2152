import { airportOf, expect, press, region, select, syncOf, test, workOffline, writeNote } from './test.js';

test('search and the map find airports', async ({ visit }) => {
  const page = await visit('ada');
  await expect(syncOf(page)).toContainText('3,376 of 3,376 keys were newer');
  await page.getByRole('searchbox').fill('seattle tacoma');
  await expect(region(page, 'Airports').getByRole('listitem')).toHaveText([/^SEASeattle-Tacoma Intl/]);
  const dot = await page.locator('path.found').boundingBox();
  if (!dot) throw new Error('The match has no dot on the map.');
  await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await expect(airportOf(page)).toContainText(/(Seattle|Renton), WA/);
});

test('an edit, an addition and a deletion show in a second window', async ({ visit }) => {
  const [ada, grace] = [await visit('ada'), await visit('grace')];
  await writeNote(ada, '<b>Geese</b> on the taxiway');
  await expect(airportOf(grace)).toContainText('<b>Geese</b> on the taxiway');

  await press(ada, 'Add');
  const fields = { Code: 'sfo', Name: 'Grass strip', Latitude: '40', Longitude: '-100' };
  for (const [label, value] of Object.entries(fields)) await ada.getByLabel(label).fill(value);
  await press(ada, 'Save');
  await expect(ada.getByRole('alert')).toHaveText('SFO is already in the list.');
  await ada.getByLabel('Code').fill('zzz9');
  await press(ada, 'Save');
  await expect(region(grace, 'Airports')).toContainText('3,377 airports');
  await select(grace, 'ZZZ9');
  await expect(airportOf(grace)).toContainText('Grass strip');

  grace.once('dialog', (dialog) => dialog.accept());
  await press(grace, 'Delete');
  await expect(airportOf(ada)).toHaveText('ZZZ9Deleted.');
});

test('the offline switch holds edits back, and coming back costs only what is newer', async ({ visit }) => {
  const [ada, grace] = [await visit('ada'), await visit('grace')];
  await workOffline(ada, true);
  for (const code of ['SFO', 'JFK', 'DEN']) {
    await select(grace, code);
    await writeNote(grace, `Fog at ${code}`);
  }
  await expect(syncOf(grace)).toContainText('0 pending');
  await expect(region(ada, 'Airports')).not.toContainText('Fog');
  await workOffline(ada, false);
  await expect(syncOf(ada)).toContainText(/3 of 3,376 keys were newer, 0\.\d kB/);
  await expect(region(ada, 'Airports')).toContainText('Fog at JFK');

  await workOffline(ada, true);
  await writeNote(ada, 'Written offline');
  await expect(syncOf(ada)).toContainText('1 pending');
  await ada.getByText('ifnewer inspector').click();
  await expect(ada.getByRole('table', { name: 'Outbox (1)' })).toContainText(
    'patch ORD {"note":"Written offline"}',
  );
  await ada.getByLabel('Disconnect').uncheck();
  await expect(ada.getByRole('switch')).not.toBeChecked();
  await select(grace, 'ORD');
  await expect(airportOf(grace)).toContainText('Written offline');
});

test('it reloads with the server stopped, and a restart keeps the data', async ({ visit, host }) => {
  const page = await visit('ada');
  await select(page, 'SFO');
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Delete');
  await expect(airportOf(page)).toContainText('Deleted.');
  await expect(syncOf(page)).toContainText('0 pending');
  await page.evaluate(() => navigator.serviceWorker.ready);
  await host.stop();

  await page.reload();
  await expect(region(page, 'Airports')).toContainText('3,375 airports');
  await writeNote(page, 'No server today');
  await page.reload();
  await expect(airportOf(page)).toContainText('No server today');
  await expect(syncOf(page)).toContainText('1 pending');

  await host.start();
  await expect(syncOf(page)).toContainText('Online0 pending');
  const grace = await visit('grace');
  await expect(airportOf(grace)).toContainText('No server today');
  await expect(region(grace, 'Airports')).toContainText('3,375 airports');
});

test("it works by keyboard alone, at a phone's width", async ({ visit }) => {
  const page = await visit('ada');
  await page.setViewportSize({ width: 360, height: 740 });
  const { keyboard } = page;
  const tab = async (times: number): Promise<void> => {
    for (let done = 0; done < times; done++) await keyboard.press('Tab');
  };
  await tab(1);
  await keyboard.press('Space');
  await expect(syncOf(page)).toContainText('Offline');
  await tab(4);
  await keyboard.type('san francisco');
  await keyboard.press('ArrowDown');
  await expect(airportOf(page)).toContainText('SFO');
  await tab(2);
  await keyboard.press('Enter');
  await keyboard.type('Typed by hand');
  await tab(1);
  await keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(airportOf(page)).toContainText('Typed by hand');
  await expect(page.getByRole('button', { name: 'Edit' })).toBeFocused();

  await page.getByText('ifnewer inspector').press('Enter');
  await expect(page.getByRole('table', { name: 'Keys' })).toContainText('00M');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
