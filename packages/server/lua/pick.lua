-- The live entries with the given mtimes, for a repair.
-- ARGV: most bytes, then the mtimes
-- Reply: moment, page, how many of the mtimes it covers
--#include expire
expireDue(LAZY_LIMIT)
local keys, positions = {}, {}
for index = 2, #ARGV do
  local key = redis.call('ZRANGEBYSCORE', MTIMES, ARGV[index], ARGV[index])[1]
  if key then
    append(keys, key)
    append(positions, index - 1)
  end
end
local page = newPage()
local taken = fillPage(page, keys, tonumber(ARGV[1]))
return { moment(), packPage(page), taken < #keys and positions[taken] or #ARGV - 1 }
