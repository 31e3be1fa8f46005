"""A draft that is open: what is selected, the one door for changes, and undo."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.editor import recovery
from game.editor.arranging import added, removed, sliding
from game.editor.data import Change, Data, get
from game.editor.draft import Draft
from game.editor.items import Motion, Sort, Thing, things_on, written
from game.editor.mirroring import Symmetry, image_of, twin_of, with_images
from game.editor.preview import Stage, staged
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.problems import Where, problems_of
from game.geometry.plane import Point, bounds_of

GRIDS = (0.0, 0.25, 0.5, 1.0)
_MOST_UNDONE = 1000


class _Step(NamedTuple):
    name: str
    data: Data
    selection: tuple[Where, ...]


class Desk:
    def __init__(self, draft: Draft, notify: Callable[[str], object]) -> None:
        self.draft, self.notify = draft, notify
        self.selection: tuple[Where, ...] = ()
        """Things on the table, or one part of the draft that has no place, such as a profile."""
        self.grid = 0.5
        self.symmetry: Symmetry | None = None
        """While it is set, what is done to a thing is done to its twin."""
        self.past: list[_Step] = []
        self.future: list[_Step] = []
        self._run: object = None
        self.is_kept = True
        """Whether the last change could be written down for recovery."""
        self._set(staged(draft.data, draft.home))
        self._keep()

    @property
    def data(self) -> Data:
        return self.draft.data

    @property
    def selected(self) -> list[Thing]:
        return [self.things[where] for where in self.selection if where in self.things]

    def select(self, *places: Where) -> None:
        self.selection, self._run = tuple(dict.fromkeys(places)), None

    def commit(
        self, name: str, data: Data, select: Iterable[Where] | None = None, run: object = None
    ) -> bool:
        """Changes of the same `run`, such as the letters of a word, are undone as one."""
        try:
            stage = staged(data, self.draft.home)
        except InvalidInputError as error:
            self.notify(f"{name} is refused: {problems_of(error)[0].cause}")
            return False
        if data != self.data:
            if not self._is_running(run):
                self.past = [*self.past[-_MOST_UNDONE:], _Step(name, self.data, self.selection)]
            was_linked, self.future, self._run = self.draft.is_linked, [], run
            self._set(stage)
            self._keep()
            if was_linked and self.draft.link and not self.draft.is_linked:
                name = self.draft.link[0]
                self.notify(f"The scenario now has its own table. The map {name} is left as it is.")
        self.selection = self.selection if select is None else tuple(select)
        return True

    def retype(self, name: str, change: Change, run: object) -> bool:
        """Each attempt starts from the data as it was before the first."""
        return self.commit(name, change(self.before(run)), run=run)

    def before(self, run: object) -> Data:
        return self.past[-1].data if self._is_running(run) else self.data

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def add(self, name: str, things: Sequence[Thing]) -> None:
        if not self._refuses(things):
            data, places = added(self.data, self.with_images(things))
            self.commit(name, data, places[: len(things)])

    def reshape(self, name: str, things: Sequence[Thing], run: object = None) -> None:
        # An outline that was broken already may stay so, or it could never be mended in steps.
        if not self._refuses([each for each in things if not self.things[each.where].fault]):
            self.commit(name, written(self.data, self.with_twins(things)), run=run)

    def move(self, name: str, motion: Motion, run: object = None) -> None:
        self.reshape(name, [each.moved(motion) for each in self.selected], run)

    def delete(self) -> None:
        places = [each for each in self.twinned(self.selection) if get(self.data, each) is not None]
        self.commit("Delete", removed(self.data, places), ())

    def duplicate(self) -> None:
        if things := [each for each in self.selected if each.sort is not Sort.ZONE]:
            left, _, right, _ = bounds_of(at for each in things for at in each.points)
            step = round(right - left) + 2
            way = 1 if right + step <= self.stage.size[0] else -1
            self.add("Duplicate", [each.moved(sliding((way * step, 0))) for each in things])

    def mirror(self) -> None:
        """Give each selected thing a twin. One side's units and zone are given to the other."""
        motion = (self.symmetry or Symmetry.TURN).motion(self.stage.size)
        lone = [each for each in self.selected if not twin_of(each, self.things.values(), motion)]
        if lone:
            data, places = added(self.data, [image_of(each, motion) for each in lone])
            self.commit("Mirror", data, places)
        else:
            self.notify("It has a twin already." if self.selected else "Select what to mirror.")

    def twinned(self, places: Iterable[Where]) -> list[Where]:
        twins = (self._twin(where) for where in places)
        return list(dict.fromkeys([*places, *(twin.where for twin in twins if twin)]))

    def with_images(self, things: Sequence[Thing]) -> Sequence[Thing]:
        mirror = self.symmetry and self.symmetry.motion(self.stage.size)
        return with_images(things, mirror) if mirror else things

    def with_twins(self, things: Sequence[Thing]) -> list[Thing]:
        """Things that have been changed, and their twins changed to match."""
        found = {each.where: each for each in things}
        for each in things:
            if self.symmetry and (twin := self._twin(each.where)) and twin.where not in found:
                mirror = self.symmetry.motion(self.stage.size)
                found[twin.where] = twin.having(map(mirror, each.points))
        return list(found.values())

    def on_grid(self, at: Point) -> Point:
        step = self.grid or 0.01
        return round(at[0] / step) * step, round(at[1] / step) * step

    def _twin(self, where: Where) -> Thing | None:
        if not (self.symmetry and where in self.things):
            return None
        mirror = self.symmetry.motion(self.stage.size)
        return twin_of(self.things[where], self.things.values(), mirror)

    def _refuses(self, things: Sequence[Thing]) -> bool:
        if fault := next(filter(None, (each.fault for each in things)), ""):
            self.notify(f"That will not do: {fault.partition(';')[0]}.")
        return bool(fault)

    def _is_running(self, run: object) -> bool:
        return run is not None and run == self._run

    def _step(self, source: list[_Step], target: list[_Step]) -> None:
        if source:
            step = source.pop()
            target.append(_Step(step.name, self.data, self.selection))
            self._set(staged(step.data, self.draft.home))
            self.select(*step.selection)
            self._keep()

    def _set(self, stage: Stage) -> None:
        self.stage, self.things, self.draft.data = stage, things_on(stage), stage.data

    def _keep(self) -> None:
        try:
            recovery.keep(self.draft)
        except SnapfireError as error:
            if self.is_kept:
                self.notify(f"This work would not survive a crash. {error}")
            self.is_kept = False
        else:
            self.is_kept = True
