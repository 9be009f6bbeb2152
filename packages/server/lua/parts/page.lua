-- Calls visit(index, record or false) for each key, until it returns true. Values are read a few megabytes
-- at a time, so that stopping early saves the rest.
local function eachRecord(keys, visit)
  local step = math.max(4, math.min(1000, math.floor(4194304 / (space.largest + 1))))
  for first = 1, #keys, step do
    local records = redis.call('HMGET', RECORDS, unpack(keys, first, math.min(first + step - 1, #keys)))
    for offset = 1, #records do
      if visit(first + offset - 1, records[offset]) then return end
    end
  end
end

local NO_RECORD = string.rep('\0', HEADER_SIZE)

local function newPage()
  return { keys = {}, records = {}, count = 0, bytes = 0 }
end

local function addToPage(page, key, record)
  local count = page.count + 1
  page.count, page.keys[count], page.records[count] = count, key, record
  page.bytes = page.bytes + #key + #record
end

-- Adds the keys' records until the page holds maxBytes. Returns how many it took.
local function fillPage(page, keys, maxBytes)
  local before = page.count
  eachRecord(keys, function(index, record)
    addToPage(page, keys[index], record or NO_RECORD)
    return page.bytes >= maxBytes
  end)
  return page.count - before
end

-- Lua hashes every byte of a new string, so what goes before the page is joined here, and not afterwards.
local function packPage(page, before)
  local keys = table.concat(page.keys, '\255')
  page.records[0] = (before or '') .. struct.pack('<I4I4', page.count, #keys) .. keys
  return table.concat(page.records, '', 0, page.count)
end
