"""The manual's links, in the repository and as the package installs it."""

import os
import re
import subprocess

from harness import BIN, ROOT


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(pages):
    broken = []
    for page in pages:
        for link in re.findall(r"\]\((?!\w+:)([^)]*)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    return broken


def test_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# A shop's day\n[](#a-shops-day) [](https://example.com) [](b.md) [](a.md#code)\n```\n# code\n```")
    assert broken_links([page]) == ["a.md: b.md", "a.md: a.md#code"]


def test_every_link_resolves():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("Benchmarks/*.md")]
    assert ROOT / "docs/owner/your-shop.md" in pages
    assert broken_links(pages) == []


def test_every_link_resolves_in_the_package(tmp_path):
    environment = {"PATH": os.defpath, "HOME": tmp_path, "CUPCAKE_BIN": BIN, "DESTDIR": tmp_path, "PREFIX": "/usr"}
    subprocess.run([ROOT / "systemd/install", "cupcaked"], env=environment, check=True)
    manual = tmp_path / "usr/share/doc/cupcaked"
    assert (manual / "README.md").exists()
    assert broken_links(manual.rglob("*.md")) == []
