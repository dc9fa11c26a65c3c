"""A stand-in for the part of Stripe that the gateway uses, on loopback. It can fail, stall, lose a reply and pay late.

Run as a program, it prints its address and serves until it is stopped.
"""

import copy
import html
import http.server
import json
import re
import secrets
import threading
import time
import urllib.parse

import stripe_types

TEST_KEY = "rk_test_StandIn"
LIVE_KEY = "rk_live_StandIn"
LEAST = {"usd": 50, "eur": 50, "gbp": 30, "jpy": 50}
SESSION = ("checkout/_session.py", "Session")
# Each call's method and path, the stand-in's method for it, and the library's file and type of its parameters.
CALLS = [
    ("POST", "checkout/sessions", "create_session", "checkout/_session_create", "SessionCreateParams"),
    ("GET", "checkout/sessions", "list_sessions", "checkout/_session_list", "SessionListParams"),
    ("GET", r"checkout/sessions/(\w+)", "get_session", "checkout/_session_retrieve", "SessionRetrieveParams"),
    ("POST", r"checkout/sessions/(\w+)/expire", "expire_session", "checkout/_session_expire", "SessionExpireParams"),
    ("POST", "refunds", "create_refund", "_refund_create", "RefundCreateParams"),
    ("GET", "refunds", "list_refunds", "_refund_list", "RefundListParams"),
    ("GET", "disputes", "list_disputes", "_dispute_list", "DisputeListParams"),
    ("GET", "events", "list_events", "_event_list", "EventListParams"),
]


class Refused(Exception):
    def __init__(self, status, message, kind="invalid_request_error"):
        self.reply = status, {"error": {"type": kind, "message": message}}


def parameters_in(text):
    """Reads a form such as a[0][b]=c into dictionaries and lists."""

    def with_lists(node):
        if not isinstance(node, dict):
            return node
        items = {key: with_lists(value) for key, value in node.items()}
        return list(items.values()) if items and all(key.isdigit() for key in items) else items

    root = {}
    for name, value in urllib.parse.parse_qsl(text, keep_blank_values=True):
        *steps, last = re.findall(r"[^\[\]]+", name)
        node = root
        for step in steps:
            node = node.setdefault(step, {})
        node[last] = value
    return with_lists(root)


