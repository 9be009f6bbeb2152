import { createClient } from 'ifnewer/client';
import type { Setup } from './page.js';

async function sync({ setup, values }: { setup: Setup; values: Record<string, unknown> }): Promise<unknown> {
  const client = createClient({ url: setup.url, name: 'worker' });
  const space = await client.open(setup.space);
  for (const [key, value] of Object.entries(values)) await space.set(key, value);
  if (Object.keys(values).length > 0) await space.synced();
  const entries = await space.list();
  await client.close();
  return Object.fromEntries(entries.map(({ key, value }) => [key, value]));
}

addEventListener('message', ({ data }) => sync(data).then(postMessage, reportError));
