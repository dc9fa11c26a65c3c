"""A stand-in for the daemon sees what the gateway asks, and decides when it is answered."""

import json
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import zmq
from description import OPERATIONS, example
from gateway import HOLDER
from harness import ORDER, PATIENCE, until


@pytest.fixture
def receive(idle):
    """Gives the started gateway's next request, and a function that refuses it."""
    with zmq.Context.instance().socket(zmq.ROUTER) as router:
        router.linger, router.rcvtimeo = 0, PATIENCE * 1000
        router.bind(idle.daemon.endpoint)

        def receive():
            *envelope, text = router.recv_multipart()
            request = json.loads(text)

            def refuse(code):
                error = {"code": code, "message": "from the stand-in", "retryable": False}
                reply = {"ok": False, "error": error, "requestId": request["requestId"]}
                router.send_multipart([*envelope, json.dumps(reply).encode()])

            return request, refuse

        idle.start()
        greeting, refuse = receive()
        assert greeting["op"] == "hello"
        refuse("invalid")
        yield receive


def test_every_request_of_a_visitor_is_on_behalf_of_a_customer(idle, receive):
    for (method, path), operation in OPERATIONS.items():
        if "503" not in operation["responses"] or "token" in operation.get("security", [{}])[0]:
            continue
        # These are how a visitor becomes staff, so the gateway asks in its own name.
        if path.startswith(("/api/session", "/api/device")):
            continue
        target, body = example(operation, path, "1-abc")
        head = f"{method} {target} HTTP/1.0\r\nFavorites-Secret: {HOLDER['Favorites-Secret']}\r\n"
        with idle.connect() as connection:
            connection.sendall(f"{head}Content-Length: {len(json.dumps(body))}\r\n\r\n{json.dumps(body)}".encode())
            request, refuse = receive()
            assert request["onBehalfOf"].startswith("web"), path
            refuse("invalid")
            assert connection.recv(12).endswith(b"422")


def test_a_stop_finishes_the_replies_in_hand(idle, receive):
    def has_stopped_listening():
        try:
            idle.connect().close()
        except ConnectionError:
            return True

    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(idle.place, ORDER)
        _, refuse = receive()
        idle.process.send_signal(signal.SIGTERM)
        until(has_stopped_listening)
        refuse("conflict")
        assert reply.result().refusal == (409, "conflict")
    assert idle.process.wait(PATIENCE) == 0


def test_a_client_that_has_closed_its_sending_side_gets_its_reply(idle, receive):
    with idle.connect() as connection:
        connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        connection.shutdown(socket.SHUT_WR)
        _, refuse = receive()
        refuse("invalid")
        assert connection.recv(12).endswith(b"422")


def test_clients_that_half_close_while_the_gateway_is_busy_get_their_orders(web, daemon):
    body = json.dumps(ORDER)
    request = f"POST /api/cupcakes HTTP/1.1\r\nHost: shop\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    # The replies must come together, so the daemon is held up until all the clients have closed their side.
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        connections = [web.connect() for _ in range(20)]
        for connection in connections:
            connection.sendall(request.encode())
            connection.shutdown(socket.SHUT_WR)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    for connection in connections:
        with connection, connection.makefile("rb") as reply:
            assert reply.readline().startswith(b"HTTP/1.1 201") and b'"confirmation"' in reply.read()


def test_requests_that_are_sent_together_are_answered_in_turn(idle, receive):
    with idle.connect() as connection, connection.makefile("rb") as replies:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: shop\r\n\r\nGET /api/menu HTTP/1.0\r\n\r\n")
        for code in ["invalid", "conflict"]:
            _, refuse = receive()
            refuse(code)
        assert re.findall(rb"HTTP/1.1 (\d+)", replies.read()) == [b"422", b"409"]
