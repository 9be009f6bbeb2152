-- Lists live mtimes in rising order, for a repair.
-- ARGV: after, up to, most mtimes
-- Reply: moment, the mtimes joined by commas
--#include expire
expireDue(LAZY_LIMIT)
local found = redis.call('ZRANGEBYSCORE', MTIMES, '(' .. ARGV[1], ARGV[2], 'WITHSCORES', 'LIMIT', 0, ARGV[3])
local mtimes = {}
for index = 2, #found, 2 do mtimes[index / 2] = found[index] end
return { moment(), table.concat(mtimes, ',') }
