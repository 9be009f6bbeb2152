import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { asIfnewerError } from '#protocol';
import { type PrivateRedis, startRedis } from '../../testing/src/redis.js';

const ADDRESS_FILE = 'running.json';

/** Starts a Redis that keeps its data in `folder`, and leaves its address there for the other commands. */
export async function startPrivateRedis(folder: string): Promise<Pick<PrivateRedis, 'url' | 'stop'>> {
  const dir = join(folder, 'redis');
  const { url, stop } = await startRedis({ dir, appendOnly: true }).catch((error) => {
    throw asIfnewerError(error, 'invalid', 'Cannot keep data there; name another folder with --data');
  });
  await writeFile(join(dir, '.gitignore'), '*\n');
  await writeFile(join(dir, ADDRESS_FILE), JSON.stringify({ url, pid: process.pid }));
  return { url, stop: () => rm(join(dir, ADDRESS_FILE), { force: true }).then(stop) };
}

export async function findPrivateRedis(folder: string): Promise<string | undefined> {
  try {
    const { url, pid } = JSON.parse(await readFile(join(folder, 'redis', ADDRESS_FILE), 'utf8'));
    // A server that was killed leaves the file behind, and its port may be another program's by now.
    process.kill(pid, 0);
    return url;
  } catch {
    return undefined;
  }
}
