// The README's server and client as files of a project, changed only in their addresses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { startRedis } from 'ifnewer/testing';
import { createServer } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { findChromium } from '../../scripts/setup/browsers.mjs';
import { cleanEnv, compile, root } from './project.js';

const LAST_LINE = 'The example has ended.';

async function example(subpath: string): Promise<string> {
  const blocks = (await readFile(join(root, 'README.md'), 'utf8')).match(/(?<=^```ts.*\n)[\s\S]*?(?=^```)/gm);
  return blocks?.find((code) => code.includes(`'ifnewer/${subpath}'`)) ?? '';
}

/** An example whose address is not found must not run, or it would use whatever is at the real one. */
function swap(code: string, address: RegExp, replacement: string): string {
  expect(code).toMatch(address);
  return code.replace(address, replacement);
}

/** Runs the server until the test ends, and leaves a `client.js` for it in the project. */
export async function startReadmeServer(project: string): Promise<void> {
  const redis = await startRedis({ appendOnly: true });
  onTestFinished(redis.stop);
  const onPrivateRedis = swap(await example('server'), /redis:\/\/[^']+/, redis.url);
  await writeFile(join(project, 'server.ts'), swap(onPrivateRedis, /port: \d+/, 'port: 0'));
  await compile(project, 'server.ts');

  const server = spawn('node', ['server.js'], {
    cwd: project,
    env: cleanEnv,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  const [printed] = await Promise.race([once(server.stdout, 'data'), exited]);
  const url = /http:\S+/.exec(String(printed))?.[0];
  if (!url) throw new Error('The server printed no address.');

  const client = swap(await example('client'), /http:\/\/[^']+/, url);
  await writeFile(join(project, 'client.ts'), `${client}console.log('${LAST_LINE}');`);
  await compile(project, 'client.ts');
}

/** What `client.js` logs in a page of Vite's development server. */
export async function printedInBrowser(project: string): Promise<string> {
  await writeFile(join(project, 'index.html'), '<script type="module" src="./client.js"></script>');
  const vite = await createServer({
    root: project,
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => vite.close());
  await vite.listen();
  const browser = await chromium.launch({
    ...findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  await page.addInitScript(() => {
    const { log } = console;
    console.log = (value): void => log(JSON.stringify(value));
  });
  const lines: string[] = [];
  page.on('console', (message) => lines.push(message.text()));
  page.on('pageerror', (error) => lines.push(error.message));
  await page.goto(vite.resolvedUrls?.local[0] as string);
  await expect.poll(() => lines.join('\n')).toContain(LAST_LINE);
  return lines.join('\n');
}
