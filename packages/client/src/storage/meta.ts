import { IfnewerError, type WriteLimits } from '#protocol';
import { type Database, erasedError, type Tables } from './database.js';
import { META, type Meta } from './format.js';

async function metaIn(tables: Tables): Promise<Meta> {
  const meta = await tables.get<Meta>(META, 0);
  if (!meta) throw erasedError();
  return meta;
}

export function readMeta(database: Database): Promise<Meta> {
  return database.run('readonly', metaIn);
}

/** A storage belongs to its first user. */
export function bindStorage(
  database: Database,
  user: string | undefined,
  limits: WriteLimits,
): Promise<void> {
  return database.run('readwrite', async (tables) => {
    const meta = await metaIn(tables);
    if (meta.user && meta.user !== user) {
      throw new IfnewerError('wrong-user', "This storage is another user's. Pass `user` to createClient.");
    }
    tables.put(META, 0, { ...meta, user, limits } satisfies Meta);
  });
}
