"""A program that built against a release's library still builds against the present one."""

import json
import re
import subprocess

import pytest
from harness import BIN, ROOT

# Each of these became one function with a longer form of itself, whose further parameters have defaults.
MERGED_OVERLOADS = {
    "Call.quote(_:complete:)": "let _: Call<Quote> = .quote(order, complete: true)",
    "Call.place(_:key:expectedTotalCents:)": (
        'let _: Call<Confirmation> = .place(order, key: "", expectedTotalCents: 1)'
    ),
    "Call.update(_:to:)": 'let _: Call<Order> = .update("1", to: .ready)',
}
# CHANGELOG.md names these as removed.
REMOVED = {"NewOrder.memberNames", "strictJSON(ofSettingsFile:)"}


def search_paths(tree, build):
    folders = [build / "Modules", *(each.parent for each in tree.glob("Sources/*/module.modulemap"))]
    return [word for folder in folders for word in ("-I", folder)]


def public_declarations(tree, build, directory):
    """Each public declaration of CupcakeClient and the module that it exports, as its name, kind and types."""
    exported = re.search(r"@_exported import (\w+)", (tree / "Sources/CupcakeClient/CupcakeClient.swift").read_text())
    found = set()
    for module in ["CupcakeClient", exported[1]]:
        path = directory / f"{module}.json"
        command = ["swift-api-digester", "-dump-sdk", "-module", module, "-o", path, *search_paths(tree, build)]
        subprocess.run(command, check=True)
        in_module = set(declarations(json.loads(path.read_text())["ABIRoot"]))
        assert in_module, f"{module} could not be read"
        found |= in_module
    return found


def declarations(parent, path=""):
    for node in parent.get("children", []):
        # The digester counts `package` declarations as API, and marks them as internal.
        if node.get("declKind") in (None, "Import") or node.get("isInternal") or node.get("implicit"):
            continue
        name = path + node["printedName"]
        if not node.get("isExternal"):
            types = [child["printedName"] for child in node.get("children", []) if "declKind" not in child]
            yield name, node["declKind"], re.sub(r"\bCupcake(Client|Core|Values)\.", "", ", ".join(types))
            for conformance in node.get("conformances", []):
                if conformance.get("usr", "").startswith(("s:S", "s:s")):
                    yield name, "conformance", conformance["name"]
        if any(each["accessorKind"] == "set" and not each.get("isInternal") for each in node.get("accessors", [])):
            yield name, "setter", ""
        yield from declarations(node, f"{name}.")


def type_check(program, directory):
    (directory / "main.swift").write_text(program)
    command = ["swiftc", "-typecheck", "-swift-version", "6", directory / "main.swift", *search_paths(ROOT, BIN)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def present(tmp_path_factory):
    return public_declarations(ROOT, BIN, tmp_path_factory.mktemp("present"))


@pytest.fixture(scope="module")
def released(release, tmp_path_factory):
    return public_declarations(release.tree, release.bin, tmp_path_factory.mktemp("release"))


def test_what_was_public_is_still_public(released, present):
    assert sorted(each for each in released - present if each[0] not in {*MERGED_OVERLOADS, *REMOVED}) == []


def test_no_public_enum_gains_a_case(released, present):
    enums = {name for name, kind, _ in released if kind == "Enum"}
    added = [name for name, kind, _ in present - released if kind == "EnumElement" and name.rsplit(".", 1)[0] in enums]
    assert enums and added == []


def test_calls_to_the_merged_overloads_compile(tmp_path):
    opening = 'import CupcakeClient\nlet order = NewOrder(flavor: "Vanilla", quantity: 3)\n'
    type_check(opening + "\n".join(MERGED_OVERLOADS.values()), tmp_path)


def test_the_releases_examples_compile(release, tmp_path):
    [page] = release.tree.glob("docs/**/library.md")
    examples = re.findall(r"```swift\n(.*?)```", page.read_text(), re.DOTALL)
    program = "".join(each for each in examples if "PackageDescription" not in each)
    assert "client.send" in program
    type_check(program, tmp_path)
