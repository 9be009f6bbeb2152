-- Reads a plain key if it is newer than the caller's copy. Writes nothing, so a replica can run it.
-- KEYS: the key, the hash of mtimes
-- ARGV: the mtime of the caller's copy, in seconds
-- Reply: { value, mtime or nil } when modified; the mtime when not modified;
--        when missing, 1 if its mtime is still in the hash and 0 if not
local mtime = redis.call('HGET', KEYS[2], KEYS[1])
local seconds = tonumber(mtime)
if seconds and seconds <= tonumber(ARGV[1]) then
  if redis.call('EXISTS', KEYS[1]) == 1 then return mtime end
  return 1
end
local value = redis.call('GET', KEYS[1])
if value then return { value, mtime } end
return mtime and 1 or 0
