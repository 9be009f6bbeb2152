import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { expect, test, vi } from 'vitest';

test('the client with its dependencies is at most 28 kB, minified and gzipped', async ({ annotate }) => {
  vi.stubEnv('NODE_ENV', 'production');
  const input = createRequire(import.meta.url).resolve('ifnewer/client');
  const { output } = (await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');

  const modules = chunks.flatMap(({ moduleIds }) => moduleIds);
  const packages = modules.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  expect([...new Set(packages)]).toEqual(['idb-keyval']);

  const bytes = chunks.reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);
  await annotate(`${bytes} bytes`);
  expect(bytes).toBeLessThanOrEqual(28_000);
});
