"""A webhook receiver and a mail server, both on loopback, made of other people's libraries."""

import asyncio
import email
import email.policy
import http.server
import threading
import time
from dataclasses import dataclass

from aiosmtpd.smtp import SMTP, AuthResult
from notifier import SECRET
from standardwebhooks import Webhook

PASSWORD = "an example pässword"


@dataclass
class Attempt:
    headers: dict
    body: bytes
    time: float
    status: int = 0

    def verified(self, secret=SECRET):
        return Webhook(secret).verify(self.body, self.headers)


class WebhookReceiver(http.server.ThreadingHTTPServer):
    """`answer` gives the status and the headers for each attempt."""

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            attempt = Attempt(dict(self.headers), body, time.monotonic())
            self.server.attempts.append(attempt)
            attempt.status, headers = self.server.answer(attempt)
            self.send_response(attempt.status)
            for name, value in (headers | {"Content-Length": 6}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"thanks")

        def log_message(self, *_):
            pass

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), self.Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hook?token=private"
        self.attempts = []
        self.answer = lambda attempt: (200, {})
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """A notifier that is killed, or has timed out, hangs up."""

    def close(self):
        self.shutdown()
        self.server_close()

    def settings(self, name="books", **changes):
        return {"name": name, "url": self.url, "secretFile": "secret"} | changes

    def accepted(self):
        """The bodies that got a 2xx. Every attempt must verify, whatever it got."""
        bodies = [(attempt.verified(), attempt.status) for attempt in list(self.attempts)]
        return [body for body, status in bodies if 200 <= status < 300]


class MailServer:
    """`refuse` gives a reply to MAIL, RCPT or DATA, or None to accept it.

    It may also give HANG_UP, or a `threading.Event`, once which is set the server accepts.
    """

    HANG_UP = object()

    def __init__(self, implicit_tls=None, **options):
        self.messages, self.refused_messages = [], []
        self.refuse = lambda command, address: None
        self.loop = asyncio.new_event_loop()

        def session():
            return SMTP(self, hostname="mail.example.com", authenticator=self.authenticate, loop=self.loop, **options)

        self.server = self.loop.run_until_complete(self.loop.create_server(session, "127.0.0.1", 0, ssl=implicit_tls))
        self.url = f"{'smtps' if implicit_tls else 'smtp'}://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def close(self):
        async def end_sessions():
            self.server.close()
            sessions = asyncio.all_tasks() - {asyncio.current_task()}
            for session in sessions:
                session.cancel()
            await asyncio.gather(*sessions, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(end_sessions(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def settings(self, **changes):
        return {"url": self.url, "from": "hello@example.com", "shopURL": "https://shop.example.com/"} | changes

    def to(self, address):
        return [message for message in self.messages if message.recipients == [address]]

    @staticmethod
    def authenticate(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (b"shop", PASSWORD.encode()), handled=False)

    async def decide(self, server, command, address):
        refusal = self.refuse(command, address)
        if refusal is self.HANG_UP:
            server.transport.abort()
            return "421 Gone"
        if isinstance(refusal, threading.Event):
            while not refusal.is_set():
                await asyncio.sleep(0.01)
            return None
        return refusal

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := await self.decide(server, "MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := await self.decide(server, "RCPT", address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.raw, message.recipients = envelope.content, envelope.rcpt_tos
        message.is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        message.greeting = session.host_name
        message.is_authenticated = bool(session.authenticated)
        refusal = await self.decide(server, "DATA", envelope.rcpt_tos[0])
        (self.refused_messages if refusal else self.messages).append(message)
        return refusal or "250 OK"