class StandIn:
    """`fault` is asked about each call, by the name of its method here, and gives None or one of these:

    "drop" and "lose" close the connection before and after the work. "500" and "500 after" fail before and after the
    work, and are replayed for the same key. "429" does no work. "stall" waits for `go_on`, and then does the work.
    """

    def __init__(self):
        self.lock = threading.RLock()
        self.sessions, self.refunds, self.disputes, self.events = {}, {}, {}, []
        self.replies_by_key = {}
        self.calls = []
        self.fault = lambda name: None
        self.go_on = threading.Event()
        self.keys = {TEST_KEY, LIVE_KEY}
        self.forbidden = set()
        self.seconds_ahead = 0
        self.refund_status = lambda: "succeeded"
        # The ids of the sessions whose customers pay just as the shop comes to expire them.
        self.late_payers = set()
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.stand_in = self
        self.server.handle_error = lambda *_: None  # A gateway that is killed leaves its connections broken.
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.go_on.set()
        self.server.shutdown()
        self.server.server_close()

    @property
    def now(self):
        return int(time.time()) + self.seconds_ahead

    # What customers, banks and the dashboard do.

    def session_at(self, url):
        return self.sessions[url.rsplit("/", 1)[1]]

    def pay(self, url):
        """Pays on a session's page. Returns the session, or None if the page is closed."""
        with self.lock:
            session = self.current(self.session_at(url))
            if session["status"] != "open":
                return None
            session.update(status="complete", payment_status="paid", payment_intent=new_id("pi"), url=None)
            self.tell("checkout.session.completed", session)
            return session

    def set_status(self, item, status):
        """Settles a refund, or decides a dispute."""
        with self.lock:
            item["status"] = status
            if item["object"] == "dispute":
                return self.tell("charge.dispute.closed", item)
            item["failure_reason"] = "expired_or_canceled_card" if status == "failed" else None
            return self.tell("refund.failed" if status == "failed" else "refund.updated", item)

    def refund_in_dashboard(self, session, cents):
        with self.lock:
            return self.create_refund({"payment_intent": session["payment_intent"], "amount": cents}, False)

    def dispute(self, session):
        with self.lock:
            dispute = self.new("_dispute.py", "Dispute", "dp", "dispute", livemode=session["livemode"])
            dispute.update(amount=self.left_of(session), status="needs_response", balance_transactions=[])
            dispute.update(payment_intent=session["payment_intent"], currency=session["currency"])
            self.disputes[dispute["id"]] = dispute
            self.tell("charge.dispute.created", dispute)
            return dispute

    def of_payment(self, items, session):
        return [item for item in items.values() if item["payment_intent"] == session["payment_intent"]]

    def left_of(self, session):
        refunds = self.of_payment(self.refunds, session)
        return session["amount_total"] - sum(refund["amount"] for refund in refunds if refund["status"] != "failed")

    def kept_of(self, session):
        """What the shop has had of a session's money, for certain."""
        taken = self.of_payment(self.refunds, session) + self.of_payment(self.disputes, session)
        paid = session["amount_total"] if session["payment_status"] == "paid" else 0
        return paid - sum(item["amount"] for item in taken if item["status"] in ["succeeded", "lost"])

    # The API.

    def answer(self, method, path, text, headers):
        """A status and a body, or None to close the connection."""
        found = [(call, match) for call in CALLS if call[0] == method and (match := re.fullmatch(call[1], path))]
        if not found:
            return Refused(404, "Unrecognized request URL").reply
        [((_, _, name, file, kind), match)] = found
        fault = self.fault(name)
        if fault == "stall":
            self.go_on.wait(60)
        if fault == "drop":
            return None
        if fault == "429":
            return Refused(429, "Too many requests").reply
        key = headers.get("Authorization", "").removeprefix("Bearer ")
        if key not in self.keys:
            return Refused(401, f"Invalid API Key provided: {key[:8]}****{key[-4:]}").reply
        if name in self.forbidden:
            return Refused(403, f"The provided key '{key}' does not have the required permissions").reply
        parameters = parameters_in(text)
        if headers.get("Stripe-Version") != stripe_types.version():
            return Refused(400, "The stand-in has only the library's version of the API").reply
        if unknown := stripe_types.unknown_parameter(parameters, f"params/{file}_params.py", kind):
            return Refused(400, f"Received unknown parameter: {unknown}").reply
        with self.lock:
            self.calls.append((name, text))
            retry_key = headers.get("Idempotency-Key") if method == "POST" else None
            if retry_key in self.replies_by_key:
                request, reply = self.replies_by_key[retry_key]
                if request != (path, parameters):
                    reply = Refused(400, "That key was used with other parameters", "idempotency_error").reply
            else:
                reply = self.perform(name, fault, parameters, "_live_" in key, *match.groups())
                if retry_key:
                    self.replies_by_key[retry_key] = (path, parameters), reply
        return None if fault == "lose" else reply

    def perform(self, name, fault, *arguments):
        failure = Refused(500, "Something went wrong", "api_error").reply
        try:
            reply = failure if fault == "500" else (200, copy.deepcopy(getattr(self, name)(*arguments)))
        except Refused as refusal:
            reply = refusal.reply
        return failure if fault == "500 after" else reply

    def new(self, file, name, prefix, kind, **members):
        common = {"id": new_id(prefix), "object": kind, "created": self.now}
        return stripe_types.blank(file, name) | common | members

    def tell(self, kind, item):
        data = {"object": copy.deepcopy(item)}
        self.events.append(self.new("_event.py", "Event", "evt", "event", type=kind, data=data))

    def current(self, session):
        if session["status"] == "open" and session["expires_at"] <= self.now:
            session.update(status="expired", url=None)
        return session

    def create_session(self, given, is_live):
        if given.get("mode") != "payment" or not given.get("success_url") or not given.get("line_items"):
            raise Refused(400, "mode, success_url and line_items are required")
        prices = [(item["price_data"], int(item["quantity"])) for item in given["line_items"]]
        cents, currency = sum(int(price["unit_amount"]) * count for price, count in prices), prices[0][0]["currency"]
        if not LEAST.get(currency, 10**9) <= cents <= 99_999_999:
            raise Refused(400, "The amount is too small or too large for its currency")
        expires_at = int(given.get("expires_at", self.now + 86400))
        if not 1800 <= expires_at - self.now <= 86400:
            raise Refused(400, "expires_at must be from 30 minutes to 24 hours ahead")
        session = self.new(*SESSION, "cs_live" if is_live else "cs_test", "checkout.session", livemode=is_live)
        session |= {name: given.get(name) for name in ["mode", "success_url", "cancel_url", "client_reference_id"]}
        session.update(amount_total=cents, amount_subtotal=cents, currency=currency, expires_at=expires_at)
        session.update(status="open", payment_status="unpaid", url=f"{self.url}/pay/{session['id']}")
        session.update(metadata=given.get("metadata", {}))
        self.sessions[session["id"]] = session
        return session

    def get_session(self, given, is_live, id):
        if id not in self.sessions or self.sessions[id]["livemode"] != is_live:
            raise Refused(404, f"No such checkout.session: {id}")
        return self.current(self.sessions[id])

    def expire_session(self, given, is_live, id):
        session = self.get_session(given, is_live, id)
        if id in self.late_payers:
            self.pay(f"/{id}")
        if session["status"] != "open":
            raise Refused(400, "Only a session that is open can be expired")
        session.update(status="expired", url=None)
        self.tell("checkout.session.expired", session)
        return session

    def create_refund(self, given, is_live):
        payment = given.get("payment_intent")
        session = next((item for item in self.sessions.values() if payment and item["payment_intent"] == payment), None)
        if not session:
            raise Refused(400, "One of payment_intent or charge is required, and must exist")
        if any(dispute["status"] != "won" for dispute in self.of_payment(self.disputes, session)):
            raise Refused(400, "This charge has been charged back, and cannot be refunded")
        cents = int(given.get("amount", self.left_of(session)))
        if not 0 < cents <= self.left_of(session):
            raise Refused(400, "The refund is greater than the unrefunded amount on the charge")
        refund = self.new("_refund.py", "Refund", "re", "refund", amount=cents, payment_intent=payment)
        refund.update(currency=session["currency"], metadata=given.get("metadata", {}), status=self.refund_status())
        self.refunds[refund["id"]] = refund
        self.tell("refund.created", refund)
        return refund

    def list_sessions(self, given, is_live):
        sessions = [item for item in self.sessions.values() if item["livemode"] == is_live]
        # Time changes only an open session, and that has no payment.
        return page(sessions if "payment_intent" in given else [self.current(item) for item in sessions], given)

    def list_refunds(self, given, is_live):
        return page(list(self.refunds.values()), given)

    def list_disputes(self, given, is_live):
        return page(list(self.disputes.values()), given)

    def list_events(self, given, is_live):
        since = max(int(given.get("created", {}).get("gte", 0)), self.now - 30 * 86400)
        kinds = given.get("types")
        return page([e for e in self.events if e["created"] >= since and (not kinds or e["type"] in kinds)], given)


