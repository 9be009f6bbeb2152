import { apt, brew, ensureProgram, findProgram, micromamba } from './programs.mjs';

export function ensureRedis(otherwise = 'Or set IFNEWER_REDIS_SERVER to a Redis or Valkey server program.') {
  return ensureProgram({
    title: 'Redis',
    find: () => process.env.IFNEWER_REDIS_SERVER || findProgram(['redis-server', 'valkey-server']),
    installers: [apt('redis-server'), brew('redis'), micromamba('redis-server')],
    otherwise,
  });
}
