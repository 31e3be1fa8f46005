"""Resolving fire: point defence, the roll to hit, shields and damage (DV17, DV22, DV23)."""

from dataclasses import KW_ONLY
from itertools import product, repeat

from game.engine.abilities import AbilityModifiers
from game.engine.answers import Faces
from game.engine.dice import Check, Modifiers, successes
from game.engine.display import Waiting
from game.engine.events import Fired, Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Cases, Refusal, Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.delta_vector.rules.abilities import Claimant, Claims, joined
from game.games.delta_vector.rules.damage import damage
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import (
    Shot,
    point_defence,
    shield_check,
    shots,
    why_no_shot,
)
from game.rules.abilities import use_abilities
from game.rules.conditions.gunfire import note_shot
from game.rules.fog.spotting import if_unknown
from game.rules.wording import count

_MAX_COUNTER = 100  # The most that a save can hold.

Saves = tuple[tuple[str, AbilityModifiers], ...]
"""Each ship whose shields or point defence have abilities, and those abilities."""


def update_activation(step: Step[Battle], **fields: object) -> None:
    """Change the record of the activation under way."""
    step.change(activation=evolve(step.state.activation, **fields))


def count_reactions(step: Step[Battle], ship: Ship, more: int) -> None:
    if step.state.rules.reaction_penalty == "counter":
        step.put(ship, reactions=min(ship.reactions + more, _MAX_COUNTER))


@record
class Fire(Frame[Battle], Claimant, tag="delta_vector.fire"):
    """Range, sight and cover are taken now, after whatever has interrupted (G12, G13)."""

    unit: str
    target: str
    weapons: tuple[int, ...]
    terms: Modifiers = ()
    _: KW_ONLY
    shielded: bool = False
    defenders: tuple[str, ...] = ()
    """The ships whose point defence is ready for it."""
    abilities: tuple[AbilityModifiers, ...] = ()
    """For each of `weapons`, as they were judged when it was declared (DV27)."""
    saves: Saves = ()

    @property
    def armed(self) -> dict[int, AbilityModifiers]:
        """Each weapon with its abilities."""
        return dict(zip(self.weapons, self.abilities or repeat(()), strict=False))

    def claims(self) -> Claims:
        return joined(self.abilities), *(abilities for _, abilities in self.saves)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        if not (state.knows(side, self.unit) and state.knows(side, self.target)):
            return ()
        defenders = tuple(each for each in self.defenders if state.knows(side, each))
        saves = tuple(each for each in self.saves if state.knows(side, each[0]))
        return (evolve(self, defenders=defenders, saves=saves),)

    def refusals(self, state: Battle) -> dict[int, Refusal | None]:
        """For each weapon, why it has no shot from where the two ships are."""
        ship, target = state.unit(self.unit), state.unit(self.target)
        return {i: why_no_shot(state, ship, target, i, each) for i, each in self.armed.items()}

    def label(self, state: Battle) -> str:
        carried = state.weapons(state.unit(self.unit))
        labels = [carried[index].label.lower() for index in self.weapons]
        return " and ".join(
            count(labels.count(label), label) if labels.count(label) > 1 else label
            for label in dict.fromkeys(labels)
        )

    def is_salvo(self, state: Battle) -> bool:
        return state.weapons(state.unit(self.unit))[self.weapons[0]].kind == "missile"

    def shots(self, state: Battle) -> tuple[Shot, ...]:
        ship, target = state.unit(self.unit), state.unit(self.target)
        refusals = self.refusals(state)
        usable = {index: each for index, each in self.armed.items() if not refusals[index]}
        return shots(state, ship, target, usable, self.terms) if usable else ()

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        ship, target = state.unit(self.unit), state.unit(self.target)
        if not ship.on_table:
            step.lapse(ship, "went down before firing", "DV14")
            return ()
        refusals = self.refusals(state)
        usable = [index for index, refusal in refusals.items() if not refusal]
        if refusal := next(filter(None, refusals.values()), None):
            step.lapse(ship, f"lost a shot: {refusal.reason}")
        if not usable:
            return ()
        loads = (index for index in usable if state.weapons(ship)[index].loads)
        step.put(ship, launched=(*ship.launched, *loads))
        update_activation(step, fired=(*state.activation.fired, (ship.id, target.id)))
        text = f"{ship.name} fired the {self.label(state)} at {target.name}"
        rule, lines = "DV23" if self.is_salvo(state) else "DV22", ((ship.at, target.at),)
        step.log(Fired, ship, text, rule, target=target.id, lines=lines)
        note_shot(step, ship.id, target.id)
        hits = ToHit(ship.id, target.id, rule, self.shots(state), self.shielded, self.saves)
        use_abilities(step, joined(shot.check.abilities for shot in hits.shots))
        return (Intercept(self.defenders, hits),)

    def waiting(self, state: Battle) -> Waiting:
        ship, target = state.unit(self.unit), state.unit(self.target)
        return Waiting.of(ship, f"firing at {target.name}", target.id)


