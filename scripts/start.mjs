// `npm start`: from a bare Node to the running demo.
import { join } from 'node:path';
import { ensureRedis } from './setup/redis.mjs';
import { dataDir, fail, interrupted, run } from './setup/run.mjs';
import { setUpWorkspace } from './setup/workspace.mjs';

async function startPrivateRedis() {
  await ensureRedis('Or set REDIS_URL to a Redis that is running.');
  const { startRedis } = await import('ifnewer/testing');
  return startRedis({ dir: join(dataDir, 'redis'), appendOnly: true }).catch((error) => fail(error.message));
}

await setUpWorkspace();
const redis = process.env.REDIS_URL ? undefined : await startPrivateRedis();
const code = await run(
  ['tsx', '--tsconfig', 'apps/demo/tsconfig.json', 'apps/demo/server/main.ts'],
  redis && { REDIS_URL: redis.url },
);
await redis?.stop();
process.exit(interrupted ? 0 : code);
