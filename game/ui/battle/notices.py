"""What stays on the table until it has been read, however fast the animations run (M2)."""

from collections import deque

from game.engine.events import Event
from game.engine.mission_events import Message

_LEAST_SECONDS, _LETTERS_A_SECOND = 4, 13
_IDEOGRAPHS = "\u2e80"  # From here on, a character says as much as about three letters do.


def words_of(notice: Event) -> str:
    return notice.words if isinstance(notice, Message) else notice.text


def reading_time(words: str) -> float:
    """In seconds, for a slow reader whose eyes were elsewhere.

    >>> round(reading_time("A mine!"), 1), round(reading_time("地雷だ!"), 1)
    (4.5, 4.8)
    """
    return (
        _LEAST_SECONDS + sum(3 if each >= _IDEOGRAPHS else 1 for each in words) / _LETTERS_A_SECOND
    )


class Notices:
    """A queue, of which only the first is being read."""

    def __init__(self) -> None:
        self.waiting: deque[Event] = deque()
        self._seconds = 0.0
        self.is_held = False
        """The mouse is on it, so its time does not run out."""

    def __bool__(self) -> bool:
        return bool(self.waiting)

    @property
    def share_left(self) -> float:
        """Of the first one's time."""
        return 1 - self._seconds / reading_time(words_of(self.waiting[0])) if self else 0

    def post(self, event: Event) -> None:
        """One that repeats is shown once, so that it cannot bury the others."""
        if all(words_of(each) != words_of(event) for each in self.waiting):
            self.waiting.append(event)

    def update(self, seconds: float) -> None:
        if self and not self.is_held:
            self._seconds += seconds
            if self.share_left <= 0:
                self.dismiss()

    def dismiss(self) -> bool:
        """Go on to the next. Returns whether there was one on show."""
        self._seconds, self.is_held = 0.0, False
        return bool(self and self.waiting.popleft())

    def clear(self) -> None:
        self.waiting.clear()
        self.dismiss()
