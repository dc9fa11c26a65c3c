"""Resorts, favorites and the sandwich board."""

import json
import re

import pytest
from cli_tools import complaint, on_terminal, output, reply


def resort(id, name, country, size, price, facilities):
    figures = {"size": size, "price": price, "snowDepth": 155, "elevation": 3230, "runs": 40}
    words = {"description": "A sample resort.", "imageCredit": "", "facilities": facilities}
    return {"id": id, "name": name, "country": country} | figures | words


CATALOG = [
    resort("vallees", "Les Trois Vallées", "France", 3, 3, ["Family", "Sauna"]),
    resort("north", "North Peak", "Canada", 1, 1, ["Beginners"]),
    resort("east", "East Peak", "Austria", 2, 3, ["Family"]),
]


@pytest.fixture
def daemon(shop):
    (shop.directory / "resorts.json").write_text(json.dumps(CATALOG))
    shop.configure({"resortsFile": "resorts.json"})
    return shop.start()


def favorites(daemon, user=None):
    return daemon.ok("favorites.get", user=user)["resorts"]


def test_filters_and_sorts(daemon):
    daemon.ok("favorites.add", resort="north")
    for options, expected in {
        "": "vallees north east",
        "--search VALLEES": "vallees",
        "--country canada": "north",
        "--size average": "east",
        "--size 3": "vallees",
        "--price $$$ --sort country": "east vallees",
        "--price 1": "north",
        "--facility family": "vallees east",
        "--favorites": "north",
        "--favorites --user till-1": "",
        "--sort name": "east vallees north",
    }.items():
        found = reply(daemon, "resorts", "list", *options.split())["resorts"]
        assert [each["id"] for each in found] == expected.split(), options
    assert "has Austria, Canada, France." in daemon.cupcake("resorts", "list", "--country", "Frnace").stderr
    assert re.findall(r"^♥ +(.*?) +Canada +40$", output(daemon, "resorts", "list"), re.MULTILINE) == ["North Peak"]


def test_a_resorts_figures_follow_the_terminals_width(daemon):
    wide = on_terminal(daemon, "resorts", "show", "trois").text
    assert re.search(r"^Size Large +Price \$\$\$ +Elevation 3230 m +Snow 155 cm$", wide, re.MULTILINE)
    assert re.search(r"👪 Family\n +\w.*\.\n• +Sauna\n$", wide)
    narrow = on_terminal(daemon, "resorts", "show", "trois", columns=40).text
    assert re.search(r"^Size Large +Price \$\$\$\nElevation 3230 m +Snow 155 cm$", narrow, re.MULTILINE)


def test_add_remove_and_toggle(daemon):
    assert output(daemon, "favorites", "add", "trois", "North Peak") == "Added Les Trois Vallées.\nAdded North Peak.\n"
    assert reply(daemon, "favorites", "add", "north")["changed"] is False
    toggled = reply(daemon, "favorites", "toggle", "north", "east", "East Peak")
    assert (toggled["resorts"], toggled["changed"]) == (["east", "vallees"], True)
    output(daemon, "favorites", "remove", "east")
    output(daemon, "favorites", "add", "east", "--user", "till-1")
    assert (favorites(daemon), favorites(daemon, "till-1")) == (["vallees"], ["east"])


def test_a_name_that_is_unknown_or_ambiguous_changes_nothing(daemon):
    assert "the nearest are North Peak" in complaint(daemon, "favorites", "add", "east", "nroth")
    assert "could be North Peak (north), East Peak (east)" in complaint(daemon, "favorites", "add", "east", "peak")
    assert json.loads(daemon.cupcake("favorites", "add", "x-x", "--json").stdout)["error"]["code"] == "not_found"
    assert favorites(daemon) == []


def test_a_favorite_outlives_the_catalog(daemon):
    daemon.ok("favorites.add", resort="north")
    (daemon.directory / "resorts.json").write_text(json.dumps(CATALOG[:1]))
    output(daemon, "reload")
    assert re.search(r"north +\(not in the catalog\)", output(daemon, "favorites", "list"))
    output(daemon, "favorites", "remove", "north")
    assert favorites(daemon) == []


def test_export_and_import(daemon):
    path = daemon.directory / "favorites.json"
    output(daemon, "favorites", "add", "north", "east")
    output(daemon, "favorites", "export", path)
    assert path.read_text() == output(daemon, "favorites", "export") == '["east","north"]\n'
    output(daemon, "favorites", "import", path, "--user", "till-1")
    assert favorites(daemon, "till-1") == ["east", "north"]

    path.write_text('["gone", /* saved by hand */ "vallees",\r\n]', encoding="utf-16")
    result = daemon.cupcake("favorites", "import", path)
    assert result.returncode == 1 and '"gone"' in result.stderr
    assert favorites(daemon) == ["east", "north", "vallees"]
    assert "list of resort ids" in complaint(daemon, "favorites", "import", "-", input='{"a": 1}')
    assert "not an ordinary file" in complaint(daemon, "favorites", "export", daemon.directory, status=2)


def test_the_sandwich_board(daemon):
    def board(*words):
        return [each["name"] for each in reply(daemon, "sandwiches", *words)["sandwiches"]]

    assert output(daemon, "sandwiches", "list") == "0 sandwiches\n"
    for name in ("Club", "Egg", "Tuna"):
        board("add", name, "--ingredients", 3)
    assert board("move", "tuna", "--before", "egg") == ["Club", "Tuna", "Egg"]
    assert board("move", "egg", "--first") == board("move", "egg", "--first") == ["Egg", "Club", "Tuna"]
    assert board("move", "egg") == ["Club", "Tuna", "Egg"]
    text = output(daemon, "sandwiches", "edit", "tuna", "--spicy")
    assert re.findall(r"(\w+) +3 +🔥", text) == ["Tuna"] and text.endswith("\n3 sandwiches\n")
    board("edit", "tuna", "--name", "Club")
    first, second, _ = daemon.ok("sandwiches.get")["sandwiches"]
    shown = reply(daemon, "sandwiches", "show", second["id"])["sandwich"]
    assert shown == first | {"id": second["id"], "isSpicy": True}

    assert second["id"] in complaint(daemon, "sandwiches", "remove", "club")
    assert "no sandwich" in complaint(daemon, "sandwiches", "remove", 1)
    assert board("remove", first["id"]) == ["Club", "Egg"]
    assert "no sandwich" in complaint(daemon, "sandwiches", "remove", first["id"])
