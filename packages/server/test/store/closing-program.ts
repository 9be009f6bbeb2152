// Run by server.test.ts: opens all that a server can hold, and closes it when standard input ends.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer, watchChanges } from '#server';

const server = await createServer({ redis: process.argv[2] as string, auth: 'none', port: 0 });
const space = server.space('s');
await space.set('k', 1, { ttl: 600_000 });
await watchChanges(space, () => {}).ready;
await fetch(`${server.url}/ifnewer/health`);
console.log('ready');
await once(process.stdin.resume(), 'end');
await server.close();
// Sockets take a moment to close. Any timer of the server's that is left outlasts this.
const held = (): string[] => process.getActiveResourcesInfo().filter((kind) => /Timeout|TCP/.test(kind));
for (let tries = 0; tries < 100 && held().length > 0; tries++) await sleep(20);
console.log(`held by ${JSON.stringify(held())}`);
