"""A picture looks the same whatever its file's mode, and wherever it is used."""

import base64
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.formats.pictures import pixels
from tests.importers.builders import colours, picture, row, tileset, tmx, uvtt
from tests.paths import TESTS

GREY = (64, 64, 64, 255)


def png(depth, colour_type, samples, clear=b""):
    """Pillow reads more kinds than it writes. It is 32 by 32, and all of one colour."""

    def chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 32, 32, depth, colour_type, 0, 0, 0))
    dots = chunk(b"IDAT", zlib.compress((b"\0" + samples * 32) * 32))
    body = head + chunk(b"tRNS", clear) * bool(clear) + dots + chunk(b"IEND", b"")
    return lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def saved(mode, colour, kind="PNG", **keys):
    return lambda path: Image.new(mode, (32, 32), colour).save(path, kind, **keys)


MODES = {
    "16-bit grey": (png(16, 0, b"\x40\x40"), GREY),
    "16-bit grey and alpha": (png(16, 4, b"\x40\x40\x80\x80"), (64, 64, 64, 128)),
    "16-bit grey that is clear": (png(16, 0, b"\x40\x41", b"\x40\x41"), (0, 0, 0, 0)),
    "16-bit grey that is not": (png(16, 0, b"\x40\x40", b"\x40\x41"), GREY),
    "16-bit colour": (png(16, 2, b"\x40\x40\x80\x80\xc0\xc0"), (64, 128, 192, 255)),
    "16-bit colour and alpha": (png(16, 6, b"\x40\x40" * 3 + b"\x80\x80"), (64, 64, 64, 128)),
    "palette": (saved("P", (64, 64, 64)), GREY),
    "clear palette": (saved("P", (64, 64, 64), "GIF", transparency=0), (0, 0, 0, 0)),
    "CMYK": (saved("CMYK", (0, 255, 255, 0), "JPEG"), (255, 0, 0, 255)),
    "1-bit": (saved("1", 1), (255, 255, 255, 255)),
}


def middle(path, longest):
    data, size = pixels(Path(path), longest)
    return Image.frombytes("RGBA", size, data).getpixel((size[0] // 2, size[1] // 2))


@pytest.mark.parametrize(("write", "colour"), MODES.values(), ids=MODES)
def test_every_mode_shows_its_colour_as_a_picture_a_tile_and_in_universal_vtt(
    import_text, tmp_path, write, colour
):
    write(path := tmp_path / "art.png")
    inside, _ = import_text(uvtt(image=base64.b64encode(path.read_bytes()).decode()))
    found = [middle(path, 4096), middle(path, 4), middle(inside.picture.file, 4096)]
    tiled, _ = import_text(tmx(tileset("<image source='art.png'/>") + row(1)))
    for each in (*found, *colours(tiled, (0.5, 0.5))):
        assert each == pytest.approx(colour, abs=2) if colour[3] else each[3] == 0


def test_a_16_bit_ramp_keeps_its_greys():
    path = TESTS / "faults" / "grey-16-bit.png"
    data, size = pixels(path, 4096)
    with Image.open(path) as file:
        shown = np.asarray(Image.frombytes("RGBA", size, data))[..., 0]
        assert np.abs(shown - np.asarray(file) / 257).max() <= 1


@pytest.mark.parametrize("mode", ["1", "P"])
def test_a_dithered_picture_shrinks_to_grey(tmp_path, mode):
    checks = Image.fromarray((np.indices((64, 64)).sum(axis=0) % 2 * 255).astype(np.uint8))
    checks.convert(mode).save(tmp_path / "scan.png")
    assert middle(tmp_path / "scan.png", 16)[0] == pytest.approx(128, abs=3)


def test_a_picture_that_is_cut_off_is_reported(import_text):
    board, report = import_text(uvtt(image=base64.b64encode(picture()[:-20]).decode()))
    assert board.picture is None
    assert "is not a whole PNG" in report.left_out[0]
