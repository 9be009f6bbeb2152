-- Applies decided pushes, each whole and only if nothing that it read has changed. Running it twice is
-- harmless: the first run changes the device's record.
-- ARGV: JSON of { server, holdsTurn, pushes }, then the values written, in order (empty: a delete).
--   A push is { tag, base, device, included, span, keys, mtimes, writes }. `base` and `mtimes` are what it read
--   of the device and of `keys`. It takes `span` mtimes. `writes` has seven numbers for each value: the index of
--   the key, the offset of its mtime, deadline, edit time, author, foreign mtime, own time.
-- Reply: moment, and for each push its first mtime, or 0 if it must be decided again
--#include intact
--#include change
local plan = cjson.decode(ARGV[1])
local turn = redis.call('HMGET', META, 'turn', 'turn-ends')
local left = (tonumber(turn[2]) or 0) - nowMs
local mayCommit = left <= 0 or left > 5000 or (turn[1] == plan.server and plan.holdsTurn)

local change, bases, devices, deviceTimes, included = newChange(), {}, {}, {}, {}
local writtenKeys, writtenTags = {}, {}

-- The records of the push's keys, if all is as it was read.
local function recordsIfUnchanged(push)
  local device = redis.call('HGET', DEVICES, push.tag)
  if writtenTags[push.tag] or (device and tonumber(string.match(device, '^%d+')) or 0) ~= push.base then return end
  local keys, mtimes, records = push.keys, push.mtimes, {}
  eachRecord(keys, function(index, record)
    if writtenKeys[keys[index]] or (record and struct.unpack('<d', record) or 0) ~= mtimes[index] then
      records = nil
      return true
    end
    records[index] = record and #record > 4096 and string.sub(record, 1, HEADER_SIZE) or record
  end)
  return records
end

local argument = 1
for position, push in ipairs(plan.pushes) do
  local records, writes = mayCommit and recordsIfUnchanged(push), push.writes
  bases[position] = 0
  if records then
    local base = nextMtime()
    for at = 1, #writes, 7 do
      local index = writes[at] + 1
      local key = push.keys[index]
      writtenKeys[key] = true
      put(change, key, records[index], base + writes[at + 1], writes[at + 2], writes[at + 3], writes[at + 4],
        writes[at + 5], writes[at + 6], ARGV[argument + (at + 6) / 7])
    end
    bases[position], space.clock, writtenTags[push.tag] = base, base + push.span - 1, true
    append(devices, push.tag, digits(base) .. ':' .. push.device)
    append(deviceTimes, space.clock, push.tag)
    if push.included ~= '' then append(included, push.included) end
  end
  argument = argument + #writes / 7
end

if #devices > 0 then
  callInParts('HSET', DEVICES, devices)
  callInParts('ZADD', DEVICE_TIMES, deviceTimes)
  if turn[1] then redis.call('HDEL', META, 'turn', 'turn-ends') end
  saveChange(change, table.concat(included, ','))
end
return { moment(), bases }
