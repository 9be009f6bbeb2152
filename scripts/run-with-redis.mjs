// Sets up the workspace and a Redis program, then runs the TypeScript file and arguments that it is given.
import { ensureRedis } from './setup/redis.mjs';
import { run } from './setup/run.mjs';
import { setUpWorkspace } from './setup/workspace.mjs';

await setUpWorkspace();
await ensureRedis();
process.exit(await run(['tsx', ...process.argv.slice(2)]));
