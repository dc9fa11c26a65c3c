from cluster_tools import leader_and_standby
from gateway import STAFF, Gateway
from harness import ORDER, until


def test_the_gateway_finds_the_leader_and_its_streams_follow_a_takeover():
    with leader_and_standby() as (leader, standby):
        web = Gateway(leader).start("--endpoint", f"{standby.tcp},{leader.tcp}")
        try:
            stream = web.get("/api/events/orders", STAFF)
            assert stream.snapshot()["orders"] == []
            key = {"Idempotency-Key": "first"}
            first = web.place(ORDER, key).json["id"]
            assert stream.event()["number"] == 1

            assert leader.stop() == 0
            until(lambda: web.get("/healthz").status == 200)
            assert web.place(ORDER, key).json["id"] == first
            assert [order["number"] for order in stream.snapshot()["orders"]] == [1]
            assert web.place(ORDER).status == 201
            assert stream.event()["number"] == 2
        finally:
            assert web.stop() == 0


def test_a_takeover_keeps_a_price_that_was_changed_a_moment_before():
    with leader_and_standby(lease=10) as (leader, standby):
        web = Gateway(leader).start("--endpoint", f"{standby.tcp},{leader.tcp}")
        try:
            revision = leader.ok("settings.get")["revision"]
            leader.ok("settings.set", revision=revision, changes={"menu": {"cakeCents": 1000}})
            total = leader.ok("order.quote", order=ORDER)["totalCents"]
            assert total >= 1000 * ORDER["quantity"]
            leader.kill()
            until(lambda: web.get("/healthz").status == 200)
            assert standby.place()["totalCents"] == total
        finally:
            assert web.stop() == 0
