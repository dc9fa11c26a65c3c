-- cupcaked's promise as a Redis user would keep it: answer a retry as before, or else check, price and store.
local key, text = KEYS[1], ARGV[1]
local id = redis.call('GET', key)
if id then return id end

local order = cjson.decode(text)
for _, part in ipairs { 'name', 'streetAddress', 'city', 'zip' } do
    if not (order[part] and order[part]:find('%S')) then return redis.error_reply(part .. ' is blank') end
end

local surcharges = { Vanilla = 0, Strawberry = 50, Chocolate = 100, Rainbow = 150 }
local cakes, cents = 0, 0
for _, item in ipairs(order.items) do
    if not surcharges[item.flavor] or item.quantity < 1 then return redis.error_reply('no such item') end
    local each = 200 + (item.extraFrosting and 100 or 0) + (item.addSprinkles and 50 or 0)
    cakes, cents = cakes + item.quantity, cents + each * item.quantity + surcharges[item.flavor]
end
if cakes < 3 or cakes > 20 then return redis.error_reply('quantity out of range') end

local tax = math.floor((cents * 8 + 50) / 100)
id = redis.call('XADD', 'orders', '*', 'order', text, 'cents', cents + tax)
redis.call('SET', key, id)
return id
