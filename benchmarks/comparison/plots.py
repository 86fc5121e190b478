"""The results as small SVG files."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.comparison.targets import SCORE, SHARE, TARGETS, Results, Target, figure

_OURS, _OTHER, _GOAL = "#1f6feb", "#a8b1bb", "#cf222e"
_COLUMNS = 2
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    # Text stays text, and the same figures give the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "groundwire",
}


@matplotlib.rc_context(_STYLE)
def draw(results: Results, folder: Path) -> None:
    measured = [
        target
        for target in TARGETS
        if target.outcome(results) is not None and not target.ours.startswith("crowd")
    ]
    plots = {
        "quality": _bars([t for t in measured if t.form in (SCORE, SHARE)], results),
        "speed": _bars([t for t in measured if t.form not in (SCORE, SHARE)], results),
        "crowd": _memory(results["crowd"].get("memory", [])),
    }
    folder.mkdir(exist_ok=True)
    for name, plot in plots.items():
        plot.savefig(folder / f"benchmark-{name}.svg", metadata={"Date": None, "Creator": None})


def _bars(targets: Sequence[Target], results: Results) -> Figure:
    rows = math.ceil(len(targets) / _COLUMNS) or 1
    plot = Figure((8, 0.8 * rows), layout="constrained")
    for place, target in enumerate(targets, start=1):
        _compare(plot.add_subplot(rows, _COLUMNS, place), target, results)
    return plot


def _compare(axes: Axes, target: Target, results: Results) -> None:
    """Our bar, the other's, and a red mark where ours should end."""
    paths = dict([("Groundwire", target.ours), *filter(None, [target.against])])
    values = {name: v for name, path in paths.items() if (v := figure(results, path)) is not None}
    lengths = list(values.values())
    axes.barh(list(values), lengths, color=[_OURS, _OTHER])
    if (bound := target.most if target.least is None else target.least) is not None:
        lengths.append(target.relation.ours_at(bound, lengths[-1]))
        axes.vlines(lengths[-1], -0.5, 0.5, _GOAL)
    for place, value in enumerate(values.values()):
        axes.text(max(lengths) * 1.03, place, target.form.format(value), va="center")
    axes.set(title=target.measure, xlim=(0, max(lengths) * 1.3), ylim=(1.6, -0.6), xticks=[])
    axes.spines["bottom"].set_visible(False)


def _memory(samples: Sequence[tuple[float, float]]) -> Figure:
    plot = Figure((8, 2), layout="constrained")
    axes = plot.add_subplot(title="Memory under 200 chat clients", xlabel="seconds", ylabel="MB")
    sizes = [size for _, size in samples]
    axes.plot([age for age, _ in samples], sizes, color=_OURS)
    axes.set_ylim(0, max(sizes, default=1) * 1.2)
    return plot
