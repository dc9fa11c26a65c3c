"""Makes a photo as a phone would, and looks at what the editor has made of it."""

import struct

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
    if (!image?.naturalWidth) return null;
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(image, 0, 0, 100, 100);
    const hue = (y) => (([red, , blue]) => (red > blue ? "red" : "blue"))(context.getImageData(50, y, 1, 1).data);
    return [image.naturalWidth, image.naturalHeight, hue(10), hue(90)];
"""


def with_exif(jpeg):
    """Adds what a phone held upright would: a quarter turn to the right, and where the photo was taken."""
    main = struct.pack(">H HHIHH HHII I", 2, 0x0112, 3, 1, 6, 0, 0x8825, 4, 1, 38, 0)
    gps = struct.pack(">H HHII HHII I", 2, 0x0002, 5, 3, 68, 0x001C, 7, len(PLACE), 92, 0)
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + main + gps + struct.pack(">6I", 51, 1, 27, 1, 16, 1) + PLACE
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
