"""Damage, and what `verify`, `repair`, `backup`, `restore` and erasure make of it."""

import json
import os
import shutil
import threading
import zlib

import pytest
from harness import ORDER, code, files_in, until

SEGMENT = "journal/00000001.jsonl"


@pytest.fixture
def stopped(daemon):
    """A shop with three orders, stopped cleanly."""
    for number in 1, 2, 3:
        daemon.place(key=str(number), name=f"Customer {number}", streetAddress=f"{number} Example Street")
    assert daemon.stop() == 0
    return daemon


def edit(path, old, new):
    content = path.read_bytes()
    assert old in content
    # A running daemon must never find the file empty.
    with path.open("r+b") as file:
        file.write(content.replace(old, new, 1))
        file.truncate()


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def refuses(shop, message, *commands):
    before = shop.files()
    for command in commands:
        result = shop.cupcaked(*command)
        assert result.returncode == 65 and message in result.stderr, result.stderr
    assert shop.files() == before


@pytest.mark.parametrize("tail", [b'{"v":1,"seq":5,"ba', bytes(4096)], ids=["torn", "zeros"])
def test_a_bad_tail_is_set_aside_unaided(stopped, tail):
    with open(stopped.data / SEGMENT, "ab") as journal:
        journal.write(tail)
    assert "unfinished write" in succeeds(stopped.cupcaked("verify"))
    assert stopped.start().place()["number"] == 4
    assert (stopped.data / "set-aside/1-torn-tail").read_bytes() == tail
    assert f"cut {len(tail)} bytes" in stopped.log


@pytest.mark.parametrize("lost, report", [(2, "Orders that are lost: 2."), (3, "Orders that may be lost: 3.")])
def test_one_changed_digit_is_named_and_repaired(stopped, lost, report):
    edit(stopped.data / SEGMENT, b"Customer %d" % lost, b"Customer 9")
    refuses(stopped, f"00000001.jsonl line {lost} ", [], ["verify"])
    assert report in succeeds(stopped.cupcaked("repair"))
    assert b"Customer 9" in (stopped.data / "set-aside/1-damaged").read_bytes()
    stopped.start().place()
    assert [order["number"] for order in stopped.orders()] == [n for n in (1, 2, 3, 4) if n != lost]


@pytest.mark.parametrize(
    "harm",
    [lambda text: b"", lambda text: text[:-700] + bytes(700), lambda text: text.replace(b"\n", b"\r\n")],
    ids=["emptied", "zeroed", "CRLF"],
)
def test_damage_that_reaches_the_end_is_not_taken_for_a_torn_tail(stopped, harm):
    (stopped.data / SEGMENT).write_bytes(harm((stopped.data / SEGMENT).read_bytes()))
    shutil.rmtree(stopped.data / "orders")
    refuses(stopped, "00000001.jsonl line", [], ["verify"])
    succeeds(stopped.cupcaked("repair"))
    assert stopped.start().place()["number"] == 4


def test_a_journal_of_several_segments_is_replayed_whole(stopped):
    for number, line in enumerate((stopped.data / SEGMENT).read_bytes().splitlines(keepends=True), 1):
        (stopped.data / f"journal/{number:08}.jsonl").write_bytes(line)
    assert [order["name"] for order in stopped.start().orders()] == ["Customer 1", "Customer 2", "Customer 3"]
    stopped.stop()
    (stopped.data / "journal/00000003.jsonl").unlink()
    refuses(stopped, "00000003.jsonl is missing", [])


def test_a_stray_file_is_not_taken_for_a_segment(stopped):
    shutil.copy(stopped.data / SEGMENT, stopped.data / "journal/20300101.jsonl")
    refuses(stopped, "20300101.jsonl does not follow", [], ["repair"])


def test_a_journal_that_is_gone_is_not_taken_for_a_new_shop(stopped):
    shutil.rmtree(stopped.data / "journal")
    refuses(stopped, "00000001.jsonl is missing", [], ["verify"])
    succeeds(stopped.cupcaked("repair"))
    assert stopped.start().place()["number"] > 3


def test_order_files_without_a_journal_are_not_overwritten(stopped):
    shutil.rmtree(stopped.data / "journal")
    (stopped.data / "newest-segment").unlink()
    refuses(stopped, "has order files but no journal", [])


