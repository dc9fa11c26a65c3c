import json
import signal

import pytest
from harness import ORDER, OUTSIDE_DATA, ROOT, code, until

RESORTS = json.loads((ROOT / "Config/resorts.json").read_text())


def test_the_example_holds_the_defaults(shop):
    defaults = shop.start().ok("menu.get"), shop.ok("resorts.list")["resorts"]
    shop.stop()
    example = json.loads((ROOT / "Config/cupcaked.json").read_text())
    shop.configure(example | {"dataDirectory": "data", "listen": [shop.endpoint]})
    assert (shop.start().ok("menu.get"), RESORTS) == defaults
    assert len(RESORTS) == 12


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"menu": {"cakeCent": 1}}, "menu.cakeCent: is not a known key; the nearest is menu.cakeCents"),
        ({"lisen": None}, "the nearest is listen"),
        ({"menu": {"flavors": [{"name": "A", "surchargeCents": -1}]}}, "menu.flavors[0].surchargeCents: must be from"),
        ({"menu": {"flavors": [{"name": "A"}, {"name": "a"}]}}, "listed twice"),
        ({"menu": {"flavors": []}}, "menu.flavors: must have"),
        ({"menu": {"cakeCents": 2**62}}, "menu.cakeCents: must be from"),
        ({"menu": {"cakeCents": 2**31}}, "lets an order cost over"),
        ({"menu": {"minQuantity": 30}}, "at least minQuantity"),
        ({"storage": {"orderFiles": "no"}}, "storage.orderFiles: must be true or false"),
        ({"orders": {"defaultCountry": "USA"}}, "two-letter"),
        ({"orders": {"aliases": {"zip": "city"}}}, "already mean"),
        ({"listen": ["tcp://shop.example:5555"], "security": {"allowPlainTCP": True}}, "shop.example cannot be bound"),
        ({"shop": {"timeZone": "Europe/Amsterdamm"}}, 'shop.timeZone: "Europe/Amsterdamm" is an unknown time zone'),
        ({"shop": {"deliveryZones": ["01101..."]}}, "shop.deliveryZones"),
        ({"shop": {"cutoff": "2pm"}}, "shop.cutoff"),
        ({"shop": {"closedDays": ["Sundya"]}}, "did you mean Sunday?"),
        ({"shop": {"closedDays": "Mon Tue Wed Thu Fri Sat Sun".split()}}, "one weekday open"),
        ({"listen": ["localhost:5555"]}, "listen[0]"),
        ({"listen": ["tcp://*:5555"]}, "security.allowPlainTCP"),
        ({"feed": ["tcp://0.0.0.0:5556"]}, "security.secretKeyFile"),
        ({"security": {"secretKeyFile": "cupcaked.json", "clientsFile": "c"}}, "is not a secret key"),
        ({"resortsFile": "missing.json"}, "missing.json: No such file"),
    ],
)
def test_a_bad_setting_is_named_before_anything_is_touched(shop, settings, message):
    shop.configure(settings)
    result = shop.cupcaked("--check-config")
    assert result.returncode == 78 and message in result.stderr, result.stderr
    assert [path.name for path in shop.directory.iterdir()] == ["cupcaked.json"]


def test_a_file_as_windows_saves_it(shop):
    text = shop.config.read_text()[:-1] + ',\r\n// Prices\r\n"menu": {"flavors": [{"name": "Crème"},],},}'
    shop.config.write_text(text, encoding="utf-8-sig")
    assert shop.start().ok("menu.get")["menu"]["flavors"][0]["name"] == "Crème"


@pytest.mark.parametrize("encoding, line", [("cp1250", 2), ("utf-16", 1)])
def test_a_file_that_is_not_utf8_is_refused_with_its_line(shop, encoding, line):
    text = shop.config.read_text()[:-1] + ',\n"menu": {"flavors": [{"name": "Śliwka"}]}}'
    shop.config.write_text(text, encoding=encoding)
    result = shop.cupcaked("--check-config")
    assert result.returncode == 78 and f"line {line} is not UTF-8 text; save it as UTF-8" in result.stderr


def test_a_catalogs_faults_are_named_at_the_start(shop):
    lacking = {key: value for key, value in RESORTS[1].items() if key != "runs"}
    (shop.directory / "resorts.json").write_text(json.dumps([RESORTS[0], lacking, RESORTS[0]]))
    shop.configure({"resortsFile": "resorts.json"})
    result = shop.cupcaked()
    assert result.returncode == 78 and not shop.data.exists()
    assert "resorts[1].runs: is required" in result.stderr and '"les-trois-vallees" is used twice' in result.stderr


@pytest.mark.skipif(not OUTSIDE_DATA.exists(), reason="needs CUPCAKE_TEST_DATA")
def test_snowseekers_catalog_loads_unchanged(shop):
    shop.configure({"resortsFile": str(OUTSIDE_DATA / "resorts.json")})
    assert shop.start().ok("resorts.list")["resorts"] == json.loads((OUTSIDE_DATA / "resorts.json").read_text())


def test_a_reload_applies_what_it_can_and_a_bad_one_nothing(daemon):
    first = daemon.place()
    daemon.configure({"menu": {"cakeCents": 300}, "orders": {"aliases": {"icing": "addSprinkles"}}, "feed": ["ipc://f"]})
    assert daemon.ok("reload")["needsRestart"] == ["feed"]
    assert daemon.place(icing=True)["totalCents"] == 5500
    assert daemon.ok("order.get", order=1)["order"] == first

    daemon.configure({"menu": {"cakeCents": 1}, "shop": {"leadDays": -1}})
    assert code(daemon.ask("reload")) == "invalid"
    assert daemon.place()["totalCents"] == 4900

    daemon.configure({})
    daemon.process.send_signal(signal.SIGHUP)
    until(lambda: daemon.ok("order.quote", order=ORDER)["totalCents"] == 3700)


def test_days_are_in_the_daemons_time_zone(shop):
    days = []
    for zone in "EAST-14", "WEST+12":
        days.append(shop.start(TZ=zone).place()["dueDate"])
        shop.stop()
    assert days[0] > days[1]
