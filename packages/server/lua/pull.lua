-- One page of the entries that are newer than a cursor.
-- ARGV: cursor, the clock up to which tombstones are left out (-1: the present one), most entries, most bytes,
--       device tag
-- Reply: moment, page, cursor after the page, entries remaining, and on the last page the device's record
--#include expire
--#include tail
expireDue(LAZY_LIMIT)
local unheld = ARGV[2] == '-1' and space.clock or tonumber(ARGV[2])
local page, cursor, remaining = tail(tonumber(ARGV[1]), unheld, tonumber(ARGV[3]), tonumber(ARGV[4]))
return { moment(), packPage(page), cursor, remaining, remaining == 0 and redis.call('HGET', DEVICES, ARGV[5]) }
