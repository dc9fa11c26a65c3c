"""A photo from a phone, chosen in the owner's editor."""

import base64
import struct

import pytest
from editor import Editor
from harness import until
from people import sign_in_as

PLACE = b"Example Street, Bristol"
# A grainy picture, red on its left half and blue on its right.
DRAW = """
    const canvas = Object.assign(document.createElement("canvas"), {width: 2000, height: 1500});
    const context = canvas.getContext("2d");
    for (let x = 0; x < 2000; x += 10) for (let y = 0; y < 1500; y += 10) {
        const grain = (Math.imul(x * 1501 + y, x + y * 7919) >>> 9) % 90;
        context.fillStyle = `rgb(${grain + (x < 1000 ? 160 : 0)} ${grain} ${grain + (x < 1000 ? 0 : 160)})`;
        context.fillRect(x, y, 10, 10);
    }
    return canvas.toDataURL("image/jpeg", 0.95).split(",")[1];
"""
LOOK = """
    const image = document.querySelector(".photo img");
    if (!image?.complete || !image.naturalWidth) return null;
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, 0, 0, 100, 100);
    const hue = (y) => (([red, , blue]) => (red > blue ? "red" : "blue"))(context.getImageData(50, y, 1, 1).data);
    return [image.naturalWidth, image.naturalHeight, hue(10), hue(90)];
"""
DRAW_LOGO = """
    const canvas = Object.assign(document.createElement("canvas"), {width: 900, height: 900});
    canvas.getContext("2d").fillRect(300, 300, 300, 300);
    return canvas.toDataURL().split(",")[1];
"""
LOOK_AT_LOGO = """
    const image = document.querySelector(".brand .logo");
    if (!image?.complete || !image.naturalWidth) return null;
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


def with_exif(jpeg):
    """Adds what a phone held upright would: a quarter turn to the right, and where the photo was taken."""
    main = struct.pack(">H HHIHH HHII I", 2, 0x0112, 3, 1, 6, 0, 0x8825, 4, 1, 38, 0)
    gps = struct.pack(">H HHII HHII I", 2, 0x0002, 5, 3, 68, 0x001C, 7, len(PLACE), 92, 0)
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + main + gps + struct.pack(">6I", 51, 1, 27, 1, 16, 1) + PLACE
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]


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
