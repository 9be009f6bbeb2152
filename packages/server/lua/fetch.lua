-- The entries whose mtime differs from the caller's, and all that changed since its cursor.
-- A key that has no record comes as a tombstone with mtime 0.
-- ARGV: device tag, cursor (-1: none), most entries, most bytes, then pairs of key and mtime (0: not live)
-- Reply: moment, page of what differs, how many pairs it covers, page of the changes, the cursor after it,
--        changes remaining, the device's record
--#include expire
--#include tail
expireDue(LAZY_LIMIT)
local maxCount, maxBytes, asked = tonumber(ARGV[3]), tonumber(ARGV[4]), (#ARGV - 4) / 2
local all, keys, positions = {}, {}, {}
for pair = 1, asked do all[pair] = ARGV[3 + 2 * pair] end
local mtimes = asked > 0 and redis.call('ZMSCORE', MTIMES, unpack(all))
for pair = 1, asked do
  if (tonumber(mtimes[pair]) or 0) ~= tonumber(ARGV[4 + 2 * pair]) then
    append(keys, all[pair])
    append(positions, pair)
  end
end
local differing = newPage()
local taken = fillPage(differing, keys, maxBytes)
local changes, cursor, remaining = tail(ARGV[2] == '-1' and space.clock or tonumber(ARGV[2]), 0, maxCount, maxBytes)
return {
  moment(), packPage(differing), taken < #keys and positions[taken] or asked, packPage(changes), cursor,
  remaining, redis.call('HGET', DEVICES, ARGV[1]),
}
