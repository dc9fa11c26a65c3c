openapi: 3.1.0
info:
  title: cupcake-web
  version: "1"
  description: |
    The HTTP gateway of cupcaked. Bodies are JSON in UTF-8, of at most 64 KiB, or 768 KiB for settings and pictures.
    Replies may gain members.

    A query parameter or a member of a body that is unknown, misplaced or unusable is refused with 422.
    Any route answers 400 to a body that is not a JSON object, and 413 to one that is too large.
    Every amount is a whole number of the currency's smallest unit, which `currencyDecimals` gives.

    With the cookie, a request may have two more headers. `Approval` holds a secret from `POST /api/session/approvals`.
    `Signed-In-As` holds the percent-encoded name of the person whom the page takes to be signed in, or `%2F` for a
    session that the token opened. The request is refused with 401 unless that is so.

    An event stream carries one JSON object in each `data:` line, and its schema here is that object's.
    It sends a `snapshot` before any change, and another whenever a change may have been missed.
    `interrupted` says that the daemon is out of reach; a snapshot follows when it is back.
servers:
  - url: /
security: []

paths:
  /api/cupcakes:
    post:
      operationId: placeOrder
      summary: Place an order from an app, which gets its own body back
      parameters:
        - &key {$ref: "#/components/parameters/IdempotencyKey"}
        - &expectedTotal {$ref: "#/components/parameters/ExpectedTotal"}
      requestBody: {$ref: "#/components/requestBodies/NewOrder"}
      responses:
        "201":
          description: The request's body as it was sent, plus each member below whose name the body does not use.
          headers: &placed
            Location: {description: The order's route., required: true, schema: {type: string}}
            Idempotent-Replayed:
              description: Whether the key had placed this order already.
              required: true
              schema: {enum: ["true", "false"]}
          content:
            application/json:
              schema:
                type: object
                required: [id, createdAt, confirmation]
                properties:
                  id: {description: "The order's id, unless the request has an id of its own."}
                  createdAt: {description: "When it was placed, unless the request has its own."}
                  confirmation: {$ref: "#/components/schemas/Order"}
                  warnings: &warnings {$ref: "#/components/schemas/Warnings"}
                additionalProperties: true
        "400": &malformed {$ref: "#/components/responses/Malformed"}
        "401": &unauthorized {$ref: "#/components/responses/Unauthorized"}
        "403": &forbidden {$ref: "#/components/responses/Forbidden"}
        "409": &conflict {$ref: "#/components/responses/Conflict"}
        "413": &tooLarge {$ref: "#/components/responses/TooLarge"}
        "422": &invalid {$ref: "#/components/responses/Invalid"}
        "429": &tooMany {$ref: "#/components/responses/TooMany"}
        "503": &unavailable {$ref: "#/components/responses/Unavailable"}

  /api/quotes:
    post:
      operationId: quoteOrder
      summary: Check and price an order, with or without its address
      security: &anyoneOrStaff [{}, {token: []}, {cookie: []}]
      parameters:
        - &override {$ref: "#/components/parameters/Override"}
        - {name: complete, in: query, description: Check the name and address too., schema: &flag {type: boolean}}
        - {name: walkIn, in: query, description: For staff. Price it as a walk-in., schema: *flag}
      requestBody: {$ref: "#/components/requestBodies/NewOrder"}
      responses:
        "200":
          description: The price.
          content:
            application/json:
              schema:
                type: object
                required: [ok, flavor, dueDate, currency, totalCents, price]
                properties:
                  ok: &ok {const: true}
                  flavor: &text {type: string}
                  dueDate: &date {type: string, format: date}
                  currency: *text
                  totalCents: &whole {type: integer}
                  price: {$ref: "#/components/schemas/Price"}
                  quantity: *whole
                  items: &items {type: array, items: {$ref: "#/components/schemas/Item"}}
                  totals: {$ref: "#/components/schemas/Totals"}
                  discount: &discount {$ref: "#/components/schemas/Discount"}
                  handover: &handover {$ref: "#/components/schemas/Handover"}
                  slot: &time {type: string, description: "HH:MM in the shop's time zone."}
                  currencyDecimals: &decimals
                    type: integer
                    description: The currency's number of decimals by ISO 4217, such as 2 for USD and 0 for JPY.
                  clashes: &clashes
                    type: array
                    description: Where the allergies name an item's allergen. Having none does not make an order safe.
                    items: {type: object, required: [item, allergen], properties: {item: *whole, allergen: *text}}
                  prepayCents: &prepayCents {type: integer, description: What must be paid before it is confirmed.}
                  payBy: &payBy {type: string, format: date-time, description: When its hold ends.}
                  bill: &bill {$ref: "#/components/schemas/Bill"}
                  warnings: *warnings
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/slots:
    get:
      operationId: listSlots
      summary: List the slots that an order could name, full ones included
      security: *anyoneOrStaff
      parameters:
        - {name: handover, in: query, description: By default the shop's first., schema: *handover, example: delivery}
        - {name: since, in: query, description: By default the earliest day., schema: *date}
        - {name: until, in: query, description: By default two weeks are covered., schema: *date}
      responses:
        "200":
          description: The slots in order of time. There are none if the handover has no slots.
          content:
            application/json:
              schema:
                type: object
                required: [ok, slots]
                properties:
                  ok: *ok
                  slots:
                    type: array
                    items:
                      type: object
                      required: [day, from, until, free]
                      properties:
                        day: *date
                        from: *time
                        until: *time
                        free: {type: [integer, "null"], description: "Places left, or null if there is no limit."}
        "401": *unauthorized
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/days:
    get:
      operationId: listDays
      summary: Say what can still be ordered for each day
      security: *anyoneOrStaff
      parameters:
        - {name: since, in: query, description: By default today., schema: *date}
        - {name: until, in: query, description: By default two weeks are covered., schema: *date}
      responses:
        "200":
          description: The days in order.
          content:
            application/json:
              schema:
                type: object
                required: [ok, days]
                properties:
                  ok: *ok
                  days:
                    type: array
                    items:
                      type: object
                      required: [day, open, handovers, cakesLeft, left]
                      properties:
                        day: *date
                        open: *flag
                        handovers: {type: array, description: Those that can take an order., items: *handover}
                        cakesLeft: {type: [integer, "null"]}
                        left:
                          type: object
                          description: By name, what is left of whatever has a daily limit or is sold out.
                          additionalProperties: *whole
                        orders: {type: integer, description: "For staff, as `cakes` is."}
                        cakes: *whole
        "401": *unauthorized
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders:
    post:
      operationId: createOrder
      summary: Place an order
      description: Only staff may give a discount, a custom item or an override. The limits on a visitor's orders do not apply to them.
      security: *anyoneOrStaff
      parameters: [*key, *expectedTotal, *override]
      requestBody: {$ref: "#/components/requestBodies/NewOrder"}
      responses:
        "201":
          description: The order.
          headers: *placed
          content: &orderReply
            application/json: {schema: {$ref: "#/components/schemas/OrderReply"}}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    get:
      operationId: listOrders
      summary: List orders by number, a page at a time
      security: &staff [{token: []}, {cookie: []}]
      parameters:
        - name: status
          in: query
          description: One or several with commas. `open` stands for accepted, preparing and ready.
          schema: *text
          example: "accepted,ready"
        - {name: handover, in: query, schema: *handover, example: delivery}
        - {name: unpaid, in: query, description: Only orders on which something is owed., schema: *flag}
        - {name: overpaid, in: query, description: Only orders on which the shop owes something., schema: *flag}
        - {name: since, in: query, description: A date or an RFC 3339 time., schema: *text, example: "2020-01-31"}
        - {name: until, in: query, description: A date or an RFC 3339 time., schema: *text, example: "2099-01-31"}
        - {name: dueDate, in: query, schema: *date}
        - {name: dueBefore, in: query, description: Only orders that are due on an earlier day., schema: *date}
        - {name: search, in: query, schema: *text, example: Test Customer}
        - {name: newestFirst, in: query, description: Lists by falling number., schema: *flag}
        - {name: after, in: query, description: The last page's `next`., schema: *whole, example: 0}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}, example: 10}
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [ok, orders, next]
                properties:
                  ok: *ok
                  orders: {type: array, items: {$ref: "#/components/schemas/Order"}}
                  next: {type: [integer, "null"]}
                  displayZips:
                    type: array
                    description: One for each of `orders`, in the same sequence.
                    items: &displayZip
                      type: string
                      description: The order's `zip` with its country's usual spaces and dashes, for display.
                  decimalsByCurrency: &decimalsByCurrency
                    type: object
                    description: The number of decimals of each currency in the reply.
                    additionalProperties: *whole
                  epoch: *text
                  version: *whole
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}:
    parameters: [{$ref: "#/components/parameters/Order"}]
    get:
      operationId: getOrder
      summary: Read an order
      security: *anyoneOrStaff
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": *unauthorized
        "403": *forbidden
        "404": &notFound {$ref: "#/components/responses/NotFound"}
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    patch:
      operationId: amendOrder
      summary: Change an order
      description: >
        Whoever has the id may change an order that is still accepted and is not `staffOnly`.
        Staff may change any open order.
      security: *anyoneOrStaff
      parameters:
        - *key
        - *expectedTotal
        - *override
        - &preview
          {name: preview, in: query, description: "Show the order as it would be, and change nothing.", schema: *flag}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [revision, changes]
              properties:
                revision: {type: integer, description: "The order's present revision. Any other is a conflict."}
                changes: {$ref: "#/components/schemas/OrderFields"}
            example: {revision: 1, changes: {note: Ring the bell.}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/status:
    parameters: [{$ref: "#/components/parameters/Order"}]
    put:
      operationId: updateOrder
      summary: Move an order one step, or cancel it
      description: Whoever has the id may cancel an order that is still accepted. Every other change needs staff.
      security: *anyoneOrStaff
      parameters: [*preview]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties:
                status: {$ref: "#/components/schemas/Status"}
                from:
                  $ref: "#/components/schemas/Status"
                  description: It is a conflict if the order has neither this status nor the one asked for.
                override: {type: boolean, description: For staff. Any status may follow any other.}
                keepCents:
                  type: integer
                  description: For staff, with `cancelled`. The order then costs this much. It may be set again.
            example: {status: cancelled}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/checkout:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: checkout
      summary: Get Stripe's page for what is due now. Asked again, it gives the same one
      security: *anyoneOrStaff
      parameters:
        - {name: all, in: query, description: "Ask for the whole balance, although a deposit would do.", schema: *flag}
      responses:
        "200":
          description: Stripe sends the customer back to `/order?back=NUMBER`, whether or not they have paid.
          content:
            application/json:
              schema:
                type: object
                required: [ok, url, cents, currency]
                properties: {ok: *ok, url: *text, cents: *whole, currency: *text, test: *flag}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/checkout/refresh:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: refreshPayment
      summary: Ask Stripe now whether the order's open payment has been made
      security: *anyoneOrStaff
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/payments:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: payOrder
      summary: Record a payment of at most the balance
      security: *staff
      parameters: [*key, *preview]
      requestBody: {$ref: "#/components/requestBodies/Payment"}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/refunds:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: refundOrder
      summary: Record a refund of at most what was paid, or with the method `stripe` send it back to the card
      security: *staff
      parameters: [*key, *preview]
      requestBody: {$ref: "#/components/requestBodies/Payment"}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/credits:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: creditOrder
      summary: Lower what a delivered order costs, and refund what is then overpaid
      description: Send either `cents`, or `items` and/or `delivery`. An order can have 20 credits.
      security: *staff
      parameters: [*key, *preview]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                cents: {type: integer, description: "It comes off exactly, shared over all that is left."}
                items: &creditItems
                  type: array
                  description: Each comes off at what it cost, with its own discount and tax. Indexes start at 0.
                  items: {type: object, required: [index, quantity], properties: {index: *whole, quantity: *whole}}
                delivery: {type: boolean, description: The fee for delivery comes off.}
                reason: {type: string, maxLength: 200, description: Only staff can read it.}
                refundMethod: {type: string, description: "Without it, the shop owes what is then overpaid."}
            example: {items: [{index: 0, quantity: 2}], reason: Squashed, refundMethod: cash}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/voids:
    parameters: [{$ref: "#/components/parameters/Order"}]
    post:
      operationId: voidPayment
      summary: Take back a payment or a refund that was recorded by mistake, or change its method
      security: *staff
      parameters: [*key, *preview]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [payment]
              properties:
                payment: {type: integer, description: "Its index in the order's `payments`, from 0."}
                method: {type: string, description: The same amount is recorded again by this method.}
            example: {payment: 0, method: card}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/statement:
    parameters: [{$ref: "#/components/parameters/Order"}]
    get:
      operationId: getStatement
      summary: List the unpaid orders of this order's customer, at most 1,000
      description: >
        Another order is the customer's if it has the same name, and does not differ in every one of the phone number,
        email address and street that both orders have. An erased order is nobody's, and is a conflict.
      security: *staff
      responses:
        "200":
          description: The statement, in words.
          content:
            application/json:
              schema:
                type: object
                required: [ok, customer, rows, totals]
                properties:
                  ok: *ok
                  customer: *text
                  rows:
                    type: array
                    items:
                      type: object
                      required: [number, day, items, cost, paid, balance]
                      properties: {number: *whole, day: *date, items: *text, cost: *text, paid: *text, balance: *text}
                  totals: {type: array, description: "What is owed, in each currency.", items: *text}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/walk-ins:
    post:
      operationId: sellToWalkIn
      summary: Place, pay and deliver an order over the counter
      security: *staff
      parameters:
        - {name: method, in: query, required: true, description: How it is paid., schema: *text, example: cash}
        - *key
        - *expectedTotal
        - *override
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OrderFields"}
            example: {items: [{flavor: Vanilla, quantity: 1}]}
      responses:
        "201": {description: The order., headers: *placed, content: *orderReply}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/details:
    parameters: [{$ref: "#/components/parameters/Order"}]
    delete:
      operationId: eraseOrder
      summary: Erase the personal details of an order that is delivered or cancelled
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "409": *conflict
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/orders/{id}/history:
    parameters: [{$ref: "#/components/parameters/Order"}]
    get:
      operationId: getHistory
      parameters:
        - {name: details, in: query, description: For owners. The changes have personal details too., schema: *flag}
      summary: List what has happened to an order
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Events"}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/report:
    get:
      operationId: getReport
      summary: Read the books of a period
      description: Each change counts on the day that it is made, so a figure can be negative.
      security: *staff
      parameters:
        - &since {name: since, in: query, schema: *date, example: "2020-01-31"}
        - &until {name: until, in: query, schema: *date}
        - name: by
          in: query
          description: When a sale counts. Only by `due`, which is a forecast, can a day that has ended change.
          schema: {enum: [placed, paid, due], default: placed}
          example: due
      responses:
        "200":
          description: The books by day, flavor, tax and payment method, and their totals.
          content:
            application/json:
              schema:
                type: object
                required: [ok, days, flavors, taxes, payments, totals]
                properties:
                  ok: *ok
                  basis: {type: string, description: A sentence that says when a sale counts.}
                  totals:
                    type: array
                    description: One for each currency. What is owed is as it stood at the end of the period.
                    items:
                      type: object
                      properties:
                        {currency: *text, takenCents: *whole, methods: {$ref: "#/components/schemas/Methods"},
                         orders: *whole, cakes: *whole, revenueCents: *whole, netCents: *whole, taxCents: *whole,
                         discountCents: *whole, deliveryCents: *whole, rates: {$ref: "#/components/schemas/Rates"},
                         owedToShopCents: *whole, owedByShopCents: *whole}
                  taxTables:
                    type: object
                    description: The `rates` of each currency's total, in words.
                    additionalProperties: &taxTable {$ref: "#/components/schemas/TaxTable"}
                  decimalsByCurrency: *decimalsByCurrency
                  days:
                    type: array
                    items:
                      type: object
                      properties:
                        {day: *date, orders: *whole, cakes: *whole, revenueCents: *whole, currency: *text,
                         discountCents: *whole, deliveryCents: *whole, taxCents: *whole, untaxedCents: *whole}
                  flavors:
                    type: array
                    items:
                      type: object
                      properties: {flavor: *text, orders: *whole, cakes: *whole, revenueCents: *whole, currency: *text}
                  taxes:
                    type: array
                    items:
                      type: object
                      properties:
                        {name: *text, percent: &percent {type: number}, netCents: *whole, taxCents: *whole,
                         currency: *text}
                  payments:
                    type: array
                    description: Payments less refunds, by the day that they were made.
                    items: {type: object, properties: {day: *date, method: *text, cents: *whole, currency: *text}}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/report/entries:
    get:
      operationId: listEntries
      summary: List the entries that add up to the report, a page at a time
      security: *staff
      parameters:
        - *since
        - *until
        - &entriesBy {name: by, in: query, schema: {enum: [placed, paid], default: placed}}
        - {name: kinds, in: query, description: One or several with commas., schema: *text, example: "credited,voided"}
        - {name: after, in: query, description: The last page's `next`., schema: *whole}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: A page, by day. It may be short or empty although `next` is not null.
          content:
            application/json:
              schema:
                type: object
                required: [ok, entries, next]
                properties:
                  ok: *ok
                  next: {type: [integer, "null"]}
                  decimalsByCurrency: *decimalsByCurrency
                  entries:
                    type: array
                    items:
                      type: object
                      required: [day, number, kind, currency, revenueCents, rates, payments]
                      properties:
                        day: *date
                        at: {type: string, format: date-time}
                        by: *text
                        byCustomer: *flag
                        number: *whole
                        kind: {enum: [placed, amended, cancelled, reopened, credited, paid, refunded, voided, card]}
                        currency: *text
                        reason: *text
                        revenueCents: {type: integer, description: "The change in sales, which `rates` divides up."}
                        rates: {$ref: "#/components/schemas/Rates"}
                        payments: {$ref: "#/components/schemas/Methods"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/report/entries.csv:
    get:
      operationId: exportEntries
      summary: Download the entries of a period, at most 200,000, for an accountant
      security: *staff
      parameters: [*since, *until, *entriesBy]
      responses:
        "200":
          description: >
            UTF-8 with a byte-order mark. An entry has a row for each rate that it changes, and one for each payment.
            The columns are day, order, kind, rate, net, tax, method, amount, gross, tax name, currency and by.
          content:
            text/csv: {schema: *text}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/bake-sheet:
    get:
      operationId: getBakeSheet
      summary: Count what is still to be baked for a day
      security: *staff
      parameters:
        - {name: dueDate, in: query, description: By default the shop's today., schema: *date}
      responses:
        "200":
          description: A line for each flavor, under both `lines` and `flavors`. Today's sheet counts late orders too.
          content:
            application/json:
              schema:
                type: object
                required: [ok, dueDate, lateOrders, lines]
                properties:
                  ok: *ok
                  dueDate: *date
                  lateOrders: *whole
                  lines: &bakeLines
                    type: array
                    items:
                      type: object
                      required: [flavor, orders, cakes, frosted, sprinkled]
                      properties:
                        flavor: *text
                        orders: *whole
                        cakes: *whole
                        frosted: *whole
                        sprinkled: *whole
                        slots: {type: array, items: {type: object, properties: {slot: *time, cakes: *whole}}}
                        extras: {type: array, items: {type: object, properties: {name: *text, cakes: *whole}}}
                  flavors: *bakeLines
                  allergies:
                    type: array
                    items:
                      type: object
                      properties:
                        {number: *whole, allergies: *text, items: &texts {type: array, items: *text}, clashes: *clashes}
                  messages:
                    type: array
                    description: What is to be piped.
                    items: {type: object, properties: {number: *whole, slot: *time, item: *text, message: *text}}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue:
    get:
      operationId: readQueue
      summary: Read the events that follow a cursor, or those that a consumer has not acknowledged
      security: *staff
      parameters:
        - {name: after, in: query, description: "A cursor, or 0. Send this or `consumer`.", schema: *whole}
        - {name: consumer, in: query, description: Its first read creates it., schema: *text, example: books}
        - {name: start, in: query, description: Where a new consumer starts., schema: {enum: [beginning, now]}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - name: waitSeconds
          in: query
          description: How long to wait if there is no event yet.
          schema: {type: integer, minimum: 0, maximum: 50, default: 0}
      responses:
        "200": {$ref: "#/components/responses/Events"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue/consumers:
    get:
      operationId: listConsumers
      summary: List the consumers, and how far behind each one is
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Consumers"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue/consumers/{name}/stuck:
    parameters: [{name: name, in: path, required: true, schema: *text, example: books}]
    post:
      operationId: putEventAside
      summary: Put an event aside, to get it again later
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [event, reason]
              properties:
                event: {type: integer, description: Its cursor. Earlier events count as acknowledged.}
                reason: {type: string, maxLength: 200, description: "It is stored, so leave customers' details out."}
                retrySeconds: {type: integer, minimum: 0, maximum: 3600, description: The shortest pause.}
                giveUpSeconds: {type: integer, minimum: 0, maximum: 2592000, description: Three days by default.}
                inOrder: {type: boolean, description: "Later events wait for it, and by default it is never given up."}
                drop: {type: boolean, description: "Gives it up at once, and leaves the daemon's health alone."}
            example: {event: 1, reason: the ledger is closed}
      responses:
        "200": {$ref: "#/components/responses/Consumers"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue/stuck:
    get:
      operationId: listStuckEvents
      summary: List the events that are stuck or were given up, at most 2,000
      security: *staff
      parameters:
        - {name: consumer, in: query, schema: *text}
        - {name: order, in: query, description: An order's number or id., schema: *text}
      responses:
        "200":
          description: By consumer, and then oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [ok, stuck]
                properties:
                  ok: *ok
                  stuck:
                    type: array
                    items:
                      type: object
                      required: [consumer, event, reason, since, retryAt]
                      properties:
                        consumer: *text
                        event: {$ref: "#/components/schemas/Event"}
                        reason: *text
                        since: {type: string, format: date-time}
                        retryAt: {type: [string, "null"], format: date-time, description: Null once it is given up.}
                        inOrder: {type: boolean}
                        dropped: {type: boolean}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue/consumers/{name}/retries:
    parameters: [{name: name, in: path, required: true, schema: *text, example: books}]
    post:
      operationId: retryEvents
      summary: Send an event that is stuck or was given up again, or else all but the dropped ones
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {event: *whole}}
            example: {event: 1}
      responses:
        "200": {$ref: "#/components/responses/Consumers"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/queue/consumers/{name}:
    parameters: [{name: name, in: path, required: true, schema: *text, example: books}]
    put:
      operationId: acknowledgeEvents
      summary: Note that a consumer has dealt with the events up to a cursor
      description: Send the cursor as `through`, or as `event` to settle that event too if it was put aside.
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {through: *whole, event: *whole}}
            example: {through: 1}
      responses:
        "200": {$ref: "#/components/responses/Consumers"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    delete:
      operationId: forgetConsumer
      summary: Remove a consumer, if there is one
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Consumers"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/menu:
    get:
      operationId: getMenu
      summary: Read the flavors, the prices and the shop's details
      responses:
        "200": {$ref: "#/components/responses/Menu"}
        "422": *invalid
        "503": *unavailable

  /api/menu/{flavor}:
    put:
      operationId: markSoldOut
      summary: Mark a flavor sold out, or on sale again
      security: *staff
      parameters:
        - {name: flavor, in: path, required: true, schema: *text, example: Rainbow}
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [soldOut], properties: {soldOut: *flag, day: *date}}
            example: {soldOut: true}
      responses:
        "200": {$ref: "#/components/responses/Menu"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/resorts:
    get:
      operationId: listResorts
      summary: Search the catalog, without regard to case or accents
      parameters:
        - {name: search, in: query, description: Part of the name., schema: *text}
        - {name: country, in: query, schema: *text, example: France}
        - {name: size, in: query, description: "1 is small, 2 average and 3 large.", schema: *whole, example: 3}
        - {name: price, in: query, schema: *whole, example: 3}
        - {name: facility, in: query, schema: *text, example: Family}
        - {name: sort, in: query, schema: {enum: [catalog, name, country], default: catalog}, example: name}
      responses:
        "200":
          description: The resorts that match.
          content:
            application/json:
              schema:
                type: object
                required: [ok, resorts]
                properties:
                  {ok: *ok, resorts: {type: array, items: {$ref: "#/components/schemas/Resort"}}}
        "422": *invalid
        "503": *unavailable

  /api/resorts/{id}:
    parameters: [{$ref: "#/components/parameters/Resort"}]
    get:
      operationId: getResort
      summary: Read a resort
      responses:
        "200":
          description: The resort.
          content:
            application/json:
              schema:
                type: object
                required: [ok, resort]
                properties: {ok: *ok, resort: {$ref: "#/components/schemas/Resort"}}
        "404": *notFound
        "422": *invalid
        "503": *unavailable

  /api/favorites:
    get:
      operationId: getFavorites
      summary: Read the list that the secret names
      security: &favoritesOwner [{favoritesSecret: []}]
      responses:
        "200": {$ref: "#/components/responses/Favorites"}
        "401": *unauthorized
        "422": *invalid
        "503": *unavailable

  /api/favorites/sync:
    post:
      operationId: syncFavorites
      summary: Send the changes that a device has made, of which those above its last `n` are applied
      description: Make up a new `device` for each run of your program, and keep it with each change that waits.
      security: *favoritesOwner
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [device, changes]
              properties:
                device: {type: string, minLength: 1, maxLength: 64}
                changes:
                  description: With rising numbers.
                  type: array
                  maxItems: 100
                  items:
                    type: object
                    required: ["n", resort, favorite]
                    properties: {"n": {type: integer, minimum: 1}, resort: {type: string}, favorite: {type: boolean}}
            example: {device: 3f9c0a7be1d24c55, changes: [{"n": 1, resort: snowbird, favorite: true}]}
      responses:
        "200": {$ref: "#/components/responses/Favorites"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/favorites/{id}:
    parameters: [{$ref: "#/components/parameters/Resort"}]
    put:
      operationId: addFavorite
      summary: Add a resort to the list
      security: *favoritesOwner
      responses:
        "200": {$ref: "#/components/responses/Favorites"}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    delete:
      operationId: removeFavorite
      summary: Take a resort off the list
      security: *favoritesOwner
      responses:
        "200": {$ref: "#/components/responses/Favorites"}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "503": *unavailable

  /api/favorites-secret:
    get:
      operationId: recoverFavoritesSecret
      summary: Read the secret from the browser's backup cookie
      responses:
        "200":
          description: The secret, or null if the request has no backup cookie.
          content:
            application/json:
              schema:
                type: object
                required: [ok, secret]
                properties: {ok: *ok, secret: {type: [string, "null"]}}
        "422": *invalid
    put:
      operationId: backUpFavoritesSecret
      summary: Give the browser a backup cookie that holds the secret for 400 days
      security: *favoritesOwner
      responses:
        "200": {$ref: "#/components/responses/Success"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid

  /api/sandwiches:
    get:
      operationId: getSandwiches
      summary: Read the sandwich board
      responses:
        "200": {$ref: "#/components/responses/Sandwiches"}
        "422": *invalid
        "503": *unavailable

  /api/sandwiches/{id}:
    parameters: [{$ref: "#/components/parameters/Sandwich"}]
    put:
      operationId: putSandwich
      summary: Replace a sandwich, or add it last
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, ingredientCount]
              properties: {name: *text, ingredientCount: *whole, isSpicy: {type: boolean, default: false}}
            example: {name: Club, ingredientCount: 4, isSpicy: true}
      responses:
        "200": {$ref: "#/components/responses/Sandwiches"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    delete:
      operationId: removeSandwich
      summary: Take a sandwich off the board
      security: *staff
      parameters:
        - {name: id, in: path, required: true, schema: *text, example: melt}
      responses:
        "200": {$ref: "#/components/responses/Sandwiches"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/sandwiches/{id}/position:
    parameters: [{$ref: "#/components/parameters/Sandwich"}]
    put:
      operationId: moveSandwich
      summary: Move a sandwich that is on the board before another, or with null to the end
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [before], properties: {before: {type: [string, "null"]}}}
            example: {before: null}
      responses:
        "200": {$ref: "#/components/responses/Sandwiches"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/events/orders:
    get:
      operationId: followOrders
      summary: Follow the open orders
      security: *staff
      responses:
        "200":
          description: A change replaces the order with its number. Drop it if it is delivered or cancelled.
          content:
            text/event-stream:
              schema:
                type: object
                required: [event]
                properties:
                  event: {enum: [snapshot, placed, updated, interrupted]}
                  orders:
                    type: array
                    items:
                      type: object
                      required: [number, status, flavor, quantity]
                      properties:
                        {number: *whole, status: {$ref: "#/components/schemas/Status"}, flavor: *text, quantity: *whole}
                  number: *whole
                  status: {$ref: "#/components/schemas/Status"}
                  flavor: *text
                  quantity: *whole
                  epoch: *text
                  version: *whole
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/events/orders/{id}:
    parameters: [{$ref: "#/components/parameters/Order"}]
    get:
      operationId: followOrder
      summary: Follow one order
      security: *anyoneOrStaff
      parameters:
        - name: Last-Event-ID
          in: header
          description: The stream's last event has the id `finished`, which an EventSource sends when it reconnects.
          schema: *text
      responses:
        "200":
          description: A snapshot after each change or payment. It ends when the order is delivered or cancelled.
          content:
            text/event-stream:
              schema:
                type: object
                required: [event]
                properties:
                  event: {enum: [snapshot, interrupted]}
                  order: {$ref: "#/components/schemas/Order"}
                  currencyDecimals: *decimals
                  displayZip: *displayZip
                  bill: *bill
                  cost: &cost {type: string, description: The order's `costCents` in words.}
                  taxTable: *taxTable
                  taxLegend: &taxLegend {type: string, description: "Which item bears which rate, if they differ."}
        "204": {description: "The caller has had the last event, and should not reconnect."}
        "401": *unauthorized
        "403": *forbidden
        "404": *notFound
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/events/favorites:
    get:
      operationId: followFavorites
      summary: Follow the list that the secret names
      security: *favoritesOwner
      responses:
        "200":
          description: A snapshot has `resorts`, and a change one `resort`.
          content:
            text/event-stream:
              schema:
                type: object
                required: [event]
                properties:
                  event: {enum: [snapshot, added, removed, interrupted]}
                  resorts: *texts
                  user: *text
                  resort: *text
                  epoch: *text
                  version: *whole
        "401": *unauthorized
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/events/sandwiches:
    get:
      operationId: followSandwiches
      summary: Follow the sandwich board
      responses:
        "200":
          description: "`put` has the whole sandwich. `moved` and `removed` have its id."
          content:
            text/event-stream:
              schema:
                type: object
                required: [event]
                properties:
                  event: {enum: [snapshot, put, moved, removed, interrupted]}
                  sandwiches: &board {type: array, items: {$ref: "#/components/schemas/Sandwich"}}
                  sandwich: {oneOf: [*text, {$ref: "#/components/schemas/Sandwich"}]}
                  before: {type: [string, "null"]}
                  epoch: *text
                  version: *whole
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/settings:
    get:
      operationId: getSettings
      summary: Get the shop's settings, as a file would have them
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Settings"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    patch:
      operationId: changeSettings
      summary: Change the shop's settings with a JSON Merge Patch
      security: *staff
      parameters: [*key, {name: preview, in: query, description: Store nothing., schema: *flag}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [revision, changes]
              properties: {revision: *whole, changes: &anyObject {type: object, additionalProperties: true}}
            example: {revision: 0, changes: {shop: {phone: 0117 496 0000}}}
      responses:
        "200": {$ref: "#/components/responses/Settings"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/settings/history:
    get:
      operationId: getSettingsHistory
      summary: List the changes to the settings, newest first
      security: *staff
      parameters: [{name: before, in: query, description: The last page's `next`., schema: *whole}]
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [ok, history, next]
                properties:
                  ok: *ok
                  next: {type: [integer, "null"]}
                  history:
                    type: array
                    items:
                      type: object
                      required: [revision, fromFile, changes, undo]
                      properties:
                        revision: *whole
                        at: &instant {type: string, format: date-time}
                        by: *text
                        fromFile: *flag
                        changes: *anyObject
                        undo: *anyObject
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/images:
    post:
      operationId: putImage
      summary: Store a JPEG, PNG or WebP picture of up to 512 KiB, given in base64
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [data], properties: {data: *text}}
            example: {data: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==}
      responses:
        "200":
          description: The id that the settings know it by.
          content:
            application/json:
              schema:
                type: object
                required: [ok, image]
                properties:
                  ok: *ok
                  image: *text
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/images/{id}:
    parameters: [{name: id, in: path, required: true, schema: *text, example: "eaa4a94ea300e0d2c775968cbe42f0b5"}]
    get:
      operationId: getImage
      summary: Get a picture, which may be cached for good
      responses:
        "200":
          description: The picture.
          content: {image/jpeg: {schema: {}}, image/png: {schema: {}}, image/webp: {schema: {}}}
        "404": *notFound
        "422": *invalid
        "503": *unavailable

  /api/staff:
    get:
      operationId: listStaff
      summary: List the people
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Staff"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/staff/{name}:
    parameters: [{name: name, in: path, required: true, schema: *text, example: Baker}]
    put:
      operationId: putPerson
      summary: Add a person, or change their role or PIN
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema:
              {type: object, required: [role], properties: {role: &role {enum: [kitchen, counter, owner]}, pin: *text}}
            example: {role: kitchen}
      responses:
        "200": {$ref: "#/components/responses/Staff"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    delete:
      operationId: removePerson
      summary: Remove a person, and end their sessions
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Staff"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/devices:
    get:
      operationId: listDevices
      summary: List the enrolled devices
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Devices"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    post:
      operationId: inviteDevice
      summary: Make a code that enrols one device
      security: *staff
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: *text}}
            example: {name: Front till}
      responses:
        "200":
          description: The code.
          content:
            application/json:
              schema:
                type: object
                required: [ok, code, expiresAt]
                properties:
                  ok: *ok
                  code: *text
                  expiresAt: *instant
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/devices/{id}:
    parameters: [{name: id, in: path, required: true, schema: *text, example: 0f3c9a}]
    delete:
      operationId: removeDevice
      summary: Remove a device, and end its session
      security: *staff
      responses:
        "200": {$ref: "#/components/responses/Devices"}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/device:
    get:
      operationId: getDevice
      summary: Get this device, and the people who can sign in on it
      security: [{device: []}]
      responses:
        "200":
          description: The device.
          content:
            application/json:
              schema:
                type: object
                required: [ok, device, staff]
                properties:
                  ok: *ok
                  device: &device {$ref: "#/components/schemas/Device"}
                  staff: &people {type: array, items: {$ref: "#/components/schemas/Person"}}
        "401": *unauthorized
        "422": *invalid
        "503": *unavailable
    post:
      operationId: enrolDevice
      summary: Trade a code for the device's cookie
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [code], properties: {code: *text}}
            example: {code: 7KQ2M-X9D4T}
      responses:
        "200": {$ref: "#/components/responses/Success"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/session:
    get:
      operationId: getSession
      summary: Ask who the caller is, and what they may do
      security: *anyoneOrStaff
      description: A staff cookie that no longer holds is deleted.
      responses:
        "200": {$ref: "#/components/responses/Session"}
        "401": *unauthorized
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    post:
      operationId: signIn
      summary: Trade the staff token, or on an enrolled device a name and a PIN, for the session's cookie
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {token: *text, name: *text, pin: *text}}
            example: {token: an-example-of-a-staff-token}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable
    delete:
      operationId: signOut
      summary: End the session
      responses:
        "200": {$ref: "#/components/responses/Session"}
        "403": *forbidden
        "422": *invalid
        "503": *unavailable

  /api/session/pin:
    put:
      operationId: changePin
      summary: Change the PIN of the person who is signed in
      security: &signedIn [{cookie: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [pin, newPin], properties: {pin: *text, newPin: *text}}
            example: {pin: "804731", newPin: "059274"}
      responses:
        "200": {$ref: "#/components/responses/Success"}
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api/session/approvals:
    post:
      operationId: approve
      summary: Trade an owner's PIN for the right to one refund, discount or override
      security: *signedIn
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name, pin], properties: {name: *text, pin: *text}}
            example: {name: Owner, pin: "804731"}
      responses:
        "200":
          description: What to send in the header `Approval`, within five minutes. Previews do not use it up.
          content:
            application/json:
              schema:
                type: object
                required: [ok, secret]
                properties:
                  ok: *ok
                  secret: *text
        "400": *malformed
        "401": *unauthorized
        "403": *forbidden
        "409": *conflict
        "413": *tooLarge
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

  /api:
    get:
      operationId: listRoutes
      summary: List the other routes
      responses:
        "200":
          description: Each as its method and path.
          content:
            application/json:
              schema: {type: object, required: [ok, routes], properties: {ok: *ok, routes: *texts}}
        "422": *invalid

  /api/today:
    get:
      operationId: getToday
      summary: Read the date in the shop's time zone
      responses:
        "200":
          description: The date.
          content:
            application/json:
              schema: {type: object, required: [ok, today], properties: {ok: *ok, today: *date}}
        "422": *invalid
        "503": *unavailable

  /healthz:
    get:
      operationId: checkHealth
      summary: Ask whether the daemon answers
      responses:
        "200": {$ref: "#/components/responses/Success"}
        "422": *invalid
        "503": *unavailable

  /metrics:
    get:
      operationId: getMetrics
      summary: Read the daemon's health and counters
      security: *staff
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain: {schema: *text}
        "401": *unauthorized
        "403": *forbidden
        "422": *invalid
        "429": *tooMany
        "503": *unavailable

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The staff token.}
    cookie: {type: apiKey, in: cookie, name: cupcake_staff, description: From `POST /api/session`.}
    device: {type: apiKey, in: cookie, name: cupcake_device, description: From `POST /api/device`.}
    favoritesSecret:
      type: apiKey
      in: header
      name: Favorites-Secret
      description: 16 to 256 random characters that the caller makes up and keeps. Their hash names a list.

  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >
        Random text of at most 255 bytes, with or without double quotes around it.
        A request that is sent again with the same key is carried out only once.
      schema: *text
    ExpectedTotal:
      name: expectedTotalCents
      in: query
      description: The request is refused with 409 if the order's total would be different.
      schema: *whole
    Override:
      name: override
      in: query
      description: For staff. The shop's rules and the menu's range do not apply.
      schema: *flag
    Order:
      {name: id, in: path, required: true, description: "The order's id, or for staff its number.", schema: *text}
    Resort: {name: id, in: path, required: true, schema: *text, example: les-trois-vallees}
    Sandwich: {name: id, in: path, required: true, description: Made up by the caller., schema: *text, example: club}

  requestBodies:
    NewOrder:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/OrderFields"}
          example:
            type: Chocolate
            quantity: 12
            extraFrosting: true
            name: Test Customer
            streetAddress: 1 Example Street
            city: Springfield
            zip: "01101"
    Payment:
      required: true
      content:
        application/json:
          schema:
            {type: object, required: [cents, method], properties: {cents: *whole, method: *text, reference: *text}}
          example: {cents: 100, method: cash}

  responses:
    Success:
      description: The request succeeded.
      content:
        application/json:
          schema: {type: object, required: [ok], properties: {ok: *ok}}
    Order:
      description: The order.
      content: *orderReply
    Events:
      description: The events, oldest first.
      content:
        application/json:
          schema:
            type: object
            required: [ok, events]
            properties:
              {ok: *ok, events: {type: array, items: {$ref: "#/components/schemas/Event"}}, warnings: *warnings}
    Consumers:
      description: The consumers by name. After a change to one that remains, only that one.
      content:
        application/json:
          schema:
            type: object
            required: [ok, consumers]
            properties:
              ok: *ok
              consumers:
                type: array
                items:
                  type: object
                  required: [name, cursor, behind, stuck, givenUp]
                  properties: {name: *text, cursor: *whole, behind: *whole, stuck: *whole, givenUp: *whole}
    Menu:
      description: The menu.
      content:
        application/json:
          schema:
            type: object
            required: [ok, menu]
            properties:
              ok: *ok
              menu: {$ref: "#/components/schemas/Menu"}
              shop: {$ref: "#/components/schemas/Shop"}
              currencyDecimals: *decimals
    Favorites:
      description: The list. After an edit, `changed` is false if it was that way already.
      content:
        application/json:
          schema:
            type: object
            required: [ok, user, resorts]
            properties:
              ok: *ok
              user: *text
              resorts: *texts
              changed: *flag
              epoch: *text
              version: *whole
              applied: {type: integer, description: "After a sync, the device's highest `n`."}
              refused:
                description: After a sync, the changes that could not be applied. They count all the same.
                type: array
                items:
                  type: object
                  required: ["n", resort, favorite, error]
                  properties:
                    "n": *whole
                    resort: *text
                    favorite: *flag
                    error: {type: object, required: [code, message], additionalProperties: true}
    Sandwiches:
      description: The board. After an edit, `changed` is false if it was that way already.
      content:
        application/json:
          schema:
            type: object
            required: [ok, sandwiches]
            properties:
              {ok: *ok, sandwiches: *board, changed: *flag, epoch: *text, version: *whole}
    Session:
      description: Whether the caller now counts as staff. A GET also says as whom.
      content:
        application/json:
          schema:
            type: object
            required: [ok, staff]
            properties: {ok: *ok, staff: *flag, name: {type: [string, "null"]}, role: *text, permissions: *texts}
    Settings:
      description: After a change, `affected` has the open orders that the new rules would not have taken.
      content:
        application/json:
          schema:
            type: object
            required: [ok, revision, settings]
            properties:
              ok: *ok
              revision: *whole
              settings: *anyObject
              affected: &wholes {type: array, items: *whole}
              affectedIsPartial: *flag
    Staff:
      description: The people.
      content:
        application/json: {schema: {type: object, required: [ok, staff], properties: {ok: *ok, staff: *people}}}
    Devices:
      description: The devices.
      content:
        application/json:
          schema: {type: object, required: [ok, devices], properties: {ok: *ok, devices: {type: array, items: *device}}}
    Malformed:
      description: The body is not a JSON object.
      content: &error
        application/json: {schema: {$ref: "#/components/schemas/Error"}}
    Unauthorized: {description: The credential is missing or wrong or its session has ended., content: *error}
    Forbidden:
      description: >
        The person's role does not allow it, or a page of another site sent the request.
        A fault in the field `approval` means that an owner's PIN would allow it.
      content: *error
    NotFound: {description: There is no such thing., content: *error}
    Conflict:
      description: >
        The key was used for something else, the total or the revision is not the expected one,
        or the order's status does not allow it.
      content: *error
    TooLarge: {description: The body is over its limit or 31 levels deep., content: *error}
    Invalid: {description: "`fields` says what is wrong with each field.", content: *error}
    TooMany:
      description: This address has reached a limit, or has sent too many wrong staff tokens or codes. Nothing was done.
      headers: &retry
        Retry-After: {description: Seconds to wait., required: true, schema: {type: string, pattern: "^[0-9]+$"}}
      content: *error
    Unavailable:
      description: The daemon is out of reach or overloaded. Send the same request again, with the same key.
      headers: *retry
      content: *error

  schemas:
    Status: {enum: [accepted, preparing, ready, delivered, cancelled]}
    Person: {type: object, required: [name, role, hasPin], properties: {name: *text, role: *role, hasPin: *flag}}
    Device:
      type: object
      required: [id, name, enrolledAt, usedAt, wrongPins]
      properties: {id: *text, name: *text, enrolledAt: *instant, usedAt: *instant, person: *text, wrongPins: *whole}
    Handover: {enum: [delivery, pickup]}
    Discount: {type: object, description: It has one of these., properties: {percent: *percent, cents: *whole}}
    OrderFields:
      description: >
        These are the usual spellings. Every other shape that the daemon reads will do as well.
        In an amendment, `items` is replaced whole, and empty text clears a field.
      type: object
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 50
          description: An order of one item may have that item's members in place of this list.
          items:
            type: object
            required: [quantity]
            properties:
              flavor: *text
              quantity: *whole
              extraFrosting: *flag
              addSprinkles: *flag
              extras: *texts
              product: {type: string, description: In place of `flavor`.}
              choices: &choices {type: object, description: By option., additionalProperties: *text}
              message: *text
              allergens: *texts
              name: {type: string, description: "For staff: a custom item, with `unitCents` and without `flavor`."}
              unitCents: *whole
              taxClass: *text
        type: {type: [integer, string], description: A flavor's index or name.}
        quantity: *whole
        specialRequestEnabled: *flag
        extraFrosting: *flag
        addSprinkles: *flag
        handover: *handover
        dueDate: *date
        slot: *time
        name: *text
        streetAddress: *text
        city: *text
        zip: *text
        country: *text
        phone: *text
        email: *text
        allergies: *text
        note: *text
        staffNote: *text
        discount: *discount
      additionalProperties: true
    Item:
      type: object
      required: [quantity, extraFrosting, addSprinkles, extras, unitCents, totalCents, discountCents]
      properties:
        flavor: *text
        product: *text
        choices: *choices
        message: *text
        allergens: *texts
        name: {type: string, description: A custom item has this in place of `flavor`.}
        quantity: *whole
        extraFrosting: *flag
        addSprinkles: *flag
        extras: *texts
        taxClass: *text
        unitCents: *whole
        totalCents: {type: integer, description: "Before the discount, and with the flavor's surcharge."}
        discountCents: *whole
    Totals:
      description: The total is the items less the discount, plus the delivery, plus the tax unless it is included.
      type: object
      required: [itemsCents, discountCents, deliveryCents, taxCents, taxIncluded, taxes]
      properties:
        itemsCents: *whole
        discountCents: *whole
        deliveryCents: *whole
        taxCents: *whole
        taxIncluded: *flag
        taxes: {type: array, items: {type: object, properties: {name: *text, percent: *percent, taxCents: *whole}}}
    Bill:
      description: >
        The rows of a receipt, in words. The charges add up to the total. The total and the settlements (credits,
        payments, refunds, voids, a cancellation and what is kept) add up to the balance, whose amount is never negative.
        A quote has no settlements and no balance.
      type: array
      items:
        type: object
        required: [kind, label, cents, amount]
        properties:
          kind: {enum: [charge, total, includedTax, settlement, balance]}
          label: *text
          cents: *whole
          amount: *text
          notes: {description: An item's message and allergens as lines to show under its label., type: array, items: *text}
    Rates:
      description: >
        Sales by rate of tax. The row of what bears no tax has no `name`, and comes last. Where several taxes are charged
        on one net, only the first has that net in its gross, so the gross amounts always add up to the sales.
      type: array
      items:
        type: object
        required: [percent, netCents, taxCents, grossCents]
        properties: {name: *text, percent: *percent, netCents: *whole, taxCents: *whole, grossCents: *whole}
    TaxTable:
      description: A row for each rate, with the rate, the net, the tax and the gross in words.
      type: array
      items: {type: array, minItems: 4, maxItems: 4, items: *text}
    Methods:
      description: The money that came in by each method, less what went out by it.
      type: array
      items: {type: object, required: [method, cents], properties: {method: *text, cents: *whole}}
    OrderReply:
      type: object
      required: [ok, order]
      properties:
        ok: *ok
        order: {$ref: "#/components/schemas/Order"}
        duplicate: {type: boolean, description: The key had done this already.}
        currencyDecimals: *decimals
        displayZip: *displayZip
        bill: *bill
        cost: *cost
        taxTable: *taxTable
        taxLegend: *taxLegend
        warnings: *warnings
    Event:
      type: object
      required: [cursor, id, event, at, by]
      properties:
        cursor: *whole
        id: *text
        event: {type: string, description: "Such as `order.placed`. Later releases may add kinds."}
        at: {type: [string, "null"], format: date-time}
        by: {type: [string, "null"]}
        approvedBy: *text
        byCustomer: *flag
        override: *flag
        walkIn: *flag
        imported: *flag
        number: *whole
        status: {$ref: "#/components/schemas/Status"}
        changed: *texts
        revision: *whole
        cents: *whole
        method: *text
        refundCents: {type: integer, description: What was refunded together with a credit.}
        keepCents: *whole
        payment: {type: integer, description: The index of what was voided.}
        refund: {const: true, description: What was voided is a refund.}
        newMethod: *text
        awaitingPayment: *flag
        confirms: {const: true, description: It confirmed an order that awaited payment.}
        holdEnded: *flag
        card: {$ref: "#/components/schemas/CardTransfer"}
        changes:
          type: array
          description: Old and new values in words, other than personal details. Only an order's history has them.
          items: {type: object, required: [field], properties: {field: *text, from: *text, to: *text}}
        user: *text
        resort: *text
        retry: *flag
    Shop:
      type: object
      required: [name, pages, requiredContact, closedDays, handovers, slotHandovers, earliestDay]
      properties:
        name: *text
        phone: *text
        email: *text
        address: *text
        paymentNote: *text
        taxNumber: *text
        timeZone: *text
        defaultCountry: *text
        pages: *texts
        requiredContact: *texts
        closedDays: *texts
        taxClasses: *texts
        handovers: {type: array, items: *handover}
        slotHandovers: {type: array, items: *handover}
        earliestDay: *date
        deliveryFeeCents: *whole
        taxIncluded: *flag
        limitedPlaces: {type: boolean, description: Whether anything can run out.}
        logo: *text
        color: *text
        terms: *text
        privacyNotice: *text
        openDays: *texts
        latestDay: *date
        pausedUntil: *instant
        dailyCapacity: *whole
        cards: {enum: [live, test], description: It is absent unless cards are being taken.}
        prepay: {type: object, properties: {percent: *whole, fromCents: *whole, holdMinutes: *whole}}
    CardTransfer:
      type: object
      description: It counts in the books while it has `succeeded`. A dispute succeeds when the shop loses it.
      required: [id, kind, state, cents, currency, since]
      properties:
        id: *text
        kind: {enum: [payment, refund, dispute]}
        state: {enum: [pending, succeeded, failed]}
        cents: *whole
        currency: *text
        since: *instant
        test: *flag
        stripeId: *text
        paymentId: *text
        problem: *text
    Price:
      description: The parts that add up to the total, in the currency's smallest unit.
      type: object
      required: [cakes, flavor, frosting, sprinkles]
      properties: {cakes: *whole, flavor: *whole, frosting: *whole, sprinkles: *whole}
    Order:
      type: object
      required:
        [number, id, status, placedAt, dueDate, type, flavor, quantity, specialRequestEnabled, extraFrosting,
         addSprinkles, currency, totalCents, price, name, streetAddress, city, zip]
      properties:
        number: *whole
        id: {type: string, description: Whoever has it may read the order.}
        status: {$ref: "#/components/schemas/Status"}
        placedAt: {type: string, format: date-time}
        dueDate: *date
        type: *whole
        flavor: *text
        quantity: *whole
        specialRequestEnabled: *flag
        extraFrosting: *flag
        addSprinkles: *flag
        currency: *text
        totalCents: *whole
        price: {$ref: "#/components/schemas/Price"}
        name: *text
        streetAddress: *text
        city: *text
        zip: *text
        country: *text
        note: *text
        phone: *text
        email: *text
        allergies: *text
        staffNote: *text
        clashes: *clashes
        walkIn: {const: true}
        tooLateToChange: {const: true, description: Only a customer is told this.}
        items: *items
        totals: {$ref: "#/components/schemas/Totals"}
        discount: *discount
        handover: *handover
        slot: *time
        revision: {type: integer, description: "It is 1 at first, and counts amendments."}
        staffOnly: {const: true, description: Only staff may change or cancel it.}
        costCents: {type: integer, description: "The total less its credits, or if it is cancelled, what is kept."}
        creditedCents: *whole
        keptCents: *whole
        rates: {$ref: "#/components/schemas/Rates", description: "What it costs now, if it bears a tax."}
        credits:
          type: array
          items:
            type: object
            required: [cents, day]
            properties: {cents: *whole, day: *date, reason: *text, items: *creditItems, delivery: *flag}
        itemPercents:
          type: array
          description: The rates of tax that each item bears. It is absent unless the order has several `rates`.
          items: {type: array, items: {type: number}}
        deliveryPercents: {type: array, description: Likewise for a fee that has its own rates., items: {type: number}}
        creditable:
          type: object
          description: What can still be credited of each item and of the fee. It is absent until the first credit.
          properties: {quantities: {type: array, items: *whole}, delivery: *flag}
        paidCents: {type: integer, description: Payments less refunds.}
        balanceCents: {type: integer, description: What is still owed. It is negative when the shop owes.}
        payments:
          type: array
          description: A refund has negative `cents`. A void adds the opposite row, whose `voids` is the first's index.
          items:
            type: object
            properties:
              {cents: *whole, method: *text, reference: *text, day: *date, voided: *flag, voids: *whole, card: *text}
        totalFixed: {const: true, description: Its customer may still change what leaves its total alone.}
        awaitingPayment: {const: true, description: It only holds its place until `prepayCents` has been paid.}
        prepayCents: *prepayCents
        payBy: *payBy
        holdEnded: {const: true, description: It was cancelled because it was not paid in time.}
        cards: {type: array, items: {$ref: "#/components/schemas/CardTransfer"}}
        pendingRefundCents: *whole
        cardRefundableCents: *whole
        held: {const: true, description: The kitchen gave it back five times.}
        erased: {const: true, description: The personal details have been removed.}
    Menu:
      type: object
      required: [currency, cakeCents, frostingCents, sprinklesCents, minQuantity, maxQuantity, flavors]
      properties:
        currency: *text
        cakeCents: *whole
        frostingCents: *whole
        sprinklesCents: *whole
        minQuantity: *whole
        maxQuantity: *whole
        flavors:
          type: array
          items:
            type: object
            required: [name, surchargeCents, soldOut]
            properties:
              name: *text
              soldOut: *flag
              soldOutDays: *texts
              description: *text
              category: *text
              photo: *text
              allergens: *texts
              position: *whole
              taxClass: *text
              retired: *flag
              season: &season {type: object, description: Days as MM-DD., properties: {from: *text, until: *text}}
              dailyLimit: *whole
              leadDays: *whole
              earliestDay: *date
              cakeCents: *whole
              surchargeCents: *whole
              color: *text
        products:
          type: array
          items:
            type: object
            required: [name, cents, soldOut, options, messageLength]
            properties:
              name: *text
              soldOut: *flag
              soldOutDays: *texts
              description: *text
              category: *text
              photo: *text
              allergens: *texts
              position: *whole
              taxClass: *text
              retired: *flag
              season: *season
              dailyLimit: *whole
              leadDays: *whole
              earliestDay: *date
              cents: *whole
              messageLength: *whole
              options:
                type: array
                items:
                  type: object
                  properties:
                    name: *text
                    choices: &priced
                      type: array
                      items: {type: object, properties: {name: *text, cents: *whole, allergens: *texts}}
        extras: *priced
        boxSizes: *wholes
        frostingAllergens: *texts
        sprinklesAllergens: *texts
        allergens: *texts
        quantityDiscounts: {type: array, items: {type: object, properties: {from: *whole, percent: *percent}}}
    Resort:
      type: object
      required: [id, name, country, description, imageCredit, price, size, snowDepth, elevation, runs, facilities]
      properties:
        id: *text
        name: *text
        country: *text
        description: *text
        imageCredit: *text
        price: *whole
        size: *whole
        snowDepth: {type: integer, description: In centimetres.}
        elevation: {type: integer, description: In metres.}
        runs: *whole
        facilities: *texts
    Sandwich:
      type: object
      required: [id, name, ingredientCount, isSpicy]
      properties: {id: *text, name: *text, ingredientCount: *whole, isSpicy: *flag}
    Warnings:
      description: What the caller may not expect of a request that was carried out as asked.
      type: array
      items: {type: object, required: [field, message], properties: {field: *text, message: *text}}
    Error:
      type: object
      required: [ok, error]
      properties:
        ok: {const: false}
        error:
          type: object
          required: [code, message, retryable]
          properties:
            code: {enum: [malformed, too_large, unknown_op, not_found, forbidden, invalid, conflict, busy, unavailable]}
            message: *text
            retryable: *flag
            fields:
              type: array
              items:
                type: object
                required: [field, code, message]
                properties: {field: *text, code: *text, message: *text}
