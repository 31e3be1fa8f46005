"""The report's pictures. No name of a user's goes into one, so names can be read and searched."""

from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.engine.sides import Side
from game.lab.totals import Totals
from game.reports.heat_maps import HeatMap
from game.reports.pages import inline

_TEXT = "#8b95a5"  # It reads on the screen's dark ground and on paper.
_GOLD = "#d9ae45"
_LINES = {Side.RED: ("#f06238", "o-"), Side.BLUE: ("#5cb8f0", "s-")}


def by_turn(totals: Totals, figure: str) -> str:
    """Each side's mean `score`, or value `destroyed`, after each turn."""
    axes, means = _axes("Turn"), totals.scores_by_turn()
    for side, (colour, style) in _LINES.items():
        values = [getattr(each, figure)[side] for each in means.values()]
        axes.plot(list(means), values, style, color=colour, clip_on=False)
    axes.set_ylim(min(axes.dataLim.ymin, 0), max(axes.dataLim.ymax * 1.08, 1))
    return _svg(axes)


def lengths(totals: Totals) -> str:
    """The share of games that ended on each turn."""
    axes, turns = _axes("Turn"), list(totals.scores_by_turn())
    axes.bar(turns, [totals.per_game(totals.lengths[turn]) for turn in turns], 0.7, color=_GOLD)
    axes.set_xlim(turns[0] - 0.7, turns[-1] + 0.7)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _svg(axes)


def overlay(heat_map: HeatMap) -> str:
    picture = BytesIO()
    imsave(picture, heat_map.pixels, format="png")
    return inline(picture.getvalue(), "png")


def _axes(across: str) -> Axes:
    axes = Figure((3.9, 2.6), layout="constrained").subplots()
    axes.set_xlabel(across, color=_TEXT)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.tick_params(colors=_TEXT, length=0)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color=_TEXT, alpha=0.25)
    axes.set_axisbelow(True)
    return axes


def _svg(axes: Axes) -> str:
    """The same figures always give the same bytes."""
    picture, figure = BytesIO(), axes.figure
    assert isinstance(figure, Figure)
    with rc_context({"svg.hashsalt": "snapfire"}):
        figure.savefig(
            picture, format="svg", transparent=True, metadata={"Date": None, "Creator": None}
        )
    return inline(picture.getvalue(), "svg+xml")
