-- Reads a key if it is newer than the caller's copy. Otherwise its value is not even read.
-- ARGV: key, mtime of the copy
-- Reply: moment, the key's mtime (0: missing), and its record if that is newer
--#include expire
expireDue(LAZY_LIMIT)
local key = ARGV[1]
if space.due > 0 and space.due <= nowMs then
  if (tonumber(redis.call('ZSCORE', DEADLINES, key)) or math.huge) <= nowMs then expire({ key }) end
end
local mtime = tonumber(redis.call('ZSCORE', MTIMES, key)) or 0
return { moment(), mtime, mtime > tonumber(ARGV[2]) and redis.call('HGET', RECORDS, key) }
