-- A page of what is newer than the cursor, the cursor after it, and how many entries remain.
-- Tombstones up to `unheld` are left out: the reader never held those keys.
local function tail(cursor, unheld, maxCount, maxBytes)
  local page, upTo = newPage(), space.clock
  if cursor >= upTo then return page, upTo, 0 end
  local deletedAfter = '(' .. digits(math.max(cursor, unheld))
  local deleted = redis.call('ZRANGEBYSCORE', TOMBSTONES, deletedAfter, '+inf', 'LIMIT', 0, maxCount)
  if #deleted == maxCount then upTo = tonumber(redis.call('ZSCORE', TOMBSTONES, deleted[maxCount])) end

  local live = redis.call('ZRANGEBYSCORE', MTIMES, '(' .. digits(cursor), upTo, 'LIMIT', 0, maxCount)
  local taken = fillPage(page, live, maxBytes)
  if taken < #live or taken == maxCount then
    upTo = struct.unpack('<d', page.records[taken])
    for index = redis.call('ZCOUNT', TOMBSTONES, deletedAfter, upTo) + 1, #deleted do deleted[index] = nil end
  end
  fillPage(page, deleted, math.huge)

  local remaining = redis.call('ZCOUNT', MTIMES, '(' .. digits(upTo), '+inf') +
    redis.call('ZCOUNT', TOMBSTONES, '(' .. digits(math.max(upTo, unheld)), '+inf')
  return page, remaining == 0 and space.clock or upTo, remaining
end