def test_a_journal_that_is_emptied_after_a_crash_is_noticed(daemon):
    daemon.place()
    until(lambda: json.loads((daemon.data / "newest-segment").read_text())["seq"] == 1)
    daemon.kill()
    (daemon.data / SEGMENT).write_bytes(b"")
    refuses(daemon, "had reached record 1", [], ["verify"])


@pytest.mark.parametrize("after_erasure", [False, True])
@pytest.mark.parametrize("harm", ["deleted", "replaced", SEGMENT, "journal", "."])
def test_nothing_is_confirmed_into_a_file_that_is_no_longer_the_journal(stopped, harm, after_erasure):
    path = stopped.start().data / SEGMENT
    if after_erasure:
        erase(stopped, 1)
    until(lambda: path.read_bytes().splitlines()[-1].count(b'"seal"'))
    text = path.read_bytes()
    if harm in ("deleted", "replaced"):
        path.unlink()
        if harm == "replaced":
            path.write_bytes(text)
    else:
        original, moved = (stopped.data / harm).resolve(), stopped.directory / "moved"
        original.rename(moved)
        if moved.is_dir():
            # The daemon may rename a draft while the copy is being made.
            shutil.copytree(moved, original, ignore=shutil.ignore_patterns(".draft"))
        else:
            shutil.copy(moved, original)
    assert [code(stopped.ask("order.place", order=ORDER)) for _ in range(2)] == ["unavailable"] * 2
    assert "deleted or replaced" in " ".join(stopped.ok("status")["problems"])
    stopped.stop()
    assert path.exists() == (harm != "deleted")
    path.write_bytes(text)
    assert stopped.start().place()["number"] == 4


def test_a_renamed_data_directory_is_named_and_its_files_are_left_alone(stopped):
    stopped.start()
    until(lambda: stopped.ok("status")["orderFileLag"] == 0)
    stopped.data = stopped.data.rename(stopped.directory / "renamed")
    (first,) = stopped.data.glob("orders/*/1.json")
    first.write_text("{}")
    for _ in range(2):
        order = stopped.place()
        until(lambda order=order: stopped.order_file(order))
    assert first.read_text() == "{}"
    assert "has been moved" in " ".join(stopped.ok("status")["problems"])


def test_damage_under_a_running_daemon_is_never_served(stopped):
    stopped.start()
    edit(stopped.data / SEGMENT, b"3700", b"3701")
    assert code(stopped.ask("order.get", order=1)) == "unavailable"
    assert "cupcaked repair" in " ".join(stopped.ok("status")["problems"])
    assert stopped.ok("order.get", order=2) and stopped.place()


@pytest.mark.parametrize("body", [b'{"v":2,"other":true', b'{"v":1,"seq":5,"batch":5,"event":"refunded"'])
def test_a_newer_format_is_refused_untouched(stopped, body):
    with open(stopped.data / SEGMENT, "ab") as journal:
        journal.write(body + b',"crc":"%08x"}\ntorn' % zlib.crc32(body))
    refuses(stopped, "newer version", [], ["verify"], ["repair"])


def test_a_backup_under_load_holds_all_that_was_confirmed_before(daemon):
    confirmed, done = [], threading.Event()

    def place():
        while not done.is_set():
            confirmed.append(daemon.place())

    placer = threading.Thread(target=place)
    placer.start()
    until(lambda: len(confirmed) > 50)
    before = list(confirmed)
    result = daemon.cupcaked("backup", daemon.directory / "backup")
    done.set()
    placer.join()
    assert "verified" in succeeds(result)
    last = daemon.place()

    assert "not empty" in daemon.cupcaked("backup", daemon.directory / "backup").stderr
    assert "another cupcaked" in daemon.cupcaked("restore", daemon.directory / "backup").stderr
    daemon.stop()
    succeeds(daemon.cupcaked("restore", daemon.directory / "backup"))
    restored = daemon.start().orders()
    assert restored[: len(before)] == before and last not in restored
    assert daemon.place()["number"] == last["number"] + 1
    assert until(lambda: daemon.order_file(before[0])) == before[0] and daemon.order_file(last) is None
    assert last["id"] in (daemon.data / "set-aside/1-before-restore" / SEGMENT).read_text()


