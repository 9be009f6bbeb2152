import { type MemoryTables, openMemory } from '#client';
import { IfnewerError } from '#protocol';
import { type Database, newMeta } from '../../packages/client/src/storage/database.js';
import { META, type Meta } from '../../packages/client/src/storage/format.js';
import type { Machine, Write } from './record.js';
import { wait } from './time.js';

/** What the simulation knows of one stored space, until it is forgotten. */
export interface Copy {
  /** Those that were begun, whatever came of them. */
  writes: Write[];
  /** Whether it was ever opened on demand. */
  isPartial: boolean;
  offered: Set<string>;
}

let lastName = 0;

/** A browser's storage, which its tabs share, and which can be slow, full or copied. */
export class FaultyStorage {
  readonly name = `storage${++lastName}`;
  readonly copies = new Map<string, Copy>();
  /** Transactions that are to find the disk full. */
  failures = 0;
  backup: FaultyStorage | undefined;
  readonly #database: Database;

  constructor(
    readonly machine: Machine,
    private readonly isSlow: boolean,
    private readonly tables: MemoryTables = new Map([[META, new Map([[0, newMeta()]])]]),
  ) {
    this.#database = openMemory(tables);
  }

  get isBound(): boolean {
    return !!(this.tables.get(META)?.get(0) as Meta | undefined)?.user;
  }

  copyOf(space: string): Copy {
    const copy = this.copies.get(space) ?? { writes: [], isPartial: false, offered: new Set() };
    this.copies.set(space, copy);
    return copy;
  }

  clone(): FaultyStorage {
    const clone = new FaultyStorage(this.machine, this.isSlow, structuredClone(this.tables));
    for (const [space, { writes, isPartial, offered }] of this.copies)
      clone.copies.set(space, { writes: [...writes], isPartial, offered: new Set(offered) });
    return clone;
  }

  /** For one tab. Once that has crashed, it stores nothing more. */
  open(hasCrashed: () => boolean): Database {
    const run: Database['run'] = async (mode, work) => {
      if (this.isSlow) await wait(0);
      const result = await this.#database.run(mode, async (tables) => {
        const worked = await work(tables);
        if (hasCrashed() || (mode === 'readwrite' && this.failures > 0 && this.failures--))
          throw new IfnewerError('storage', 'The disk is full.');
        return worked;
      });
      if (this.isSlow) await wait(0);
      return result;
    };
    return { ...this.#database, run };
  }
}
