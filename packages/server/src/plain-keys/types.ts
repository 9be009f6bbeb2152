export interface MtimeCacheOptions {
  /** The Redis hash that holds each key's mtime. On Cluster, it shares one hash tag with the keys. */
  hash: string;
}

export interface MtimeCacheSetOptions {
  /** When the value was modified, in seconds since 1970. Defaults to Redis's clock. */
  mtime?: number;
  /** Milliseconds until the key expires. Without it, the key stays. */
  ttl?: number;
}

export interface MtimeCacheWrite {
  /** False if the stored value is newer by a second or more, and was kept. */
  written: boolean;
  /** The key's mtime after the call, in seconds. */
  mtime: number;
}

/** `mtime` is what to pass as `since` next time. It is 0 for a key that is missing or has no mtime. */
export type MtimeCacheRead =
  | { status: 'modified'; value: string; mtime: number }
  | { status: 'not-modified' | 'missing'; value: undefined; mtime: number };

/** Conditional reads of ordinary Redis strings, which other programs can `GET`. */
export interface MtimeCache {
  set(key: string, value: string, options?: MtimeCacheSetOptions): Promise<MtimeCacheWrite>;
  /** Gives the value if its mtime is greater than `since` (in seconds), or either of the two is absent. */
  getIfNewer(key: string, since?: number): Promise<MtimeCacheRead>;
  delete(key: string): Promise<void>;
}
