"""`cupcake favorites` without a daemon, and what it sends when the daemon is back."""

import shutil

import pytest
from cli_tools import Background, complaint, output, reply
from harness import Daemon, until


def favorites(daemon, *words, **environment):
    return output(daemon, "favorites", *words, **environment)


def stored_changes(daemon):
    events = daemon.ok("events.read", after=0)["events"]
    return [("+" if event["event"] == "favorite.added" else "-") + event["resort"] for event in events]


@pytest.fixture
def away(daemon):
    """A stopped daemon whose list, with Les Arcs on it, this user has seen."""
    favorites(daemon, "add", "arcs")
    daemon.stop()
    return daemon


def test_without_the_option_a_change_fails_and_is_not_kept(away):
    assert "no daemon answers" in complaint(away, "favorites", "add", "snowbird", status=3)
    assert reply(away, "favorites", "list", "--offline") == {"ok": True, "resorts": ["les-arcs"], "waiting": []}


def test_a_change_shows_at_once_and_is_sent_by_the_next_command(away):
    waiting = "waiting for `cupcake favorites sync`"
    assert favorites(away, "add", "snowb", "--offline") == f"Added Snowbird.\n1 change {waiting}:\n  add Snowbird\n"
    assert "there is no resort" in complaint(away, "favorites", "add", "atlantis", "--offline")
    favorites(away, "toggle", "arcs", "--offline")
    listed = favorites(away, "list", "--offline")
    assert listed.endswith(f"knows\n2 changes {waiting}:\n  add Snowbird\n  remove Les Arcs\n")
    assert listed.count("Snowbird") == 2 and listed.count("Les Arcs") == 1
    for command in "list", "sync":
        assert f"2 changes {waiting}" in complaint(away, "favorites", command, status=3)

    result = away.start().cupcake("favorites", "remove", "snowbird")
    assert (result.stderr, result.stdout) == ("Sent 2 waiting changes.\n", "Removed Snowbird.\n")
    assert stored_changes(away) == ["+les-arcs", "+snowbird", "-les-arcs", "-snowbird"]
    assert favorites(away, "sync") == "Nothing is waiting.\n"


def test_with_a_daemon_the_option_sends_at_once(daemon):
    added = reply(daemon, "favorites", "add", "snowbird", "--offline", "--user", "al")
    assert added == {"ok": True, "resorts": ["snowbird"], "changed": True, "waiting": []}
    assert daemon.ok("favorites.get", user="al")["resorts"] == ["snowbird"]


def test_a_running_watch_sends_what_waits_when_the_daemon_is_back(daemon):
    with Background(daemon, "favorites", "watch").started() as watch:
        daemon.stop()
        favorites(daemon, "add", "snowbird", "--offline")
        daemon.start()
        until(lambda: "+ Snowbird" in watch.out)


def test_before_the_catalog_is_known_names_are_ids_and_a_wrong_one_is_reported_later(shop):
    assert "must be an id" in shop.cupcake("favorites", "add", "atlantis", "snowbird", "--offline").stderr
    assert 'could not add atlantis: there is no resort "atlantis"' in complaint(shop.start(), "favorites", "sync")
    assert stored_changes(shop) == ["+snowbird"] and favorites(shop, "sync") == "Nothing is waiting.\n"


def test_a_copied_or_restored_profile_loses_and_repeats_nothing(away):
    favorites(away, "add", "snowbird", "--offline")
    copy = {"XDG_STATE_HOME": str(shutil.copytree(away.environment["XDG_STATE_HOME"], away.directory / "copy"))}
    favorites(away, "remove", "snowbird", "--offline")
    favorites(away, "add", "plagne", "--offline", **copy)
    favorites(away.start(), "sync")
    favorites(away, "sync", **copy)
    assert stored_changes(away) == ["+les-arcs", "+snowbird", "-snowbird", "+la-plagne"]


def test_changes_go_only_to_their_own_daemon_and_list(away):
    favorites(away, "add", "snowbird", "--offline", "--user", "al")
    (away.directory / "other").mkdir()
    other = Daemon(away.directory / "other").start()
    try:
        favorites(away, "sync", "--user", "al", "--endpoint", other.endpoint)
        assert stored_changes(other) == []
    finally:
        other.kill()
    favorites(away.start(), "sync")
    assert stored_changes(away) == ["+les-arcs"]
    favorites(away, "sync", "--user", "al")
    assert away.ok("favorites.get", user="al")["resorts"] == ["snowbird"]


def test_with_nowhere_to_save_only_offline_changes_fail(daemon):
    nowhere = {"XDG_STATE_HOME": "/dev/null/state"}
    result = daemon.cupcake("favorites", "add", "snowbird", **nowhere)
    assert (result.returncode, result.stderr) == (0, "")
    assert "/dev/null/state" in complaint(daemon, "favorites", "add", "arcs", "--offline", status=2, **nowhere)
