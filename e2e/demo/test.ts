// What the demo's specs share: the built app on a private Redis, and a person's view of it.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, test as base, expect, type Locator, type Page } from '@playwright/test';
import { startRedis } from 'ifnewer/testing';
import { buildApp, startDemo } from '../../apps/demo/server/demo.js';

export { expect };

interface Host {
  url: string;
  stop(): Promise<void>;
  start(): Promise<void>;
}

interface Fixtures {
  host: Host;
  /** Opens the demo in a browser of its own, and waits for the first sync. */
  visit(user: string): Promise<Page>;
}

export const test = base.extend<Fixtures, { files: string }>({
  files: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const files = await mkdtemp(join(tmpdir(), 'ifnewer-demo-'));
      await buildApp(files);
      await use(files);
      await rm(files, { recursive: true });
    },
    { scope: 'worker' },
  ],
  async host({ files }, use) {
    const redis = await startRedis({ appendOnly: true });
    let demo = await startDemo({ redis: redis.url, port: 0, files });
    const { url } = demo;
    await use({
      url,
      stop: () => demo.close(),
      async start() {
        demo = await startDemo({ redis: redis.url, port: Number(new URL(url).port), files });
      },
    });
    await demo.close();
    await redis.stop();
  },
  async visit({ browser, host }, use) {
    const contexts: BrowserContext[] = [];
    const errors: Error[] = [];
    await use(async (user) => {
      const context = await browser.newContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on('pageerror', (error) => errors.push(error));
      await page.goto(`${host.url}/?user=${user}`);
      await expect(syncOf(page)).toContainText('newer');
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});

export function region(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export function syncOf(page: Page): Locator {
  return page.getByRole('status', { name: 'Sync' });
}

export function airportOf(page: Page): Locator {
  return region(page, 'Selected airport');
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function select(page: Page, code: string): Promise<void> {
  await page.getByRole('searchbox').fill(code);
  await page.getByRole('searchbox').press('Enter');
  await expect(airportOf(page)).toContainText(code);
}

export async function writeNote(page: Page, note: string): Promise<void> {
  await press(page, 'Edit');
  await page.getByRole('textbox', { name: 'Note' }).fill(note);
  await press(page, 'Save');
  await expect(page.getByRole('dialog')).toBeHidden();
}

export async function workOffline(page: Page, offline: boolean): Promise<void> {
  await page.getByRole('switch', { name: 'Work offline' }).setChecked(offline);
  await expect(syncOf(page)).toContainText(offline ? 'Offline' : /Online0 pending/);
}
