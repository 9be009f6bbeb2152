import {
  checkInteger,
  checkOptional,
  checkOptions,
  DEFAULT_PATH,
  defaultLimits,
  defineMutators,
  expect,
  invalid,
  isFields,
  type Mutators,
  TimeWheel,
  type WriteLimits,
} from '#protocol';
import { Clock, type TimeSource } from './clock.js';
import { randomId } from './random.js';
import type { Database } from './storage/database.js';
import type { ReplayWindow } from './storage/history.js';
import { openIndexedDb, type StorageEvents } from './storage/indexed-db.js';
import { openMemory } from './storage/memory.js';
import { type Address, openSocket, type Traffic, type Transport } from './sync/transport.js';
import type { ClientOptions } from './types.js';

/** The client's edges, which a test can replace. */
export interface Environment {
  time?: TimeSource;
  transport?: Transport;
  database?: Database;
  /** With `database`: the name under which its tabs find each other. */
  sharedName?: string;
}

/** What all the parts of one client share. */
export interface Context {
  options: ClientOptions;
  address: Address;
  /** Absent if no other tab can open the storage. */
  sharedName: string | undefined;
  database: Database;
  transport: Transport;
  traffic: Traffic;
  clock: Clock;
  wheel: TimeWheel;
  mutators: Mutators;
  replay: ReplayWindow;
  /** As the server last told them. */
  limits: WriteLimits;
  /** Whom a mutator sees. */
  user: string;
  /** New for each client, so that a copy of the storage never mints the same operation. */
  writer: number;
  lastSeq: number;
  lastTicket: number;
}

function toAddress({ url, path }: ClientOptions): Address {
  const isUrl = typeof url === 'string' && /^(http|ws)s?:\/\//.test(url) && URL.canParse(url);
  expect(isUrl, 'url', 'an address such as "https://sync.example.com"', url);
  const { origin, pathname } = new URL(url);
  const given = path ?? (pathname === '/' ? DEFAULT_PATH : pathname);
  expect(typeof given === 'string' && given.startsWith('/'), 'path', 'a path that begins with /', given);
  return { origin: origin.replace(/^ws/, 'http'), path: given.replace(/\/$/, '') };
}

export function toContext(options: ClientOptions, environment: Environment, events: StorageEvents): Context {
  expect(isFields(options), 'The options of createClient', 'an object with a url', options);
  const names = ['url', 'user', 'token', 'path', 'mutators', 'name', 'storage', 'replay'] as const;
  const {
    user,
    token,
    name,
    storage,
    mutators = {},
  } = checkOptions<ClientOptions>(options, 'createClient', names);
  const { time = 7 * 86_400_000, bytes = 2 ** 21 } = checkOptions(options.replay, 'replay', [
    'time',
    'bytes',
  ]);
  const address = toAddress(options);
  checkOptional(user, 'user', 'string');
  // Not checkOptional, whose message would show a token that was passed as it is.
  if (token !== undefined && typeof token !== 'function')
    throw invalid('token must be a function that gives it.');
  checkOptional(name, 'name', 'string');
  expect(storage === undefined || storage === 'memory', 'storage', "'memory' or left out", storage);

  // By `in`, as a browser that forbids storage may throw on a read. That must be an error, not memory.
  const isShared = !storage && !environment.database && 'indexedDB' in globalThis;
  const sharedName = isShared
    ? `ifnewer ${JSON.stringify([name ?? address.origin + address.path, user])}`
    : environment.sharedName;
  const clock = new Clock(environment.time ?? { wall: () => Date.now(), monotonic: () => performance.now() });
  return {
    options: { ...options },
    address,
    sharedName,
    database: environment.database ?? (sharedName ? openIndexedDb(sharedName, events) : openMemory()),
    transport: environment.transport ?? openSocket,
    traffic: { sent: 0, received: 0 },
    clock,
    wheel: new TimeWheel({ tick: 20, slots: 250, now: () => clock.serverTime() }),
    mutators: defineMutators(mutators),
    replay: { time: checkInteger(time, 'replay.time'), bytes: checkInteger(bytes, 'replay.bytes') },
    limits: defaultLimits,
    user: user ?? '',
    writer: randomId(),
    lastSeq: 0,
    lastTicket: 0,
  };
}
