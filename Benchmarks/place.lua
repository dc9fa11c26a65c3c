-- cupcaked's promise as a Redis user would keep it: answer a retry as before, or else check, price and store.
local key, text = KEYS[1], ARGV[1]
local id = redis.call('GET', key)
if id then return id end

local order = cjson.decode(text)
if order.type < 0 or order.type > 3 then return redis.error_reply('no such flavor') end
if order.quantity < 3 or order.quantity > 20 then return redis.error_reply('quantity out of range') end
for _, part in ipairs { 'name', 'streetAddress', 'city', 'zip' } do
    if not (order[part] and order[part]:find('%S')) then return redis.error_reply(part .. ' is blank') end
end

local each = 200
if order.extraFrosting then each = each + 100 end
if order.addSprinkles then each = each + 50 end
id = redis.call('XADD', 'orders', '*', 'order', text, 'cents', each * order.quantity + 50 * order.type)
redis.call('SET', key, id)
return id
