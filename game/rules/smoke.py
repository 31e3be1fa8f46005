"""Laying smoke in place of a shot, and its lifting (A10)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import tau
from random import Random

from propcache.api import cached_property

from game.engine.answers import Answer, Pass, Pick, Smoke
from game.engine.errors import IllegalAnswerError, suggest
from game.engine.events import Reveal, SmokeLaid, SmokeLifted
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.markers import Cloud
from game.engine.questions import Option, Question, Refusal
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import ReadyWeapon, Unit
from game.geometry.arcs import Sector
from game.geometry.plane import EPSILON, SLACK, Base, Point, least_gap, lerp, polar, rounded
from game.rules.abilities import use_abilities
from game.rules.armament import loads_left, ready_weapons, use_loads
from game.rules.fog.spotting import if_unknown, reveal
from game.rules.measuring import seen_circles
from game.rules.wording import count

SMOKE = Pick("smoke")

_STEPS = 40  # Of the way back to the firer, tried for a point that it can reach.
_RANDOM_TRIES = 6


def can_lay_smoke(unit: Unit) -> bool:
    return any(each.weapon.smoke for each in unit.loaded_weapons)


def smoke_options(unit: Unit) -> list[Option]:
    """For a choice of target: one option, if the unit has smoke left."""
    about = "In place of the shot, lay a cloud whose edge blocks sight until the next turn ends."
    return [Option(SMOKE, "Lay smoke", about, "A10")] if can_lay_smoke(unit) else []


@dataclass(frozen=True)
class SmokeLaying(Question):
    """Where a cloud is to go. `Pass` keeps the load, so there is always an answer."""

    state: State

    @cached_property
    def firer(self) -> Unit:
        unit: Unit = self.state.unit(self.unit)
        return unit

    @cached_property
    def weapons(self) -> Sequence[ReadyWeapon]:
        return ready_weapons(self.state, self.firer, None)

    def weapon_for(self, smoke: Smoke) -> ReadyWeapon | None:
        """The first that can lay it, and if possible one that uses no load."""
        able = [each for each in self._named(smoke) if not self._cannot_reach(each, smoke.at)]
        return min(able, key=lambda each: bool(each.weapon.loads), default=None)

    def cloud(self, smoke: Smoke) -> Cloud | None:
        """What an answer would lay, if it is legal."""
        ready, turn = self.weapon_for(smoke), self.state.turn + self.state.rules.smoke_turns
        return Cloud(smoke.at, ready.weapon.smoke, turn) if ready else None

    def refusal(self, smoke: Smoke) -> Refusal | None:
        if not (named := self._named(smoke)):
            hint = suggest(smoke.weapon, {each.weapon.name for each in self.weapons})
            return Refusal(f"{smoke.weapon!r} is no weapon with smoke left; {hint}", "A10")
        return None if self.weapon_for(smoke) else self._cannot_reach(named[0], smoke.at)

    def propose(self, goal: Point, weapon: str = "") -> Smoke | None:
        """The point itself or, failing that, the nearest on the way back to the firer."""
        return next((each for each in self._towards(goal, weapon) if not self.refusal(each)), None)

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, Pass) and (refusal := self.refusal(self.expect(answer, Smoke))):
            raise IllegalAnswerError(*refusal)

    def any_answer(self, random: Random) -> Smoke | Pass:
        for ready in random.choices(self.weapons, k=_RANDOM_TRIES):
            apart, at = random.uniform(0, ready.reach), self.firer.models[ready.model].at
            smoke = Smoke(polar(at, apart, random.uniform(0, tau)), ready.weapon.name)
            if not self.refusal(smoke):
                return smoke
        return Pass()

    def _towards(self, goal: Point, weapon: str) -> Iterator[Smoke]:
        yield Smoke(goal, weapon)
        starts = [self.firer.models[each.model].at for each in self._named(Smoke(goal, weapon))]
        for step in range(1, _STEPS + 1):
            for start in dict.fromkeys(starts):
                yield Smoke(rounded(lerp(goal, start, step / _STEPS), 2), weapon)

    def _named(self, smoke: Smoke) -> list[ReadyWeapon]:
        return [each for each in self.weapons if smoke.weapon in ("", each.weapon.name)]

    def _cannot_reach(self, ready: ReadyWeapon, at: Point) -> Refusal | None:
        state, weapon, point = self.state, ready.weapon, Base(at, SLACK)
        model, outline = self.firer.models[ready.model], self.firer.outlines[ready.model]
        if not all(0 <= each <= size for each, size in zip(at, state.board.size, strict=True)):
            return Refusal("the point is off the table", "A10")
        apart = max(least_gap([Base(at, 0)], outline), 0)
        if apart > ready.reach + EPSILON:
            return Refusal(f'the point is beyond the {ready.reach:g}" of {weapon.name}', "A10")
        if apart < weapon.min_range - EPSILON:
            least = f'{weapon.name}, {weapon.min_range:g}"'
            return Refusal(f"the point is inside the least range of {least}", "A7")
        if not Sector(model.at, model.facing, weapon.arc).touches(Base(at, 0)):
            return Refusal(f"the point is outside the arc of {weapon.name}", "A7")
        friends = state.on_table(self.side) if weapon.indirect else ()
        eyes = [base for each in friends for base in seen_circles(state, each)] or outline
        if not any(map(any, state.table.sight.between(eyes, [point]))):
            who = "no friend has" if weapon.indirect else f"{weapon.name} has no"
            return Refusal(f"{who} sight of the point", "A10")
        return None


@record
class LaySmoke(UnitActivity[State], tag="lay_smoke"):
    doing = "laying smoke"

    def ask(self, state: State) -> SmokeLaying | None:
        unit = state.unit(self.unit)
        prompt = f"Where should {unit.name} lay smoke?"
        question = SmokeLaying(unit.side, prompt, "A10", state, unit=unit.id)
        return question if unit.on_table and question.weapons else None

    def answer(self, step: Step[State], answer: Smoke | Pass) -> Frames:
        question, unit = self.ask(step.state), step.state.unit(self.unit)
        if isinstance(answer, Pass):
            step.note(unit, "laid no smoke", "A10")
            return ()
        ready, cloud = question and question.weapon_for(answer), question and question.cloud(answer)
        assert isinstance(ready, ReadyWeapon)
        assert isinstance(cloud, Cloud)
        model, weapon = unit.models[ready.model], ready.weapon
        text = f'{unit.name} laid {cloud.diameter:g}" of smoke with {weapon.name}'
        if weapon.loads:
            use_loads(step, unit.id, [(model.number, ready.slot)])
            text += f", leaving {count(loads_left(model, ready.slot, weapon) - 1, 'load')}"
        if least_gap([Base(cloud.at, 0)], unit.outlines[ready.model]) > weapon.max_range + EPSILON:
            use_abilities(step, ready.abilities)
        reveal(step, unit.id, Reveal.ATTACK)
        step.change(clouds=(*step.state.clouds, cloud))
        laid = SmokeLaid(
            text, "A10", side=unit.side, unit=unit.id, at=cloud.at, diameter=cloud.diameter
        )
        step.emit(evolve(laid, if_unknown=if_unknown(step.state, "An unseen unit laid smoke")))
        return ()


def lift_smoke(step: Step) -> None:
    """As a turn ends."""
    for cloud in step.state.clouds:
        if cloud.last_turn <= step.state.turn:
            step.change(clouds=tuple(each for each in step.state.clouds if each is not cloud))
            step.emit(SmokeLifted("Smoke lifted", "A10", at=cloud.at, diameter=cloud.diameter))
