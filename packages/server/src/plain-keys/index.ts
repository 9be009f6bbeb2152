export { createMtimeCache } from './mtime-cache.js';
export type {
  MtimeCache,
  MtimeCacheOptions,
  MtimeCacheRead,
  MtimeCacheSetOptions,
  MtimeCacheWrite,
} from './types.js';
