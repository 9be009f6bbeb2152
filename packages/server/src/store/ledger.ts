import { randomUUID } from 'node:crypto';
import { ignore, RECORD } from '#protocol';
import { Gatherer } from '../redis/gatherer.js';
import type { Replicas } from '../redis/replicas.js';
import type { Argument } from '../redis/scripts.js';
import { DeviceRecord } from './device-record.js';
import type { SpaceState } from './layout.js';
import type { Plan } from './plan.js';
import type { Registry } from './registry.js';
import type { Store } from './store.js';

/** The keys that one script reads or writes, unless a single batch has more. */
export const KEYS_PER_CALL = 500;

/** A key's record. One that does not exist has mtime 0, and a tombstone has size 0. */
export interface StoredRecord {
  mtime: number;
  deadline: number;
  /** When its latest edit was made. */
  editTime: number;
  /** The writer of the last write; 0 for a server. */
  author: number;
  /** The mtime of the last write from another device than the author's. */
  foreign: number;
  /** Whether `editTime` is that of an edit from the author's device. */
  ownTime: boolean;
  size: number;
  /** Absent if it was not asked for. */
  text?: string;
}

export interface Reading {
  tag?: string;
  /** Keys whose values are wanted too. */
  valued: string[];
  bare: string[];
  /** Milliseconds for which no other server shall commit. */
  lease?: number;
}

export interface Snapshot {
  state: SpaceState;
  device: DeviceRecord;
  /** For `valued`, then `bare`; undefined for those that one script could not read. */
  records: (StoredRecord | undefined)[];
}

function toRecord(
  headers: Buffer,
  index: number,
  value: Buffer | null | undefined,
): StoredRecord | undefined {
  const at = index * RECORD.value;
  if (at >= headers.length) return undefined;
  return {
    mtime: headers.readDoubleLE(at + RECORD.mtime),
    deadline: headers.readDoubleLE(at + RECORD.deadline),
    editTime: headers.readDoubleLE(at + RECORD.editTime),
    author: headers.readDoubleLE(at + RECORD.author),
    foreign: headers.readDoubleLE(at + RECORD.foreign),
    ownTime: headers[at + RECORD.ownTime] === 1,
    size: headers.readUInt32LE(at + RECORD.size),
    text: value?.toString(),
  };
}

/** The two Redis steps of a write, reading and committing. Writes that arrive together share each call. */
export class Ledger {
  readonly #server = randomUUID();
  readonly #reads = new Gatherer<string, Reading, Snapshot>(KEYS_PER_CALL, (space, all) =>
    this.#read(space, all),
  );
  readonly #commits = new Gatherer<string, Plan, number>(KEYS_PER_CALL, (space, all) =>
    this.#commit(space, all),
  );

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    private readonly replicas: Replicas | undefined,
  ) {}

  read(space: string, reading: Reading): Promise<Snapshot> {
    return this.#reads.add(space, reading, 2 + reading.valued.length + reading.bare.length);
  }

  /** Gives the push's first mtime, or 0 if something that it read has changed. */
  commit(space: string, plan: Plan): Promise<number> {
    const kilobytes = plan.values.reduce((size, value) => size + value.length, 0) / 1024;
    return this.#commits.add(space, plan, 2 + Math.max(plan.keys, kilobytes));
  }

  clear(space: string): Promise<void> {
    return this.#durably(space, () => this.store.clear(space, this.replicas?.connection));
  }

  #durably<Reply>(space: string, write: () => Promise<Reply>): Promise<Reply> {
    return this.replicas
      ? this.replicas.confirm(this.store.layout.keysOf(space)[0] as string, write)
      : write();
  }

  async #read(space: string, readings: Reading[]): Promise<Snapshot[]> {
    const valued = readings.flatMap((reading) => reading.valued);
    const asked = {
      tags: readings.map(({ tag }) => tag ?? ''),
      keys: valued.concat(...readings.map(({ bare }) => bare)),
      valued: valued.length,
      server: this.#server,
      lease: Math.max(...readings.map(({ lease }) => lease ?? 0)),
    };
    const [state, devices, headers, values] = await this.store.call<[Buffer[], Buffer, Buffer[]]>(
      'read',
      space,
      [JSON.stringify(asked)],
    );
    let nextValued = 0;
    let nextBare = valued.length;
    return readings.map((reading, index) => ({
      state,
      device: new DeviceRecord(devices[index]),
      records: [
        ...reading.valued.map(() => toRecord(headers, nextValued, values[nextValued++])),
        ...reading.bare.map(() => toRecord(headers, nextBare++, undefined)),
      ],
    }));
  }

  async #commit(space: string, plans: Plan[]): Promise<number[]> {
    // The holder of the turn goes first, so that no push in its own call overtakes it.
    const ordered = plans.toSorted((a, b) => Number(b.holdsTurn) - Number(a.holdsTurn));
    const plan = {
      server: this.#server,
      holdsTurn: ordered[0]?.holdsTurn,
      pushes: ordered.map(({ push }) => push),
    };
    const args = ([JSON.stringify(plan)] as Argument[]).concat(
      ...ordered.map(({ rows, values }) => [rows, ...values]),
    );
    const [state, bases] = await this.#durably(space, () =>
      this.store.call<[number[]]>('commit', space, args, this.replicas?.connection),
    );
    // If this fails, the sampler's scan finds the space.
    if (state.epoch === state.now) this.registry.add([space]).catch(ignore);
    return plans.map((each) => bases[ordered.indexOf(each)] as number);
  }
}
