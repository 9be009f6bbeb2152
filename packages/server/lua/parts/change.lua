--#include digest
--#include page
-- A script that fails rolls nothing back, so writes are collected and made together, after every check.
local PUBLISHED_BYTES = 65536

local function newChange()
  return {
    previous = space.clock, page = newPage(), records = {}, addMtimes = {}, dropKeys = {}, addNames = {},
    addTombstones = {}, dropTombstones = {}, addDeadlines = {}, dropDeadlines = {},
  }
end

local function nextMtime()
  return math.max(now, space.clock + 1)
end

local function append(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

-- Replaces a key's record, of which `old` is at least the header. A change takes each key once.
local function put(change, key, old, mtime, deadline, editTime, author, foreign, ownTime, value)
  local oldMtime, oldDeadline, _, _, _, _, oldSize = struct.unpack(HEADER, old or NO_RECORD)
  local record = struct.pack(HEADER, mtime, deadline, editTime, author, foreign, ownTime, #value) .. value
  append(change.records, key, record)
  if change.page.bytes <= PUBLISHED_BYTES then addToPage(change.page, key, record) end
  if #record > space.largest then space.largest = #record end

  if oldSize > 0 then
    space.count, space.digest = space.count - 1, (space.digest + WHOLE - scramble(oldMtime)) % WHOLE
  end
  if #value > 0 then
    space.count, space.digest = space.count + 1, (space.digest + scramble(mtime)) % WHOLE
    append(change.addMtimes, mtime, key)
    if oldSize == 0 then append(change.addNames, '0', key) end
    if oldSize == 0 and oldMtime > 0 then append(change.dropTombstones, key) end
  else
    append(change.addTombstones, mtime, key)
    append(change.dropKeys, key)
  end
  if deadline > 0 then
    append(change.addDeadlines, deadline, key)
  elseif oldDeadline > 0 then
    append(change.dropDeadlines, key)
  end
end

-- unpack fails at 8,000 items.
local function callInParts(command, key, list)
  for first = 1, #list, 4000 do
    redis.call(command, key, unpack(list, first, math.min(first + 3999, #list)))
  end
end

local function saveMeta()
  if space.epoch == 0 then
    space.epoch = now
    redis.call('HSET', META, 'format', FORMAT, 'epoch', now)
  end
  redis.call('HSET', META, 'clock', space.clock, 'horizon', space.horizon, 'forgotten', space.forgotten,
    'count', space.count, 'digest', space.digest, 'largest', space.largest, 'due', space.due,
    'parts', redis.call('EXISTS', unpack(KEYS)))
end

-- On the channel named as the meta key. Without a page, it is only a hint to pull.
local function publish(previous, included, page)
  local message = string.format('[%.0f,%.0f,%.0f,%.0f,%.0f,{%s}]\n',
    space.epoch, previous, space.clock, now, space.due, included)
  if page and page.bytes <= PUBLISHED_BYTES then message = packPage(page, message) end
  -- Redis 6.2 has no SPUBLISH. A failure must not fail the write: gateways also compare clocks.
  if type(redis.pcall('SPUBLISH', META, message)) == 'table' then redis.pcall('PUBLISH', META, message) end
end

-- Over maxmemory, Redis refuses a script only at its first write, which here is one that grows.
local function saveChange(change, included)
  callInParts('HSET', RECORDS, change.records)
  callInParts('ZADD', MTIMES, change.addMtimes)
  callInParts('ZADD', NAMES, change.addNames)
  callInParts('ZREM', MTIMES, change.dropKeys)
  callInParts('ZREM', NAMES, change.dropKeys)
  callInParts('ZADD', TOMBSTONES, change.addTombstones)
  callInParts('ZREM', TOMBSTONES, change.dropTombstones)
  callInParts('ZADD', DEADLINES, change.addDeadlines)
  callInParts('ZREM', DEADLINES, change.dropDeadlines)
  if #change.addDeadlines + #change.dropDeadlines > 0 then
    space.due = tonumber(redis.call('ZRANGE', DEADLINES, 0, 0, 'WITHSCORES')[2]) or 0
  end
  saveMeta()
  publish(change.previous, included, change.page)
end
