-- Drops the mtimes of those of the given plain keys that no longer exist.
-- KEYS: the hash of mtimes, the recent set, then the keys to check
-- ARGV: none
-- Reply: how many of the keys are gone
--#include plain-recent
local gone = 0
for index = 3, #KEYS do
  if redis.call('EXISTS', KEYS[index]) == 0 then
    dropMtime(KEYS[index])
    gone = gone + 1
  end
end
return gone