def new_id(prefix):
    return f"{prefix}_{secrets.token_hex(12)}"


def page(items, given):
    """Newest first."""
    items = items[::-1]
    if "starting_after" in given:
        ids = [item["id"] for item in items]
        items = items[ids.index(given["starting_after"]) + 1 :]
    for name in {"payment_intent", "status"} & set(given):
        items = [item for item in items if item[name] == given[name]]
    limit = int(given.get("limit", 10))
    return {"object": "list", "url": "/v1/list", "data": items[:limit], "has_more": len(items) > limit}


PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>A stand-in for Stripe</title><link rel="icon" href="data:,">
<body style="font: 1.2rem system-ui; max-width: 28rem; margin: 3rem auto; padding: 1rem">
<h1>A stand-in for Stripe</h1><p>This is not Stripe. It asks for no card, and no money moves.</p>{action}
<p><a href="{back}">Back to the shop</a></p>"""


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        stand_in = self.server.stand_in
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if path.removeprefix("/pay/") in stand_in.sessions:
            return self.serve_page(stand_in.session_at(path))
        reply = stand_in.answer(self.command, path.removeprefix("/v1/"), body or query, self.headers)
        if reply is None:
            self.close_connection = True
            return None
        headers = {"Stripe-Should-Retry": "false"} if reply[0] == 500 and self.command == "POST" else {}
        return self.send(reply[0], "application/json", json.dumps(reply[1]), headers)

    do_POST = do_GET

    def serve_page(self, session):
        if self.command == "POST" and self.server.stand_in.pay(self.path):
            return self.send(303, "text/plain", "", {"Location": session["success_url"]})
        cents, code = session["amount_total"], session["currency"].upper()
        amount = f"{cents} {code}" if code == "JPY" else f"{cents / 100:.2f} {code}"
        button = f'<form method="post"><button style="font: inherit; padding: 1rem">Pay {amount}</button></form>'
        action = button if session["status"] == "open" else "<p>This page is closed.</p>"
        return self.send(200, "text/html", PAGE.format(action=action, back=html.escape(session["cancel_url"])), {})

    def send(self, status, kind, text, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": kind, "Content-Length": len(text.encode())}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    print(StandIn().url, flush=True)
    threading.Event().wait()
