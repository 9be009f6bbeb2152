-- Reads a plain key if it is newer than the caller's copy. Writes nothing, so a replica can run it.
-- KEYS: the key, the hash of mtimes
-- ARGV: the mtime of the caller's copy, in seconds
-- Reply: modified      'mtime:value', or { mtime, value } for a long value; the mtime is '' if it has none
--        not modified  'mtime'
--        missing       { mtime } if that is still in the hash, otherwise nil
local key = KEYS[1]
local mtime = redis.call('HGET', KEYS[2], key)
local seconds = tonumber(mtime)
if seconds and seconds <= ARGV[1] + 0 then
  if redis.call('EXISTS', key) == 1 then return mtime end
  return { mtime }
end
local value = redis.call('GET', key)
if not value then return mtime and { mtime } end
if not seconds then mtime = '' end
-- A table costs more to send than a short string costs to copy.
if #value < 2048 then return mtime .. ':' .. value end
return { mtime, value }
