-- Writes a plain key and its mtime, unless the stored value is newer by a second or more.
-- KEYS: the hash of mtimes, the recent set, the key
-- ARGV: the write's id, the value, the mtime in seconds ('' for Redis's clock), the ttl in ms ('' for none)
-- Reply: { 1, the mtime written } or { 0, the newer mtime that is stored }
--#include plain-recent
local key, receipt, value, mtime, ttl = KEYS[3], 'w' .. ARGV[1], ARGV[2], ARGV[3], ARGV[4]

local written = redis.call('ZSCORE', recent, receipt)
if written then return { 1, written } end

-- SET would replace a key of any type; STRLEN fails on all but a string.
redis.call('STRLEN', key)

if mtime == '' then mtime = now() end
local stored = redis.call('HGET', mtimes, key) or redis.call('ZSCORE', recent, 'k' .. key)
local previous = asSeconds(stored)
if previous and previous >= tonumber(mtime) then
  if previous - tonumber(mtime) < 1 then
    -- A microsecond later, or the next number that a double holds, so that readers of `previous` see it.
    mtime = string.format('%.6f', previous + math.max(1e-6, previous * 2 ^ -52))
  elseif redis.call('EXISTS', key) == 1 then
    return { 0, stored }
  end
end

if ttl == '' then
  redis.call('SET', key, value)
else
  redis.call('SET', key, value, 'PX', ttl)
end
redis.call('HSET', mtimes, key, mtime)
remember(receipt, mtime)
return { 1, mtime }
