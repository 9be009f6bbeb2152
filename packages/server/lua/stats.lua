-- Counts what a space holds.
-- Reply: moment, tombstones, keys with a deadline, devices
--#include expire
expireDue(LAZY_LIMIT)
return { moment(), redis.call('ZCARD', TOMBSTONES), redis.call('ZCARD', DEADLINES), redis.call('HLEN', DEVICES) }
