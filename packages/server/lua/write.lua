-- Sets or deletes one key of an ifnewer space, from any language. Its KEYS, ARGV and reply are stable.
-- ARGV: set <key> <JSON> [<ttl in milliseconds>]   or   delete <key>
-- Reply: the write's mtime in microseconds; 0 for a delete of a key that is not there
--#include intact
--#include change
local function refuse(message)
  return redis.error_reply('IFNEWER invalid ' .. message)
end

local SEQUENCES = {
  '[\194-\223][\128-\191]', '\224[\160-\191][\128-\191]', '[\225-\236\238\239][\128-\191][\128-\191]',
  '\237[\128-\159][\128-\191]', '\240[\144-\191][\128-\191][\128-\191]',
  '[\241-\243][\128-\191][\128-\191][\128-\191]', '\244[\128-\143][\128-\191][\128-\191]',
}

local function isUtf8(text)
  if not string.find(text, '[\128-\255]') then return true end
  for _, sequence in ipairs(SEQUENCES) do text = string.gsub(text, sequence, '.') end
  return not string.find(text, '[\128-\255]')
end

-- cjson reads NaN and Infinity, which JSON does not have.
local function isFinite(value)
  if type(value) == 'number' then return value - value == 0 end
  if type(value) == 'table' then
    for _, child in pairs(value) do
      if not isFinite(child) then return false end
    end
  end
  return true
end

local base = string.match(META, '^(.*{[^{}]+}:)meta$')
for index, part in ipairs({ 'records', 'mtimes', 'keys', 'tombstones', 'deadlines', 'devices', 'device-times' }) do
  if not base or KEYS[index + 1] ~= base .. part then
    return refuse('KEYS must be <prefix>{<space>}: followed by meta, records, mtimes, keys, tombstones, ' ..
      'deadlines, devices and device-times, in that order.')
  end
end

local verb, key, value, deadline = ARGV[1], ARGV[2], ARGV[3] or '', 0
if not (verb == 'set' and (#ARGV == 3 or #ARGV == 4) or verb == 'delete' and #ARGV == 2) then
  return refuse('ARGV must be: set <key> <JSON> [<ttl>], or: delete <key>.')
end
if #key < 1 or #key > 1024 or not isUtf8(key) then return refuse('A key must be 1 to 1024 bytes of UTF-8.') end
if verb == 'set' then
  if #value > 1048576 then
    return redis.error_reply('IFNEWER too-large The value has ' .. #value .. ' bytes, over the limit of 1048576.')
  end
  if not isUtf8(value) then return refuse('The value is not UTF-8.') end
  local parsed, result = pcall(cjson.decode, value)
  if not parsed then return refuse('The value is not JSON: ' .. string.gsub(tostring(result), '%c', ' ')) end
  if not isFinite(result) then return refuse('The value holds NaN or Infinity, which JSON does not have.') end
  if ARGV[4] then
    local ttl = string.find(ARGV[4], '^%d+$') and tonumber(ARGV[4]) or 0
    if ttl < 1 or ttl > 3155760000000 then return refuse('ttl must be 1 to 3155760000000 whole milliseconds.') end
    deadline = nowMs + ttl
  end
end

local old = redis.call('HGET', RECORDS, key)
local oldMtime, oldDeadline, editTime, _, _, _, size = struct.unpack(HEADER, old or NO_RECORD)
if verb == 'delete' and size == 0 then return 0 end
local change = newChange()
space.clock = nextMtime()
local record = struct.pack(HEADER, space.clock, deadline, math.max(editTime, now), 0, 0, 0, #value) .. value
put(change, key, record, space.clock, deadline, oldMtime, size > 0, oldDeadline > 0)
saveChange(change, '')
return space.clock
