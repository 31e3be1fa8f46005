"""Who activates next: the picks, their contested roll and the winner's choice (DV5-DV7)."""

from fractions import Fraction

from game.engine.answers import Faces, Pick
from game.engine.display import Forecast, Waiting
from game.engine.events import Aside, Note
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Choice, Option, Roll
from game.engine.records import record
from game.engine.sides import Side
from game.games.delta_vector.rules.activation import activate
from game.games.delta_vector.rules.contested_roll import Contest, ContestDice, winners
from game.games.delta_vector.rules.fleet import activating_with, initiative_roller, is_within
from game.games.delta_vector.rules.state import Battle, Ship
from game.rules.abilities import use_abilities
from game.rules.fog.spotting import if_unknown
from game.rules.wording import percent, span

PICK, ACTIVATE, FORCE = "pick", "activate", "force"


def _name(state: Battle, ship: Ship) -> str:
    """With fog it is the ship's own, since who is still with it may be a secret."""
    is_squadron = not state.has_fog and len(activating_with(state, ship)) > 1
    return f"{ship.squadron} squadron" if is_squadron else ship.name


def _has_a_choice(state: Battle, side: Side) -> bool:
    ready = state.ready(side)
    return len(activating_with(state, ready[0])) < len(ready)


def _contest(state: Battle, first: Ship, second: Ship) -> Contest:
    """The last winner picks first, so it is the first pick that has the initiative (DV5)."""
    contenders = initiative_roller(state, first), initiative_roller(state, second)
    return Contest(ContestDice.of(state.rules), *contenders, state.last_winner is not None)


@record
class Nominate(Frame[Battle], tag="delta_vector.nominate"):
    """A side picks a ship or squadron for the initiative roll."""

    side: Side
    target: str = ""
    """The enemy's pick, if it has been made."""

    def ask(self, state: Battle) -> Choice | None:
        if not _has_a_choice(state, self.side):
            return None
        about = "It rolls for the initiative. The winner says who activates."
        options = tuple(
            Option(Pick(PICK, ship.id), f"Roll with {_name(state, ship)}", about, "DV6")
            for ship in state.ready(self.side)
        )
        prompt = "Pick a ship to roll for the initiative"
        if self.target:
            prompt = f"The enemy rolls with {_name(state, state.unit(self.target))}. Pick yours"
        return Choice(self.side, prompt, "DV6", options, is_routine=True)

    def run(self, step: Step[Battle]) -> Frames:
        return self.answer(step, Pick(PICK, step.state.ready(self.side)[0].id))

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        text = f"{self.side.label} picked {_name(step.state, step.state.unit(answer.unit))}"
        unseen = if_unknown(step.state, text)
        step.emit(Aside(text, "DV6", side=self.side, unit=answer.unit, if_unknown=unseen))
        if self.target:
            return (RollInitiative(self.target, answer.unit),)
        return (Nominate(self.side.other, answer.unit),)

    def forecast(self, state: Battle, answer: Pick) -> Forecast:
        """The first to pick gets a range, from the enemy's best answer to its worst."""
        ship = state.unit(answer.unit)
        if self.target:
            contests = [_contest(state, state.unit(self.target), ship)]
        else:
            rivals = *state.ready(self.side.other), *state.unknown_enemies(self.side)
            by_cq = {initiative_roller(state, e).cq: e for e in rivals}
            contests = [_contest(state, ship, rival) for rival in by_cq.values()]

        def chance(contest: Contest) -> Fraction:
            first, second = winners(contest.chances)
            return (second if self.target else first) / (first + second)

        hardest, easiest = min(contests, key=chance), max(contests, key=chance)
        line = f"{hardest.first} against the enemy's best, {hardest.second}"
        if self.target:
            line = f"{hardest.second} against {hardest.first}"
        again = percent(1 - sum(winners(hardest.chances)))
        lines = line, f"The odds allow for rolling again, as {again} of those rolls must"
        odds = span(percent(chance(hardest)), percent(chance(easiest)))
        return Forecast(f"{odds} to win the roll", lines, worth=float(chance(hardest)))

    def waiting(self, state: Battle) -> Waiting | None:
        if not self.target:
            return None
        ship = state.unit(self.target)
        return Waiting(ship.side, f"{_name(state, ship)}: picked to roll", ship.id)


@record
class RollInitiative(Frame[Battle], tag="delta_vector.roll_initiative"):
    unit: str
    target: str

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        """A ship that is put forward is named, though not placed (DV6)."""
        return (self,)

    def ask(self, state: Battle) -> Roll:
        return _contest(state, state.unit(self.unit), state.unit(self.target)).ask("DV6")

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        picks = step.state.unit(self.unit), step.state.unit(self.target)
        contest = _contest(step.state, *picks)
        result = contest.resolve(step, answer)
        if not (result.first_wins or result.second_wins):
            return (self,)
        for each in (contest.first, contest.second):
            use_abilities(step, each.abilities)
        winner, loser = picks if result.first_wins else picks[::-1]
        step.change(last_winner=winner.side)
        return (NameActive(winner.id, loser.id),)


@record
class NameActive(Frame[Battle], tag="delta_vector.name_active"):
    """The side whose pick, `unit`, has won says who activates."""

    unit: str
    target: str

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        return (self,)

    def ask(self, state: Battle) -> Choice:
        ship, rival = state.unit(self.unit), state.unit(self.target)
        roller = initiative_roller(state, ship).ship
        theirs = {each.id for each in activating_with(state, rival)}
        forced = "Its owner must move it now, before seeing what you do."
        options = [Option(Pick(ACTIVATE), f"Activate {_name(state, ship)}", "Go first.", "DV6")]
        named = set[str]()
        others = (each for each in state.ready(rival.side) if each.id not in theirs)
        for enemy in (rival, *(each for each in others if is_within(roller, each, roller.cq))):
            if enemy.id not in named:
                named |= {each.id for each in activating_with(state, enemy)}
                label = f"Force {_name(state, enemy)}"
                options.append(Option(Pick(FORCE, target=enemy.id), label, forced, "DV6"))
        prompt = f"{_name(state, ship)} won the initiative. Who activates?"
        return Choice(ship.side, prompt, "DV6", tuple(options), unit=ship.id)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        side = step.state.unit(self.unit).side
        ship = step.state.unit(answer.target or self.unit)
        name = _name(step.state, ship)
        text = f"{side.label} forced {name} to activate" if answer.target else f"{name} activated"
        step.emit(
            Note(text, "DV6", side=side, unit=ship.id, if_unknown=if_unknown(step.state, text))
        )
        return activate(step, ship)


@record
class Unopposed(Frame[Battle], tag="delta_vector.unopposed"):
    """The enemy has no ship left to activate, so there is no roll (DV7)."""

    side: Side

    def ask(self, state: Battle) -> Choice | None:
        options = tuple(
            Option(Pick(ACTIVATE, ship.id), f"Activate {_name(state, ship)}", "No roll.", "DV7")
            for ship in state.ready(self.side)
        )
        choice = Choice(self.side, "The enemy has finished: activate a ship", "DV7", options)
        return choice if _has_a_choice(state, self.side) else None

    def run(self, step: Step[Battle]) -> Frames:
        return self.answer(step, Pick(ACTIVATE, step.state.ready(self.side)[0].id))

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        ship = step.state.unit(answer.unit)
        text = f"{_name(step.state, ship)} activated unopposed"
        step.emit(Note(text, "DV7", side=self.side, unit=ship.id))
        return activate(step, ship)