def test_a_restore_goes_on_after_the_order_files_when_the_journal_is_gone(stopped):
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    stopped.start().place()
    stopped.stop()
    shutil.rmtree(stopped.data / "journal")
    assert "The next order is number 5" in succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))


@pytest.mark.parametrize("later", [1, 3])
def test_a_repair_does_not_count_what_a_restore_passed_over(stopped, later):
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    stopped.start()
    for _ in range(later):
        stopped.place()
    stopped.stop()
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    stopped.start().place()
    stopped.stop()
    edit(stopped.data / SEGMENT, b"Customer 3", b"Customer 9")
    report = succeeds(stopped.cupcaked("repair")).splitlines()
    assert [line for line in report if line.startswith("Orders that")] == ["Orders that may be lost: 3."]


def test_a_restore_keeps_erasures_and_can_be_undone(stopped):
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    stopped.start().place()
    erased = erase(stopped, 2)
    stopped.stop()
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    assert stopped.start().orders()[1] == erased
    assert not any(b"Customer 2" in text for text in stopped.files().values())
    stopped.stop()
    assert "Restored 4 orders" in succeeds(stopped.cupcaked("restore", stopped.data / "set-aside/1-before-restore"))


def test_cursors_rise_after_a_restore_and_consumers_go_back(stopped):
    kept = stopped.start().ok("events.read", consumer="books")["events"]
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    for _ in range(5):
        stopped.place()
    last = stopped.ok("events.read", consumer="books")["events"][-1]["cursor"]
    stopped.ok("events.ack", consumer="books", through=last)
    stopped.stop()
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    order = stopped.start().place()
    [new] = stopped.ok("events.read", after=last)["events"]
    assert new["number"] == order["number"] and new["cursor"] > last
    assert stopped.ok("events.read", consumer="books")["events"] == [*kept, new]


def erase(shop, number):
    shop.ok("order.update", order=number, status="cancelled")
    return shop.ok("order.erase", order=number)["order"]


def test_an_erasure_outlasts_any_run_of_restores(stopped):
    old, new = stopped.directory / "old", stopped.directory / "new"
    succeeds(stopped.cupcaked("backup", old))
    stopped.start().place(name="Vanishing")
    succeeds(stopped.cupcaked("backup", new))
    erased = erase(stopped, 4)
    stopped.stop()
    for backup in new, new, old, new:
        succeeds(stopped.cupcaked("restore", backup))
        assert not any(b"Vanishing" in text for text in stopped.files().values())
    assert stopped.start().orders()[3] == erased


def test_a_repair_reuses_no_number_that_a_restore_passed_over(stopped):
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    stopped.start()
    for _ in range(6):
        stopped.place()
    stopped.stop()
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    edit(stopped.data / SEGMENT, b'"number":9', b'"number":4')
    succeeds(stopped.cupcaked("repair"))
    assert stopped.start().place()["number"] == 10


def test_erasing_leaves_other_peoples_set_aside_orders(stopped):
    stopped.start().place(name="Customer", streetAddress="1", note="Chocolate")
    stopped.stop()
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    erase(stopped.start(), 4)
    aside = stopped.data / "set-aside/1-before-restore"
    assert sorted(path.name for path in aside.rglob("*.json")) == ["1.json", "2.json", "3.json"]
    assert (aside / SEGMENT).read_text().count('"name"') == 3


def test_a_damaged_or_unfinished_backup_restores_nothing(stopped):
    backup = stopped.directory / "backup"
    succeeds(stopped.cupcaked("backup", backup))
    os.truncate(backup / SEGMENT, 1000)
    refuses(stopped, "nothing was restored", ["restore", backup])
    (backup / "newest-segment").unlink()
    assert "not a complete backup" in stopped.cupcaked("restore", backup).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_the_files_to_the_directorys_owner(stopped):
    stopped.directory.chmod(0o755)
    edit(stopped.data / SEGMENT, b"Customer 2", b"Customer 9")
    for path in [stopped.data, *stopped.data.rglob("*")]:
        os.chown(path, 65534, 65534)
    backup = stopped.directory / "backup"
    for command in ["repair"], ["backup", backup], ["restore", backup]:
        succeeds(stopped.cupcaked(*command))
    assert {path.stat().st_uid for path in [*stopped.data.rglob("*"), *backup.rglob("*")]} == {65534}


