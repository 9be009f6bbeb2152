import { createClient, type Space } from 'ifnewer/client';
import { io } from 'socket.io-client';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Example, readPage } from './pages.js';
import { compile, type Project, type Running } from './project.js';

const { examples } = readPage('docs/frameworks.md');
let project: Project;

beforeAll(async () => {
  project = await compile(examples);
  return project.remove;
});

async function start(file: string): Promise<[Running, Space]> {
  const app = await project.start(examples.find((example) => example.file === file) as Example);
  await app.listening();
  const client = createClient({ url: app.url });
  onTestFinished(() => client.close());
  const site = await client.open('site');
  expect(await (await site.set('visits', 10)).outcome).toMatchObject({ ok: true });
  return [app, site];
}

test.each(['express.ts', 'fastify.ts'])('%s syncs beside its routes, and reports', async (file) => {
  const [app, site] = await start(file);
  expect(await (await fetch(`${app.url}/visits`, { method: 'POST' })).json()).toEqual({ visits: 11 });
  await expect.poll(() => site.get('visits')).toBe(11);
  expect((await fetch(`${app.url}/other`)).status).toBe(404);

  const metrics = await fetch(`${app.url}/metrics`);
  expect(metrics.headers.get('content-type')).toMatch(/^text\/plain;.* version=0\.0\.4/);
  expect((await metrics.text()).split('\n')).toEqual(
    expect.arrayContaining(['ifnewer_sockets 1', 'ifnewer_writes_total 2']),
  );
  // The private Redis keeps nothing on disk, which earns a warning.
  await expect.poll(app.output).toMatch(/^\{"level":40,.*"msg":"ifnewer: Redis has no persistence/m);

  expect((await fetch(`${app.url}/health`)).status).toBe(200);
  await app.stopRedis();
  expect((await fetch(`${app.url}/health`)).status).toBe(503);
  app.stop();
  expect(await app.exitCode, app.output()).toBe(0);
});

test.each(['polling', 'websocket'])("an app's own socket.io works over %s beside sync", async (transport) => {
  const [app, site] = await start('socket-io.ts');
  const socket = io(app.url, { transports: [transport], forceNew: true });
  onTestFinished(() => void socket.close());
  socket.emit('visit');
  await expect.poll(() => site.get('visits')).toBe(11);
  expect(await (await site.increment('visits')).outcome).toMatchObject({ ok: true, result: 12 });
  app.stop();
  expect(await app.exitCode, app.output()).toBe(0);
});
