"""What a release stored and answered, every later build must open and honour."""

import json
import shutil

import pytest
from harness import ROOT


def honours(actual, expected):
    """Objects may gain members. "*" stands for a value that differs from run to run, or for wording."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(k in actual and honours(actual[k], expected[k]) for k in expected)
    if isinstance(expected, list):
        return isinstance(actual, list) and len(actual) == len(expected) and all(map(honours, actual, expected))
    return expected == "*" or (type(actual), actual) == (type(expected), expected)


@pytest.mark.parametrize("fixture", sorted((ROOT / "Tests/Fixtures").iterdir()), ids=lambda path: path.name)
def test_a_releases_data_opens_and_its_transcript_holds(shop, fixture):
    shutil.copytree(fixture / "data", shop.data)
    assert shop.cupcaked("verify").returncode == 0
    shop.start()
    for line in (fixture / "transcript.jsonl").read_text().splitlines():
        exchange = json.loads(line)
        reply = shop.send(exchange["request"])
        assert honours(reply, exchange["reply"]), (exchange, reply)
