--#include space
if not intact then
  return redis.error_reply('IFNEWER corrupt Redis has lost some of the keys of the space, usually by eviction. ' ..
    'Set maxmemory-policy to noeviction, then restore a backup or clear() the space.')
end
