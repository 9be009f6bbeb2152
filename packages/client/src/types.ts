import type {
  AnyKeys,
  BatchOp,
  BatchResult,
  Conditions,
  CounterKey,
  Entry,
  ErrorCode,
  IfnewerError,
  KeyOf,
  ListOptions,
  MutatorArgs,
  MutatorResult,
  Mutators,
  Outcome,
  Patch,
  ValueUnder,
  WriteOptions,
} from '#protocol';

export interface ClientOptions<Defined extends Mutators = Mutators> {
  /** The server's address, such as `https://sync.example.com`. */
  url: string;
  /** Whose storage to open. Without it, the storage binds to the first user that the server names. */
  user?: string;
  /** Called before each connection. */
  token?: () => Promise<string | null | undefined> | string | null | undefined;
  path?: string;
  mutators?: Defined;
  /** Names the storage. By default, the server's address does. */
  name?: string;
  storage?: 'memory';
  /** For each space, how long (7 days) and how many bytes (2 MiB) of accepted writes are kept to send again. */
  replay?: { time?: number; bytes?: number };
}

export interface OpenOptions {
  sync?: 'all' | 'on-demand';
  /** On demand: the most keys (10,000) and bytes (50 MiB) that are held. */
  maxKeys?: number;
  maxBytes?: number;
  /** On demand: milliseconds (3,000) after which a read gives the local copy. */
  fetchTimeout?: number;
}

export type Connection = 'offline' | 'connecting' | 'online';

/** The sync that is running, or the last one. */
export interface Progress {
  readonly done: boolean;
  /** Entries that have arrived, deletes included, and how many were newer in all. */
  readonly received: number;
  readonly total: number;
  /** The keys that the space has. */
  readonly keys: number;
  /** What the entries took on the wire. */
  readonly bytes: number;
}

export interface Status {
  readonly connection: Connection;
  /** Writes that the server has not decided yet. */
  readonly pending: number;
  readonly progress: Progress | undefined;
  /** When a sync last ended, in milliseconds. Undefined until the first one has. */
  readonly lastSyncedAt: number | undefined;
  /** What keeps it from syncing now. */
  readonly error: IfnewerError | undefined;
}

/** A write that is stored on the device. */
export interface Write<Result = undefined> {
  readonly id: string;
  /** Never rejects. */
  readonly outcome: Promise<Outcome<Result>>;
}

export type RejectedOp = BatchOp | { op: 'mutate'; name: string; args: unknown };

export interface Rejection {
  readonly id: string;
  readonly code: ErrorCode;
  readonly message: string;
  readonly ops: readonly RejectedOp[];
}

export interface Fetched<Value = unknown> {
  readonly status: 'modified' | 'not-modified' | 'missing' | 'offline';
  readonly value: Value | undefined;
  /** 0 if there is no value. */
  readonly mtime: number;
}

export interface SyncedOptions {
  signal?: AbortSignal;
}

export interface ForceOptions {
  /** Drops pending writes instead of refusing. */
  force?: boolean;
}

export type Stop = () => void;

export interface Space<Keys = AnyKeys, Defined extends Mutators = Mutators> {
  readonly name: string;
  readonly status: Status;

  get<Key extends KeyOf<Keys>>(key: Key): Promise<Keys[Key] | undefined>;
  entry<Key extends KeyOf<Keys>>(key: Key): Promise<Entry<Keys[Key]> | undefined>;
  list<Prefix extends string = string>(
    options?: ListOptions<Prefix>,
  ): Promise<Entry<ValueUnder<Keys, Prefix>>[]>;
  /** Calls the listener with the present state, then on each change. */
  watch<Key extends KeyOf<Keys>>(key: Key, listener: (entry: Entry<Keys[Key]> | undefined) => void): Stop;
  watch<Prefix extends string = string>(
    options: ListOptions<Prefix>,
    listener: (entries: Entry<ValueUnder<Keys, Prefix>>[]) => void,
  ): Stop;
  /** Asks the server for the value if it is newer than the local copy. */
  fetch<Key extends KeyOf<Keys>>(key: Key): Promise<Fetched<Keys[Key]>>;
  fetchMany<Key extends KeyOf<Keys>>(keys: readonly Key[]): Promise<Fetched<Keys[Key]>[]>;

  set<Key extends KeyOf<Keys>>(key: Key, value: Keys[Key], options?: WriteOptions): Promise<Write>;
  delete(key: KeyOf<Keys>, conditions?: Conditions): Promise<Write>;
  /** Applies a JSON Merge Patch. */
  patch<Key extends KeyOf<Keys>>(key: Key, patch: Patch<Keys[Key]>, conditions?: Conditions): Promise<Write>;
  increment<Key extends KeyOf<Keys>>(
    key: Key & CounterKey<Keys, Key>,
    amount?: number,
    options?: WriteOptions,
  ): Promise<Write<number>>;
  /** All or nothing. */
  batch(ops: readonly BatchOp<Keys>[], conditions?: Conditions): Promise<Write<BatchResult>>;
  mutate<Name extends keyof Defined & string>(
    name: Name,
    ...args: MutatorArgs<Defined[Name]>
  ): Promise<Write<MutatorResult<Defined[Name]>>>;

  /** Resolves once nothing is pending and a round trip begun after the call is current. */
  synced(options?: SyncedOptions): Promise<void>;
  rejected(): Promise<readonly Rejection[]>;
  /** Writes a refused write again, as a new edit. */
  retry(id: string): Promise<Write<unknown>>;
  dismiss(id: string): Promise<void>;
  on(event: 'status', listener: (status: Status) => void): Stop;
  on(event: 'rejected', listener: (rejection: Rejection) => void): Stop;
  /** Ends this opening. Pending writes still go out. */
  close(): Promise<void>;
  /** Drops the local copy, and closes every opening of the space in this client. */
  forget(options?: ForceOptions): Promise<void>;
}

export interface Client<Defined extends Mutators = Mutators> {
  /** Over every stored space, open or not. */
  readonly status: Status;
  /** Opens from local storage, without waiting for the network. */
  open<Keys = AnyKeys>(name: string, options?: OpenOptions): Promise<Space<Keys, Defined>>;
  /** The names of the stored spaces. */
  spaces(): Promise<string[]>;
  synced(options?: SyncedOptions): Promise<void>;
  on(event: 'status', listener: (status: Status) => void): Stop;
  disconnect(): void;
  connect(): void;
  close(): Promise<void>;
  /** Logs out: erases this user's storage, and closes its clients in every tab. */
  erase(options?: ForceOptions): Promise<void>;
}
