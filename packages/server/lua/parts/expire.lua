--#include intact
--#include change
-- Turns keys whose deadline has passed into tombstones. The deadline is read here, so a renewed key survives.
local function expire(keys)
  local change, bytes = newChange(), 0
  eachRecord(keys, function(index, record)
    local mtime, _, editTime, author, _, ownTime = struct.unpack(HEADER, record)
    space.clock = nextMtime()
    -- Expiring is no edit, so the edit time stays.
    local tombstone = struct.pack(HEADER, space.clock, 0, editTime, author, space.clock, ownTime, 0)
    put(change, keys[index], tombstone, space.clock, 0, mtime, true, true)
    space.expired = space.expired + 1
    bytes = bytes + #record
    return bytes >= 1048576
  end)
  -- A removal first, so that expiry still frees memory when Redis is full.
  redis.call('ZREM', DEADLINES, keys[1])
  saveChange(change, '')
end

local function expireDue(limit)
  if space.due == 0 or space.due > nowMs then return end
  expire(redis.call('ZRANGEBYSCORE', DEADLINES, '-inf', nowMs, 'LIMIT', 0, limit))
end

-- What a script that reads expires on its way. Readers hide the rest by their deadlines.
local LAZY_LIMIT = 50
