-- One page of live entries in key order.
-- ARGV: ZRANGEBYLEX or ZREVRANGEBYLEX, its two bounds, most entries, most bytes
-- Reply: moment, page, 1 if the range may hold more
--#include expire
expireDue(LAZY_LIMIT)
local keys = redis.call(ARGV[1], NAMES, ARGV[2], ARGV[3], 'LIMIT', 0, ARGV[4])
local page = newPage()
local taken = fillPage(page, keys, tonumber(ARGV[5]))
return { moment(), packPage(page), (taken < #keys or taken == tonumber(ARGV[4])) and 1 or 0 }
