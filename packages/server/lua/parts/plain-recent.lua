-- KEYS[1] is the hash of mtimes. KEYS[2] is a short memory beside it, a sorted set scored by mtime:
--   w<id>   a write that has run, so that it does nothing if the client sends it again
--   k<key>  the last mtime of a key that is gone, which a reader may still hold
local mtimes, recent = KEYS[1], KEYS[2]
local RECENT_ENTRIES, RECENT_SECONDS = 10000, 600

local function remember(member, mtime)
  redis.call('ZADD', recent, mtime, member)
  redis.call('ZREMRANGEBYRANK', recent, 0, -RECENT_ENTRIES - 1)
  redis.call('EXPIRE', recent, RECENT_SECONDS)
end

-- Other programs write to the hash too: what is not a time counts as no mtime.
local function asSeconds(text)
  local seconds = tonumber(text)
  if seconds and seconds >= 0 and seconds < math.huge then return seconds end
  return nil
end

local function dropMtime(key)
  local seconds = asSeconds(redis.call('HGET', mtimes, key))
  redis.call('HDEL', mtimes, key)
  if seconds then remember('k' .. key, seconds) end
end

local function now()
  local time = redis.call('TIME')
  return string.format('%s.%06d', time[1], time[2])
end
