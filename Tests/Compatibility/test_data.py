"""The present daemon opens what a release wrote, and answers as that release did."""

import json
import re

import pytest
import zmq
from checks import CHECKS
from harness import ORDER, connect
from programs import scratch_shop
from replies import differences, journal_text

# From the manual's pages on the protocol, the settings and storage.
OPERATIONS = """hello menu.get menu.soldOut order.quote order.place order.get order.list order.update order.erase
    kitchen.claim kitchen.extend kitchen.release kitchen.finish report.get resorts.list resorts.get favorites.get
    favorites.add favorites.remove sandwiches.get sandwiches.put sandwiches.move sandwiches.remove status reload"""
CODES = """malformed too_large unknown_op not_found forbidden invalid conflict busy unavailable
    required wrong_type out_of_range too_long control_character bad_format unknown_value unknown_field disagreement
    limit_reached sold_out too_early closed full over_capacity outside_zone"""
RECORDS = "placed updated claimed leaseEnded erased skipped stock favorite sandwich seal gap"
LEASE_ENDS = "finished released expired undelivered"


@pytest.mark.parametrize("check", CHECKS)
def test_a_fresh_fixture_holds(fixture, check):
    check(fixture)


def test_the_fixture_has_every_operation_refusal_and_record(fixture):
    transcript = (fixture / "transcript.jsonl").read_text()
    exchanges = [json.loads(line) for line in transcript.splitlines()]
    assert {each["request"].get("op") for each in exchanges if each["reply"]["ok"]} >= set(OPERATIONS.split())
    replies = transcript + (fixture / "situations.json").read_text()
    assert set(re.findall(r'"code": "(\w+)"', replies)) >= set(CODES.split())
    words = set(re.findall(r'"(\w+)"', journal_text(fixture / "data")))
    assert words >= {*RECORDS.split(), *LEASE_ENDS.split()}


def test_a_journal_of_two_segments_opens_whole_after_a_crash(release):
    """It is too large to keep as a fixture."""
    with scratch_shop(release) as old, scratch_shop() as new:
        with connect(zmq.DEALER, old.start().endpoint) as till:
            while len(list(old.data.glob("journal/*.jsonl"))) < 2:
                for _ in range(500):
                    till.send_json(ORDER | {"note": "🧁" * 500})
                assert all(till.recv_json()["ok"] for _ in range(500))
        last = old.place()
        orders = old.orders()
        old.kill()
        old.data.rename(new.data)
        assert differences(new.start().orders(), orders, "orders") == []
        assert new.place()["number"] == last["number"] + 1
