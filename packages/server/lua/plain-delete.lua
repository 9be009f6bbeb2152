-- Deletes a plain key and its mtime.
-- KEYS: the hash of mtimes, the recent set, the key
-- ARGV: the write's id
-- Reply: nil
--#include plain-recent
local key, receipt = KEYS[3], 'w' .. ARGV[1]

if redis.call('ZSCORE', recent, receipt) then return nil end

-- DEL would remove a key of any type; STRLEN fails on all but a string.
redis.call('STRLEN', key)

dropMtime(key)
redis.call('DEL', key)
remember(receipt, now())
return nil
