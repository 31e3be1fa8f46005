"""Taking in the photo of a miniature (A13)."""

import pytest
from PIL import ExifTags, Image

from game.editor.forces.photos import imported, with_photos_beside
from game.engine.errors import InvalidInputError


def phone_photo(path, size=(4000, 3000)):
    """It lies on its side, and says where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    exif[ExifTags.Base.Artist] = "Private"
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, "olive").save(path, exif=exif, comment="Private", xmp=b"Private")
    return path


@pytest.mark.parametrize("folder", ["camera", "army/pictures"])
def test_a13_a_photo_is_copied_small_upright_and_without_what_the_camera_wrote(tmp_path, folder):
    photo = phone_photo(tmp_path / folder / "IMG 7.jpg", (1600, 1200))
    before, name = photo.read_bytes(), imported(photo, tmp_path / "army", "Light tank")
    with Image.open(copy := tmp_path / "army" / name) as image:
        assert (name, image.size, {**image.getexif()}) == (
            "pictures/light-tank.jpg",
            (576, 768),
            {},
        )
    assert (b"Private" in copy.read_bytes(), photo.read_bytes()) == (False, before)


def test_a13_a_cut_out_keeps_its_transparency(tmp_path):
    Image.new("RGBA", (30, 30), (9, 9, 9, 0)).save(photo := tmp_path / "cut.png")
    with Image.open(tmp_path / imported(photo, tmp_path, "Tank")) as image:
        assert image.getpixel((0, 0))[3] == 0


def test_another_picture_is_never_overwritten_and_the_same_one_is_not_kept_twice(tmp_path):
    names = []
    for colour in ("red", "blue", "red"):
        Image.new("RGB", (30, 30), colour).save(tmp_path / "shot.png")
        names.append(imported(tmp_path / "shot.png", tmp_path, "Tank"))
    assert names == ["pictures/tank.jpg", "pictures/tank-2.jpg", "pictures/tank.jpg"]


def test_what_is_no_picture_is_refused(tmp_path):
    (tmp_path / "notes.jpg").write_text("Not a photo")
    with pytest.raises(InvalidInputError, match=r"notes\.jpg: is not a whole PNG"):
        imported(tmp_path / "notes.jpg", tmp_path, "Tank")
    assert not (tmp_path / "pictures").exists()


def test_a_file_that_moves_takes_its_photos_and_a_missing_one_keeps_its_name(tmp_path):
    phone_photo(tmp_path / "old" / "shots" / "tank.jpg", (80, 60))
    data = {"profiles": {"tank": {"picture": "shots/tank.jpg"}, "car": {"picture": "gone.png"}}}
    assert with_photos_beside(data, tmp_path / "old", tmp_path / "old") == data
    moved = with_photos_beside(data, tmp_path / "old", tmp_path / "new")["profiles"]
    assert moved == {"tank": {"picture": "pictures/tank.jpg"}, "car": {"picture": "gone.png"}}
    assert (tmp_path / "new" / "pictures" / "tank.jpg").is_file()
