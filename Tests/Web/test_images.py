import base64
import hashlib
import json

import pytest
from gateway import STAFF
from people import signed_in

LARGEST = 512 << 10
STARTS = {"image/jpeg": b"\xff\xd8\xff\xe0", "image/png": b"\x89PNG\r\n\x1a\n", "image/webp": b"RIFF\0\0\0\0WEBP"}
JPEG = STARTS["image/jpeg"]


def upload(web, data, headers=STAFF):
    return web.ask("POST", "/api/images", {"data": base64.b64encode(data).decode()}, headers)


@pytest.mark.parametrize("kind", STARTS)
def test_a_picture_is_served_whole_to_anybody_only_as_an_image_and_cached_for_good(web, kind):
    data = STARTS[kind] + b"<script>alert(1)</script>" + bytes(range(256))
    name = upload(web, data).json["image"]
    assert name == upload(web, data).json["image"] == hashlib.sha256(data).hexdigest()[:32]
    # The second comes from the gateway's cache.
    for _ in range(2):
        reply = web.get(f"/api/images/{name}", {"Accept": "text/html"})
        assert (reply.status, reply.headers["Content-Type"], reply.body) == (200, kind, data)
        assert reply.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert reply.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"


def test_other_kinds_of_file_are_refused(web):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
    for data in [svg, b"GIF89a", b"<!doctype html>", b"%PDF-1.7", b"RIFF\0\0\0\0WAVE", b"\0\0\0\x18ftypheic", b"\xff"]:
        assert upload(web, data).faults == {"data": "bad_format"}, data
    for text in ["not base64!", "data:image/jpeg;base64," + base64.b64encode(JPEG).decode()]:
        assert web.ask("POST", "/api/images", {"data": text}, STAFF).faults == {"data": "bad_format"}


def test_the_largest_picture_is_taken_and_outlasts_a_restart_but_one_byte_more_is_refused(web, daemon):
    data = JPEG.ljust(LARGEST, b"x")
    name = upload(web, data, signed_in(web, "Olive", "owner").headers).json["image"]
    assert upload(web, data + b"x").faults == {"data": "too_long"}
    assert upload(web, data * 2).refusal == (413, "too_large")
    assert web.stop() == daemon.stop() == 0
    daemon.start()
    assert web.start().get(f"/api/images/{name}").body == data


def test_only_an_upload_by_staff_may_have_a_large_body(web):
    data = JPEG.ljust(100_000, b"x")
    assert upload(web, data, {}).refusal == (413, "too_large")
    assert upload(web, data, {"Authorization": "Bearer wrong"}).refusal == (401, "forbidden")
    assert upload(web, data, signed_in(web, "Ana", "counter").headers).refusal == (403, "forbidden")
    assert web.ask("POST", "/api/orders", json.dumps({"note": "x" * 100_000}), STAFF).refusal == (413, "too_large")


def test_a_missing_picture_is_not_cached(web):
    name = hashlib.sha256(JPEG).hexdigest()[:32]
    for missing in [name, "nonsense"]:
        reply = web.get(f"/api/images/{missing}")
        assert (reply.refusal, reply.headers["Cache-Control"]) == ((404, "not_found"), "no-store")
    upload(web, JPEG)
    assert web.get(f"/api/images/{name}").status == 200
