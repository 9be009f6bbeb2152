import { type Database, newMeta } from './database.js';
import { META, type Meta } from './format.js';

/** Stores what `change` gives, if anything, and gives the result. */
export function updateMeta(database: Database, change?: (meta: Meta) => Meta): Promise<Meta> {
  return database.run('readwrite', async (tables) => {
    const stored = await tables.get<Meta>(META, 0);
    const meta = change?.(stored ?? newMeta()) ?? stored ?? newMeta();
    if (meta !== stored) tables.put(META, 0, meta);
    return meta;
  });
}
