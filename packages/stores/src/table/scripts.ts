import type { Script } from '../redis/connection.ts';
import { ENTRY_OVERHEAD_BYTES } from './table.ts';

/** Keys in one command: few enough that other callers' commands get their turn within the deadline. */
export const KEYS_PER_COMMAND = 1000;

// Values expire natively. `order` (by time of last write or touch) and `sizes` index them for eviction.
const PRELUDE = `
local order, sizes, total = KEYS[1], KEYS[2], KEYS[3]
local prefix, ttl, maxBytes, maxEntries = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1e6 + time[2]
local grown = 0

local function prefixed(keys)
  local all = {}
  for i, key in ipairs(keys) do all[i] = prefix .. key end
  return unpack(all)
end

local function discount(keys)
  for _, size in ipairs(redis.call('HMGET', sizes, unpack(keys))) do grown = grown - (size or 0) end
end

local function remove(keys)
  if #keys == 0 then return end
  discount(keys)
  redis.call('DEL', prefixed(keys))
  redis.call('HDEL', sizes, unpack(keys))
  redis.call('ZREM', order, unpack(keys))
end

-- One call for all keys wherever Redis has one, since a call from Lua costs more than its work.
local function put(keys, values)
  local scored, sized, oversized = {}, {}, {}
  discount(keys)
  for i, key in ipairs(keys) do
    local size = #key + #values[key] + ${ENTRY_OVERHEAD_BYTES}
    if size > maxBytes then oversized[#oversized + 1] = key end
    redis.call('SET', prefix .. key, size > maxBytes and '' or values[key], 'PX', ttl)
    scored[2 * i - 1], scored[2 * i] = string.format('%d', now + i), key
    sized[2 * i - 1], sized[2 * i] = key, string.format('%d', size)
    grown = grown + size
  end
  redis.call('ZADD', order, unpack(scored))
  redis.call('HSET', sizes, unpack(sized))
  remove(oversized)
end

local function finish()
  local bytes = tonumber(redis.call('GET', total) or 0)
  for removed = 1, math.huge do
    local oldest = redis.call('ZRANGE', order, 0, 0, 'WITHSCORES')
    if not oldest[1] then break end
    local over = bytes + grown > maxBytes or (maxEntries >= 0 and redis.call('ZCARD', order) > maxEntries)
    local expired = oldest[2] + ttl * 1000 < now and removed <= ${KEYS_PER_COMMAND} and redis.call('EXISTS', prefix .. oldest[1]) == 0
    if not (over or expired) then break end
    remove({oldest[1]})
  end
  if grown ~= 0 then redis.call('INCRBY', total, grown) end
  for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ttl) end
end
`;

// Two arguments, since each costs more than its bytes: the keys and the values' lengths as JSON, and the values joined.
const ENTRIES = `${PRELUDE}
local entries, keys, values, at = cjson.decode(ARGV[5]), {}, {}, 1

local function take(length)
  at = at + length
  return ARGV[6]:sub(at - length, at - 1)
end

local function add(key, value)
  if not values[key] then keys[#keys + 1] = key end
  values[key] = value
end

local function store()
  if #keys == 0 then return end
  put(keys, values)
  finish()
end
`;

export const SET: Script = {
  name: 'tableSet',
  lua: `${ENTRIES}
for i, key in ipairs(entries.keys) do add(key, take(entries.lengths[i])) end
store()`,
};

/** Each key has two lengths: its value's, and that of the value expected, or -1. */
export const SWAP: Script = {
  name: 'tableSwap',
  lua: `${ENTRIES}
local standing = redis.call('MGET', prefixed(entries.keys))
for i, key in ipairs(entries.keys) do
  local value, length = take(entries.lengths[2 * i - 1]), entries.lengths[2 * i]
  local expected = length >= 0 and take(length)
  standing[i] = values[key] or standing[i]
  if not standing[i] or standing[i] == expected then
    add(key, value)
    standing[i] = false
  end
end
store()
return standing`,
};

export const TOUCH: Script = {
  name: 'tableTouch',
  lua: `${PRELUDE}
for i = 5, #ARGV do
  if redis.call('PEXPIRE', prefix .. ARGV[i], ttl) == 1 then redis.call('ZADD', order, 'XX', now + i, ARGV[i]) end
end
finish()`,
};
