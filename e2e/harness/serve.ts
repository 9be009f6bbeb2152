import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The browsers map this name to loopback. Over plain http it is not a secure context. */
export const INSECURE_HOST = 'insecure.test';

export function harnessOrigin(host = '127.0.0.1'): string {
  return `http://${host}:${process.env.HARNESS_PORT}`;
}

/** Builds the harness page and serves it apart from any sync server, so that it loads while they are down. */
export default async function serveHarness(): Promise<() => Promise<void>> {
  const { build, preview } = await import('vite');
  const outDir = await mkdtemp(join(tmpdir(), 'ifnewer-harness-'));
  const config = {
    root: import.meta.dirname,
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true, minify: false },
    preview: { host: '127.0.0.1', port: 0, allowedHosts: [INSECURE_HOST] as string[] },
  } as const;
  await build(config);
  const server = await preview(config);
  process.env.HARNESS_PORT = String((server.httpServer.address() as AddressInfo).port);
  return async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
}
