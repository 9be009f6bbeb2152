import { airportOf, expect, press, region, syncOf, test, workOffline, writeNote } from './test.js';

test('a notice counts down and expires, offline too', async ({ visit }) => {
  const [ada, grace] = [await visit('ada'), await visit('grace')];
  await ada.getByLabel('Duration').selectOption('120');
  await press(ada, 'Post notice');
  await expect(region(grace, 'Notices')).toContainText('ORDRunway closed');

  await workOffline(ada, true);
  await ada.getByRole('textbox', { name: 'Notice' }).fill('Birds');
  await ada.getByLabel('Duration').selectOption('5');
  await press(ada, 'Post notice');
  await expect(region(ada, 'Notices')).toContainText('Birds');
  await expect(region(ada, 'Notices').getByRole('listitem')).toHaveText([/Runway closed/]);
  // Five seconds have passed for the other notice too.
  await expect(grace.getByRole('timer')).toHaveText(/^(11[0-5]|10\d|\d\d) s$/);
});

test('offline counts add up, and two offline claims get one winner', async ({ visit }) => {
  const [ada, grace] = [await visit('ada'), await visit('grace')];
  for (const page of [ada, grace]) {
    await workOffline(page, true);
    await press(page, 'Log a landing');
    await press(page, 'Claim');
    await expect(airportOf(page)).toContainText('if the server agrees');
  }
  await workOffline(ada, false);
  await workOffline(grace, false);
  for (const page of [ada, grace]) {
    await expect(region(page, 'Landings').getByRole('status')).toHaveText('2');
    await expect(airportOf(page)).toContainText('Claimed by ada');
  }
  await expect(region(grace, 'Refused writes')).toContainText('ada has already claimed ORD.');

  await press(ada, 'Release');
  await expect(airportOf(grace)).toContainText('Nobody is surveying it');
  await press(grace, 'Retry');
  await expect(airportOf(ada)).toContainText('Claimed by grace');
  await expect(region(grace, 'Refused writes')).toBeHidden();
});

test('an edit that crossed another is refused, outlasts a reload, and wins on retry', async ({ visit }) => {
  const [ada, grace] = [await visit('ada'), await visit('grace')];
  await workOffline(ada, true);
  await writeNote(ada, 'Dry');
  await writeNote(grace, 'Wet');
  await expect(syncOf(grace)).toContainText('0 pending');
  await workOffline(ada, false);
  await ada.reload();
  await expect(region(ada, 'Refused writes')).toContainText('Edit ORD');
  await expect(airportOf(ada)).toContainText('Wet');
  await press(ada, 'Retry');
  await expect(airportOf(grace)).toContainText('Dry');
});

test("the picker changes user: a guest's write is refused, and stays the guest's", async ({ visit }) => {
  const page = await visit('guest');
  await press(page, 'Log a landing');
  await expect(region(page, 'Refused writes')).toContainText('Add to landings');
  await page.getByRole('link', { name: 'ada' }).click();
  await expect(syncOf(page)).toContainText('newer');
  await expect(region(page, 'Landings').getByRole('status')).toHaveText('0');
  await expect(region(page, 'Refused writes')).toBeHidden();
  await page.getByRole('link', { name: 'guest' }).click();
  await press(page, 'Dismiss');
  await expect(region(page, 'Refused writes')).toBeHidden();
});
