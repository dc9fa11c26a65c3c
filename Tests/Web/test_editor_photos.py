"""A photo from a phone, chosen in the owner's editor."""

import base64

import pytest
from editor import Editor
from harness import until
from people import sign_in_as
from photos import DRAW, LOOK, PLACE, with_exif

DRAW_LOGO = """
    const canvas = Object.assign(document.createElement("canvas"), {width: 900, height: 900});
    canvas.getContext("2d").fillRect(300, 300, 300, 300);
    return canvas.toDataURL().split(",")[1];
"""
LOOK_AT_LOGO = """
    const image = document.querySelector(".brand .logo");
    if (!image?.naturalWidth) return null;
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, 0, 0, 100, 100);
    return [image.naturalWidth, ...[5, 50].map((place) => context.getImageData(place, place, 1, 1).data[3])];
"""
# As Safari does, it gives PNG when it is asked for WebP.
WITHOUT_WEBP = """
    const toBlob = HTMLCanvasElement.prototype.toBlob;
    HTMLCanvasElement.prototype.toBlob = function (done, type, quality) {
        toBlob.call(this, done, type === "image/webp" ? "image/png" : type, quality);
    };
"""


@pytest.mark.parametrize(("browser", "kind"), [("", "image/webp"), (WITHOUT_WEBP, "image/jpeg")], ids=["webp", "jpeg"])
def test_a_photo_is_shrunk_turned_upright_and_loses_its_location(page, web, daemon, tmp_path, browser, kind):
    sign_in_as(page, web, "Olive", "owner")
    editor = Editor(page, web)
    editor.open("flavor/0").run(browser)
    (tmp_path / "notes.jpg").write_text("not a picture")
    editor.field("menu.flavors[0].photo").send_keys(str(tmp_path / "notes.jpg"))
    assert until(editor.faults)["menu.flavors[0].photo"].startswith("This browser cannot read that file")

    original = with_exif(base64.b64decode(page.run(DRAW)))
    assert len(original) > 512 * 1024
    (tmp_path / "photo.jpg").write_bytes(original)
    editor.field("menu.flavors[0].photo").send_keys(str(tmp_path / "photo.jpg"))
    editor.field("menu.flavors[0].cakeCents").click()
    page.focus.send_keys("2.")
    width, height, top, bottom = until(lambda: page.run(LOOK))
    assert 320 <= height <= 480 and width == pytest.approx(height * 3 / 4, abs=1)
    assert (top, bottom) == ("red", "blue")
    page.focus.send_keys("5")
    assert sorted(editor.save()) == ["Vanilla, photo: added", "Vanilla, price: $2.00 → $2.50"]

    stored = daemon.ok("images.get", image=editor.settings["menu"]["flavors"][0]["photo"])
    data = base64.b64decode(stored["data"])
    assert stored["type"] == kind and len(data) <= 24_000
    assert PLACE not in data and b"exif" not in data.lower()


def test_a_logo_stays_transparent_where_there_is_no_webp(page, web, tmp_path):
    sign_in_as(page, web, "Olive", "owner")
    editor = Editor(page, web)
    editor.open("shop").run(WITHOUT_WEBP)
    (tmp_path / "logo.png").write_bytes(base64.b64decode(page.run(DRAW_LOGO)))
    editor.field("shop.logo").send_keys(str(tmp_path / "logo.png"))
    page.control("Change the logo")
    assert editor.save() == ["Logo: added"]
    assert until(lambda: page.run(LOOK_AT_LOGO)) == [192, 0, 255]
