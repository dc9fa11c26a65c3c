import os
from concurrent.futures import ThreadPoolExecutor

from gateway import STAFF
from harness import until


def test_a_consumer_reads_what_it_has_not_acknowledged(web, daemon):
    def numbers(query):
        return [event["number"] for event in web.get(f"/api/queue?{query}", STAFF).json["events"]]

    daemon.place()
    daemon.place()
    first = web.get("/api/queue?consumer=books&limit=1", STAFF).json["events"][0]["cursor"]
    assert (numbers("consumer=books"), numbers(f"after={first}")) == ([1, 2], [2])
    assert web.ask("PUT", "/api/queue/consumers/books", {"through": first}, STAFF).json["consumers"][0]["behind"] == 1
    assert numbers("consumer=books") == [2]
    assert web.ask("DELETE", "/api/queue/consumers/books", None, STAFF).json["consumers"] == []
    for query, field in [("", "consumer"), ("after=0&consumer=a", "after"), ("after=0&waitSeconds=51", "waitSeconds")]:
        assert list(web.get(f"/api/queue?{query}", STAFF).faults) == [field]


def test_a_waiting_read_gets_the_next_event_and_does_not_hold_up_a_stop(web, daemon):
    def wait_as(consumer):
        reply = pool.submit(web.get, f"/api/queue?consumer={consumer}&start=now&waitSeconds=50", STAFF)
        until(lambda: consumer in web.get("/api/queue/consumers", STAFF).text)
        return reply

    daemon.place()
    with ThreadPoolExecutor() as pool:
        reply = wait_as("books")
        daemon.place()
        assert [event["number"] for event in reply.result().json["events"]] == [2]
        reply = wait_as("mail")
        web.process.terminate()
        assert web.process.wait(20) == 0
        assert reply.result().refusal == (503, "unavailable")


def start_waiting_read(web):
    connection = web.connect()
    head = f"GET /api/queue?after=0&waitSeconds=50 HTTP/1.0\r\nAuthorization: {STAFF['Authorization']}"
    connection.sendall(f"{head}\r\n\r\n".encode())
    return connection


def test_waiting_reads_whose_clients_have_left_are_let_go(web):
    def descriptor_count():
        return len(os.listdir(f"/proc/{web.process.pid}/fd"))

    # This read began first, so it would be the first to end if each were held for its full time.
    with start_waiting_read(web) as patient:
        assert web.get("/healthz").status == 200
        before = descriptor_count()
        for _ in range(1000):
            start_waiting_read(web).close()
        assert web.get("/healthz").status == 200
        until(lambda: descriptor_count() <= before)
        web.daemon.place()
        assert b"order.placed" in patient.makefile("rb").read()