def test_an_erased_person_is_nowhere_in_the_data_directory(stopped):
    person = {"name": 'Zoë "Erased"', "streetAddress": "9 Vanishing Lane", "city": "Nowhere", "note": "ring\ntwice"}
    order = stopped.start().place(key="k", **person)
    stopped.stop()
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    succeeds(stopped.cupcaked("restore", stopped.directory / "backup"))
    with open(stopped.data / SEGMENT, "ab") as journal:
        journal.write(json.dumps(ORDER | person, ensure_ascii=False).encode())
    assert code(stopped.start().ask("order.erase", order=4)) == "conflict"
    stopped.ok("order.update", order=4, status="cancelled")
    until(lambda: stopped.order_file(order))

    def traces():
        return [path for path, text in stopped.files().items() for word in words if word.encode() in text]

    words = ["Erased", "Vanishing", "Nowhere", "twice"]
    until(lambda: stopped.ok("status")["orderFileLag"] == 0 and stopped.order_file(order)["status"] == "cancelled")
    assert len(set(traces())) == 5
    erased = stopped.ok("order.erase", order=order["id"])["order"]
    assert traces() == []
    assert (erased["name"], erased["erased"], erased["totalCents"]) == ("", True, 3700)
    assert stopped.order_file(order) == erased
    assert "4 orders" in succeeds(stopped.cupcaked("verify"))
    stopped.kill()
    assert stopped.start().place(key="k", **person) == erased
    assert [order["name"] for order in stopped.orders()] == ["Customer 1", "Customer 2", "Customer 3", ""]


def traces(directory, text):
    return [path for path, content in files_in(directory).items() if text in content]


def test_an_erasure_that_failed_is_named_kept_out_of_backups_and_retried(stopped):
    obstacle = stopped.start().data / "journal/.draft"
    obstacle.mkdir()
    stopped.ok("order.update", order=2, status="cancelled")
    assert code(stopped.ask("order.erase", order=2)) == "unavailable"
    stopped.place()
    status = stopped.ok("status")
    assert status["health"] == "degraded" and "order 2 is not erased" in " ".join(status["problems"])
    succeeds(stopped.cupcaked("backup", stopped.directory / "backup"))
    assert traces(stopped.directory / "backup", b"Customer 2") == [] != traces(stopped.data, b"Customer 2")
    obstacle.rmdir()
    until(lambda: stopped.ok("status")["health"] == "ok")
    assert traces(stopped.data, b"Customer 2") == []


@pytest.mark.parametrize("by", ["number", "id"])
def test_an_order_that_a_restore_set_aside_can_be_erased_for_good(stopped, by):
    old, new = stopped.directory / "old", stopped.directory / "new"
    succeeds(stopped.cupcaked("backup", old))
    order = stopped.start().place(name="Vanishing")
    succeeds(stopped.cupcaked("backup", new))
    stopped.stop()
    succeeds(stopped.cupcaked("restore", old))
    assert code(stopped.start().ask("order.erase", order="4-" + "0" * 24)) == "not_found"
    assert traces(stopped.data, b"Vanishing")
    for _ in range(2):
        erased = stopped.ok("order.erase", order=order[by])["order"]
        assert (erased["id"], erased["name"], erased["erased"]) == (order["id"], "", True)
    assert traces(stopped.data, b"Vanishing") == []
    stopped.stop()
    succeeds(stopped.cupcaked("restore", new))
    assert traces(stopped.data, b"Vanishing") == []


@pytest.mark.parametrize("harm", [b"3701", b'"""'], ids=["still JSON", "broken"])
@pytest.mark.parametrize("has_file", [True, False])
def test_an_order_that_a_repair_set_aside_can_be_erased(stopped, harm, has_file):
    edit(stopped.data / SEGMENT, b"3700", harm)
    if not has_file:
        shutil.rmtree(stopped.data / "orders")
    succeeds(stopped.cupcaked("repair"))
    reply = stopped.start().ask("order.erase", order=1)
    assert reply["ok"] or "has now been erased" in reply["error"]["message"]
    assert traces(stopped.data, b"Customer 1") == [] != traces(stopped.data, b"Customer 2")
