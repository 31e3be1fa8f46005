"""How a miniature's photo is turned and cropped (A13), which its copy's name records."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

ZOOMS = (100, 115, 130, 150, 175, 200, 250, 300, 400)
IN_A_NAME = r"\.r(0|90|180|270)-z(\d{3})-x(\d\d)-y(\d\d)(?:-\d+)?"
_SHIFT = 8  # Percent of what is in the frame.


class Framing(NamedTuple):
    turn: int = 0
    """Degrees clockwise."""
    zoom: int = 100
    x: int = 50
    """With `y`, the middle of the frame, in percent of the turned photo."""
    y: int = 50

    @classmethod
    def of(cls, photo: Path) -> tuple[Path, "Framing"]:
        """The original of a framed copy, and its framing. Any other photo is its own original."""
        if found := re.fullmatch(f"(.+){IN_A_NAME}", photo.stem):
            original, framing = photo.with_stem(found[1]), cls(*map(int, found.groups()[1:]))
            if framing.zoom in ZOOMS and original.is_file():
                return original, framing._inside()
        return photo, cls()

    def path_for(self, original: Path) -> Path:
        """
        >>> Framing(90, 150).path_for(Path("tank.jpg")).name
        'tank.r90-z150-x50-y50.jpg'
        """
        return original.with_stem(f"{original.stem}.r{self.turn}-z{self.zoom}-x{self.x}-y{self.y}")

    def turned(self) -> "Framing":
        """A quarter turn clockwise, with the same part of the photo in the middle."""
        return Framing((self.turn + 90) % 360, self.zoom, 100 - self.y, self.x)

    def zoomed(self, steps: int) -> "Framing":
        index = min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)
        return self._replace(zoom=ZOOMS[index])._inside()

    def shifted(self, right: int, down: int) -> "Framing":
        """The photo moves that way under the frame."""
        step = round(_SHIFT * 100 / self.zoom)
        return self._replace(x=self.x - right * step, y=self.y - down * step)._inside()

    def applied(self, original: "Picture") -> "Picture":
        picture = original.rotate(-self.turn, expand=True)
        width, height = (max(round(side * 100 / self.zoom), 1) for side in picture.size)
        left = round(picture.width * self.x / 100 - width / 2)
        top = round(picture.height * self.y / 100 - height / 2)
        left, top = min(left, picture.width - width), min(top, picture.height - height)
        return picture.crop((left, top, left + width, top + height))

    def _inside(self) -> "Framing":
        slack = int(50 - 50 * 100 / self.zoom)
        x, y = (min(max(each, 50 - slack), 50 + slack) for each in (self.x, self.y))
        return self._replace(x=x, y=y)
