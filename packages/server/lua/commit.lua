-- Applies decided pushes, each whole and only if nothing that it read has changed. Running it twice is
-- harmless: the first run changes the device's record.
-- ARGV: JSON of { server, holdsTurn, pushes }, then for each push its rows and the values that it writes
--   (empty: a delete). A push is { tag, base, device, included, span, epoch, clock, writes }. It read the device
--   at `base` and the space at `epoch` and `clock`, takes `span` mtimes, and writes its first `writes` rows.
--   A row is a key that was read: see ROW.
-- Reply: moment, and for each push its first mtime, or 0 if it must be decided again
--#include intact
--#include change
-- The key; as read, its mtime and whether it had a value and a deadline; then the offset of its new mtime, its
-- new deadline, and the rest of its new header.
local ROW = '<I2c0dBBI4dc29'
local plan = cjson.decode(ARGV[1])
local turn = redis.call('HMGET', META, 'turn', 'turn-ends')
local left = (tonumber(turn[2]) or 0) - nowMs
local mayCommit = left <= 0 or left > 5000 or (turn[1] == plan.server and plan.holdsTurn)

local change, bases, devices, deviceTimes, included = newChange(), {}, {}, {}, {}
local writtenKeys, writtenTags = {}, {}
local pack, unpackRow = struct.pack, struct.unpack

local function isAsRead(push, rows)
  local device = redis.call('HGET', DEVICES, push.tag)
  if writtenTags[push.tag] or (device and tonumber(string.match(device, '^%d+')) or 0) ~= push.base then
    return false
  end
  local isSpaceAsRead = push.epoch == space.epoch and push.clock == change.previous
  if isSpaceAsRead and change.length == 0 then return true end
  local keys, mtimes, at = {}, {}, 1
  while at <= #rows do
    local key, mtime, _, _, _, _, _, next = unpackRow(ROW, rows, at)
    if writtenKeys[key] then return false end
    keys[#keys + 1], mtimes[#keys + 1], at = key, mtime, next
  end
  if isSpaceAsRead then return true end
  -- From the indexes, as the records may be large.
  for first = 1, #keys, 1000 do
    local last = math.min(first + 999, #keys)
    local live = redis.call('ZMSCORE', MTIMES, unpack(keys, first, last))
    local deleted = redis.call('ZMSCORE', TOMBSTONES, unpack(keys, first, last))
    for offset = 1, #live do
      if tonumber(live[offset] or deleted[offset] or 0) ~= mtimes[first + offset - 1] then return false end
    end
  end
  return true
end

local argument = 2
for position, push in ipairs(plan.pushes) do
  local rows = ARGV[argument]
  bases[position] = 0
  if mayCommit and isAsRead(push, rows) then
    local base, at, isLast = nextMtime(), 1, position == #plan.pushes
    for index = argument + 1, argument + push.writes do
      local key, oldMtime, wasLive, hadDeadline, offset, deadline, header, next = unpackRow(ROW, rows, at)
      local record = pack('<dd', base + offset, deadline) .. header .. ARGV[index]
      put(change, key, record, base + offset, deadline, oldMtime, wasLive == 1, hadDeadline == 1)
      if not isLast then writtenKeys[key] = true end
      at = next
    end
    bases[position], space.clock, writtenTags[push.tag] = base, base + push.span - 1, true
    append(devices, push.tag, digits(base) .. ':' .. push.device)
    append(deviceTimes, space.clock, push.tag)
    if push.included ~= '' then append(included, push.included) end
  end
  argument = argument + 1 + push.writes
end

if #devices > 0 then
  callInParts('HSET', DEVICES, devices)
  callInParts('ZADD', DEVICE_TIMES, deviceTimes)
  if turn[1] then redis.call('HDEL', META, 'turn', 'turn-ends') end
  saveChange(change, table.concat(included, ','))
end
return { moment(), bases }
