-- Makes wrk post the orders that load.c sends, each with a key of its own, and print its figures as load.c does.
local number = 0
local order = '{"items":[{"flavor":"Vanilla","quantity":%d},{"flavor":"Chocolate","quantity":%d,"extraFrosting":true},'
    .. '{"flavor":"Rainbow","quantity":2}],"name":"Test Customer","streetAddress":"%d Example Street",'
    .. '"city":"Springfield","zip":"01101","phone":"202 555 0100"}'

function request()
    number = number + 1
    local headers = { ["Content-Type"] = "application/json", ["Idempotency-Key"] = string.format("%036d", number) }
    return wrk.format("POST", nil, headers, string.format(order, 1 + number % 8, 1 + number % 7, 1 + number % 5000))
end

function done(summary, latency)
    local errors = summary.errors
    if errors.connect + errors.read + errors.write + errors.status + errors.timeout > 0 then
        io.stderr:write("some orders were refused or not answered\n")
        os.exit(1)
    end
    local rate = summary.requests / summary.duration * 1e6
    print(rate, latency:percentile(50), latency:percentile(99), latency.max)
end
