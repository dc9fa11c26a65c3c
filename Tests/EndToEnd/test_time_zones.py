"""The shop's time zone, which decides what day it is."""

import datetime
import shutil
import subprocess
import zoneinfo

import pytest
from harness import until

# These two are 25 hours apart, so they never have the same day.
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def has_the_day_of(shop, zone):
    return shop.ok("hello")["today"] == datetime.datetime.now(zoneinfo.ZoneInfo(zone)).date().isoformat()


def test_the_setting_beats_the_variable_and_is_logged(shop):
    shop.configure({"shop": {"timeZone": EAST}})
    assert f"time zone {EAST}" in shop.start(TZ=WEST).log
    until(lambda: has_the_day_of(shop, EAST))
    shop.configure({"shop": {"timeZone": WEST}})
    assert shop.ok("reload")["needsRestart"] == []
    assert shop.ok("menu.get")["shop"]["timeZone"] == WEST
    until(lambda: has_the_day_of(shop, WEST))


def test_a_zone_that_the_journal_holds_applies_at_once_and_can_be_taken_back(shop):
    shop.start(TZ=WEST).ok("settings.set", revision=0, changes={"shop": {"timeZone": EAST}})
    until(lambda: has_the_day_of(shop, EAST))
    shop.stop()
    assert shop.start(TZ=WEST).ok("menu.get")["shop"]["timeZone"] == EAST
    shop.ok("settings.set", revision=1, changes={"shop": None})
    until(lambda: has_the_day_of(shop, WEST))


def test_the_hour_that_the_clocks_skip_has_no_slot(shop):
    hours = {"from": "00:00", "until": "03:00", "minutes": 60}
    shop.configure({"shop": {"timeZone": "Europe/London", "slots": [hours]}})
    slots = shop.start().ok("slots.list", since="2097-03-30", until="2097-04-01")["slots"]
    assert [slot["day"] for slot in slots if slot["from"] == "01:00"] == ["2097-03-30", "2097-04-01"]
    assert len(slots) == 8


def test_an_unknown_variable_stops_the_daemon_unless_the_setting_is_used(shop):
    for options in [], ["--check-config"]:
        result = shop.run("cupcaked", "--config", shop.config, *options, TZ="Europe/Amsterdamm")
        assert result.returncode == 78 and "TZ=Europe/Amsterdamm is an unknown time zone" in result.stderr
    assert not shop.data.exists()
    shop.configure({"shop": {"timeZone": EAST}})
    shop.start(TZ="Europe/Amsterdamm")


@pytest.mark.parametrize(
    "variable, name", [(":Europe/Amsterdam", "Europe/Amsterdam"), ("CET-1CEST", None), ("<+03>-3", None)]
)
def test_callers_are_told_the_zone_if_it_has_a_name(shop, variable, name):
    assert shop.start(TZ=variable).ok("menu.get")["shop"].get("timeZone") == name


def test_a_change_of_the_machines_zone_is_followed(shop):
    etc = shop.directory / "etc"
    etc.mkdir()
    shutil.copy("/etc/ld.so.cache", etc)
    (etc / "localtime").symlink_to(f"/usr/share/zoneinfo/{EAST}")
    mounting = ["unshare", "-m", "sh", "-c", f'mount --bind {etc} /etc && exec "$@"', "sh"]
    if subprocess.run([*mounting, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount")
    del shop.environment["TZ"]
    assert f"time zone {EAST}" in shop.start(prefix=mounting).log
    (etc / "next").symlink_to(f"/usr/share/zoneinfo/{WEST}")
    (etc / "next").rename(etc / "localtime")
    until(lambda: has_the_day_of(shop, WEST) and f"time zone is now {WEST}" in shop.log)
    assert shop.ok("menu.get")["shop"]["timeZone"] == WEST
