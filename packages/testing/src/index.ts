export { createLink, type Link, type LinkBytes, type LinkOptions } from './link.js';
export { type PrivateRedis, type RedisOptions, startRedis } from './redis.js';
