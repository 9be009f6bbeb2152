-- The twin of digest.ts in the protocol. Every product stays under 2^53, so both compute it exactly.
local HALF, WHOLE, PRIME = 2 ^ 26, 2 ^ 52, 67108859

local function scramble(mtime)
  local low = mtime % HALF
  local high = ((mtime - low) / HALF) % HALF
  for round = 1, 4 do
    local salted = (low + round * 15485863) % HALF
    high, low = low, (high + (salted * salted) % PRIME) % HALF
  end
  return high * HALF + low
end