@record
class ToHit(Frame[Battle], tag="delta_vector.to_hit"):
    unit: str
    target: str
    rule: str
    shots: tuple[Shot, ...]
    shielded: bool = False
    saves: Saves = ()

    def ask(self, state: Battle) -> Roll | None:
        ship, checks = state.unit(self.unit), tuple(shot.check for shot in self.shots)
        roll = Roll.against(ship.side, f"Roll to hit for {ship.name}", self.rule, checks)
        # With a beam it matters by how much a die passes, not only whether.
        if any(shot.doubles for shot in self.shots):
            return evolve(roll, checks=(), cases=self._cases)
        return roll if checks else None

    def _cases(self) -> Cases:
        """One roll for each set of hits, with its chance, in order of the damage done."""
        ways: dict[tuple[int, ...], tuple[tuple[int, ...], float]] = {(): ((), 1.0)}
        for shot in self.shots:
            before, ways, sides = ways, {}, shot.check.sides
            for (hits, (faces, chance)), face in product(before.items(), range(1, sides + 1)):
                key = tuple(sorted((*hits, shot.harm(face))))
                ways[key] = (*faces, face), ways.get(key, ((), 0.0))[1] + chance / sides
        return dict(ways[hits] for hits in sorted(ways, key=sum))

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        rolled = list(zip(self.shots, answer.faces, strict=True))
        hits = tuple(harm for shot, face in rolled if (harm := shot.harm(face)))
        ship = step.state.unit(self.unit)
        text = f"{ship.name} rolled to hit: {len(hits)} of {len(rolled)}"
        if any(shot.harm(face) > shot.damage for shot, face in rolled):
            text += ", and a beam burned through for double damage"
        checks, faces = tuple(shot.check for shot in self.shots), answer.faces
        step.log(Rolled, ship, text, self.rule, target=self.target, faces=faces, checks=checks)
        shields = dict(self.saves).get(self.target, ())
        return (
            (Hits(self.unit, self.target, self.rule, hits, self.shielded, shields),) if hits else ()
        )


@record
class Intercept(Frame[Battle], tag="delta_vector.intercept"):
    """Each defender in turn shoots at the missiles that are left (DV20, DV23)."""

    defenders: tuple[str, ...]
    salvo: ToHit

    def ask(self, state: Battle) -> Roll | None:
        if not (self.defenders and self.salvo.shots):
            return None
        ship, checks = state.unit(self.defenders[0]), self._dice(state)
        prompt = f"Roll point defence for {ship.name}"
        return Roll.against(ship.side, prompt, "DV23", checks, unit=ship.id * state.has_fog)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        """It may name unknown defenders, and no player is asked while it lasts."""
        return ()

    def run(self, step: Step[Battle]) -> Frames:
        return (self.salvo,)

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        ship, checks = step.state.unit(self.defenders[0]), self._dice(step.state)
        downed = successes(checks, faces := answer.faces)
        count_reactions(step, ship, len(checks) - 1)
        use_abilities(step, checks[0].abilities)
        text = f"{ship.name} shot down {downed} of {count(len(checks), 'missile')}"
        unseen = if_unknown(step.state, text.replace(ship.name, "An unseen ship", 1))
        step.log(
            Rolled,
            ship,
            text,
            "DV23",
            target=self.salvo.unit,
            faces=faces,
            checks=checks,
            if_unknown=unseen,
        )
        return (Intercept(self.defenders[1:], evolve(self.salvo, shots=self.salvo.shots[downed:])),)

    def _dice(self, state: Battle) -> tuple[Check, ...]:
        # The attempt has been counted already, and stands for the first of these shots.
        earlier = state.unit(self.defenders[0]).reactions - 1
        abilities = dict(self.salvo.saves).get(self.defenders[0], ())
        return point_defence(state.rules, earlier, len(self.salvo.shots), abilities)


@record
class Hits(Frame[Battle], tag="delta_vector.hits"):
    unit: str
    target: str
    rule: str
    damage: tuple[int, ...]
    shielded: bool = False
    abilities: AbilityModifiers = ()
    """Those of the shields."""

    def ask(self, state: Battle) -> Roll | None:
        if not self.shielded:
            return None
        target, check = state.unit(self.target), shield_check(state.rules, self.abilities)
        prompt = f"Roll shields for {target.name}"
        roll = Roll.against(target.side, prompt, "DV17", (check,) * len(self.damage))
        # If the hits differ in damage it matters which are stopped, not only how many.
        return evolve(roll, checks=()) if len(set(self.damage)) > 1 else roll

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        use_abilities(step, self.abilities)
        check, ship = shield_check(step.state.rules, self.abilities), step.state.unit(self.target)
        rolled = zip(self.damage, answer.faces, strict=True)
        through = tuple(harm for harm, face in rolled if not check.passes(face))
        hits, checks = len(self.damage), (check,) * len(self.damage)
        text = f"{ship.name} stopped {hits - len(through)} of {count(hits, 'hit')} with shields"
        step.log(Rolled, ship, text, "DV17", target=self.unit, faces=answer.faces, checks=checks)
        return (evolve(self, damage=through, shielded=False),)

    def run(self, step: Step[Battle]) -> Frames:
        damage(step, step.state.unit(self.target), sum(self.damage), self.rule, self.unit)
        return ()
